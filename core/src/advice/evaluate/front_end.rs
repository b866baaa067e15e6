//! A training job on servers that only the front end joins.

use super::PoolDesign;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::base::units::Bytes;
use crate::design::networks::{NetworkKind, Storage};
use crate::design::sizing::Demand;
use crate::input::scenario::Cluster;
use crate::speed::collective::Interconnect;
use crate::speed::machine::Machine;

/// A pool as a job on the front end finds it.
#[derive(Clone)]
pub(super) struct FrontEnd {
    pub(super) link_gbps: f64,
    pub(super) machine: Machine,
    pub(super) interconnect: Interconnect,
}

impl FrontEnd {
    /// None without a front end, or where the pool needs no network. `checkpoints` has each pool's, as they set its speed.
    pub(super) fn of(cluster: &Cluster, index: usize, checkpoints: &[Option<Bytes>]) -> Option<Self> {
        let pool = Some(&cluster.pools[index]).filter(|pool| pool.spans_domains())?;
        let (given, mut networks) = (cluster.side_networks.frontend.as_ref()?, Vec::new());
        Storage::new(cluster, checkpoints)
            .add_networks(cluster, true, &mut networks)
            .ok()?;
        let network = networks.iter().find(|network| network.kind == NetworkKind::Frontend)?;
        let link_gbps = network.planned.seatings_of(index).next()?.ports.host_gbps;
        let alone = Cluster {
            pools: vec![given.as_fabric_of(pool, link_gbps, &cluster.parts)?],
            ..cluster.clone()
        };
        let topology = Demand::compute(&alone, 0).best()?.seen_by(0, pool.servers)?;
        Some(Self {
            link_gbps,
            machine: Machine::new(&alone.pools[0], true),
            interconnect: Interconnect::new(&alone.pools[0], Some(&topology)),
        })
    }
}

impl PoolDesign {
    pub(super) fn job_on_front_end(&self) -> Option<Finding> {
        let link_gbps = self.front_end_gbps?;
        let message = match self.pool.fabric.enabled {
            None => say::front_end_serves_the_job(link_gbps),
            Some(_) => say::job_on_front_end(link_gbps),
        };
        Some(
            Finding::note(
                FindingCode::JOB_ON_FRONT_END,
                message,
                say::enable_fabric_for_other_jobs(),
            )
            .set_flag("fabric.enabled", true),
        )
    }
}

#[cfg(test)]
mod tests;
