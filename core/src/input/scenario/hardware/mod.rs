//! The server, GPU, NIC and switch, with every figure filled in.

mod gpu;
mod nic;
mod server;
mod switch;
mod tiers;

pub(crate) use {gpu::*, nic::*, server::*, switch::*, tiers::*};

use crate::base::message::{Message, Worded, say};
use crate::input::catalog::{Connector, Cooling, Maker, Technology};

/// A device's cages, as one set of links uses them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cage {
    pub(crate) connector: Connector,
    /// The fastest lane that it drives.
    pub(crate) lane_gbps: f64,
    /// The links that share it.
    pub(crate) links: u32,
    pub(crate) maker: Option<Maker>,
}

impl Cage {
    /// Whether a plug fits, and is the cage's maker's own or can be coded for it.
    pub(crate) fn takes(self, plug: Connector, coded_for: Option<Maker>) -> bool {
        self.connector.takes(plug) && self.maker.zip(coded_for).is_none_or(|(own, other)| own == other)
    }
}

impl Cooling {
    /// Its name in a sentence.
    pub(crate) fn phrase(self) -> Message {
        match self {
            Self::Air => say::air_cooling(),
            Self::RearDoor => say::rear_door_cooling(),
            Self::Liquid => say::liquid_cooling(),
        }
    }
}

impl Worded for Technology {
    fn phrase(self) -> Message {
        say::verbatim(self.title())
    }
}

impl Technology {
    /// Its name in a sentence.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Infiniband => "InfiniBand",
            Self::Roce => "RoCE",
            Self::Efa => "EFA",
            Self::Slingshot => "Slingshot",
            Self::Tcp => "TCP",
        }
    }

    /// What the parts must speak; none where there is no parts list.
    pub(crate) fn of_parts(self) -> Option<Self> {
        matches!(self, Self::Infiniband | Self::Roce).then_some(self)
    }

    /// What the switches speak: TCP runs on the same Ethernet as RoCE.
    pub(crate) fn of_switches(self) -> Self {
        if self == Self::Tcp { Self::Roce } else { self }
    }
}
