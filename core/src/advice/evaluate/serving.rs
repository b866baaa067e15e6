//! A design's inference service, and what a compute fabric is worth to it.

use super::{Design, PoolDesign};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Amount, say};
use crate::design::bom::Installation;
use crate::design::cost::PoolShare;
use crate::design::networks::{Network, NetworkKind};
use crate::design::power::Power;
use crate::design::saving::Outlay;
use crate::design::sizing::Topology;
use crate::input::scenario::{Cluster, Pool, Scenario};
use crate::speed::collective::Interconnect;
use crate::speed::machine::Machine;
use crate::speed::serving::{Inference, Replica, Service};

/// A smaller loss of throughput than this would be written as 0%.
const NO_LOSS: f64 = 0.005;

/// The compute fabric that a pool would have now if it asked for one.
fn possible_fabric(cluster: &Cluster, index: usize) -> Option<Network> {
    Network::compute(cluster, index).ok()?.filter(Network::is_installed)
}

pub(super) fn possible_topology(cluster: &Cluster, index: usize) -> Option<Topology> {
    possible_fabric(cluster, index)?
        .planned
        .seen_by(index, cluster.pools[index].servers)
}

fn predict(service: &Service, pool: &Pool, fabric: Option<&Topology>) -> Replica {
    service.predict(&Machine::new(pool, fabric.is_some()), &Interconnect::new(pool, fabric))
}

/// Whether a service falls short without a compute fabric, and would use one.
pub(super) fn wants_fabric(service: &Service, cluster: &Cluster, index: usize) -> bool {
    let pool = &cluster.pools[index];
    let alone = predict(service, pool, None);
    if alone.needs_fabric || alone.suffices() {
        return alone.needs_fabric;
    }
    possible_topology(cluster, index).is_some_and(|fabric| predict(service, pool, Some(&fabric)).needs_fabric)
}

/// What a compute fabric is worth to a pool.
pub(super) struct FabricWorth {
    /// The share of its service's throughput that would be lost without one.
    loss: Option<f64>,
    saving: Option<FabricSaving>,
}

/// What a compute fabric would add to a pool that has none.
#[derive(Clone, Copy)]
struct FabricSaving {
    /// Unknown if the fabric has parts without a price.
    capital: Option<f64>,
    /// That, over the pool's cost with the fabric.
    share: Option<f64>,
    kw: f64,
}

impl Design {
    pub(super) fn fabric_worth(&self, scenario: &Scenario, design: &PoolDesign) -> FabricWorth {
        FabricWorth {
            loss: self.loss_without_fabric(design),
            saving: self.fabric_saving(scenario, design),
        }
    }

    pub(super) fn inference(&self, design: &PoolDesign, worth: &FabricWorth) -> Option<Inference> {
        let (replica, name) = (design.replica.as_ref()?, design.served.as_ref()?.name());
        Some(Inference {
            loss_without_fabric: worth.loss,
            fabric_saving: worth.saving.and_then(|saving| saving.capital),
            fabric_saving_kw: worth.saving.map(|saving| saving.kw),
            ..replica.report(name, &design.interconnect, &self.upkeep(design))
        })
    }

    /// At one speed for each user, throughput goes with the users served.
    fn loss_without_fabric(&self, design: &PoolDesign) -> Option<f64> {
        let service = design.replica.as_ref()?.unconstrained()?;
        let fabric = design
            .fabric
            .clone()
            .or_else(|| possible_topology(&self.cluster, design.index))?;
        let [without, with] =
            [None, Some(&fabric)].map(|fabric| predict(&service, &design.pool, fabric).max_users() as f64);
        Some(if with > without { 1.0 - without / with } else { 0.0 })
    }

    /// Only where one could be built, and nothing needs it.
    fn fabric_saving(&self, scenario: &Scenario, design: &PoolDesign) -> Option<FabricSaving> {
        let is_needed = design.trained.is_some() || design.replica.as_ref().is_some_and(|replica| replica.needs_fabric);
        if is_needed || self.installation.planned_fabric_of(design.index).is_some() || design.pool.server.gpus == 0 {
            return None;
        }
        let fabric = possible_fabric(&self.cluster, design.index)?;
        // The other networks keep the parts that this plan chose, so the difference is the fabric's alone.
        let mut settled = scenario.clone();
        self.installation.record_choices(&self.cluster, &mut settled);
        let cluster = &Cluster::resolve(&settled).ok()?;
        let others = self
            .installation
            .networks
            .iter()
            .filter(|network| network.kind == NetworkKind::Compute);
        let checkpoints: Vec<_> = self.pools.iter().map(|pool| pool.checkpoint).collect();
        let with = Installation::new(cluster, others.cloned().chain([fabric]).collect(), &checkpoints).ok()?;
        let capital = Outlay::of_everything(&with).beyond(&Outlay::of_everything(&self.installation));
        let pool_with = PoolShare::of(cluster, &with, design.index);
        Some(FabricSaving {
            capital,
            share: capital
                .filter(|_| pool_with.is_complete)
                .map(|capital| capital / pool_with.capital),
            kw: Power::typical(&with).in_kw() - Power::typical(&self.installation).in_kw(),
        })
    }

    pub(super) fn fabric_left_out(&self, design: &PoolDesign, worth: &FabricWorth) -> Option<Finding> {
        let FabricSaving { capital, share, kw } = worth.saving.filter(|_| design.pool.fabric.enabled.is_none())?;
        let saving = match capital {
            Some(capital) => say::capital_and_power(Amount(capital, &self.cluster.site.currency()), kw),
            None => say::power_alone(kw),
        };
        let mut remedy = say::enable_fabric_if_used();
        let message = match (&design.replica, worth.loss) {
            (None, _) => say::fabric_left_out_of_pcie(saving),
            (Some(replica), None) => say::fabric_left_out_of_serving(replica.gpus, saving),
            (Some(replica), Some(..NO_LOSS)) => say::fabric_left_out_at_no_loss(replica.gpus, saving),
            (Some(replica), Some(loss)) if share.is_some_and(|share| loss > share) => {
                remedy = say::enable_fabric_for_throughput();
                say::fabric_left_out_at_a_loss(replica.gpus, loss, saving)
            }
            (Some(replica), Some(loss)) => say::fabric_left_out_at_small_loss(replica.gpus, loss, saving),
        };
        Some(Finding::note(FindingCode::FABRIC_LEFT_OUT, message, remedy).set_flag("fabric.enabled", true))
    }
}
