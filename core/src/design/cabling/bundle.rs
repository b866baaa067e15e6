//! Bundles of links, and their tiles.

use core::ops::Range;

use crate::design::mating::Joint;
use crate::design::racks::{Floor, Shelf};

/// `parallel` links from each lower unit to each upper one. A unit's links fill its cages in the other side's order.
#[derive(Debug, Clone)]
pub(super) struct Bundle {
    pub(super) run: usize,
    /// The run of the tiles with the last lower unit, where a fabric manager shares their cages.
    pub(super) last_run: usize,
    pub(super) lower: Side,
    pub(super) upper: Side,
    pub(super) parallel: u32,
    /// Whether another bundle has counted the upper modules.
    pub(super) upper_is_counted: bool,
    /// The length of links that leave the floor; otherwise 0.
    pub(super) least_m: f64,
}

/// One side of a bundle. A unit is a device, or one of its NICs where each has links to several planes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Side {
    pub(super) first_device: u32,
    /// From one device's number to the next one's.
    pub(super) stride: u32,
    pub(super) units: u32,
    pub(super) units_per_device: u32,
    /// 2 where two NICs share a twin-port cage, and otherwise 1.
    pub(super) units_per_cage: u32,
    /// Where each device's first link goes, counted in links from its first cage.
    pub(super) first_slot: u32,
    /// That link's number among the device's ports.
    pub(super) first_port: u32,
}

/// The units of one side of a tile.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) start: u32,
    pub(super) units: u32,
    /// A bit for each unit that is installed.
    pub(super) installed: u32,
    /// Their shelf, if they all have the same.
    pub(super) shelf: Option<u32>,
}

// Counting cables is a plan's inner loop, and the size-optimized build would make a call of each small function.
impl Side {
    pub(super) fn of(devices: Range<u32>) -> Self {
        Self::strided(devices.start, 1, devices.end - devices.start)
    }

    pub(super) fn one(device: u32) -> Self {
        Self::of(device..device + 1)
    }

    pub(super) fn strided(first_device: u32, stride: u32, units: u32) -> Self {
        Self {
            first_device,
            stride,
            units,
            units_per_device: 1,
            units_per_cage: 1,
            first_slot: 0,
            first_port: 0,
        }
    }

    pub(super) fn at(self, first_slot: u32, first_port: u32) -> Self {
        Self {
            first_slot,
            first_port,
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn device(&self, unit: u32) -> u32 {
        self.first_device + unit / self.units_per_device * self.stride
    }

    /// The edge of `size` units that starts at one.
    #[inline(always)]
    pub(super) fn edge(&self, start: u32, size: u32, floor: &Floor) -> Edge {
        let first = floor.spot(self.device(start));
        let units = size.min(self.units - start);
        let mut edge = Edge {
            start,
            units,
            installed: first.installed.into(),
            shelf: Some(first.shelf),
        };
        for unit in 1..units {
            let spot = floor.spot(self.device(start + unit));
            edge.installed |= u32::from(spot.installed) << unit;
            if spot.shelf != first.shelf {
                edge.shelf = None;
            }
        }
        edge
    }

    /// The shelf of a unit, counting from an edge's first.
    #[inline(always)]
    pub(super) fn shelf_of<'a>(&self, edge: &Edge, unit: u32, floor: &'a Floor) -> &'a Shelf {
        match edge.shelf {
            Some(shelf) => &floor.shelves.as_slice()[shelf as usize],
            None => floor.shelf_of(self.device(edge.start + unit)),
        }
    }

    /// The edge that holds a unit, among edges of `size` units.
    pub(super) fn edge_around(&self, unit: u32, size: u32, floor: &Floor) -> Edge {
        self.edge(unit - unit % size, size, floor)
    }
}

impl Bundle {
    pub(super) fn new(run: usize, lower: Side, upper: Side, parallel: u32) -> Self {
        Self {
            run,
            last_run: run,
            lower,
            upper,
            parallel,
            upper_is_counted: false,
            least_m: 0.0,
        }
    }

    /// With those that growth will add.
    pub(super) fn planned_links(&self) -> u32 {
        self.lower.units * self.upper.units * self.parallel
    }

    /// The lower and upper units of a full tile: as many as fill whole cages on the other side.
    pub(super) fn tile_size(&self, joint: &Joint) -> (u32, u32) {
        let units_to_fill = |cage: u32| {
            (1..cage)
                .find(|units| (units * self.parallel).is_multiple_of(cage))
                .unwrap_or(cage)
        };
        let sharing = self.lower.units_per_cage;
        let lower = units_to_fill(joint.upper.links).next_multiple_of(sharing);
        (lower, units_to_fill(joint.lower.links / sharing))
    }

    #[inline(always)]
    pub(super) fn run_of(&self, lower: &Edge) -> usize {
        if lower.start + lower.units == self.lower.units {
            self.last_run
        } else {
            self.run
        }
    }

    /// A tile's longest link, counting those that growth will add.
    #[inline(always)]
    pub(super) fn length_m(&self, lower: &Edge, upper: &Edge, floor: &Floor) -> f64 {
        let mut longest = self.least_m;
        for below in lower.distinct_units() {
            let from = self.lower.shelf_of(lower, below, floor);
            for above in upper.distinct_units() {
                let length = floor.cable_m(from, self.upper.shelf_of(upper, above, floor));
                longest = if length > longest { length } else { longest };
            }
        }
        longest
    }
}

impl Edge {
    /// One unit stands for all that share a shelf.
    #[inline(always)]
    fn distinct_units(&self) -> Range<u32> {
        0..if self.shelf.is_some() { 1 } else { self.units }
    }

    /// Whether a unit is installed, counting from this edge's first.
    #[inline(always)]
    pub(super) fn has(&self, unit: u32) -> bool {
        self.installed >> unit & 1 == 1
    }

    /// The plugs of `width` links each that one unit on the other side needs, to reach these installed units.
    #[inline(always)]
    pub(super) fn plugs(&self, parallel: u32, width: u32) -> u32 {
        if parallel.is_multiple_of(width) {
            return self.installed.count_ones() * (parallel / width);
        }
        let (mut plugs, mut counted_up_to) = (0, 0);
        for unit in 0..self.units {
            if self.has(unit) {
                let first_plug = unit * parallel / width;
                let end_plug = ((unit + 1) * parallel).div_ceil(width);
                plugs += end_plug - first_plug.max(counted_up_to);
                counted_up_to = end_plug;
            }
        }
        plugs
    }

    /// The installed links in the plug that holds one of them. `slot` counts from the tile's first.
    pub(super) fn links_in_plug(&self, parallel: u32, width: u32, slot: u32) -> u32 {
        let first = slot - slot % width;
        (first..first + width).filter(|slot| self.has(slot / parallel)).count() as u32
    }
}
