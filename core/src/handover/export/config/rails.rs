//! A compute fabric's addresses, by plane, rail and group.

use crate::design::networks::Network;
use crate::input::scenario::{Layout, Prefix};

/// A compute fabric's prefix is shared equally by its planes, and each of those by its rails.
pub(super) struct Rails<'a> {
    pub network: &'a Network,
    rails: u32,
    /// For each seating: where its first group starts within a rail, and the addresses of each group.
    groups: Vec<[u32; 2]>,
}

impl<'a> Rails<'a> {
    /// With the addresses that it needs.
    pub(super) fn new(network: &'a Network) -> (Self, u64) {
        let (mut groups, mut rails, mut next) = (Vec::new(), 1, 0_u32);
        for seating in &network.planned.seatings {
            let size = (2 * seating.servers_per_group).next_power_of_two();
            let first = next.next_multiple_of(size);
            groups.push([first, size]);
            next = first + size * seating.groups();
            rails = rails.max(seating.nics);
        }
        let factors = [next, rails, network.planned.planes].map(|count| u64::from(count).next_power_of_two());
        (Self { network, rails, groups }, factors.iter().product())
    }

    /// The address of a server's port, then the prefixes of its group's rail, of the whole rail and of all it reaches.
    pub(super) fn prefixes(&self, whole: Prefix, pool: usize, server: u32, port: u32) -> Option<[Prefix; 4]> {
        let planned = &self.network.planned;
        let index = planned
            .seatings
            .iter()
            .rposition(|seating| seating.hosts == pool && seating.first_server <= server)?;
        let (seating, [first, size]) = (&planned.seatings[index], self.groups[index]);
        let place = server - seating.first_server;
        let plane = whole.share(port % planned.planes, planned.planes);
        let rail = plane.share(port / planned.planes, self.rails);
        let group = rail.at(first + place / seating.servers_per_group * size, 32 - size.ilog2());
        let reach = if planned.layout == Layout::RailOnly {
            rail
        } else {
            plane
        };
        Some([
            group.at(2 * (place % seating.servers_per_group), 31),
            group,
            rail,
            reach,
        ])
    }
}
