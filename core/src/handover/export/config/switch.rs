//! What one switch must do, whichever system it runs.

use super::addresses::{AddressPlan, LinkUse};
use super::lossless::{CNP_DSCP, Lossless, ROCE_DSCP, ROCE_PRIORITY};
use super::node::{Node, Port};
use super::tenants::Tenant;
use super::{heading, put_comment};
use crate::base::order;
use crate::design::racks::DeviceRole;
use crate::input::catalog::Connector;
use crate::input::scenario::{Address, Prefix};

/// The most equal paths that every system here takes.
pub(super) const MOST_PATHS: u32 = 128;
/// The one VLAN of a leaf for cords.
pub(super) const CORD_VLAN: u32 = 10;

/// A BGP session.
pub(super) struct Neighbor {
    pub address: Address,
    pub asn: u32,
}

/// A route that holds only while its port is up.
pub(super) struct StaticRoute {
    pub to: Prefix,
    pub via: Address,
    pub port: String,
}

pub(super) struct Vrf<'a> {
    pub tenant: &'a Tenant,
    pub summaries: Vec<Prefix>,
}

pub(super) struct Switch<'a> {
    pub node: Node<'a>,
    pub loopback: Prefix,
    pub router_id: Address,
    pub asn: u32,
    /// One for each link to another switch.
    pub underlay: Vec<Neighbor>,
    /// Where the fabric has tenants: one for each neighbouring switch's loopback, for EVPN.
    pub overlay: Vec<Neighbor>,
    /// What it announces in place of its hosts' links. It discards whatever has no link.
    pub summaries: Vec<Prefix>,
    pub vrfs: Vec<Vrf<'a>>,
    pub static_routes: Vec<StaticRoute>,
    /// A leaf for cords: its address on their subnet, and the subnet.
    pub cords: Option<[Prefix; 2]>,
    pub lossless: Option<Lossless>,
    pub is_chassis: bool,
}

impl<'a> Switch<'a> {
    pub(super) fn new(plan: &AddressPlan, mut node: Node<'a>) -> Self {
        order::sort_by_key(&mut node.ports, |port| f64::from(port.end.cage * 64 + port.end.branch));
        let (loopback, asn) = plan.identity(&node.device).unwrap_or_default();
        let tier = plan.tier_of(&node.device);
        let fabric = tier.and_then(|(network, _)| network.owner);
        let has_tenants = fabric.is_some_and(|fabric| plan.tenants.are_on(fabric));
        let ports = core::mem::take(&mut node.ports);
        let mut switch = Self {
            loopback,
            router_id: Address(loopback.address),
            asn,
            underlay: Vec::new(),
            overlay: Vec::new(),
            summaries: Vec::new(),
            vrfs: Vec::new(),
            static_routes: Vec::new(),
            cords: None,
            lossless: Lossless::of(plan, &node.device),
            is_chassis: tier.is_some_and(|(network, tier)| network.switches.at(tier).line_card.is_some()),
            node,
        };
        for port in &ports {
            match (port.addresses.link_use, plan.identity(&port.peer)) {
                (LinkUse::Cord, _) => switch.cords = Some([port.address, port.addresses.summary]),
                (_, Some(peer)) => switch.add_neighbor(port, peer, has_tenants),
                (_, None) => switch.add_host(port),
            }
        }
        switch.node.ports = ports;
        switch
    }

    fn add_neighbor(&mut self, port: &Port, (loopback, asn): (Prefix, u32), has_tenants: bool) {
        let (address, loopback) = (port.peer_address, Address(loopback.address));
        self.underlay.push(Neighbor { address, asn });
        if has_tenants && !self.overlay.iter().any(|known| known.address == loopback) {
            self.overlay.push(Neighbor { address: loopback, asn });
        }
    }

    fn add_host(&mut self, port: &Port<'a>) {
        let summaries = match port.addresses.tenant {
            None => &mut self.summaries,
            Some(tenant) => {
                let known = self.vrfs.iter().position(|vrf| vrf.tenant.number == tenant.number);
                let index = known.unwrap_or_else(|| {
                    let summaries = Vec::new();
                    self.vrfs.push(Vrf { tenant, summaries });
                    self.vrfs.len() - 1
                });
                &mut self.vrfs[index].summaries
            }
        };
        if !summaries.contains(&port.addresses.summary) {
            summaries.push(port.addresses.summary);
        }
        let everywhere = (port.peer.role == DeviceRole::SiteRouter).then(Prefix::default);
        if let Some(to) = port.addresses.host.or(everywhere) {
            self.static_routes.push(StaticRoute {
                to,
                via: port.peer_address,
                port: port.name.clone(),
            });
        }
    }

    /// What it announces of its own interfaces' prefixes.
    pub(super) fn connected(&self) -> Vec<Prefix> {
        let mut prefixes = vec![self.loopback];
        prefixes.extend(self.cords.map(|[_, subnet]| subnet));
        prefixes
    }

    pub(super) fn has_evpn(&self) -> bool {
        !self.overlay.is_empty() || !self.vrfs.is_empty()
    }

    /// Whether a port is the first that is used in its cage, and so brings the cage's breakout.
    pub(super) fn opens_cage(&self, index: usize) -> bool {
        index == 0 || self.node.ports[index - 1].end.cage != self.node.ports[index].end.cage
    }

    /// How its file begins. `checks` says how that format was checked, and how to load it.
    pub(super) fn heading(&self, mark: char, checks: &str) -> String {
        let mut out = heading(mark, &self.node.name, checks);
        if self.node.is_renamed {
            let warning = "WARNING: the plan gives this switch another system, so the cable list has other names for its ports.\n\
                           Set the option switch_os on every export to make them agree.";
            put_comment(&mut out, mark, warning);
        }
        let uplinks = self.node.ports.iter().filter(|port| port.is_uplink()).count();
        if uplinks > MOST_PATHS as usize {
            put!(
                &mut out,
                "{mark} WARNING: it has {uplinks} uplinks. Some stay idle unless it is set to use over {MOST_PATHS} equal paths."
            );
        }
        if let Some(lossless) = &self.lossless {
            put!(
                &mut out,
                "{mark} Lossless: DSCP {ROCE_DSCP} with PFC on priority {ROCE_PRIORITY} and ECN; DSCP {CNP_DSCP} in a strict queue. \
                 ECN thresholds are starting values.\n\
                 {mark} Each port needs {} bytes of headroom, for cables of up to {} m. Load balancing: {}.",
                lossless.headroom_bytes,
                lossless.cable_m,
                if lossless.is_adaptive { "adaptive" } else { "ECMP" },
            );
        }
        out
    }
}

impl Port<'_> {
    pub(super) fn is_cord(&self) -> bool {
        self.addresses.link_use == LinkUse::Cord
    }

    fn is_uplink(&self) -> bool {
        self.addresses.link_use == LinkUse::Trunk && self.end.device == self.link.lower.device
    }

    /// `None` for twisted pair, which negotiates it.
    pub(super) fn gbps(&self) -> Option<u32> {
        (self.end.form.connector != Connector::Rj45).then_some(self.link.gbps as u32)
    }

    pub(super) fn vrf(&self) -> Option<&str> {
        self.addresses.tenant.map(|tenant| tenant.name.as_str())
    }
}
