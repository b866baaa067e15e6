//! Whose cages a generic module or cable must be coded for.

use super::{Installation, Item, PartKind};
use crate::base::message::{Message, say};
use crate::design::networks::NetworkKind;
use crate::input::catalog::{Connector, Maker, Part, Sold};
use crate::input::scenario::Cluster;

impl Installation {
    /// An item's name, with the coding to order it in if it is generic.
    pub(super) fn name_to_order(&self, item: &Item, cluster: &Cluster) -> Message {
        let name = name_of(&item.part);
        let makers = match item.part.id.starts_with("generic-") {
            true => self.makers_of_cages(item, cluster),
            false => Vec::new(),
        };
        let titles: Vec<&str> = makers.into_iter().filter_map(Maker::title).collect();
        match item.kind {
            _ if titles.is_empty() => name,
            PartKind::Transceiver => say::module_coded_for(name, titles),
            _ => say::cable_coded_for(name, titles),
        }
    }

    /// The makers of the cages that an item plugs into.
    fn makers_of_cages(&self, item: &Item, cluster: &Cluster) -> Vec<Maker> {
        let (catalog, mut makers) = (cluster.parts.catalog(), Vec::new());
        let runs = self.cables.runs.iter().filter(|run| {
            let (network, owner) = (run.route.network, self.floor.sets[run.route.upper_set].pool);
            item.network == Some(network) && (network != NetworkKind::Compute || owner == item.pool)
        });
        for run in runs {
            for harness in run.tallies.iter().filter_map(|tally| tally.selection.harness) {
                for (end, cage) in [run.joint.lower, run.joint.upper].into_iter().enumerate() {
                    let plug = match harness.modules {
                        Some(modules) => catalog.transceivers[modules[end]].listing(),
                        None => catalog.cables[harness.cable].listing(),
                    };
                    let is_coded = plug.id == item.part.catalog_id() && cage.connector != Connector::Rj45;
                    makers.extend(cage.maker.filter(|maker| is_coded && !makers.contains(maker)));
                }
            }
        }
        makers
    }
}

/// A part's name. The length that a cable's ends in is a number, for the host to write.
pub(super) fn name_of(part: &Part) -> Message {
    match part.length_m.zip(part.name.rsplit_once(", ")) {
        Some((metres, (family, _))) => say::part_of_length(family, metres),
        None => say::verbatim(&part.name),
    }
}
