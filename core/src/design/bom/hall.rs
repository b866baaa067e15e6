//! Stands every network's devices on one floor, and cables them.

use super::Installation;
use crate::base::error::Result;
use crate::design::cabling::Cables;
use crate::design::networks::{MANAGER_APPLIANCE, MANAGERS_PER_SUBNET, Network, NetworkKind, Storage};
use crate::design::racks::{DeviceRole, DeviceSet, Packer};
use crate::design::sizing::Seating;
use crate::input::catalog::{EquipmentSpec, Part};
use crate::input::scenario::{Cluster, FabricManager};

/// The longest splitter fiber that NVIDIA supports.
const SPLITTER_REACH_M: f64 = 50.0;

/// The appliances that manage one fabric.
#[derive(Debug, Clone)]
pub(super) struct Managers {
    /// The fabric's place among the networks.
    pub(super) network: usize,
    pub(super) set: usize,
    /// Those that have no port to plug into.
    pub(super) unlinked: u32,
}

impl Installation {
    /// Everything in its rack, and nothing cabled yet. `networks` has the compute fabrics.
    pub(super) fn racked(
        cluster: &Cluster,
        mut networks: Vec<Network>,
        mut storage: Storage,
        may_split: bool,
    ) -> Result<Self> {
        storage.add_networks(cluster, may_split, &mut networks)?;
        let mut packer = Packer::new(cluster, &networks);
        for network in networks.iter_mut().filter(|network| network.has_parts_list()) {
            packer.add_switches(network);
        }
        let add_for = |(network, fabric)| {
            Some(Managers {
                network,
                set: add_managers(&mut packer, cluster, fabric)?,
                unlinked: 0,
            })
        };
        let managers = networks.iter().enumerate().filter_map(add_for).collect();
        packer.add_guests(&mut networks);
        packer.add_cdus();
        packer.add_pdus(0);
        let powered = packer.racks();
        let leaf = cluster.side_networks.management_leaf.as_ref();
        let out_of_band = leaf.map(|leaf| packer.add_out_of_band(leaf)).transpose()?;
        // The switches above the management leaves may have taken racks of their own.
        packer.add_pdus(powered);
        Ok(Self {
            networks,
            storage,
            out_of_band,
            managers,
            floor: packer.finish(),
            cables: Cables::default(),
            items: Vec::new(),
        })
    }

    /// Whether every server is within a splitter's reach of its storage and front-end leaves, where it needs one.
    pub(super) fn splitters_reach(&self) -> bool {
        self.networks
            .iter()
            .filter(|network| network.kind != NetworkKind::Compute)
            .all(|network| {
                let is_split = |seating: &&Seating| seating.ports.per_cage > network.planned.tiers[0].radix.per_cage;
                let mut split = network.planned.seatings.iter().filter(is_split);
                network
                    .leaf_set
                    .is_none_or(|leaves| split.all(|seating| self.farthest_leaf_m(seating, leaves) <= SPLITTER_REACH_M))
            })
    }

    /// The longest route from any of a seating's servers to one of its leaves, in a network of one plane.
    fn farthest_leaf_m(&self, seating: &Seating, leaf_set: usize) -> f64 {
        let (floor, mut farthest) = (&self.floor, 0.0_f64);
        let [first_host, first_leaf] = [seating.hosts, leaf_set].map(|set| floor.sets[set].devices.start);
        for group in 0..seating.groups() {
            let mut server = first_host + seating.first_server_of(group);
            let end = server + seating.servers_in(group);
            while server < end {
                let shelf = floor.shelf_of(server);
                for leaf in seating.first_leaf_of(group)..seating.first_leaf_of(group + 1) {
                    farthest = farthest.max(floor.cable_m(shelf, floor.shelf_of(first_leaf + leaf)));
                }
                server = shelf.devices.end;
            }
        }
        farthest
    }

    pub(super) fn cable(&mut self, cluster: &Cluster) {
        let Self {
            networks,
            managers,
            out_of_band,
            floor,
            cables,
            ..
        } = self;
        for network in networks.iter() {
            cables.add_network(network, floor);
            cables.add_guests(network, cluster, floor);
        }
        for managers in managers {
            managers.unlinked = cables.add_managers(cluster, &networks[managers.network], managers.set, floor);
        }
        if let Some(network) = out_of_band {
            cables.add_out_of_band(network, floor);
        }
        cables.count(cluster, floor);
        cables.lay_trunks(cluster, floor);
        floor.add_up_racks(&cables.rack_watts);
    }
}

/// Stands a pair of appliances for each subnet near the leaves that they plug into. Gives their set.
fn add_managers(packer: &mut Packer, cluster: &Cluster, fabric: &Network) -> Option<usize> {
    fabric.manager.filter(|manager| *manager == FabricManager::Appliance)?;
    let (leaf, _) = fabric.manager_seats()?.seat(0);
    let count = fabric.planned.tiers.copies * MANAGERS_PER_SUBNET;
    let appliances = DeviceSet::new(
        DeviceRole::FabricManager,
        Some(NetworkKind::Management),
        None,
        equipment(cluster, MANAGER_APPLIANCE),
    );
    let set = packer.add_set(appliances, count, if fabric.is_installed() { count } else { 0 });
    let beside = packer.amid(fabric, leaf, leaf);
    for subnet in (0..count).step_by(MANAGERS_PER_SUBNET as usize) {
        packer.place_apart(set, subnet..subnet + MANAGERS_PER_SUBNET, beside);
    }
    Some(set)
}

pub(super) fn equipment(cluster: &Cluster, id: &str) -> Part {
    cluster
        .parts
        .equipment(id)
        .map_or_else(|| Part::unknown(id, id), EquipmentSpec::part)
}
