//! Which of the plan's links a dump speaks for. One that it does not is neither sound nor missing.

use super::claims::Claims;
use super::index::Index;
use super::matching::Matching;
use super::planned::network_of;
use super::spelling::{infiniband_port_key, is_in_split_mode};
use crate::base::finding::{FindingCode, Severity};
use crate::base::message::say;
use crate::design::cabling::Purpose;
use crate::handover::check::LinkListing;
use crate::handover::check::remarks::Remarks;

pub(super) struct Scope {
    /// For each planned link.
    pub is_compared: Vec<bool>,
    /// The plan's links on the networks that the dump shows a part of.
    pub planned_links: usize,
    pub compared_links: usize,
}

impl Scope {
    pub(super) fn new(claims: &Claims, remarks: &mut Remarks) -> Self {
        let Matching {
            found,
            planned,
            device_of,
            node_of,
            ..
        } = claims.matching;
        let links = 0..planned.links.len();
        let is_lldp = found.listing == LinkListing::Lldp;
        let mut is_reached = vec![false; planned.devices.len()];
        for switch in found.linked(true).filter_map(|switch| device_of[switch]) {
            is_reached[planned.subnet_of_switch(switch)] = true;
        }
        // One wrong cable reaches into another plane, but then the dump lists that plane too.
        let is_whole = found.is_whole();
        let lists_all = |device: usize| {
            node_of[device].is_some_and(|node| found.nodes[node].is_listed && (is_lldp || found.nodes[node].is_switch))
        };
        let is_shown = |link: usize| {
            let is_listed = is_whole || planned.devices_of(link).into_iter().any(lists_all);
            claims.found_of[link].is_some() || (is_listed && is_reached[planned.subnet_of(link)])
        };
        let mut is_compared: Vec<bool> = links.clone().map(is_shown).collect();
        for &(node, number) in &found.down {
            let key = infiniband_port_key(number, is_in_split_mode(found.nodes[node].ports));
            if let Some(link) = device_of[node].and_then(|switch| planned.link_at(switch, key)) {
                is_compared[link] = true;
            }
        }

        let mut networks = Index::default();
        let network = |link: usize| {
            let pool = planned.device(planned.devices_of(link)[1]).pool;
            (
                network_of(&planned.links[link]) as usize,
                pool.map_or(0, |pool| pool as u64 + 1),
            )
        };
        for (kind, pool) in links.clone().filter(|&link| is_compared[link]).map(network) {
            networks.entry(kind, pool, 0);
        }
        let is_on_shown_network = |link: usize| networks.get(network(link).0, network(link).1).is_some();
        let mut is_expected: Vec<bool> = links.clone().map(is_on_shown_network).collect();
        // A server's own table speaks for a plane or rail that it has lost its only link to.
        for link in links.clone().filter(|&link| !planned.joins_switches(link)) {
            is_compared[link] |= is_expected[link] && lists_all(planned.devices_of(link)[0]);
        }

        // Where every link of a kind is absent, the reason is not in the cables.
        let mut excuse = |is_of_kind: &dyn Fn(usize) -> bool| {
            let of_kind: Vec<usize> = links
                .clone()
                .filter(|&link| is_compared[link] && is_of_kind(link))
                .collect();
            let absent = if of_kind.iter().all(|&link| claims.found_of[link].is_none()) {
                of_kind
            } else {
                Vec::new()
            };
            absent.iter().for_each(|&link| is_compared[link] = false);
            absent
        };
        let managers = excuse(&|link| is_whole && planned.links[link].purpose == Purpose::Manager);
        if !managers.is_empty() {
            managers.iter().for_each(|&link| is_expected[link] = false);
            remarks.note(
                FindingCode::MANAGERS_ABSENT,
                say::managers_absent(managers.len()),
                say::connect_managers(),
            );
        }
        if !excuse(&|link| is_lldp && !planned.joins_switches(link)).is_empty() {
            remarks.warning(FindingCode::HOSTS_SILENT, say::hosts_silent(), say::run_lldpd());
        }

        let count = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count();
        let (planned_links, compared_links) = (count(&is_expected), count(&is_compared));
        if compared_links < planned_links {
            // Tables come one device at a time, and dumps one subnet at a time. Part of a dump is more likely an accident.
            let severity = if is_lldp || is_whole {
                Severity::Note
            } else {
                Severity::Warning
            };
            let remedy = if is_lldp {
                say::paste_every_table()
            } else {
                say::paste_whole_dumps()
            };
            let message = say::cabling_partial(compared_links, planned_links);
            remarks.add(severity, FindingCode::CABLING_PARTIAL, message, remedy);
        }
        Self {
            is_compared,
            planned_links,
            compared_links,
        }
    }
}
