//! One design's figures: the inner loop of every search.

mod choices;
mod figures;
mod front_end;
mod pools;
mod purpose;
mod serving;
mod sharing;
mod workloads;

pub use figures::Figures;
pub(crate) use pools::*;
pub(crate) use purpose::{ReferenceJobs, Sacrifices, UNFELT};
pub(crate) use sharing::SharedPool;

use crate::base::error::Result;
use crate::design::bom::Installation;
use crate::design::networks::Network;
use crate::input::scenario::{Cluster, Scenario};
use crate::speed::training::Run;

/// A scenario, validated, sized and counted.
#[derive(Debug, Clone)]
pub(crate) struct Design {
    pub(crate) cluster: Cluster,
    /// One for each of the cluster's pools.
    pub(crate) pools: Vec<PoolDesign>,
    pub(crate) installation: Installation,
}

impl Design {
    pub(crate) fn new(scenario: &Scenario) -> Result<Self> {
        let mut design = Self::before_training(scenario)?;
        for index in 0..design.pools.len() {
            design.train(scenario, index)?;
        }
        Ok(design)
    }

    /// Everything but the training runs. Of `training`, this reads only `model` and `trainable_share`, unless
    /// [`job_decides_fabric`].
    pub(crate) fn before_training(scenario: &Scenario) -> Result<Self> {
        let Pools {
            cluster,
            pools,
            fabrics,
        } = Pools::new(scenario)?;
        let checkpoints: Vec<_> = pools.iter().map(|pool| pool.checkpoint).collect();
        Ok(Self {
            installation: Installation::new(&cluster, fabrics, &checkpoints)?,
            cluster,
            pools,
        })
    }

    /// Splits one pool's training job over its GPUs, if it has one.
    pub(crate) fn train(&mut self, scenario: &Scenario, index: usize) -> Result<()> {
        let pool = &mut self.pools[index];
        let run = pool.job(scenario)?.map(|job| Run::new(job, &pool.interconnect));
        pool.run = run.transpose().map_err(|error| scenario.in_pool(index, error))?;
        Ok(())
    }

    /// The pool that single figures describe.
    pub(crate) fn lead(&self) -> &PoolDesign {
        lead_of(&self.pools)
    }

    #[cfg(any(test, feature = "fit"))]
    pub(crate) fn into_lead(mut self) -> PoolDesign {
        self.pools.swap_remove(self.lead().index)
    }

    /// The compute fabric that a pool is on, with the other pools' parts of it.
    pub(crate) fn fabric_of(&self, pool: usize) -> Option<&Network> {
        self.installation.fabric_of(pool)
    }

    /// The tiers of that fabric; 0 without one.
    pub(crate) fn tiers_of(&self, pool: usize) -> u32 {
        self.fabric_of(pool)
            .map_or(0, |fabric| fabric.present.tiers.len() as u32)
    }

    /// The switches of all compute fabrics.
    pub(crate) fn switches(&self) -> u64 {
        self.installation
            .fabrics()
            .map(|fabric| fabric.present.tiers.switches())
            .sum()
    }
}
