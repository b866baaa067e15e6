//! The installed links one by one, for exports.

use super::bundle::{Bundle, Edge, Side};
use super::count::plug_share;
use super::{Cables, Patching, Purpose};
use crate::design::mating::Form;
use crate::design::networks::NetworkKind;
use crate::design::racks::Floor;
use crate::input::catalog::{CableSpec, Catalog, Technology, TransceiverSpec};
use crate::input::scenario::Cage;

/// One link. Its parts' shares, summed over all links, are the bill's quantities without spares.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CabledLink<'a> {
    /// The network that is billed for it. A fabric manager's link is `Management`, though it ends on a compute leaf.
    pub(crate) network: NetworkKind,
    /// From 0, among the links of networks of its kind and among all links. Both count the links that growth will add,
    /// so that no stage changes them.
    pub(crate) number_in_kind: u32,
    pub(crate) number: u32,
    pub(crate) purpose: Purpose,
    pub(crate) technology: Technology,
    pub(crate) gbps: f64,
    /// The end nearer the servers.
    pub(crate) lower: LinkEnd<'a>,
    pub(crate) upper: LinkEnd<'a>,
    /// The length that it needs, before rounding up to stock.
    pub(crate) route_m: f64,
    /// None where nothing mates. In a trunk, its two patch cords.
    pub(crate) cable: Option<LinkCable<'a>>,
    pub(crate) patching: Option<Patching>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LinkEnd<'a> {
    /// Its number among all devices.
    pub(crate) device: u32,
    /// From 0, and unique among a device's links to one network. A server's counts NICs, and within each its planes.
    /// A cord's lower end counts the device's management ports instead.
    pub(crate) port: u32,
    /// The cage, and the link's place in it, from 0.
    pub(crate) cage: u32,
    pub(crate) branch: u32,
    pub(crate) form: Cage,
    pub(crate) module: Option<&'a TransceiverSpec>,
    /// The share of that module that this link accounts for.
    pub(crate) module_share: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct LinkCable<'a> {
    pub(crate) spec: &'a CableSpec,
    stock: usize,
    /// The share of it that this link accounts for: a half, where two links share a splitter.
    pub(crate) share: f64,
}

impl LinkCable<'_> {
    pub(crate) fn id(&self) -> String {
        self.spec.id_at(self.stock)
    }

    pub(crate) fn length_m(&self) -> f64 {
        self.spec.lengths()[self.stock]
    }
}

/// A link that is installed, or that growth will add.
#[derive(Clone, Copy)]
pub(crate) struct PlannedLink {
    pub(crate) network: NetworkKind,
    pub(crate) purpose: Purpose,
    pub(crate) technology: Technology,
    /// The devices at its ends.
    pub(crate) lower: u32,
    pub(crate) upper: u32,
}

/// What a list of links is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct LinkSource<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) floor: &'a Floor,
    /// The same floor at an earlier stage of growth. Links and plugs that it has are left out.
    pub(crate) earlier: Option<&'a Floor>,
}

impl Cables {
    /// Network by network from the servers up, each lower device's links together. It holds nothing in memory.
    pub(crate) fn links<'a>(&'a self, source: LinkSource<'a>) -> impl Iterator<Item = CabledLink<'a>> {
        let (mut in_kind, mut in_all) = ([0; NetworkKind::ALL.len()], 0);
        self.bundles.iter().flat_map(move |bundle| {
            let in_kind = &mut in_kind[self.runs[bundle.run].route.network as usize];
            let (first_in_kind, first) = (*in_kind, in_all);
            *in_kind += bundle.planned_links();
            in_all += bundle.planned_links();
            (0..bundle.planned_links()).filter_map(move |index| {
                let link = self.link(bundle, index, source)?;
                Some(CabledLink {
                    number_in_kind: first_in_kind + index,
                    number: first + index,
                    ..link
                })
            })
        })
    }

    /// Visits them in the order of a `CabledLink`'s `number`.
    pub(crate) fn each_planned_link(&self, visit: &mut dyn FnMut(PlannedLink)) {
        for bundle in &self.bundles {
            let run = &self.runs[bundle.run];
            for pair in (0..bundle.planned_links()).map(|index| index / bundle.parallel) {
                visit(PlannedLink {
                    network: run.route.network,
                    purpose: run.route.purpose,
                    technology: run.joint.technology,
                    lower: bundle.lower.device(pair / bundle.upper.units),
                    upper: bundle.upper.device(pair % bundle.upper.units),
                });
            }
        }
    }

    fn link<'a>(&self, bundle: &Bundle, index: u32, source: LinkSource<'a>) -> Option<CabledLink<'a>> {
        let [lower, upper] = self.ends_of(bundle, index, source);
        if !lower.is_installed() || !upper.is_installed() || (lower.was_installed() && upper.was_installed()) {
            return None;
        }
        let run = &self.runs[bundle.run_of(&lower.edge)];
        let route_m = bundle.length_m(&lower.edge, &upper.edge, source.floor);
        let tally = &run.tallies[run.tally_for(bundle.parallel, route_m)?];
        let (harness, pieces) = (tally.selection.harness, tally.pieces() as f64);
        let modules = harness.and_then(|harness| harness.modules);
        let module = |end: usize| modules.map(|both| &source.catalog.transceivers[both[end]]);
        let cable = harness.map(|harness| LinkCable {
            spec: &source.catalog.cables[harness.cable],
            stock: tally.cord_stock().unwrap_or(harness.stock),
            share: pieces
                * match harness.form {
                    Form::HeadAbove => upper.share_of_plug(&lower, harness.links),
                    Form::HeadBelow => lower.share_of_plug(&upper, harness.links),
                    Form::Shuffle => lower.share_of_shuffle(&upper, harness.links),
                },
        });
        let mut upper_end = upper.describe(&lower, module(1));
        if bundle.upper_is_counted {
            upper_end.module_share = 0.0;
        }
        Some(CabledLink {
            network: run.route.network,
            number_in_kind: 0,
            number: 0,
            purpose: run.route.purpose,
            technology: run.joint.technology,
            gbps: run.joint.gbps,
            lower: lower.describe(&upper, module(0)),
            upper: upper_end,
            route_m,
            cable,
            patching: tally.patching,
        })
    }

    /// Where one of a bundle's links ends, below and above.
    fn ends_of<'b>(&self, bundle: &'b Bundle, index: u32, source: LinkSource) -> [EndInTile<'b>; 2] {
        let (joint, parallel) = (&self.runs[bundle.run].joint, bundle.parallel);
        let (pair, strand) = (index / parallel, index % parallel);
        let (lower_size, upper_size) = bundle.tile_size(joint);
        let end = |side: &'b Side, unit: u32, size: u32, cage: Cage| EndInTile {
            edge: side.edge_around(unit, size, source.floor),
            earlier: source.earlier.map(|floor| side.edge_around(unit, size, floor)),
            side,
            unit,
            cage,
            parallel,
            strand,
        };
        [
            end(&bundle.lower, pair / bundle.upper.units, lower_size, joint.lower),
            end(&bundle.upper, pair % bundle.upper.units, upper_size, joint.upper),
        ]
    }
}

/// One end of one link, with its side of the tile.
struct EndInTile<'a> {
    side: &'a Side,
    unit: u32,
    cage: Cage,
    edge: Edge,
    earlier: Option<Edge>,
    parallel: u32,
    /// Which of the parallel links it is.
    strand: u32,
}

impl EndInTile<'_> {
    fn is_installed(&self) -> bool {
        self.edge.has(self.unit - self.edge.start)
    }

    fn was_installed(&self) -> bool {
        self.earlier.is_some_and(|edge| edge.has(self.unit - edge.start))
    }

    /// The links to this side that share a far plug of `width` links with this one: now, and at the earlier stage.
    fn links_in_far_plug(&self, width: u32) -> (u32, u32) {
        let slot = (self.unit - self.edge.start) * self.parallel + self.strand;
        let count = |edge: Edge| edge.links_in_plug(self.parallel, width, slot);
        (count(self.edge), self.earlier.map_or(0, count))
    }

    /// This link's share of its plug of `width` links at this end; 0 if the earlier stage has that plug.
    fn share_of_plug(&self, far: &Self, width: u32) -> f64 {
        let (units, width) = plug_share(width, self.cage.links, self.side.units_per_cage);
        match far.links_in_far_plug(width) {
            (_, 1..) if self.was_installed() => 0.0,
            (links, _) => 1.0 / f64::from(links * units),
        }
    }

    /// A shuffle carries `parallel` links for each pair of units that its plugs reach.
    fn share_of_shuffle(&self, far: &Self, width: u32) -> f64 {
        match (self.links_in_far_plug(width), far.links_in_far_plug(width)) {
            ((_, 1..), (_, 1..)) => 0.0,
            ((near_links, _), (far_links, _)) => f64::from(self.parallel) / f64::from(near_links * far_links),
        }
    }

    fn describe<'a>(&self, far: &Self, module: Option<&'a TransceiverSpec>) -> LinkEnd<'a> {
        let of_earlier_units = self.unit % self.side.units_per_device * far.side.units * self.parallel;
        let link = of_earlier_units + far.unit * self.parallel + self.strand;
        let slot = self.side.first_slot + link;
        LinkEnd {
            device: self.side.device(self.unit),
            port: self.side.first_port + link,
            cage: slot / self.cage.links,
            branch: slot % self.cage.links,
            form: self.cage,
            module,
            module_share: self.share_of_plug(far, self.cage.links),
        }
    }
}
