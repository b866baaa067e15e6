//! What manages an InfiniBand fabric, and where appliances can plug in.

use super::Network;
use crate::design::sizing::{Blueprint, Seating};
use crate::input::catalog::Technology;
use crate::input::scenario::{Cluster, FabricManager, SMALL_CLUSTER_SERVERS};

pub(crate) const MANAGER_APPLIANCE: &str = "ufm-appliance";
/// One is active and one stands by.
pub(crate) const MANAGERS_PER_SUBNET: u32 = 2;
/// About the most adapters that the subnet manager inside a switch is meant for.
pub(crate) const MOST_ADAPTERS_FOR_A_SWITCH: u64 = 2048;

/// A place on a leaf that no server takes, now or at the planned size. Each counts links from the leaf's first cage.
#[derive(Clone, Copy)]
pub(crate) enum FreeCage {
    /// The switch's own for a manager.
    Dedicated,
    Empty(u32),
    /// The rest of the cage that the group's last server uses.
    Shared(u32),
}

/// The group whose leaves take the managers.
pub(crate) struct ManagerSeats<'a> {
    /// The last seating on those leaves, and its group there.
    pub(crate) seating: &'a Seating,
    pub(crate) group: u32,
    /// The first few free places on each of the leaves, best first.
    free: Vec<FreeCage>,
}

impl ManagerSeats<'_> {
    /// The leaf of a subnet's first or second manager, and its place there. They take different leaves if they can.
    pub(crate) fn seat(&self, manager: u32) -> (u32, Option<FreeCage>) {
        let leaves = self.seating.leaves_per_group();
        let leaf = self.seating.first_leaf_of(self.group) + manager % leaves;
        (leaf, self.free.get((manager / leaves) as usize).copied())
    }
}

impl Network {
    /// What was given, or else appliances where they are worth having and can be cabled from the start.
    pub(super) fn choose_manager(&self, cluster: &Cluster) -> Option<FabricManager> {
        let usual = || match self.switch_can_manage(&self.planned) {
            true if self.is_small() => FabricManager::Switch,
            _ if cluster.parts.offers(MANAGER_APPLIANCE) && self.has_ports_for_managers(cluster) => {
                FabricManager::Appliance
            }
            true => FabricManager::Switch,
            false => FabricManager::Server,
        };
        (self.technology == Technology::Infiniband).then(|| cluster.side_networks.fabric_manager.unwrap_or_else(usual))
    }

    /// Whether appliances would be too much for it.
    pub(crate) fn is_small(&self) -> bool {
        self.planned.servers() <= SMALL_CLUSTER_SERVERS || self.planned.tiers.len() == 1
    }

    fn has_ports_for_managers(&self, cluster: &Cluster) -> bool {
        let grows = self
            .planned
            .seatings
            .iter()
            .any(|seating| cluster.pools[seating.hosts].growth.is_some());
        self.manager_seats().is_some_and(|seats| {
            let is_built_first = !grows || seats.seat(0).0 == 0;
            is_built_first && (0..MANAGERS_PER_SUBNET).all(|manager| seats.seat(manager).1.is_some())
        })
    }

    /// Whether a leaf's own subnet manager serves the fabric at one stage.
    pub(crate) fn switch_can_manage(&self, stage: &Blueprint) -> bool {
        self.switches.leaf.subnet_manager && stage.host_links_per_copy() <= MOST_ADAPTERS_FOR_A_SWITCH
    }

    /// The first group if it has room, since it is built first, or else the last.
    pub(crate) fn manager_seats(&self) -> Option<ManagerSeats<'_>> {
        let first = self.seats_on(0).filter(|seats| !seats.free.is_empty());
        first.or_else(|| self.seats_on(self.planned.tiers[0].blocks - 1))
    }

    fn seats_on(&self, leaf: u32) -> Option<ManagerSeats<'_>> {
        let (seating, group) = self.planned.last_on(leaf)?;
        let (per_cage, tiers) = (seating.ports.per_cage, &self.planned.tiers);
        let links_per_port = (per_cage / tiers[0].radix.per_cage).max(1);
        let links = seating.first_cage * per_cage + seating.servers_in(group) * seating.rails_per_leaf;
        let (taken, end) = (links.next_multiple_of(links_per_port), tiers.first_uplink_cage(0));
        let mut free = Vec::from_iter(self.switches.leaf.manager_port.then_some(FreeCage::Dedicated));
        let empty = (taken.div_ceil(per_cage)..end).take(MANAGERS_PER_SUBNET as usize);
        free.extend(empty.map(|cage| FreeCage::Empty(cage * per_cage)));
        if !taken.is_multiple_of(per_cage) && taken / per_cage < end {
            free.push(FreeCage::Shared(taken));
        }
        Some(ManagerSeats { seating, group, free })
    }
}
