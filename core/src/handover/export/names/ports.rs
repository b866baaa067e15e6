//! The names of ports.

use super::{Names, check_distinct, network_word};
use crate::advice::evaluate::Design;
use crate::base::error::Result;
use crate::design::bom::Device;
use crate::design::cabling::{CabledLink, LinkEnd, Purpose};
use crate::design::networks::NetworkKind;
use crate::design::racks::DeviceRole;
use crate::handover::export::pattern::{Alphabet, Field, Fields, Pattern};
use crate::handover::export::systems::Panel;
use crate::handover::export::{ExportOptions, SwitchOs};
use crate::input::catalog::Technology;

/// InfiniBand switches with such lanes run NVOS, which has its own names for ports.
const XDR_LANE_GBPS: f64 = 200.0;

#[derive(Clone, Copy, PartialEq)]
enum PortKind {
    InfinibandHost,
    EthernetHost,
    Side,
    Management,
    Infiniband,
    Xdr,
    Ethernet,
}

/// By `PortKind`: its option's name and value, and its usual patterns for a cage with one link and with several.
fn port_options(options: &ExportOptions) -> [(&'static str, &Option<String>, [&'static str; 2]); 7] {
    [
        ("server_port", &options.server_port, ["ib{n0}"; 2]),
        ("server_port", &options.server_port, ["eth{n0}"; 2]),
        ("side_port", &options.side_port, ["{network}{n0}"; 2]),
        ("management_port", &options.management_port, ["mgmt{n0}"; 2]),
        (
            "infiniband_port",
            &options.infiniband_port,
            ["IB1/{cage}", "IB1/{cage}/{lane}"],
        ),
        ("infiniband_port", &options.infiniband_port, ["sw{cage}p{lane}"; 2]),
        // Without a pattern, the switch's system names these.
        ("ethernet_port", &options.ethernet_port, ["{n}"; 2]),
    ]
}

pub(super) fn patterns(options: &ExportOptions) -> Result<Vec<[Pattern; 2]>> {
    let fields = [Field::N, Field::Cage, Field::Lane, Field::Network];
    let mut patterns = Vec::new();
    for (option, given, [whole, split]) in port_options(options) {
        let pattern = |usual| Pattern::new(option, given.as_deref().unwrap_or(usual), &fields, Alphabet::Port);
        patterns.push([pattern(whole)?, pattern(split)?]);
    }
    Ok(patterns)
}

impl Names<'_> {
    /// Devices of one set have the same ports, so each port of a set is named once.
    pub(super) fn check_ports(&self) -> Result<()> {
        const USES: usize = 5;
        if port_options(self.options).iter().all(|(_, given, _)| given.is_none()) {
            return Ok(());
        }
        let floor = &self.design.installation.floor;
        let mut seen: Vec<Vec<bool>> = vec![Vec::new(); floor.sets.len() * USES];
        let mut ports = Vec::new();
        for link in self.design.installation.links(&self.design.cluster) {
            for (end, is_lower) in [(&link.lower, true), (&link.upper, false)] {
                let (set, device) = (
                    floor.shelf_of(end.device).set,
                    self.design.installation.device(end.device),
                );
                let is_cord = is_lower && link.purpose == Purpose::Cord;
                let network = device.network.unwrap_or(link.network);
                let seen = &mut seen[set * USES + if is_cord { USES - 1 } else { network as usize }];
                seen.resize(seen.len().max(end.port as usize + 1), false);
                if !core::mem::replace(&mut seen[end.port as usize], true) {
                    let pattern = self.port_pattern(port_kind(&link, end, &device), end);
                    ports.push((set, pattern, self.port(&link, end, &device)));
                }
            }
        }
        check_distinct(ports.len(), &|index| ports[index].clone())
    }

    pub(crate) fn port(&self, link: &CabledLink, end: &LinkEnd, device: &Device) -> String {
        self.port_under(None, link, end, device)
    }

    /// A port's name if its switch ran another system than its own.
    pub(crate) fn port_under(&self, os: Option<SwitchOs>, link: &CabledLink, end: &LinkEnd, device: &Device) -> String {
        let kind = port_kind(link, end, device);
        if kind == PortKind::Ethernet && self.options.ethernet_port.is_none() {
            let set = self.design.installation.floor.shelf_of(end.device).set;
            return os.unwrap_or(self.os_at(end)).port(end, self.panels[set]);
        }
        self.port_pattern(kind, end).name(Fields {
            network: network_word(link.network),
            n: end.port,
            cage: end.cage,
            lane: end.branch,
            ..Fields::default()
        })
    }

    fn port_pattern(&self, kind: PortKind, end: &LinkEnd) -> &Pattern {
        &self.ports[kind as usize][usize::from(end.form.links > 1)]
    }

    /// The system of the Ethernet switch at one end of a link.
    pub(crate) fn os_at(&self, end: &LinkEnd) -> SwitchOs {
        let floor = &self.design.installation.floor;
        let set = floor.shelf_of(end.device).set;
        // A cord's cage has no maker.
        let is_bought_for_cords = self.panels[set].copper_ports.is_some() && !floor.sets[set].is_included;
        let maker = match &self.design.cluster.side_networks.management_leaf {
            Some(leaf) if is_bought_for_cords => leaf.cage.maker,
            _ => end.form.maker,
        };
        self.options.switch_os.unwrap_or(SwitchOs::of(maker))
    }
}

fn port_kind(link: &CabledLink, end: &LinkEnd, device: &Device) -> PortKind {
    let is_infiniband = link.technology == Technology::Infiniband;
    match device.role {
        _ if link.purpose == Purpose::Cord && end.device == link.lower.device => PortKind::Management,
        _ if device.network.is_none() && link.network != NetworkKind::Compute => PortKind::Side,
        DeviceRole::Server | DeviceRole::FabricManager if is_infiniband => PortKind::InfinibandHost,
        DeviceRole::Server | DeviceRole::FabricManager => PortKind::EthernetHost,
        _ if is_infiniband && end.form.lane_gbps >= XDR_LANE_GBPS => PortKind::Xdr,
        _ if is_infiniband => PortKind::Infiniband,
        _ => PortKind::Ethernet,
    }
}

pub(super) fn panels(design: &Design) -> Vec<Panel> {
    let installation = &design.installation;
    let mut panels = vec![Panel::default(); installation.floor.sets.len()];
    for network in installation.all_networks() {
        let Some(leaf_set) = network.leaf_set else { continue };
        for tier in 0..network.planned.tiers.len() {
            let card = network.switches.at(tier).line_card.as_ref();
            panels[leaf_set + tier].cages_per_card = card.map(|card| card.cages);
        }
    }
    for leaves in installation.management_leaves() {
        panels[leaves.set].copper_ports = Some(leaves.ports);
    }
    panels
}
