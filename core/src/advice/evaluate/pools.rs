//! Each pool with its workloads, and the one decision on whether it gets a compute fabric.

use core::cell::OnceCell;

use super::front_end::FrontEnd;
use super::serving::{possible_topology, wants_fabric};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Bytes;
use crate::design::networks::Network;
use crate::design::sizing::Topology;
use crate::input::catalog::{ModelSpec, ScaleUp};
use crate::input::model::Model;
use crate::input::read::Choice;
use crate::input::scenario::{Cluster, InferenceSettings, Pool, Scenario, TrainingSettings, TrainingSpec};
use crate::speed::collective::Interconnect;
use crate::speed::machine::Machine;
use crate::speed::serving::{Replica, Service};
use crate::speed::training::{Run, TrainingJob, checkpoint_size};

pub(crate) const DEFAULT_MODEL: &str = "llama-3.1-70b";

/// A scenario's pools on their compute fabrics, before anything is racked.
pub(crate) struct Pools {
    pub(crate) cluster: Cluster,
    pub(crate) pools: Vec<PoolDesign>,
    pub(super) fabrics: Vec<Network>,
}

/// One pool, and what its workloads get from it.
#[derive(Debug, Clone)]
pub(crate) struct PoolDesign {
    /// Its place among the cluster's pools.
    pub(crate) index: usize,
    pub(crate) pool: Pool,
    /// Its compute fabric as its jobs see it, if one is installed.
    pub(crate) fabric: Option<Topology>,
    /// The speed of its front-end links, if its training job runs over those. The next two then describe them.
    pub(super) front_end_gbps: Option<f64>,
    pub(crate) interconnect: Interconnect,
    pub(crate) machine: Machine,
    pub(crate) trained: Option<NamedModel>,
    pub(super) checkpoint: Option<Bytes>,
    pub(crate) run: Option<Run>,
    pub(super) served: Option<NamedModel>,
    pub(crate) replica: Option<Replica>,
}

/// A model, and how the scenario named it.
#[derive(Debug, Clone)]
pub(crate) struct NamedModel {
    pub(crate) model: Model,
    pub(super) choice: Choice<ModelSpec>,
}

/// What a pool is to run.
#[derive(Default)]
struct Workloads {
    trained: Option<NamedModel>,
    checkpoint: Option<Bytes>,
    served: Option<NamedModel>,
    service: Option<Service>,
}

impl NamedModel {
    pub(super) fn resolve(given: &Option<Choice<ModelSpec>>, path: &str) -> Result<Self> {
        let choice = given.clone().unwrap_or_else(|| Choice::Id(DEFAULT_MODEL.into()));
        Ok(Self {
            model: Model::resolve(&choice, path)?,
            choice,
        })
    }

    pub(super) fn name(&self) -> String {
        self.model.name(&self.choice)
    }
}

impl Pools {
    pub(crate) fn new(scenario: &Scenario) -> Result<Self> {
        let cluster = Cluster::resolve(scenario)?;
        let resolve = |(index, pool)| Workloads::resolve(scenario, index, pool).map_err(|e| scenario.in_pool(index, e));
        let workloads: Vec<Workloads> = cluster.pools.iter().enumerate().map(resolve).collect::<Result<_>>()?;
        let checkpoints: Vec<_> = workloads.iter().map(|own| own.checkpoint).collect();
        let front_ends = vec![OnceCell::new(); checkpoints.len()];
        let front_end = |index: usize| {
            front_ends[index]
                .get_or_init(|| FrontEnd::of(&cluster, index, &checkpoints))
                .clone()
        };
        let mut fabrics = Vec::new();
        for (index, (pool, own)) in cluster.pools.iter().zip(&workloads).enumerate() {
            let is_joined = cluster.pools_on_fabric_of(index).count() > 1;
            let front_end_serves = || own.can_train_on(front_end(index)?, scenario, &cluster, index);
            if pool.fabric_owner == index && (is_joined || own.want_a_fabric(&cluster, index, &front_end_serves)) {
                fabrics.extend(Network::compute(&cluster, index).map_err(|error| scenario.in_pool(index, error))?);
            }
        }
        let design = |(index, workloads)| {
            PoolDesign::new(&cluster, index, workloads, &fabrics, &front_end)
                .map_err(|error| scenario.in_pool(index, error))
        };
        let pools = workloads.into_iter().enumerate().map(design).collect::<Result<_>>()?;
        Ok(Self {
            cluster,
            pools,
            fabrics,
        })
    }

    /// The pool that an option names, or else the one that single figures describe.
    pub(crate) fn into_named(mut self, name: Option<&str>, path: &str) -> Result<PoolDesign> {
        let index = named_or_lead(&self.cluster, &self.pools, name, path)?;
        Ok(self.pools.swap_remove(index))
    }
}

/// The first pool that trains, or else that has a fabric, serves, or has GPUs.
pub(super) fn lead_of(pools: &[PoolDesign]) -> &PoolDesign {
    let has_gpus = |pool: &&PoolDesign| pool.pool.server.gpus > 0;
    let rank = |pool: &&PoolDesign| {
        [
            pool.trained.is_some(),
            pool.fabric.is_some(),
            pool.served.is_some(),
            true,
        ]
        .iter()
        .position(|is| *is)
    };
    pools.iter().filter(has_gpus).min_by_key(rank).unwrap_or(&pools[0])
}

pub(crate) fn named_or_lead(cluster: &Cluster, pools: &[PoolDesign], name: Option<&str>, path: &str) -> Result<usize> {
    name.map_or(Ok(lead_of(pools).index), |name| cluster.pool_named(name, path))
}

impl Workloads {
    fn resolve(scenario: &Scenario, index: usize, pool: &Pool) -> Result<Self> {
        let (training, inference) = scenario.workloads_of(index);
        let mut workloads = Self::default();
        if pool.server.gpus == 0 && (training.is_some() || inference.is_some()) {
            let key = if training.is_some() { "training" } else { "inference" };
            return Err(InputError::new(
                ErrorCode::Conflict,
                key,
                say::workload_without_gpus(&pool.server.id),
            ));
        }
        if let Some(spec) = training {
            let named = workloads
                .trained
                .insert(NamedModel::resolve(&spec.model, "training.model")?);
            workloads.checkpoint = Some(checkpoint_size(&named.model, spec.trainable_share()?));
        }
        if let Some(spec) = inference {
            let named = workloads
                .served
                .insert(NamedModel::resolve(&spec.model, "inference.model")?);
            workloads.service = Some(Service::new(InferenceSettings::resolve(spec)?, &named.model)?);
        }
        Ok(workloads)
    }

    /// As the user said, or else if a workload needs one.
    fn want_a_fabric(&self, cluster: &Cluster, index: usize, front_end_serves: &dyn Fn() -> Option<bool>) -> bool {
        let pool = &cluster.pools[index];
        let would_train = || self.trained.is_some() && !(job_decides_fabric(pool) && front_end_serves() == Some(true));
        let would_serve = || {
            self.service
                .as_ref()
                .map_or(is_for_training(pool), |service| wants_fabric(service, cluster, index))
        };
        pool.fabric.enabled.unwrap_or_else(|| would_train() || would_serve())
    }

    /// Whether the job's step on the front end is within its tolerance of its step on a compute fabric.
    fn can_train_on(&self, front_end: FrontEnd, scenario: &Scenario, cluster: &Cluster, index: usize) -> Option<bool> {
        let settings = TrainingSettings::resolve(scenario.workloads_of(index).0?).ok()?;
        let (pool, model) = (&cluster.pools[index], &self.trained.as_ref()?.model);
        let step = |machine: &Machine, interconnect: &Interconnect| {
            let job = TrainingJob::new(&settings, model, machine).ok()?;
            Some(Run::new(job, interconnect).ok()?.step())
        };
        let fabric = Interconnect::new(pool, Some(&possible_topology(cluster, index)?));
        let slowdown =
            step(&front_end.machine, &front_end.interconnect)? / step(&Machine::new(pool, true), &fabric)? - 1.0;
        // A measured step is the same on either, and says nothing of what the other would give.
        Some(settings.measured_step.is_none() && slowdown <= settings.tolerance)
    }
}

/// Servers whose GPUs all share a scale-up link are taken to be for training of any kind, unless told otherwise.
fn is_for_training(pool: &Pool) -> bool {
    pool.server.scale_up != ScaleUp::Pcie && pool.server.scale_up_domain >= pool.server.gpus
}

/// Whether a pool that trains gets a compute fabric only if that very job needs one.
pub(crate) fn job_decides_fabric(pool: &Pool) -> bool {
    pool.fabric.enabled.is_none() && pool.growth.is_none() && !is_for_training(pool)
}

impl PoolDesign {
    fn new(
        cluster: &Cluster,
        index: usize,
        workloads: Workloads,
        fabrics: &[Network],
        front_end: &dyn Fn(usize) -> Option<FrontEnd>,
    ) -> Result<Self> {
        let pool = cluster.pools[index].clone();
        let installed = fabrics
            .iter()
            .find(|fabric| fabric.owner == Some(pool.fabric_owner) && fabric.is_installed());
        let fabric = installed.and_then(|fabric| fabric.planned.seen_by(index, pool.servers));
        let Workloads {
            trained,
            checkpoint,
            served,
            service,
        } = workloads;
        let (interconnect, machine) = (
            Interconnect::new(&pool, fabric.as_ref()),
            Machine::new(&pool, fabric.is_some()),
        );
        let replica = service
            .map(|service| service.deploy(&machine, &interconnect))
            .transpose()?;
        let front_end = (fabric.is_none() && trained.is_some())
            .then(|| front_end(index))
            .flatten();
        let (front_end_gbps, interconnect, machine) = match front_end {
            Some(own) => (Some(own.link_gbps), own.interconnect, own.machine),
            None => (None, interconnect, machine),
        };
        Ok(Self {
            replica,
            front_end_gbps,
            interconnect,
            machine,
            run: None,
            index,
            pool,
            fabric,
            trained,
            checkpoint,
            served,
        })
    }

    /// The default training job on all of its GPUs, split as if no uplink limited it; `None` if that does not fit.
    pub(crate) fn usual_run(&self) -> Option<Run> {
        let settings = TrainingSettings::resolve(&TrainingSpec::default()).ok()?;
        let usual = NamedModel::resolve(&None, "").ok()?;
        let job = TrainingJob::new(&settings, &usual.model, &self.machine).ok()?;
        let run = Run::new(job, &self.interconnect.with_unlimited_uplinks()).ok()?;
        run.memory().fits.then_some(run)
    }

    /// The training job that `scenario` gives this pool.
    pub(crate) fn job(&self, scenario: &Scenario) -> Result<Option<TrainingJob>> {
        let (Some(spec), Some(trained)) = (scenario.workloads_of(self.index).0, &self.trained) else {
            return Ok(None);
        };
        let job = TrainingSettings::resolve(spec)
            .and_then(|settings| TrainingJob::new(&settings, &trained.model, &self.machine));
        job.map(Some).map_err(|error| scenario.in_pool(self.index, error))
    }
}
