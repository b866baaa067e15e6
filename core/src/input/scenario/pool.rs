//! The `pools` key: servers that are alike, and their compute fabric.

use super::{
    AskedSize, Calibration, FabricSettings, FabricSpec, FinalSize, GrowthSpec, InferenceSpec, Server, TrainingSpec,
};
use crate::base::error::Result;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::base::units::Bandwidth;
use crate::input::catalog::{Parts, ServerSpec};
use crate::input::read::Choice;

settings! {
    /// Servers that are alike, with their workloads. All pools share storage, the front end, management and the floor.
    pub struct PoolSpec {
        /// What results and host names call it. Default `pool1`, `pool2` and so on.
        name: String,
        /// How many GPUs, rounded up to whole servers. Default 512.
        gpus: u64,
        /// How many servers, in place of `gpus`. Default 4 where they have no GPUs.
        servers: u64,
        /// How many racks, in place of `gpus`, for servers that are sold by the rack.
        racks: u64,
        /// The server. Default `dgx-h100`.
        server: Choice<ServerSpec>,
        /// Its own compute fabric. The top-level `fabric` supplies whatever this leaves out.
        fabric: FabricSpec,
        /// The name of the pool whose compute fabric it plugs into, in place of `fabric`.
        joins: String,
        /// Whether exports give it a VRF, or an InfiniBand partition, of its own on the compute fabric. Default false.
        isolated: bool,
        /// A training job on this pool.
        training: TrainingSpec,
        /// An inference service on this pool.
        inference: InferenceSpec,
        /// The size that this pool will grow to.
        growth: GrowthSpec,
        /// Corrections measured on this pool, as `check` gives them.
        calibration: Calibration,
    }
}

impl PoolSpec {
    pub(crate) fn set_servers(&mut self, servers: u32) {
        (self.gpus, self.servers, self.racks) = (None, Some(servers.into()), None);
    }
}

/// A pool's hardware, with every default filled in.
#[derive(Debug, Clone)]
pub(crate) struct Pool {
    pub(crate) name: String,
    pub(crate) servers: u32,
    /// What the user asked for, before rounding up to whole servers or racks.
    requested_gpus: u32,
    pub(crate) server: Server,
    pub(crate) fabric: FabricSettings,
    /// The pool whose compute fabric it is on: itself, unless it joins another.
    pub(crate) fabric_owner: usize,
    pub(crate) growth: Option<FinalSize>,
    pub(crate) calibration: Calibration,
}

impl Pool {
    /// `fabric` gives the fabric's settings for this pool's server. Errors have paths within the pool.
    pub(super) fn new(
        spec: &PoolSpec,
        name: String,
        fabric_owner: usize,
        fabric: &dyn Fn(&Server) -> Result<FabricSettings>,
        parts: &Parts,
    ) -> Result<Self> {
        let server = Server::resolve(spec.server.as_ref(), parts)?;
        let asked = AskedSize {
            gpus: spec.gpus,
            servers: spec.servers,
            racks: spec.racks,
        };
        let (servers, requested_gpus) = asked.resolve(&server)?;
        let growth = FinalSize::resolve(spec.growth.as_ref(), servers, &server).map_err(|e| e.under("growth"))?;
        let fabric = fabric(&server)?;
        Ok(Self {
            calibration: Calibration::resolve(spec.calibration.as_ref(), &server, &fabric)?,
            fabric,
            name,
            servers,
            requested_gpus,
            server,
            fabric_owner,
            growth,
        })
    }

    /// A scenario's first pool.
    #[cfg(any(test, feature = "fit"))]
    pub(crate) fn resolve(scenario: &super::Scenario) -> Result<Self> {
        Ok(super::Cluster::resolve(scenario)?.pools.remove(0))
    }

    pub(crate) fn gpus(&self) -> u32 {
        self.servers * self.server.gpus
    }

    /// The size that the networks and the floor are laid out for.
    pub(crate) fn planned_servers(&self) -> u32 {
        self.growth.as_ref().map_or(self.servers, |growth| growth.servers)
    }

    /// Whether some GPUs can reach each other only through NICs.
    pub(crate) fn spans_domains(&self) -> bool {
        self.servers > self.server.servers_per_domain()
    }

    /// What one compute NIC can carry over all planes: the least of its own speed, its links' and its slot's.
    pub(crate) fn nic_bandwidth(&self) -> Bandwidth {
        self.nic_line_rate().min(self.server.slot_bandwidth())
    }

    /// The speed at which one compute NIC links, over all planes.
    pub(crate) fn nic_line_rate(&self) -> Bandwidth {
        Bandwidth::gbps(self.fabric.ports.host_gbps * f64::from(self.fabric.planes))
    }

    pub(crate) fn rounding(&self) -> Option<Finding> {
        let (asked, given) = (self.requested_gpus, self.gpus());
        let unit = self.server.gpus * self.server.servers_per_order;
        let message = match self.server.servers_per_order {
            _ if asked == given => return None,
            1 => say::rounded_up_to_servers(asked, given, unit),
            _ => say::rounded_up_to_racks(asked, given, unit),
        };
        Some(Finding::note(
            FindingCode::ROUNDED_UP,
            message,
            say::ask_for_multiple(unit),
        ))
    }
}
