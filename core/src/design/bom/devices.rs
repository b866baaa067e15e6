//! The installed devices and links one by one, for exports.

use super::Installation;
use crate::design::cabling::{CabledLink, LinkSource, PlannedLink};
use crate::design::networks::{Network, NetworkKind};
use crate::design::racks::{DeviceRole, ManagementLeaves};
use crate::input::catalog::Part;
use crate::input::scenario::Cluster;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Device<'a> {
    /// Its number among all devices, as the ends of links give it.
    pub(crate) number: u32,
    pub(crate) role: DeviceRole,
    /// None for servers and what comes with their racks.
    pub(crate) network: Option<NetworkKind>,
    /// The pool whose servers, racks or compute fabric it belongs to.
    pub(crate) pool: Option<usize>,
    /// From 0 among those of its role and network. Growth adds devices and renumbers none.
    pub(crate) index: u32,
    /// The same within its own pool or fabric. A compute switch's is `index in its copy * copies + copy`, and its plane
    /// is this modulo the planes.
    pub(crate) own_index: u32,
    pub(crate) part: &'a Part,
    /// Its rack's place along the rows, from 0.
    pub(crate) rack: u32,
    /// From 1 at the bottom.
    pub(crate) lowest_unit: u32,
}

impl Installation {
    pub(crate) fn device(&self, number: u32) -> Device<'_> {
        let shelf = self.floor.shelf_of(number);
        let set = &self.floor.sets[shelf.set];
        Device {
            number,
            role: set.role,
            network: set.network,
            pool: set.pool,
            index: set.first_index + number - set.devices.start,
            own_index: number - set.devices.start,

            part: &set.part,
            rack: self.floor.racks[shelf.rack].place,
            lowest_unit: shelf.lowest_unit + (number - shelf.devices.start) * set.part.rack_units,
        }
    }

    /// Servers first, then each network from its leaves up.
    pub(crate) fn devices(&self) -> impl Iterator<Item = Device<'_>> {
        let numbers = 0..self.floor.spots.len() as u32;
        numbers
            .filter(|number| self.floor.spot(*number).installed)
            .map(|number| self.device(number))
    }

    /// With the one that joins the management leaves.
    pub(crate) fn all_networks(&self) -> impl Iterator<Item = &Network> {
        let upper = self.out_of_band.as_ref().and_then(|network| network.upper.as_ref());
        self.networks.iter().chain(upper)
    }

    /// The switches that cords plug into.
    pub(crate) fn management_leaves(&self) -> &[ManagementLeaves] {
        self.out_of_band.as_ref().map_or(&[], |network| &network.leaves)
    }

    pub(crate) fn each_planned_link(&self, visit: &mut dyn FnMut(PlannedLink)) {
        self.cables.each_planned_link(visit);
    }

    pub(crate) fn links<'a>(&'a self, cluster: &'a Cluster) -> impl Iterator<Item = CabledLink<'a>> {
        self.links_since(cluster, None)
    }

    /// Without the links that an earlier stage of the same growth has.
    pub(crate) fn links_since<'a>(
        &'a self,
        cluster: &'a Cluster,
        earlier: Option<&'a Self>,
    ) -> impl Iterator<Item = CabledLink<'a>> {
        let earlier = earlier.map(|earlier| &earlier.floor);
        self.cables.links(LinkSource {
            catalog: cluster.parts.catalog(),
            floor: &self.floor,
            earlier,
        })
    }
}
