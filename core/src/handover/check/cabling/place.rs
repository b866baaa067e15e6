//! Where a link ends, in the words that lead someone to it.

use super::found::{End, Found};
use super::matching::Matching;
use super::spelling;
use crate::base::message::{Message, say};
use crate::handover::check::paste::excerpt;
use crate::handover::check::{LinkFault, LinkFaultKind};

const NAMELESS: &str = "?";

pub(super) struct Place {
    pub device: String,
    pub port: String,
    rack: Option<String>,
    unit: Option<u32>,
    /// What the dump calls a device that was matched by its cables.
    seen_as: Option<String>,
}

impl Place {
    /// A planned device's port.
    pub(super) fn on(matching: &Matching, device: usize, port: String) -> Self {
        let Matching { found, planned, .. } = matching;
        let unnamed = matching.node_of[device].filter(|&node| found.nodes[node].namesake.is_none());
        let seen_as = unnamed
            .map(|node| Self::printed_device(found, node))
            .filter(|name| name != NAMELESS);
        let device = planned.device(device);
        let [rack, unit] = planned.names.place(&device);
        Self {
            device: planned.names.device(&device),
            port,
            rack: Some(rack).filter(|rack| !rack.is_empty()),
            unit: unit.parse().ok(),
            seen_as,
        }
    }

    /// A planned link's ends, from the one nearer the servers.
    pub(super) fn of_planned(matching: &Matching, link: usize) -> [Self; 2] {
        let planned = matching.planned;
        planned
            .devices_of(link)
            .map(|device| Self::on(matching, device, planned.port_name(link, device)))
    }

    /// As the dump has it. What has no name goes by its GUID.
    pub(super) fn printed(found: &Found, end: &End) -> Self {
        let node = &found.nodes[end.node];
        let guid = if end.node_guid == 0 {
            end.port_guid
        } else {
            end.node_guid
        };
        let device = match node.name {
            Some(name) => excerpt(name),
            None if guid != 0 => format!("{guid:#018x}"),
            None if node.description.is_empty() => NAMELESS.into(),
            None => excerpt(node.description),
        };
        let port = match (excerpt(end.name), end.number) {
            (name, 0) => name,
            (name, number) if name.is_empty() => number.to_string(),
            (name, 1) => name,
            (name, number) => format!("{name}:{number}"),
        };
        Self {
            device,
            port,
            rack: None,
            unit: None,
            seen_as: None,
        }
    }

    /// What the dump calls a device that has links.
    pub(super) fn printed_device(found: &Found, node: usize) -> String {
        Self::printed(found, found.ends_from(found.nodes[node].links[0], node)[0]).device
    }

    /// Where an end was found, by the plan's names as far as it has them.
    pub(super) fn of_found(matching: &Matching, end: &End) -> Self {
        let (planned, printed) = (matching.planned, Self::printed(matching.found, end));
        let Some(device) = matching.device_of[end.node] else {
            return printed;
        };
        let is_in_split_mode = spelling::is_in_split_mode(matching.found.nodes[end.node].ports);
        let port = match matching.planned_at(end) {
            Some(link) => planned.port_name(link, device),
            None => planned
                .spare_port_name(device, end.number, is_in_split_mode)
                .unwrap_or(printed.port),
        };
        Self::on(matching, device, port)
    }

    /// `gpu001 (rack01, unit 9)`.
    pub(super) fn device_phrase(&self) -> Message {
        say::device_at(&self.device, self.in_rack())
    }

    /// `gpu001 port ib0 (rack01, unit 9)`.
    pub(super) fn phrase(&self) -> Message {
        if self.port.is_empty() {
            return self.device_phrase();
        }
        say::port_at(&self.device, &self.port, self.in_rack())
    }

    fn in_rack(&self) -> Option<Message> {
        Some(say::in_rack_at_unit(
            self.rack.as_ref()?,
            self.unit?,
            self.seen_as.as_ref().map(say::seen_as),
        ))
    }
}

impl LinkFault {
    pub(super) fn new(kind: LinkFaultKind, [near, far]: [Place; 2], cable: Option<String>, said: [Message; 2]) -> Self {
        let [message, remedy] = said;
        Self {
            kind,
            device: near.device,
            port: near.port,
            rack: near.rack,
            unit: near.unit,
            cable,
            peer_device: far.device,
            peer_port: far.port,
            message: message.to_string(),
            remedy: remedy.to_string(),
            message_translatable: message,
            remedy_translatable: remedy,
        }
    }
}
