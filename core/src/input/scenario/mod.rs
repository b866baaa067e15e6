//! What the user said, and the same once it is validated and its defaults are filled in.

mod addressing;
mod calibration;
mod cluster;
mod fabric;
mod growth;
mod hardware;
mod inference;
mod jobs;
mod market;
mod networks;
mod pool;
mod ports;
mod price_index;
mod prices;
mod reliability;
mod scope;
mod site;
mod size;
mod terms;
mod training;

#[cfg(test)]
mod tests;

pub use {addressing::*, calibration::*, fabric::*, growth::*, inference::*, jobs::*, networks::*, pool::*, prices::*};
pub(crate) use {cluster::*, hardware::*, market::*, ports::*, size::*};
pub use {reliability::*, scope::*, site::*, terms::*, training::*};

use crate::base::error::{InputError, Result};
use crate::input::catalog::{CatalogSpec, ServerSpec};
use crate::input::read::{Choice, Input, VERSION};

settings! {
    /// A cluster, and optionally its workload, site and prices. Every key is optional: `{}` is 512 H100s on InfiniBand.
    pub struct Scenario {
        /// The format's version, which is 1. A newer one is refused.
        version: u32,
        /// How many GPUs, rounded up to whole servers. Default 512.
        gpus: u64,
        /// How many servers, in place of `gpus`.
        servers: u64,
        /// How many racks, in place of `gpus`, for servers that are sold by the rack.
        racks: u64,
        /// The server. Default `dgx-h100`.
        server: Choice<ServerSpec>,
        /// Several kinds of server, each with its own size and workloads, in place of those keys here.
        pools: Vec<PoolSpec>,
        /// The compute fabric, which carries collectives between servers. With `pools`, their default.
        fabric: FabricSpec,
        /// A training job. `{}` is Llama 3.1 70B.
        training: TrainingSpec,
        /// An inference service.
        inference: InferenceSpec,
        /// The jobs that share the cluster, for `simulate` and `recommend`.
        jobs: JobsSpec,
        /// How much of the cluster the bill covers. Default `network`.
        scope: Scope,
        /// The storage network and, under `"scope": "cluster"`, the storage systems.
        storage: StorageSpec,
        /// The front-end network.
        frontend: FrontendSpec,
        /// The out-of-band management network and the fabric's managers.
        management: ManagementSpec,
        /// Head and login nodes.
        service_nodes: ServiceNodesSpec,
        /// Links to the site's own network.
        border: BorderSpec,
        /// The Ethernet networks' prefixes and AS numbers, for exports.
        addressing: AddressingSpec,
        /// Racks, energy and years of ownership.
        site: SiteSpec,
        /// The size that the cluster will grow to.
        growth: GrowthSpec,
        /// Failure rates and the time to recover.
        reliability: ReliabilitySpec,
        /// Corrections measured on a real cluster, as `check` gives them.
        calibration: Calibration,
        /// The share of extra optics and cables. Default 0.02.
        spares: f64,
        /// A price list, as `read_prices` gives it.
        prices: PriceList,
        /// Lines of your own in the bill, for software and services.
        extras: Vec<ExtraSpec>,
        /// Who the quote is for, and its terms.
        quote: QuoteSpec,
        /// Utilization, colocation, interest, and a rent to compare with.
        finance: FinanceSpec,
        /// Parts to add or override, and which parts may be chosen.
        catalog: CatalogSpec,
    }
}

impl Scenario {
    /// Reads a scenario from JSON text.
    ///
    /// ```
    /// let scenario = fabricalc::Scenario::from_json(r#"{"servers": 32}"#)?;
    /// assert_eq!(scenario.servers, Some(32));
    /// # Ok::<(), fabricalc::InputError>(())
    /// ```
    pub fn from_json(json: &str) -> Result<Self> {
        Input::from_json(json).read()
    }

    /// A copy to hand back to the user, who may save it.
    pub(crate) fn versioned(&self) -> Self {
        Self {
            version: Some(VERSION),
            ..self.clone()
        }
    }

    /// The pools: those listed, or else the one that the top-level keys describe.
    pub(crate) fn pool_specs(&self) -> Vec<PoolSpec> {
        self.pools.clone().unwrap_or_else(|| vec![self.own_pool()])
    }

    fn own_pool(&self) -> PoolSpec {
        PoolSpec {
            name: None,
            gpus: self.gpus,
            servers: self.servers,
            racks: self.racks,
            server: self.server.clone(),
            fabric: self.fabric.clone(),
            joins: None,
            isolated: None,
            training: self.training.clone(),
            inference: self.inference.clone(),
            growth: self.growth.clone(),
            calibration: self.calibration.clone(),
        }
    }

    pub(crate) fn workloads_of(&self, pool: usize) -> (Option<&TrainingSpec>, Option<&InferenceSpec>) {
        match &self.pools {
            Some(pools) => (pools[pool].training.as_ref(), pools[pool].inference.as_ref()),
            None => (self.training.as_ref(), self.inference.as_ref()),
        }
    }

    /// Whether any pool's workloads are so.
    pub(crate) fn any_workloads(&self, are_so: impl Fn(Option<&TrainingSpec>, Option<&InferenceSpec>) -> bool) -> bool {
        let mut workloads = (0..self.pools.as_ref().map_or(1, Vec::len)).map(|pool| self.workloads_of(pool));
        workloads.any(|(training, inference)| are_so(training, inference))
    }

    /// Whether a workload gives a measurement, which holds for this design alone.
    pub(crate) fn has_measurements(&self) -> bool {
        self.any_workloads(|training, inference| {
            let step = training.and_then(|training| training.measured_step_s);
            step.or(inference.and_then(|inference| inference.measured_tokens_per_s_per_gpu))
                .is_some()
        })
    }

    /// Changes one pool's keys, wherever this scenario keeps them.
    pub(crate) fn change_pool(&mut self, index: usize, change: &mut dyn FnMut(&mut PoolSpec)) {
        if let Some(pools) = &mut self.pools {
            return change(&mut pools[index]);
        }
        let mut pool = self.own_pool();
        change(&mut pool);
        (self.gpus, self.servers, self.racks) = (pool.gpus, pool.servers, pool.racks);
        (self.server, self.fabric, self.growth) = (pool.server, pool.fabric, pool.growth);
        (self.training, self.inference, self.calibration) = (pool.training, pool.inference, pool.calibration);
    }

    /// A copy in which one pool has another size.
    pub(crate) fn with_servers(&self, pool: usize, servers: u32) -> Self {
        let mut changed = self.clone();
        changed.change_pool(pool, &mut |pool| pool.set_servers(servers));
        changed
    }

    /// A copy with changes to one pool's fabric.
    pub(crate) fn with_fabric(&self, pool: usize, change: &dyn Fn(&mut FabricSpec)) -> Self {
        let mut changed = self.clone();
        changed.change_pool(pool, &mut |pool| change(pool.fabric.get_or_insert_default()));
        changed
    }

    /// An error in one pool's keys, with its path in this scenario.
    pub(crate) fn in_pool(&self, index: usize, error: InputError) -> InputError {
        match self.pools {
            Some(_) => error.under(&format!("pools[{index}]")),
            None => error,
        }
    }
}
