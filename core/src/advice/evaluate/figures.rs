//! The figures by which designs are compared.

use serde::Serialize;

use super::{Design, PoolDesign};
use crate::base::units::{Bytes, Seconds};
use crate::design::cost::{Cost, NotionalCost, PoolShare};
use crate::design::power::Power;
use crate::design::reliability;
use crate::input::scenario::Recompute;
use crate::speed::collective::Operation;
use crate::speed::machine::Upkeep;
use crate::speed::training::{Groups, Parallelism, Run};

/// A design's headline figures.
///
/// Sizes, switches, costs and power are totals. The rest describe one pool: the first that trains, or else that has a
/// fabric. Inference's describe the first that serves.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Figures {
    /// GPUs, after rounding up to whole servers.
    pub gpus: u32,
    /// Servers.
    pub servers: u32,
    /// Switch tiers of the compute fabric; 0 without one.
    pub tiers: u32,
    /// Switches of all compute fabrics.
    pub switches: u64,
    /// The achieved ratio at the fullest leaf.
    pub oversubscription: Option<f64>,
    /// What the NICs give each GPU.
    pub gbps_per_gpu: Option<f64>,
    /// The time of a 1 GiB all-reduce over all GPUs.
    pub all_reduce_s: Option<f64>,
    /// The currency of every cost.
    pub currency: String,
    /// The capital cost of all networks.
    pub network_cost: f64,
    /// The capital cost of everything.
    pub total_cost: f64,
    /// That less the quote's discount, before tax. Budgets apply to this.
    pub net_cost: f64,
    /// Whether every part has a price. If not, these costs are too low.
    pub cost_complete: bool,
    /// What the networks draw.
    pub network_kw: f64,
    /// What the servers and networks draw under load.
    pub it_kw: f64,
    /// The same at the meter, with cooling.
    pub facility_kw: f64,
    /// The most that the servers and networks can draw: what to provision.
    pub max_it_kw: f64,
    /// The same at the meter. Power limits apply to this.
    pub max_facility_kw: f64,
    /// The time of a training step.
    pub step_s: Option<f64>,
    /// The part of it spent on communication that compute does not hide.
    pub exposed_communication_s: Option<f64>,
    /// The least NIC bandwidth that keeps the step within the tolerance.
    pub required_gbps_per_gpu: Option<f64>,
    /// Model FLOPs utilization.
    pub mfu: Option<f64>,
    /// Tokens trained each second.
    pub tokens_per_s: Option<f64>,
    /// Days to train on the token budget.
    pub days_to_train: Option<f64>,
    /// The cost of owning and running the pool for those days; null if some part has no price.
    pub cost_to_train: Option<f64>,
    /// Whether every workload fits in GPU memory.
    pub fits_memory: Option<bool>,
    /// How the training job is split over GPUs.
    pub parallelism: Option<Parallelism>,
    /// Sequences that a GPU works on at once.
    pub micro_batch: Option<u32>,
    /// Which activations are computed twice.
    pub recompute: Option<Recompute>,
    /// GPUs that hold one inference replica.
    pub gpus_per_replica: Option<u32>,
    /// An upper bound on the tokens that inference generates each second.
    pub roofline_tokens_per_s: Option<f64>,
    /// The tokens that it is predicted to generate each second.
    pub served_tokens_per_s: Option<f64>,
    /// The most users that it serves at once, within its service level.
    pub max_users: Option<u64>,
    /// The cost of owning and running the pool for a million of those tokens; null if some part has no price.
    pub cost_per_million_tokens: Option<f64>,
    /// Whether the times rest on the scenario's `calibration`.
    pub calibrated: bool,
}

impl Figures {
    /// What it costs to buy, for ranking. An incomplete total is never taken for a low one.
    pub(crate) fn capital(&self, notional: Option<NotionalCost>) -> Option<f64> {
        notional.map_or(self.cost_complete.then_some(self.net_cost), |cost| Some(cost.total))
    }

    /// Adds the figures of a training run, but for its required bandwidth, which takes a search.
    pub(crate) fn add_run(&mut self, run: &Run, upkeep: &Upkeep) {
        self.step_s = Some(run.step().0);
        self.exposed_communication_s = Some(run.exposed_communication().0);
        self.mfu = Some(run.mfu());
        self.tokens_per_s = Some(run.tokens_per_s());
        self.days_to_train = Some(run.days(upkeep));
        self.cost_to_train = run.cost(upkeep);
        self.fits_memory = Some(run.memory().fits && self.fits_memory != Some(false));
        self.parallelism = Some(run.parallelism());
        self.micro_batch = Some(run.micro_batch());
        self.recompute = Some(run.recompute());
    }
}

impl Design {
    pub(crate) fn figures(&self) -> Figures {
        let lead = self.lead();
        let mut figures = self.hardware_figures(lead);
        if let Some(run) = &lead.run {
            figures.add_run(run, &self.upkeep(lead));
            figures.required_gbps_per_gpu = lead.required_gbps_per_gpu();
        }
        figures
    }

    pub(crate) fn notional_cost(&self, pool: usize) -> Option<NotionalCost> {
        NotionalCost::of(&self.cluster, &self.installation, pool)
    }

    /// What keeping one pool running takes, with its share of what all pools use.
    pub(crate) fn upkeep(&self, design: &PoolDesign) -> Upkeep {
        let Self {
            cluster, installation, ..
        } = self;
        let share = PoolShare::of(cluster, installation, design.index);
        Upkeep {
            goodput: reliability::goodput(cluster, installation, design.index, design.fabric.as_ref()),
            facility_kw: share.facility_kw,
            cost_per_day: share
                .ownership
                .per_gpu_hour
                .map(|rate| rate * 24.0 * f64::from(design.pool.gpus())),
        }
    }

    /// The figures that do not depend on how one pool's training job runs.
    pub(crate) fn hardware_figures(&self, design: &PoolDesign) -> Figures {
        let Self {
            cluster, installation, ..
        } = self;
        let (cost, power) = (Cost::of(cluster, installation), Power::of(cluster, installation));
        let serving = [design]
            .into_iter()
            .chain(&self.pools)
            .find_map(|pool| Some((pool, pool.replica.as_ref()?)));
        let others = self.pools.iter().filter(|other| other.index != design.index);
        let runs_fit = others.filter_map(|other| Some(other.run.as_ref()?.memory().fits));
        let replicas_fit = self.pools.iter().filter_map(|pool| Some(pool.replica.as_ref()?.fits()));
        Figures {
            gpus: cluster.gpus(),
            servers: cluster.servers(),
            tiers: self.tiers_of(design.index),
            switches: self.switches(),
            oversubscription: self
                .fabric_of(design.index)
                .map(|fabric| fabric.present.oversubscription_at(0)),
            gbps_per_gpu: design.machine.gbps_per_gpu.filter(|_| design.pool.gpus() > 0),
            all_reduce_s: design.all_reduce().map(|time| time.0),
            currency: cost.currency,
            network_cost: cost.network,
            total_cost: cost.total,
            net_cost: cost.ownership.capital,
            cost_complete: cost.complete,
            network_kw: power.network_kw,
            it_kw: power.it_kw,
            facility_kw: power.facility_kw,
            max_it_kw: power.max_it_kw,
            max_facility_kw: power.max_facility_kw,
            fits_memory: runs_fit.chain(replicas_fit).min(),
            gpus_per_replica: serving.map(|(_, replica)| replica.gpus),
            roofline_tokens_per_s: serving.and_then(|(_, replica)| replica.roofline_tokens_per_s()),
            served_tokens_per_s: serving.and_then(|(_, replica)| replica.tokens_per_s()),
            max_users: serving.map(|(_, replica)| replica.max_users()),
            cost_per_million_tokens: serving
                .and_then(|(pool, replica)| replica.cost_per_million_tokens(&self.upkeep(pool))),
            calibrated: design.pool.calibration.factors().is_some(),
            ..Figures::default()
        }
    }
}

impl PoolDesign {
    pub(crate) fn required_gbps_per_gpu(&self) -> Option<f64> {
        let run = self.run.as_ref()?;
        Some(run.required_gbps_per_gpu(&mut Groups::new(&self.interconnect)))
    }

    /// The time of a 1 GiB all-reduce over all of its GPUs.
    pub(crate) fn all_reduce(&self) -> Option<Seconds> {
        let gpus = Some(self.pool.gpus()).filter(|gpus| *gpus > 1)?;
        let everyone = self.interconnect.group_for(Operation::AllReduce, gpus, 1, gpus)?;
        Some(everyone.time(Operation::AllReduce, Bytes::GIB))
    }
}
