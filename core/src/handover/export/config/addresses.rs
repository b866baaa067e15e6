//! The address and AS-number plan.
//!
//! Everything is numbered for the planned size, so growth changes no address.

use super::node::Links;
use super::rails::Rails;
use super::tenants::{Tenant, Tenants};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::bom::Device;
use crate::design::cabling::{CabledLink, Purpose};
use crate::design::networks::{Network, NetworkKind};
use crate::design::racks::{DeviceRole, Floor};
use crate::handover::export::Names;
use crate::input::catalog::Technology;
use crate::input::scenario::{Addressing, Prefix, Scenario};

/// A subnet's own address and its gateway come before its devices, and its broadcast address after them.
const BEFORE_DEVICES: u32 = 2;

/// What an Ethernet link is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LinkUse {
    /// Between two switches, with a BGP session.
    Trunk,
    /// From a server, a storage system or the site's router.
    Host,
    /// From an out-of-band port, on its leaf's subnet.
    Cord,
}

/// One link's addresses, and the prefixes that hold them.
#[derive(Clone, Copy)]
pub(super) struct LinkAddresses<'a> {
    pub link_use: LinkUse,
    /// The end nearer the servers.
    pub lower: Prefix,
    /// The other end, or a cord's gateway.
    pub upper: Prefix,
    /// What the leaf announces for this link and its neighbours.
    pub summary: Prefix,
    /// All that a host reaches over this link.
    pub reach: Prefix,
    /// On a compute fabric, this port of every server.
    pub rail: Option<Prefix>,
    /// The address that a dual-homed host keeps whichever link fails.
    pub host: Option<Prefix>,
    pub tenant: Option<&'a Tenant>,
}

/// What the plan knows of one device.
#[derive(Clone, Copy, Default)]
struct Numbers {
    /// A switch's place among the loopbacks, or a host's among the hosts, from 1; otherwise 0.
    place: u32,
    /// A switch's, from the first.
    asn: u32,
    /// A leaf's links to hosts or cords, and where their addresses start. Not used on a compute fabric.
    host_links: u32,
    first_address: u32,
}

pub(in crate::handover::export) struct AddressPlan<'a> {
    pub(super) names: &'a Names<'a>,
    pub(super) tenants: Tenants,
    addressing: Addressing,
    fabrics: Vec<Rails<'a>>,
    /// By device.
    numbers: Vec<Numbers>,
    /// By link: its place among the links between switches, or else among its leaf's.
    places: Vec<u32>,
    /// By kind of network: the addresses of each leaf.
    leaf_sizes: [u32; 4],
    /// By prefix.
    needs: [u64; 6],
    asns: u32,
    /// By set of devices: an Ethernet switch's network and tier. The leaves for cords have none.
    tiers: Vec<Option<(&'a Network, usize)>>,
}

impl<'a> AddressPlan<'a> {
    pub(in crate::handover::export) fn new(scenario: &Scenario, names: &'a Names<'a>) -> Result<Self> {
        let floor = &names.design.installation.floor;
        let mut plan = Self {
            names,
            tenants: Tenants::new(scenario, names)?,
            addressing: Addressing::resolve(scenario.addressing.as_ref())?,
            fabrics: Vec::new(),
            numbers: vec![Numbers::default(); floor.spots.len()],
            places: Vec::new(),
            leaf_sizes: [0; 4],
            needs: [0; 6],
            asns: 0,
            tiers: vec![None; floor.sets.len()],
        };
        plan.find_networks();
        let hosts = plan.number_devices();
        plan.number_links();
        plan.lay_out_leaves(hosts);
        plan.check_room()?;
        Ok(plan)
    }

    fn floor(&self) -> &'a Floor {
        &self.names.design.installation.floor
    }

    fn find_networks(&mut self) {
        let mut largest = 0;
        for network in self.names.design.installation.all_networks() {
            let (Some(leaf_set), Technology::Roce) = (network.leaf_set, network.technology) else {
                continue;
            };
            for tier in 0..network.planned.tiers.len() {
                self.tiers[leaf_set + tier] = Some((network, tier));
            }
            if network.kind == NetworkKind::Compute {
                let (fabric, size) = Rails::new(network);
                largest = size.max(largest);
                self.fabrics.push(fabric);
            }
        }
        self.needs[NetworkKind::Compute as usize] = largest * self.fabrics.len().next_power_of_two() as u64;
    }

    /// As in RFC 7938, each leaf has its own AS, and the switches of a block above share one, so no path turns twice.
    /// Gives the number of hosts.
    fn number_devices(&mut self) -> u32 {
        let (mut switches, mut hosts) = (0, 0);
        let for_cords = self.names.design.installation.management_leaves();
        for (index, set) in self.floor().sets.iter().enumerate() {
            let (copies, per_block) = match self.tiers[index] {
                Some((network, tier)) => {
                    let tiers = &network.planned.tiers;
                    (tiers.copies, tiers[tier].switches_per_block)
                }
                None => (1, 1),
            };
            let is_switch = self.tiers[index].is_some() || for_cords.iter().any(|leaves| leaves.set == index);
            let first_asn = self.asns;
            for (own_index, device) in (0..).zip(set.devices.clone()) {
                let numbers = &mut self.numbers[device as usize];
                if is_switch {
                    switches += 1;
                    numbers.place = switches;
                    // The switches of planes, and of rails that do not meet, take turns.
                    let (block, copy) = (own_index / copies / per_block, own_index % copies);
                    numbers.asn = first_asn + block * copies + copy;
                    self.asns = self.asns.max(numbers.asn + 1);
                } else if runs_linux(set.role) {
                    hosts += 1;
                    numbers.place = hosts;
                }
            }
        }
        if switches > 0 {
            self.needs[Addressing::LOOPBACKS] = u64::from(switches) + 1;
        }
        hosts
    }

    fn number_links(&mut self) {
        let (floor, mut trunks) = (self.floor(), 0);
        self.names.design.installation.each_planned_link(&mut |link| {
            let count = match link_use(floor, link.technology, link.purpose, link.lower) {
                Some(LinkUse::Trunk) => &mut trunks,
                Some(_) if link.network != NetworkKind::Compute => &mut self.numbers[link.upper as usize].host_links,
                _ => &mut 0,
            };
            self.places.push(*count);
            *count += 1;
        });
        self.needs[Addressing::SWITCH_LINKS] = 2 * u64::from(trunks);
    }

    /// Outside the compute fabrics, the hosts' own addresses come first, and then an equal block for each leaf.
    fn lay_out_leaves(&mut self, hosts: u32) {
        let floor = self.floor();
        for kind in [NetworkKind::Storage, NetworkKind::Frontend, NetworkKind::Management] {
            let mut leaves = Vec::new();
            for set in floor.sets.iter().filter(|set| set.network == Some(kind)) {
                leaves.extend(
                    set.devices
                        .clone()
                        .filter(|leaf| self.numbers[*leaf as usize].host_links > 0),
                );
            }
            let links = leaves.iter().map(|leaf| self.numbers[*leaf as usize].host_links);
            let Some(most) = links.max() else { continue };
            let (size, before) = match kind {
                NetworkKind::Management => {
                    let for_cords = self.names.design.installation.management_leaves();
                    let ports = for_cords.iter().map(|leaves| leaves.ports).fold(most, u32::max);
                    (ports + BEFORE_DEVICES + 1, 0)
                }
                _ => (2 * most, hosts + 1),
            };
            let size = size.next_power_of_two();
            let mut next = u64::from(before.next_multiple_of(size));
            for leaf in leaves {
                self.numbers[leaf as usize].first_address = next as u32;
                next += u64::from(size);
            }
            (self.leaf_sizes[kind as usize], self.needs[kind as usize]) = (size, next);
        }
    }

    fn check_room(&self) -> Result<()> {
        let mut earlier: Vec<(&str, Prefix)> = Vec::new();
        for (path, prefix, need) in self.prefixes() {
            if need > prefix.size() {
                let length = 32_u32.saturating_sub(need.next_power_of_two().ilog2());
                let fault = say::prefix_too_small(prefix, prefix.size(), need, length);
                return Err(InputError::new(ErrorCode::OutOfRange, path, fault));
            }
            if let Some((key, other)) = earlier.iter().find(|(_, other)| other.overlaps(prefix)) {
                let fault = say::prefixes_overlap(prefix, key, other);
                return Err(InputError::new(ErrorCode::Conflict, path, fault));
            }
            earlier.push((path, prefix));
        }
        let room = self.addressing.last_asn - self.addressing.first_asn + 1;
        if self.asns > room {
            let fault = say::too_few_asns(self.asns, room);
            return Err(InputError::new(ErrorCode::OutOfRange, "addressing.first_asn", fault));
        }
        Ok(())
    }

    /// Each prefix that is in use, with its key and the addresses that it must hold.
    pub(in crate::handover::export) fn prefixes(&self) -> Vec<(&'static str, Prefix, u64)> {
        let in_use = (0..self.needs.len()).filter(|index| self.needs[*index] > 0);
        in_use
            .map(|index| {
                (
                    Addressing::PATHS[index],
                    self.addressing.prefixes[index],
                    self.needs[index],
                )
            })
            .collect()
    }

    pub(super) fn is_switch(&self, device: &Device) -> bool {
        !runs_linux(device.role) && self.numbers[device.number as usize].place > 0
    }

    /// Whether it is a server or a service node with an Ethernet link other than its cords.
    pub(super) fn is_configured_host(&self, device: &Device) -> bool {
        let is_on = |network: &Network| {
            network.end_of(self.floor().shelf_of(device.number).set).is_some()
                || network.guests.iter().any(|guests| guests.role == device.role)
        };
        let mut networks = self.tiers.iter().flatten();
        runs_linux(device.role) && networks.any(|(network, _)| network.is_installed() && is_on(network))
    }

    /// A switch's loopback and AS number.
    pub(super) fn identity(&self, device: &Device) -> Option<(Prefix, u32)> {
        let Numbers { place, asn, .. } = self.numbers[device.number as usize];
        let loopbacks = self.addressing.prefixes[Addressing::LOOPBACKS];
        self.is_switch(device)
            .then(|| (loopbacks.at(place, 32), self.addressing.first_asn + asn))
    }

    pub(super) fn tier_of(&self, switch: &Device) -> Option<(&'a Network, usize)> {
        self.tiers[self.floor().shelf_of(switch.number).set]
    }

    pub(super) fn use_of(&self, link: &CabledLink) -> Option<LinkUse> {
        link_use(self.floor(), link.technology, link.purpose, link.lower.device)
    }

    pub(super) fn ends_on(&self, link: &CabledLink, device: u32) -> bool {
        (link.lower.device == device || link.upper.device == device) && self.use_of(link).is_some()
    }

    /// `None` for InfiniBand.
    pub(super) fn addresses(&self, link: &CabledLink) -> Option<LinkAddresses<'_>> {
        let link_use = self.use_of(link)?;
        let (place, kind) = (self.places[link.number as usize], link.network as usize);
        let pair = |lower: Prefix, summary, reach| LinkAddresses {
            link_use,
            lower,
            upper: lower.at(1, 31),
            summary,
            reach,
            rail: None,
            host: None,
            tenant: None,
        };
        if link_use == LinkUse::Trunk {
            let all = self.addressing.prefixes[Addressing::SWITCH_LINKS];
            return Some(pair(all.at(2 * place, 31), all, all));
        }
        let (all, host) = (self.addressing.prefixes[kind], link.lower.device);
        if link.network == NetworkKind::Compute {
            let server = self.names.design.installation.device(host);
            let pool = server.pool?;
            let has_pool = |fabric: &Rails| fabric.network.end_of(pool).is_some();
            let index = self.fabrics.iter().position(has_pool)?;
            let (fabric, share) = (&self.fabrics[index], all.share(index as u32, self.fabrics.len() as u32));
            let [lower, summary, rail, reach] = fabric.prefixes(share, pool, server.own_index, link.lower.port)?;
            return Some(LinkAddresses {
                rail: Some(rail),
                tenant: self.tenants.of(fabric.network.owner?, host),
                ..pair(lower, summary, reach)
            });
        }
        let first = self.numbers[link.upper.device as usize].first_address;
        let block = all.at(first, 32 - self.leaf_sizes[kind].ilog2());
        Some(match (link_use, self.numbers[host as usize].place) {
            (LinkUse::Cord, _) => LinkAddresses {
                upper: block.at(1, block.length),
                ..pair(block.at(BEFORE_DEVICES + place, block.length), block, all)
            },
            (_, own) => LinkAddresses {
                host: (own > 0).then(|| all.at(own, 32)),
                ..pair(block.at(2 * place, 31), block, all)
            },
        })
    }

    /// Visits each device that has any of the wanted Ethernet links, with those links.
    pub(super) fn each_device(
        &self,
        is_wanted: &dyn Fn(&CabledLink) -> bool,
        visit: &mut dyn FnMut(Device, &Links) -> Result<()>,
    ) -> Result<()> {
        let (cluster, installation) = (&self.names.design.cluster, &self.names.design.installation);
        let links: Vec<CabledLink> = installation
            .links(cluster)
            .filter(|link| self.use_of(link).is_some() && is_wanted(link))
            .collect();
        let mut by_device = vec![Vec::new(); self.numbers.len()];
        for link in &links {
            by_device[link.lower.device as usize].push(link);
            by_device[link.upper.device as usize].push(link);
        }
        for (device, own) in (0..).zip(&by_device).filter(|(_, own)| !own.is_empty()) {
            visit(installation.device(device), own)?;
        }
        Ok(())
    }
}

fn runs_linux(role: DeviceRole) -> bool {
    matches!(role, DeviceRole::Server | DeviceRole::HeadNode | DeviceRole::LoginNode)
}

fn link_use(floor: &Floor, technology: Technology, purpose: Purpose, lower: u32) -> Option<LinkUse> {
    (technology == Technology::Roce).then(|| match (purpose, floor.sets[floor.shelf_of(lower).set].network) {
        (Purpose::Cord, _) => LinkUse::Cord,
        (_, Some(_)) => LinkUse::Trunk,
        (_, None) => LinkUse::Host,
    })
}
