//! One device's Ethernet ports, with their names, addresses and peers.

use super::addresses::{AddressPlan, LinkAddresses, LinkUse};
use super::lossless::host_mtu;
use super::tenants::LONGEST_LINUX_NAME;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::bom::Device;
use crate::design::cabling::{CabledLink, LinkEnd, Purpose};
use crate::design::networks::NetworkKind;
use crate::handover::export::{Names, SwitchOs};
use crate::input::scenario::{Address, Prefix};

pub(super) type Links<'a> = [&'a CabledLink<'a>];

/// What must be able to take the ports' names.
#[derive(Clone, Copy)]
pub(super) enum Naming {
    Under(SwitchOs),
    Linux,
}

pub(super) struct Port<'a> {
    pub name: String,
    pub link: &'a CabledLink<'a>,
    pub end: &'a LinkEnd<'a>,
    pub far_end: &'a LinkEnd<'a>,
    pub peer: Device<'a>,
    /// The far device and its port, as the cable list names them.
    pub description: String,
    pub addresses: LinkAddresses<'a>,
    pub address: Prefix,
    pub peer_address: Address,
    /// What a host sends on this link.
    pub host_mtu: u32,
}

pub(super) struct Node<'a> {
    pub device: Device<'a>,
    pub name: String,
    pub ports: Vec<Port<'a>>,
    /// Its own first out-of-band port.
    pub management: Option<Port<'a>>,
    /// Whether some ports are not named as in the cable list.
    pub is_renamed: bool,
}

impl<'a> Node<'a> {
    pub(super) fn new(plan: &'a AddressPlan, device: Device<'a>, links: &Links<'a>, naming: Naming) -> Result<Self> {
        let names = plan.names;
        let mut node = Self {
            name: names.device(&device),
            device,
            ports: Vec::new(),
            management: None,
            is_renamed: false,
        };
        for &link in links {
            let Some(addresses) = plan.addresses(link) else {
                continue;
            };
            let is_lower = link.lower.device == device.number;
            let (end, far_end, address, far_address) = if is_lower {
                (&link.lower, &link.upper, addresses.lower, addresses.upper)
            } else {
                (&link.upper, &link.lower, addresses.upper, addresses.lower)
            };
            let peer = names.design.installation.device(far_end.device);
            let mut port = Port {
                name: names.port(link, end, &device),
                description: format!("{} {}", names.device(&peer), names.port(link, far_end, &peer)),
                peer_address: Address(far_address.address),
                host_mtu: host_mtu(plan, link)?,
                link,
                end,
                far_end,
                peer,
                addresses,
                address,
            };
            if is_lower && addresses.link_use == LinkUse::Cord {
                node.management.get_or_insert(port);
                continue;
            }
            let name = port_name(plan, link, end, naming)?;
            node.is_renamed |= name != port.name;
            port.name = name;
            node.ports.push(port);
        }
        Ok(node)
    }
}

/// A port's name in a configuration. Linux cannot take the names of most switch systems, and gets Cumulus's instead.
pub(super) fn port_name(plan: &AddressPlan, link: &CabledLink, end: &LinkEnd, naming: Naming) -> Result<String> {
    let (names, device) = (plan.names, plan.names.design.installation.device(end.device));
    let is_cord = link.purpose == Purpose::Cord && end.device == link.lower.device;
    let name = match naming {
        Naming::Under(os) => names.port_under(Some(os), link, end, &device),
        Naming::Linux => names.port(link, end, &device),
    };
    let suits_linux = name.len() <= LONGEST_LINUX_NAME && !name.contains([' ', '/', ':']);
    let option = match (naming, link.network) {
        (Naming::Under(_), _) if name.contains(' ') => "ethernet_port",
        (Naming::Under(_), _) => return Ok(name),
        _ if plan.is_switch(&device) && !is_cord => {
            let is_kept = suits_linux && (names.options.ethernet_port.is_some() || names.os_at(end) == SwitchOs::Sonic);
            return Ok(if is_kept {
                name
            } else {
                SwitchOs::Cumulus.port(end, Default::default())
            });
        }
        _ if suits_linux => return Ok(name),
        _ if is_cord => "management_port",
        (_, NetworkKind::Compute) => "server_port",
        _ => "side_port",
    };
    Err(InputError::new(
        ErrorCode::OutOfRange,
        option,
        say::not_an_interface_name(name),
    ))
}

/// The system that a switch runs.
pub(super) fn os_of(names: &Names, switch: &Device, links: &Links) -> SwitchOs {
    let own_end = |link: &&CabledLink| match link.upper.device == switch.number {
        true => Some(names.os_at(&link.upper)),
        false => (link.purpose != Purpose::Cord).then(|| names.os_at(&link.lower)),
    };
    links.iter().find_map(own_end).unwrap_or(SwitchOs::Cumulus)
}
