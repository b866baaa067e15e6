//! What the compute fabric offers collectives.

use super::Bottleneck;
use super::constants::*;
use super::link::Pipe;
use super::uplinks::Boundary;
use crate::base::units::{Bandwidth, Seconds};
use crate::design::sizing::Topology;
use crate::input::catalog::{NicPlacement, Technology};
use crate::input::scenario::{Layout, Pool, Routing, pcie_bandwidth};

/// The compute fabric and the software that drives it.
#[derive(Debug, Clone)]
pub(super) struct ScaleOut {
    /// The line rate of one NIC.
    pub(super) nic: Bandwidth,
    pub(super) nics: f64,
    pub(super) planes: f64,
    /// The PCIe path of one NIC.
    slot: Option<Pipe>,
    /// The line rate of the NICs that would fill one GPU's own slot.
    pub(super) gpu_ceiling: Bandwidth,
    pub(super) tcp: bool,
    efficiency: f64,
    pub(super) calibration: f64,
    /// GPU to GPU through one switch.
    pub(super) hop: Seconds,
    /// The least time between two messages.
    pub(super) message: Seconds,
    /// What each further switch on a path adds.
    pub(super) switch_hop: Seconds,
    pub(super) leaf_layout: Layout,
    pub(super) routing: Routing,
    pub(super) reduces: bool,
    /// The line rate of one link between switches.
    pub(super) uplink: Bandwidth,
    pub(super) boundaries: [Option<Boundary>; 4],
}

impl ScaleOut {
    pub(super) fn new(pool: &Pool, topology: &Topology, constants: &Constants) -> Self {
        let (server, technology, c) = (&pool.server, pool.fabric.technology, constants);
        let (efficiency, hop, message) = match technology {
            Technology::Infiniband | Technology::Roce => (
                c.verbs_efficiency,
                Seconds::micros(c.verbs_hop_us),
                Seconds::micros(c.verbs_message_us),
            ),
            Technology::Efa | Technology::Slingshot => (
                c.libfabric_efficiency,
                Seconds::micros(c.libfabric_hop_us),
                Seconds::micros(c.libfabric_message_us),
            ),
            Technology::Tcp => (TCP_EFFICIENCY, TCP_HOP, TCP_MESSAGE),
        };
        // Several NICs that serve one GPU also share that GPU's own slot.
        let gpu_slot = pcie_bandwidth(server.gpu.pcie_generation.max(server.pcie_generation), 16);
        let slot = Pipe {
            name: Bottleneck::NicSlot,
            line_rate: server
                .slot_bandwidth()
                .min(gpu_slot * (f64::from(server.gpus) / f64::from(server.nics))),
            efficiency: if server.nic_placement == NicPlacement::Near {
                SLOT_EFFICIENCY
            } else {
                HOST_PCIE_EFFICIENCY
            },
        };
        Self {
            nic: pool.nic_line_rate(),
            nics: server.nics.into(),
            planes: topology.planes.into(),
            slot: Some(slot),
            gpu_ceiling: gpu_slot * (slot.efficiency / efficiency),
            tcp: technology == Technology::Tcp,
            calibration: pool.calibration.fabric_bandwidth.unwrap_or(1.0),
            switch_hop: if technology == Technology::Infiniband {
                INFINIBAND_SWITCH_HOP
            } else {
                ETHERNET_SWITCH_HOP
            },
            leaf_layout: topology.layout,
            routing: pool.fabric.routing,
            reduces: pool.fabric.in_network_reduction,
            uplink: topology.uplink(),
            boundaries: Boundary::all(topology, server.gpus),
            efficiency,
            hop,
            message,
        }
    }

    /// Switch links scale alike, and the PCIe slots are taken to keep up.
    pub(super) fn set_nic_speed(&mut self, nic: Bandwidth) {
        self.uplink = self.uplink * (nic / self.nic);
        self.nic = nic;
        self.slot = None;
    }

    /// One NIC, held to what its slot and its host allow.
    pub(super) fn nic_pipe(&self) -> Pipe {
        self.pipe_through(self.nic, self.slot)
    }

    #[inline(always)]
    pub(super) fn pipe_through(&self, line_rate: Bandwidth, slot: Option<Pipe>) -> Pipe {
        let mut nic = Pipe {
            name: Bottleneck::Nic,
            line_rate,
            efficiency: self.efficiency,
        };
        nic = slot.map_or(nic, |slot| nic.or_slower(slot));
        if self.tcp {
            // The CPUs' limit is felt well before it is reached.
            let strain = nic.rate() * self.nics / TCP_CEILING;
            nic.efficiency /= (1.0 + strain * strain).sqrt();
            nic.name = if strain > 1.0 { Bottleneck::Host } else { nic.name };
        }
        nic.derated(self.calibration)
    }

    /// These `nics`, if the channels that drive them move no more than `ceiling`.
    pub(super) fn through_channels(&self, nics: Pipe, ceiling: Bandwidth) -> Pipe {
        let most = ceiling * self.calibration;
        nics.or_slower(Pipe {
            name: Bottleneck::Channels,
            efficiency: most / nics.line_rate,
            ..nics
        })
    }

    /// The NICs nearest to so many neighbouring GPUs.
    pub(super) fn nics_driven_by(&self, gpus: f64, gpus_per_server: u32) -> f64 {
        libm::ceil(gpus * self.nics / f64::from(gpus_per_server))
    }

    pub(super) fn uplink_pipe(&self, name: Bottleneck) -> Pipe {
        Pipe {
            name,
            line_rate: self.uplink,
            efficiency: self.efficiency,
        }
        .derated(self.calibration)
    }
}
