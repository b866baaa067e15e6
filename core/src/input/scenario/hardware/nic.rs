//! A network adapter.

use super::{Cage, pcie_bandwidth};
use crate::base::units::Watts;
use crate::input::catalog::{Connector, Maker, NicSpec, Part, Parts, Sold, Technology};

/// Up to this speed a link has a plug of its own kind, which faster adapters do not take.
pub(crate) const ONE_LANE_GBPS: f64 = 25.0;
const OCP_LANES: u32 = 8;

#[derive(Debug, Clone)]
pub(crate) struct Nic {
    pub(crate) part: Part,
    pub(crate) ports: NicPorts,
    pub(crate) connector_assumed: bool,
    pub(crate) is_ocp: bool,
    pub(crate) reorders: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct NicPorts {
    /// Over all of them.
    pub(crate) gbps: f64,
    pub(crate) cages: u32,
    port_gbps: f64,
    ethernet_port_gbps: f64,
    connector: Connector,
    pub(crate) lane_gbps: f64,
    maker: Option<Maker>,
}

impl NicPorts {
    fn of(spec: &NicSpec) -> Self {
        let cages = spec.ports.unwrap_or(1);
        let gbps = spec
            .gbps
            .unwrap_or(spec.port_gbps.map_or(400.0, |gbps| gbps * f64::from(cages)));
        let port_gbps = spec.port_gbps.unwrap_or(gbps / f64::from(cages)).min(gbps);
        let fast = if cages > 1 {
            Connector::Qsfp112
        } else {
            Connector::OsfpFlat
        };
        let connector = spec.connector.unwrap_or(Connector::usual_at(port_gbps, fast));
        let lane_gbps = spec
            .lane_gbps
            .unwrap_or(connector.usual_lane_gbps().max(port_gbps / 4.0));
        let ethernet_port_gbps = spec.ethernet_port_gbps.unwrap_or(port_gbps);
        Self {
            gbps,
            cages,
            port_gbps,
            ethernet_port_gbps,
            connector,
            lane_gbps,
            maker: spec.maker,
        }
    }

    pub(crate) fn fastest_link_gbps(&self, technology: Technology) -> f64 {
        if technology == Technology::Infiniband {
            self.port_gbps
        } else {
            self.ethernet_port_gbps
        }
    }

    /// Whether it can make a link of this speed.
    pub(crate) fn links_at(&self, technology: Technology, gbps: f64) -> bool {
        self.fastest_link_gbps(technology) >= gbps
            && (gbps > ONE_LANE_GBPS || self.connector == Connector::usual_at(gbps, self.connector))
    }

    /// Its cages, when it has so many links.
    pub(crate) fn cage(&self, links: u32) -> Cage {
        Cage {
            connector: self.connector,
            lane_gbps: self.lane_gbps,
            links: links.div_ceil(self.cages),
            maker: self.maker,
        }
    }
}

/// What an adapter must do.
#[derive(Clone, Copy)]
pub(crate) struct NicDuty {
    pub(crate) technology: Technology,
    pub(crate) links: u32,
    pub(crate) link_gbps: f64,
    /// The slowest lanes with which it fits the switch's breakout.
    pub(crate) lane_gbps: f64,
    /// Whether the switch would spray packets, if the adapter could put them back in order.
    pub(crate) is_sprayed: bool,
    /// Whether the server's only free slot is an OCP one.
    pub(crate) is_ocp: bool,
}

impl Nic {
    pub(crate) fn new(spec: &NicSpec) -> Self {
        let (mut ports, is_ocp) = (NicPorts::of(spec), spec.ocp.unwrap_or(false));
        if is_ocp {
            ports.gbps = ports
                .gbps
                .min(pcie_bandwidth(spec.pcie_generation.unwrap_or(5), OCP_LANES).in_gbps());
        }
        // Adapters draw about 15 W at 100G and 25 W at 400G.
        let part = spec.listing().part("nic", Watts(12.0 + ports.gbps / 30.0));
        Self {
            part,
            ports,
            connector_assumed: spec.connector.is_none(),
            is_ocp,
            reorders: spec.reorders.unwrap_or(false),
        }
    }

    /// The slowest adapter on offer that does the job, with a cage for each link and reordering if there is one.
    pub(crate) fn suited_to(duty: NicDuty, parts: &Parts) -> Self {
        let gbps = duty.link_gbps * f64::from(duty.links);
        let score = |spec: &NicSpec| {
            let ports = NicPorts::of(spec);
            let suits = speaks(spec, duty.technology)
                && ports.gbps >= gbps
                && ports.links_at(duty.technology, duty.link_gbps)
 && (duty.is_ocp || spec.ocp != Some(true))
                && ports.lane_gbps >= duty.lane_gbps
                // Below 400G, an OSFP adapter mates only with a split port of 100G lanes.
                && (ports.connector != Connector::OsfpFlat || duty.link_gbps >= 400.0 || duty.lane_gbps >= 100.0);
            let misfits = [
                (duty.is_ocp && spec.ocp != Some(true), 1e6),
                (ports.cages != duty.links, 1.0),
                (duty.is_sprayed && spec.reorders != Some(true), 0.5),
            ];
            suits.then(|| ports.gbps + misfits.iter().map(|(is, weight)| f64::from(*is) * weight).sum::<f64>())
        };
        let generic = NicSpec {
            gbps: Some(gbps),
            ports: Some(duty.links),
            ..NicSpec::default()
        };
        let Some(spec) = parts.best(&parts.catalog().nics, &score) else {
            return Self::new(&generic);
        };
        let mut nic = Self::new(spec);
        if !parts.offers(&nic.part.id) {
            let port_gbps = nic.ports.fastest_link_gbps(duty.technology);
            nic.part = nic
                .part
                .stand_in("adapter", duty.technology, nic.ports.cages, port_gbps);
        }
        nic
    }
}

pub(crate) fn speaks(nic: &NicSpec, technology: Technology) -> bool {
    nic.technologies
        .as_ref()
        .is_none_or(|spoken| spoken.contains(&technology))
}
