//! What a network must connect, and the search for the fewest switches that do it.

use super::joining::{Joining, Unjoined, bulk, most_downlinks, uplinks_for};
use super::{Blueprint, Leaves, Seating, Tier, Tiers, fullest_leaf};
use crate::base::error::Result;
use crate::input::scenario::{Layout, MOST_GPUS, Ports, Radix, RailsJoinAt, Shape};

/// Two links between the leaves of a pair, or up from a dual-homed leaf, survive the loss of one.
pub(crate) const FEWEST_LINKS: u32 = 2;
const HIGHEST_SENSIBLE_RATIO: u32 = 7;

/// Like hosts that plug into a network.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Attachment {
    /// Their set of devices on the floor. A pool's servers are the set with the pool's index.
    pub(crate) hosts: usize,
    /// At least 1, as is `nics`.
    pub(crate) servers: u32,
    /// Each has one link to every plane.
    pub(crate) nics: u32,
    /// Servers that should share their leaves, as the trays of an NVL72 rack do; otherwise 1.
    pub(crate) servers_per_rack: u32,
    /// NICs whose links to several planes leave through one cage, and so cannot be parted unevenly; otherwise 1.
    pub(crate) rails_per_plug: u32,
    pub(crate) ports: Ports,
}

/// Leaf ports that are kept for other equipment than the hosts.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Reserved {
    /// In all leaves together. They are spread over all, so that no leaf's uplinks carry all of their traffic.
    pub(crate) for_storage: u32,
    /// On each leaf.
    pub(crate) for_site: u32,
    /// What the plan itself plugs into such ports.
    pub(crate) guests: Vec<GuestPorts>,
}

/// Like devices that are spread evenly over a dual-homed network's pairs of leaves, in cages of their own.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct GuestPorts {
    pub(crate) devices: u32,
    /// From each device to each leaf of its pair.
    pub(crate) links: u32,
    /// Whether the leaves' uplinks must carry all that these links do.
    pub(crate) is_storage: bool,
}

impl GuestPorts {
    pub(crate) fn devices_per_pair(&self, leaves: u32) -> u32 {
        self.devices.div_ceil((leaves / 2).max(1))
    }

    pub(crate) fn cages_on_each_of(&self, leaves: u32, radix: Radix) -> u32 {
        radix.cages_for(self.devices_per_pair(leaves) * self.links)
    }
}

/// What a network must connect, and with which switches.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Demand {
    /// Never empty.
    pub(crate) attachments: Vec<Attachment>,
    /// The hosts whose servers `shape` counts.
    pub(crate) owner: usize,
    pub(crate) planes: u32,
    /// Of a leaf, a spine and any switch above those.
    pub(crate) radixes: [Radix; 3],
    pub(crate) uplink_gbps: f64,
    pub(crate) shape: Shape,
    /// Whether each host's two links must reach different leaves.
    pub(crate) dual_homed: bool,
    pub(crate) reserved: Reserved,
}

impl Demand {
    /// Errors have paths within the network's own key, such as `servers_per_leaf`.
    pub(crate) fn size(&self) -> Result<Blueprint> {
        self.best().ok_or_else(|| self.refusal())
    }

    pub(crate) fn best(&self) -> Option<Blueprint> {
        if !self.rails_agree() {
            return None;
        }
        if self.shape.layout == Layout::Pair {
            return self.pair();
        }
        let without_spines = if self.dual_homed {
            self.pair()
        } else {
            self.one_switch()
        };
        let is_pinned = self.shape.servers_per_leaf.or(self.shape.servers_per_pod).is_some();
        without_spines
            .or_else(|| self.under_spines(false))
            .or_else(|| is_pinned.then(|| self.under_spines(true)).flatten())
    }

    pub(crate) fn with_shape(&self, shape: Shape) -> Self {
        Self { shape, ..self.clone() }
    }

    /// The same with another number of one attachment's servers.
    pub(crate) fn with_servers(&self, hosts: usize, servers: u32) -> Self {
        let mut changed = self.clone();
        for attachment in changed
            .attachments
            .iter_mut()
            .filter(|attachment| attachment.hosts == hosts)
        {
            attachment.servers = servers;
        }
        changed
    }

    pub(crate) fn fits_in(&self, tiers: usize) -> bool {
        self.best().is_some_and(|design| design.tiers.len() <= tiers)
    }

    /// The servers in a group once the owner's pool is large.
    pub(super) fn largest_group(&self) -> Option<u32> {
        let (large, mut seatings) = (self.with_servers(self.owner, MOST_GPUS), Vec::new());
        let mut choices = large.host_port_choices();
        choices.find_map(|ports| large.seat(ports, Leaves::UnderSpines, &mut seatings))?;
        Some(seatings[0].servers_per_group)
    }

    /// The least ratio at the leaves, in hundredths, at which this demand takes no more than so many tiers.
    pub(crate) fn least_oversubscription_for(&self, tiers: usize) -> Option<f64> {
        let suffices = |hundredths: u32| {
            let oversubscription = f64::from(hundredths) / 100.0;
            self.with_shape(Shape {
                oversubscription,
                servers_per_leaf: None,
                ..self.shape
            })
            .fits_in(tiers)
        };
        let (mut low, mut high) = (99, HIGHEST_SENSIBLE_RATIO * 100);
        suffices(high).then(|| {
            while high - low > 1 {
                let middle = u32::midpoint(low, high);
                (low, high) = if suffices(middle) {
                    (low, middle)
                } else {
                    (middle, high)
                };
            }
            f64::from(high) / 100.0
        })
    }

    fn owners_hosts(&self) -> &Attachment {
        let is_owner = |attachment: &&Attachment| attachment.hosts == self.owner;
        self.attachments.iter().find(is_owner).unwrap_or(&self.attachments[0])
    }

    /// The links that a server has to one copy.
    pub(super) fn rails_of(&self, attachment: &Attachment) -> u32 {
        if self.shape.layout == Layout::RailOnly {
            1
        } else {
            attachment.nics
        }
    }

    /// Where each rail is a network of its own, every host needs a NIC for each.
    pub(super) fn rails_agree(&self) -> bool {
        let nics = self.attachments[0].nics;
        self.shape.layout != Layout::RailOnly || self.attachments.iter().all(|other| other.nics == nics)
    }

    /// The size of a pod, where the user set one and the fabric is larger.
    pub(super) fn forced_pod(&self) -> Option<u32> {
        self.shape.servers_per_pod.filter(|pod| self.servers() > *pod)
    }

    pub(super) fn servers(&self) -> u32 {
        self.attachments.iter().map(|attachment| attachment.servers).sum()
    }

    /// The host links on a leaf, where the user set its servers.
    pub(super) fn given_host_links(&self) -> Option<u32> {
        let each = if self.shape.layout == Layout::TopOfRack {
            self.owners_hosts().nics
        } else {
            1
        };
        Some(self.shape.servers_per_leaf? * each)
    }

    fn no_tiers(&self) -> Tiers {
        let first = &self.attachments[0];
        Tiers::none(self.planes * (first.nics / self.rails_of(first)), self.uplink_gbps)
    }

    fn blueprint(&self, tiers: Tiers, seatings: Vec<Seating>) -> Blueprint {
        Blueprint {
            layout: self.shape.layout,
            planes: self.planes,
            storage_ports: self.storage_ports_on_each_of(tiers[0].blocks),
            site_ports: self.site_ports_on_each_of(tiers[0].blocks),
            tiers,
            seatings,
        }
    }

    fn storage_ports_on_each_of(&self, leaves: u32) -> u32 {
        self.reserved
            .for_storage
            .div_ceil(leaves)
            .max(self.guest_ports_on_each_of(leaves, true))
    }

    fn site_ports_on_each_of(&self, leaves: u32) -> u32 {
        self.reserved.for_site + self.guest_ports_on_each_of(leaves, false)
    }

    fn guest_ports_on_each_of(&self, leaves: u32, of_storage: bool) -> u32 {
        let guests = self
            .reserved
            .guests
            .iter()
            .filter(|guests| guests.is_storage == of_storage);
        guests
            .map(|guests| guests.cages_on_each_of(leaves, self.radixes[0]) * self.radixes[0].per_cage)
            .sum()
    }

    /// The ports of the whole cages that each of so many leaves keeps.
    fn reserved_on_each_of(&self, leaves: u32) -> u32 {
        (self.storage_ports_on_each_of(leaves) + self.site_ports_on_each_of(leaves))
            .next_multiple_of(self.radixes[0].per_cage)
    }

    fn one_switch(&self) -> Option<Blueprint> {
        let limits = [self.shape.servers_per_leaf, self.shape.servers_per_pod];
        let is_over_a_limit = limits.into_iter().flatten().any(|most| self.servers() > most);
        if is_over_a_limit || self.shape.spines_per_pod.is_some() {
            return None;
        }
        let (radix, mut seatings) = (self.radixes[0], Vec::new());
        self.seat(radix.ports, Leaves::OneSwitch, &mut seatings)?;
        let leaves = Tier::of_leaves(leaves_of(&seatings), radix);
        (leaves.blocks == 1).then(|| self.blueprint(self.no_tiers().with(leaves), seatings))
    }

    /// Two leaves joined directly. They get the links that the ratio asks for, or else all that their ports allow.
    fn pair(&self) -> Option<Blueprint> {
        let (radix, mut seatings) = (self.radixes[0], Vec::new());
        let room = radix
            .left_beside(FEWEST_LINKS)
            .checked_sub(self.reserved_on_each_of(2))?;
        // Servers whose NICs cannot be halved are shared between the leaves, most evenly on the fewest ports that fit.
        let fewest = if self.dual_homed { room } else { 1 };
        let mut fits =
            |ports: &u32| self.seat(*ports, Leaves::Pair, &mut seatings).is_some() && leaves_of(&seatings) <= 2;
        (fewest..=room).find(&mut fits)?;
        let hosts = fullest_leaf(&seatings, radix, false);
        let wanted = uplinks_for(hosts.load_gbps / self.uplink_gbps, self.shape.oversubscription);
        let mut tiers = self.no_tiers().with(Tier::of_leaves(leaves_of(&seatings), radix));
        tiers.peer_links = match tiers[0].blocks {
            1 => 0,
            // A dual-homed host reaches both leaves itself, so these links serve only after a failure.
            _ if self.dual_homed => FEWEST_LINKS,
            _ => wanted
                .next_multiple_of(radix.per_cage)
                .max(FEWEST_LINKS)
                .min(radix.left_beside(hosts.ports)),
        };
        Some(self.blueprint(tiers, seatings))
    }

    /// Tries each number of host ports on a leaf. `may_drop_uplinks` gives up those that would share a cage with hosts.
    fn under_spines(&self, may_drop_uplinks: bool) -> Option<Blueprint> {
        let (mut best, mut seatings, mut tried) = (None::<Blueprint>, Vec::new(), Vec::new());
        for host_ports in self.host_port_choices() {
            if self.seat(host_ports, Leaves::UnderSpines, &mut seatings).is_none() || seatings == tried {
                continue;
            }
            // Fewer host ports only add leaves from here on.
            let is_beaten = |best: &Blueprint| u64::from(leaves_of(&seatings)) >= bulk(&best.tiers).1;
            if best.as_ref().is_some_and(is_beaten) {
                break;
            }
            tried.clone_from(&seatings);
            let Some(tiers) = self.tiers_above(&seatings, may_drop_uplinks) else {
                continue;
            };
            if best.as_ref().is_none_or(|best| self.is_leaner(&tiers, &best.tiers)) {
                best = Some(self.blueprint(tiers, seatings.clone()));
            }
        }
        best
    }

    /// Among equals, a compute fabric keeps the larger group, and any other takes the fewer links.
    fn is_leaner(&self, tiers: &Tiers, other: &Tiers) -> bool {
        let links = |tiers: &Tiers| {
            if self.dual_homed {
                (tiers[0].blocks, tiers.switch_links())
            } else {
                (0, 0)
            }
        };
        (bulk(tiers), links(tiers)) < (bulk(other), links(other))
    }

    /// How many of a leaf's ports to try giving to hosts, most first.
    pub(super) fn host_port_choices(&self) -> impl Iterator<Item = u32> + use<> {
        let radix = self.radixes[0];
        let beside_uplinks = radix.ports.saturating_sub(FEWEST_LINKS);
        // What a port's hosts send, in uplinks. Hosts that are slower than their ports need fewer.
        let load_of =
            |ports: Ports| f64::from(ports.per_cage) / f64::from(radix.per_cage) * ports.host_gbps / self.uplink_gbps;
        let load = self
            .attachments
            .iter()
            .map(|attachment| load_of(attachment.ports))
            .fold(0.0, f64::max);
        let most = most_downlinks(radix.ports, self.shape.oversubscription, load).min(beside_uplinks);
        let choices = match self.given_host_links() {
            Some(links) => {
                let ports =
                    (u64::from(links) * u64::from(radix.per_cage)).div_ceil(self.owners_hosts().ports.per_cage.into());
                let ports = ports.min(radix.ports.into()) as u32;
                ports..=ports
            }
            None if self.dual_homed => 1..=beside_uplinks,
            None if self.forced_pod().or(self.shape.spines_per_pod).is_some() => 1..=most,
            None => most.min(radix.ports / 2)..=most,
        };
        choices.rev()
    }

    /// Much storage beside few servers needs leaves that have no hosts.
    fn leaves_with_room_for_guests(&self, for_hosts: u32, host_ports: u32, least_uplinks: u32) -> u32 {
        let one_to_a_pair = self
            .reserved
            .guests
            .iter()
            .map(|guests| 2 * guests.devices)
            .fold(for_hosts, u32::max);
        let has_room = |leaves: &u32| {
            let uplinks = least_uplinks.max(self.storage_ports_on_each_of(*leaves));
            host_ports + self.reserved_on_each_of(*leaves) <= self.radixes[0].left_beside(uplinks)
        };
        (for_hosts..=one_to_a_pair)
            .step_by(2)
            .find(has_room)
            .unwrap_or(for_hosts)
    }

    fn tiers_above(&self, seatings: &[Seating], may_drop_uplinks: bool) -> Option<Tiers> {
        let radix = self.radixes[0];
        let hosts = fullest_leaf(seatings, radix, true);
        let by_ratio = uplinks_for(hosts.load_gbps / self.uplink_gbps, self.shape.oversubscription);
        let leaves = self.leaves_with_room_for_guests(leaves_of(seatings), hosts.ports, by_ratio);
        let lowest = Unjoined {
            tier: Tier::of_leaves(leaves, radix),
            downlinks: hosts.ports + self.reserved_on_each_of(leaves),
            uplinks: by_ratio.max(self.storage_ports_on_each_of(leaves)),
        };
        let has_own_leaves = |seating: &&Seating| seating.hosts == self.owner && seating.first_cage == 0;
        let group = seatings.iter().find(has_own_leaves).unwrap_or(&seatings[0]);
        let mut below = self.no_tiers();
        if self.shape.rails_join_at == RailsJoinAt::Core {
            below.spine_blocks_per_pod = group.leaves_per_group();
        }
        let groups_per_pod = self
            .forced_pod()
            .map(|servers| (servers / group.servers_per_group).max(1));
        let pod = groups_per_pod.map(|groups| groups * group.leaves_per_group() / below.spine_blocks_per_pod);
        let tiers = Joining {
            demand: self,
            may_drop_uplinks,
        }
        .join(below, lowest, pod)?;
        Some(tiers.populate(leaves))
    }
}

fn leaves_of(seatings: &[Seating]) -> u32 {
    seatings.last().map_or(0, Seating::end_leaf)
}
