//! What each switch's own system calls its ports.

use super::SwitchOs;
use crate::design::cabling::LinkEnd;
use crate::input::catalog::{Connector, Maker};

/// In Arista's chassis, the supervisors have the first two slots.
const FIRST_LINE_CARD_SLOT: u32 = 3;

/// How a switch's cages are numbered, where that is not simply from the first to the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Panel {
    pub cages_per_card: Option<u32>,
    /// A management switch's RJ45 ports, which its uplinks follow.
    pub copper_ports: Option<u32>,
}

impl SwitchOs {
    /// What a maker's Ethernet switches usually run.
    pub(super) fn of(maker: Option<Maker>) -> Self {
        match maker {
            Some(Maker::Arista) => Self::Eos,
            Some(Maker::Juniper) => Self::Junos,
            Some(Maker::Cisco) => Self::NxOs,
            Some(Maker::Dell) => Self::DellSonic,
            Some(Maker::Celestica | Maker::Edgecore) => Self::Sonic,
            _ => Self::Cumulus,
        }
    }

    /// The name on a switch whose cages are simply numbered from the first to the last.
    pub(crate) fn plain_port(self, end: &LinkEnd) -> String {
        self.port(end, Panel::default())
    }

    pub(super) fn port(self, end: &LinkEnd, panel: Panel) -> String {
        let (cage, branch, lanes) = (end.cage, end.branch, lanes_in(end.form.connector));
        let first_lane = branch * (lanes / end.form.links).max(1);
        let split = |whole: String, joint: &str, number: u32| match end.form.links {
            1 => whole,
            _ => format!("{whole}{joint}{number}"),
        };
        match (self, panel.cages_per_card, panel.copper_ports) {
            (Self::Cumulus, ..) => split(format!("swp{}", cage + 1), "s", branch),
            (Self::Eos, ..) if lanes == 1 && end.form.links == 1 => format!("Ethernet{}", cage + 1),
            (Self::Eos, Some(cages), _) => {
                let slot = cage / cages + FIRST_LINE_CARD_SLOT;
                format!("Ethernet{slot}/{}/{}", cage % cages + 1, first_lane + 1)
            }
            (Self::Eos, ..) => format!("Ethernet{}/{}", cage + 1, first_lane + 1),
            (Self::Junos, ..) if end.form.connector == Connector::Rj45 => format!("ge-0/0/{cage}"),
            (Self::Junos, _, Some(copper)) => format!("et-0/1/{}", cage.saturating_sub(copper)),
            (Self::Junos, Some(cages), _) => split(format!("et-{}/0/{}", cage / cages, cage % cages), ":", branch),
            (Self::Junos, ..) => split(format!("et-0/0/{cage}"), ":", branch),
            (Self::NxOs, cages, _) => {
                let (slot, cage) = cages.map_or((0, cage), |cages| (cage / cages, cage % cages));
                split(format!("Ethernet{}/{}", slot + 1, cage + 1), "/", branch + 1)
            }
            (Self::DellSonic, ..) => split(format!("Eth1/{}", cage + 1), "/", branch + 1),
            (Self::Sonic, _, copper) => {
                let single_lanes = copper.unwrap_or(0).min(cage);
                let earlier_lanes = single_lanes + (cage - single_lanes) * lanes.max(end.form.links);
                format!("Ethernet{}", earlier_lanes + first_lane)
            }
        }
    }
}

pub(super) fn lanes_in(connector: Connector) -> u32 {
    match connector {
        Connector::Osfp | Connector::OsfpFlat | Connector::QsfpDd => 8,
        Connector::Qsfp112 | Connector::Qsfp56 | Connector::Qsfp28 => 4,
        Connector::Rj45 | Connector::Sfp28 => 1,
    }
}
