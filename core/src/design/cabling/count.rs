//! Counts the parts of every bundle.

use super::bundle::{Bundle, Edge, Side};
use super::{CableRun, Cables, Patching};
use crate::base::units::Watts;
use crate::design::mating::{Form, Joint, Selection};
use crate::design::racks::Floor;
use crate::input::scenario::Cluster;

/// The links of a run that get the same parts.
#[derive(Debug, Clone)]
pub(crate) struct Tally {
    parallel: u32,
    pub(crate) selection: Selection,
    pub(crate) links: u64,
    pub(crate) cables: u64,
    /// At the lower ends and at the upper.
    pub(crate) modules: [u64; 2],
    /// The longest route, before it is rounded up to stock.
    pub(crate) longest_m: f64,
    /// How its fibers go through patch panels, if they do.
    pub(crate) patching: Option<Patching>,
}

/// The lengths that are bought where the fewest distinct parts are wanted.
const FEW_LENGTHS_M: [f64; 5] = [3.0, 10.0, 30.0, 50.0, 100.0];

/// The first of each two units that share a cage.
const EVERY_SECOND: u32 = 0x5555_5555;

impl Tally {
    /// The stocked length of the patch cords that stand for each fiber, if it runs in a trunk.
    pub(crate) fn cord_stock(&self) -> Option<usize> {
        match self.patching? {
            Patching::Trunk { cord_stock, .. } => Some(cord_stock),
            Patching::BeyondBudget => None,
        }
    }

    /// What is bought for each of `cables`.
    pub(crate) fn pieces(&self) -> u64 {
        if self.cord_stock().is_some() { 2 } else { 1 }
    }
}

impl CableRun {
    pub(super) fn tally_for(&self, parallel: u32, length_m: f64) -> Option<usize> {
        let holds = |tally: &Tally| tally.selection.holds_at(length_m) && tally.parallel == parallel;
        self.tallies.iter().position(holds)
    }

    /// The cheapest parts that reach, or those of the next of a few lengths.
    fn select(&self, cluster: &Cluster, parallel: u32, length_m: f64) -> Selection {
        let exact = || self.joint.select(cluster, parallel, length_m);
        if !cluster.site.fewest_parts {
            return exact();
        }
        let shorter = FEW_LENGTHS_M.into_iter().rfind(|step| *step < length_m).unwrap_or(0.0);
        let longer = FEW_LENGTHS_M.into_iter().find(|step| *step >= length_m);
        let stepped = longer.map(|step| Selection {
            lengths_m: (shorter, step),
            ..self.joint.select(cluster, parallel, step)
        });
        stepped
            .filter(|selection| selection.harness.is_some())
            .unwrap_or_else(|| {
                let (selection, longer) = (exact(), longer.unwrap_or(f64::INFINITY));
                let (above, up_to) = selection.lengths_m;
                Selection {
                    lengths_m: (above.max(shorter), up_to.min(longer)),
                    ..selection
                }
            })
    }

    /// The place of the tally for links of this length, which is added if it is new.
    fn tally(&mut self, cluster: &Cluster, parallel: u32, length_m: f64) -> usize {
        self.tally_for(parallel, length_m).unwrap_or_else(|| {
            let selection = self.select(cluster, parallel, length_m);
            self.tallies.push(Tally {
                patching: Patching::of(&selection, self.route, cluster),
                parallel,
                selection,
                links: 0,
                cables: 0,
                modules: [0; 2],
                longest_m: 0.0,
            });
            self.tallies.len() - 1
        })
    }
}

impl Cables {
    pub(crate) fn count(&mut self, cluster: &Cluster, floor: &Floor) {
        self.rack_watts = vec![Watts(0.0); floor.racks.len()];
        let (mut lowers, mut uppers) = (Vec::new(), Vec::new());
        for bundle in &self.bundles {
            let joint = self.runs[bundle.run].joint;
            let (lower_size, upper_size) = bundle.tile_size(&joint);
            like_edges(
                &bundle.lower,
                lower_size,
                bundle.last_run != bundle.run,
                floor,
                &mut lowers,
            );
            like_edges(&bundle.upper, upper_size, false, floor, &mut uppers);
            let mut last: Option<Tile> = None;
            for (lower, lower_repeats) in &lowers {
                let run = bundle.run_of(lower);
                let cables = &mut self.runs[run];
                for (upper, upper_repeats) in &uppers {
                    let length_m = bundle.length_m(lower, upper, floor);
                    let shape = (run, lower.installed, upper.installed);
                    let is_like = |tile: &Tile| tile.shape == shape && tile.selection.holds_at(length_m);
                    let tile = match &mut last {
                        Some(tile) if is_like(tile) => tile,
                        last => {
                            let tally = cables.tally(cluster, bundle.parallel, length_m);
                            let selection = cables.tallies[tally].selection;
                            last.insert(Tile::new(bundle, [lower, upper], &joint, (run, tally), selection))
                        }
                    };
                    let tally = &mut cables.tallies.as_mut_slice()[tile.tally];
                    if length_m > tally.longest_m {
                        tally.longest_m = length_m;
                    }
                    let count = lower_repeats * upper_repeats;
                    tile.add_to(tally, count);
                    tile.ends[0].add_watts(count, &bundle.lower, lower, floor, &mut self.rack_watts);
                    tile.ends[1].add_watts(count, &bundle.upper, upper, floor, &mut self.rack_watts);
                }
            }
        }
    }
}

/// A side's edges that have something installed, each with how many like it follow in a row.
fn like_edges(side: &Side, size: u32, last_stands_alone: bool, floor: &Floor, edges: &mut Vec<(Edge, u64)>) {
    edges.clear();
    let mut start = 0;
    while start < side.units {
        let edge = side.edge(start, size, floor);
        start += size;
        let may_merge = edge.shelf.is_some() && !(last_stands_alone && start >= side.units);
        let is_like =
            |other: &Edge| (other.shelf, other.installed, other.units) == (edge.shelf, edge.installed, edge.units);
        match edges.last_mut() {
            _ if edge.installed == 0 => {}
            Some((last, repeats)) if may_merge && is_like(last) => *repeats += 1,
            _ => edges.push((edge, 1)),
        }
    }
}

/// The parts of one tile. Most tiles of a bundle have the same as the one before.
struct Tile {
    /// Its run, and which of its lower and upper units are installed.
    shape: (usize, u32, u32),
    selection: Selection,
    tally: usize,
    links: u64,
    shuffles: u64,
    ends: [TileEnd; 2],
}

/// The lower or upper end of a tile.
#[derive(Default)]
struct TileEnd {
    /// A bit for each installed unit that is the first in its cages, and so stands for those that share them.
    holders: u32,
    /// What each of those holds. Cables are counted at their heads.
    modules: u64,
    cables: u64,
    module_draw: Watts,
    cable_draw: Watts,
}

impl Tile {
    fn new(
        bundle: &Bundle,
        [lower, upper]: [&Edge; 2],
        joint: &Joint,
        (run, tally): (usize, usize),
        selection: Selection,
    ) -> Self {
        let pairs = lower.installed.count_ones() * upper.installed.count_ones();
        let mut tile = Self {
            shape: (run, lower.installed, upper.installed),
            selection,
            tally,
            links: u64::from(pairs * bundle.parallel),
            shuffles: 0,
            ends: Default::default(),
        };
        let Some(harness) = selection.harness else { return tile };
        if harness.form == Form::Shuffle {
            // One joins a plug's worth of lower units to a plug's worth of upper ones.
            let shuffles = lower.plugs(bundle.parallel, harness.links) * upper.plugs(bundle.parallel, harness.links);
            tile.shuffles = shuffles.into();
        }
        for (index, end) in tile.ends.iter_mut().enumerate() {
            let (side, cage, own, far, head) = match index {
                0 => (&bundle.lower, joint.lower, lower, upper, Form::HeadBelow),
                _ => (&bundle.upper, joint.upper, upper, lower, Form::HeadAbove),
            };
            let plugs_of = |width: u32| {
                let (units, links) = plug_share(width, cage.links, side.units_per_cage);
                u64::from(far.plugs(bundle.parallel, links) * side.units_per_cage / units)
            };
            if harness.modules.is_some() && !(index == 1 && bundle.upper_is_counted) {
                end.modules = plugs_of(cage.links);
            }
            if harness.form == head {
                end.cables = plugs_of(harness.links);
            }
            end.holders = match side.units_per_cage {
                1 => own.installed,
                _ => own.installed & EVERY_SECOND,
            };
            (end.module_draw, end.cable_draw) = (selection.watts[index], selection.watts[2]);
        }
        tile
    }

    /// Adds so many tiles like it.
    #[inline(always)]
    fn add_to(&self, tally: &mut Tally, count: u64) {
        let [lower, upper] = &self.ends;
        let (below, above) = (
            u64::from(lower.holders.count_ones()),
            u64::from(upper.holders.count_ones()),
        );
        tally.links += count * self.links;
        tally.modules[0] += count * below * lower.modules;
        tally.modules[1] += count * above * upper.modules;
        tally.cables += count * (self.shuffles + below * lower.cables + above * upper.cables);
    }
}

impl TileEnd {
    #[inline(always)]
    fn add_watts(&self, count: u64, side: &Side, edge: &Edge, floor: &Floor, rack_watts: &mut [Watts]) {
        let draw = self.module_draw * (count * self.modules) as f64 + self.cable_draw * (count * self.cables) as f64;
        let mut left = self.holders;
        while left != 0 {
            rack_watts[side.shelf_of(edge, left.trailing_zeros(), floor).rack] += draw;
            left &= left - 1;
        }
    }
}

/// The units that share a plug of `width` links, and the links that each has in it. Only a whole cage's plug is shared.
#[inline(always)]
pub(super) fn plug_share(width: u32, cage_links: u32, units_per_cage: u32) -> (u32, u32) {
    if width == cage_links {
        (units_per_cage, width / units_per_cage)
    } else {
        (1, width)
    }
}
