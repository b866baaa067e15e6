//! The plan's links of one technology, by the names and port numbers that a dump would give them.

use super::index::{Index, LinkByPort, components};
use super::read::lldp::NX_OS_NAME_WIDTH;
use super::spelling::{self, Convention};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::bom::Device;
use crate::design::cabling::{CabledLink, LinkEnd, Purpose};
use crate::design::networks::NetworkKind;
use crate::design::racks::DeviceRole;
use crate::handover::export::Names;
use crate::input::catalog::Technology;
use crate::input::scenario::Switch;

/// More than the longest paste can list, and as many as a browser can hold.
const MOST_LINKS: usize = 1_000_000;

/// The scopes of names: whole, and as NX-OS cuts them.
const WHOLE: usize = 0;
const CUT: usize = 1;
const SHARED_NAME: usize = usize::MAX;

pub(super) struct Planned<'a> {
    pub names: &'a Names<'a>,
    /// By their numbers, whether they are installed or not.
    pub devices: Vec<PlannedDevice>,
    pub links: Vec<CabledLink<'a>>,
    /// Each link's devices again, since a large fabric's links do not fit in the processor's cache.
    ends: Vec<[u32; 2]>,
    /// For each switch, the first that links between switches join it to.
    subnets: Vec<usize>,
    device_by_name: Index,
    /// A number for each port key. There are few, because switches call their ports alike.
    port_by_key: Index,
}

#[derive(Default, Clone)]
pub(super) struct PlannedDevice {
    pub is_switch: bool,
    pub links: Vec<usize>,
    link_by_port: LinkByPort,
}

/// How a dump calls switches' ports.
#[derive(Clone, Copy)]
pub(super) enum PortsBy<'a> {
    /// InfiniBand.
    Number,
    /// Ethernet: by the plan's names, or in these conventions.
    Name(&'a [Convention]),
}

impl<'a> Planned<'a> {
    /// The management network is left out, because few BMCs and PDUs announce themselves.
    pub(super) fn new(names: &'a Names<'a>, only: Option<NetworkKind>, ports_by: PortsBy) -> Result<Self> {
        let installation = &names.design.installation;
        let is_listed = |link: &CabledLink| {
            let is_infiniband = link.technology == Technology::Infiniband;
            let network = network_of(link);
            is_infiniband == matches!(ports_by, PortsBy::Number)
                && link.purpose != Purpose::Cord
                && network != NetworkKind::Management
                && only.is_none_or(|only| only == network)
        };
        let links = installation.links(&names.design.cluster).filter(is_listed);
        let links: Vec<CabledLink> = links.take(MOST_LINKS + 1).collect();
        let mut planned = Self {
            names,
            devices: vec![PlannedDevice::default(); installation.floor.spots.len()],
            ends: links
                .iter()
                .map(|link| [link.lower.device, link.upper.device])
                .collect(),
            links,
            subnets: Vec::new(),
            device_by_name: Index::default(),
            port_by_key: Index::default(),
        };
        if planned.links.len() > MOST_LINKS {
            let fault = say::too_many_links_to_compare(MOST_LINKS);
            return Err(InputError::new(ErrorCode::LimitExceeded, "gpus", fault));
        }
        installation.devices().for_each(|device| planned.name(&device));
        for link in 0..planned.links.len() {
            for device in planned.devices_of(link) {
                planned.devices[device].links.push(link);
            }
        }
        (0..planned.devices.len()).for_each(|device| planned.index_ports(device, ports_by));
        let between_switches = (0..planned.links.len()).filter(|&link| planned.joins_switches(link));
        let subnets = components(
            planned.devices.len(),
            &mut between_switches.map(|link| planned.devices_of(link)),
        );
        Ok(Self { subnets, ..planned })
    }

    fn name(&mut self, device: &Device) {
        let (number, name) = (device.number as usize, self.names.device(device));
        self.devices[number].is_switch = self.switch(number).is_some() || self.is_management_switch(number);
        self.device_by_name.entry(WHOLE, spelling::name_key(&name), number);
        if let Some(cut) = name.get(..NX_OS_NAME_WIDTH) {
            let named = self.device_by_name.entry(CUT, spelling::name_key(cut), number);
            *named = if *named == number { number } else { SHARED_NAME };
        }
    }

    fn index_ports(&mut self, device: usize, ports_by: PortsBy) {
        let Some(switch) = self.switch(device) else { return };
        let links = self.devices[device].links.clone();
        let is_split = links
            .iter()
            .any(|&link| self.end_at(link, device).form.links > switch.cage.links);
        let details = self.device(device);
        for link in links {
            let end = *self.end_at(link, device);
            let keys: Vec<u64> = match ports_by {
                PortsBy::Number => [false, true]
                    .map(|is_in_split_mode| {
                        let per_cage = numbers_per_cage(switch, is_split || is_in_split_mode);
                        let number = end.cage * per_cage + end.branch * per_cage / end.form.links + 1;
                        spelling::infiniband_port_key(number, is_in_split_mode)
                    })
                    .into(),
                PortsBy::Name(conventions) => {
                    let own = self.names.port(&self.links[link], &end, &details);
                    let is_other = |convention: &&Convention| match (Convention::of(&own), convention) {
                        (Some(Convention::Eos), Convention::NxOs) => false,
                        (own, other) => own != Some(**other),
                    };
                    let others = conventions.iter().filter(is_other);
                    let mut all: Vec<String> = others.filter_map(|other| other.name(&end)).collect();
                    all.push(own);
                    all.iter().map(|name| spelling::ethernet_port_key(name)).collect()
                }
            };
            for key in keys {
                let port = *self.port_by_key.entry(0, key, self.port_by_key.len());
                self.devices[device].link_by_port.insert(port, link);
            }
        }
    }

    pub(super) fn device(&self, device: usize) -> Device<'a> {
        self.names.design.installation.device(device as u32)
    }

    /// Devices of one set have the same ports.
    pub(super) fn set_of(&self, device: usize) -> usize {
        self.names.design.installation.floor.shelf_of(device as u32).set
    }

    /// The model of a compute, storage or front-end switch.
    fn switch(&self, device: usize) -> Option<&'a Switch> {
        let set = self.set_of(device);
        self.names.design.installation.networks.iter().find_map(|network| {
            let tier = set.checked_sub(network.leaf_set?)?;
            (tier < network.planned.tiers.len()).then(|| network.switches.at(tier))
        })
    }

    pub(super) fn is_management_switch(&self, device: usize) -> bool {
        let device = self.device(device);
        device.network == Some(NetworkKind::Management)
            && matches!(
                device.role,
                DeviceRole::Leaf | DeviceRole::Spine | DeviceRole::Core | DeviceRole::SuperCore
            )
    }

    /// In any case, and with or without a domain.
    pub(super) fn device_named(&self, name: &str) -> Option<usize> {
        let without_domains = name.rmatch_indices('.').map(|(at, _)| &name[..at]).take(8);
        let mut spellings = core::iter::once(name).chain(without_domains);
        let whole = spellings.find_map(|name| self.device_by_name.get(WHOLE, spelling::name_key(name)));
        let device = whole.or_else(|| self.device_by_name.get(CUT, spelling::name_key(name)));
        device.filter(|&device| device != SHARED_NAME)
    }

    pub(super) fn link_at(&self, switch: usize, port_key: u64) -> Option<usize> {
        self.devices[switch]
            .link_by_port
            .get(self.port_by_key.get(0, port_key)?)
    }

    /// The one nearer the servers, then the other.
    pub(super) fn devices_of(&self, link: usize) -> [usize; 2] {
        self.ends[link].map(|device| device as usize)
    }

    pub(super) fn far_device(&self, link: usize, near: usize) -> usize {
        let [lower, upper] = self.devices_of(link);
        if lower == near { upper } else { lower }
    }

    fn end_at(&self, link: usize, device: usize) -> &LinkEnd<'a> {
        let CabledLink { lower, upper, .. } = &self.links[link];
        if lower.device as usize == device { lower } else { upper }
    }

    pub(super) fn joins_switches(&self, link: usize) -> bool {
        self.devices[self.devices_of(link)[0]].is_switch
    }

    /// What one dump can reach: a plane of a network, or one rail of it where rails are not joined.
    pub(super) fn subnet_of_switch(&self, switch: usize) -> usize {
        self.subnets[switch]
    }

    pub(super) fn subnet_of(&self, link: usize) -> usize {
        self.subnets[self.devices_of(link)[1]]
    }

    /// A link's port at one of its devices.
    pub(super) fn port_name(&self, link: usize, device: usize) -> String {
        self.names
            .port(&self.links[link], self.end_at(link, device), &self.device(device))
    }

    /// The name of an InfiniBand switch's port that the plan leaves empty.
    pub(super) fn spare_port_name(&self, device: usize, number: u32, is_in_split_mode: bool) -> Option<String> {
        let (switch, &link) = (self.switch(device)?, self.devices[device].links.first()?);
        let links = numbers_per_cage(switch, is_in_split_mode);
        let port = number.checked_sub(1)?;
        let end = LinkEnd {
            port,
            cage: port / links,
            branch: port % links,
            form: switch.cage_of(links),
            ..*self.end_at(link, device)
        };
        Some(self.names.port(&self.links[link], &end, &self.device(device)))
    }
}

/// A fabric manager's link is billed to the management network, but is a part of the fabric.
pub(super) fn network_of(link: &CabledLink) -> NetworkKind {
    if link.purpose == Purpose::Manager {
        NetworkKind::Compute
    } else {
        link.network
    }
}

/// A switch that has 128 ports of its own is not in split mode, though it has as many numbers.
fn numbers_per_cage(switch: &Switch, is_in_split_mode: bool) -> u32 {
    let is_split = is_in_split_mode && !spelling::is_in_split_mode(switch.ports);
    switch.cage.links * if is_split { switch.breakout.max(1) } else { 1 }
}
