//! Holds the names of a host's adapters to those that its like have on the same links.

use super::claims::Claims;
use super::index::Index;
use super::matching::Matching;
use super::place::Place;
use super::spelling::UNKNOWN_PORT;
use crate::base::finding::FindingCode;
use crate::base::message::say;
use crate::handover::check::remarks::Remarks;

/// Remarks on a cable that seems to be in the wrong adapter, and counts the adapters that their names do not place.
pub(super) fn unplaced(claims: &Claims, remarks: &mut Remarks) -> usize {
    let matching @ Matching { found, planned, .. } = claims.matching;
    let adapter = |link: usize| Some(&found.links[claims.found_of[link]?].ends[0]);
    let host_links = || (0..planned.links.len()).filter(|&link| !planned.joins_switches(link));
    let named =
        |link: usize| adapter(link).filter(|end| end.key != UNKNOWN_PORT && matching.device_of[end.node].is_some());

    // Links from the same port of like hosts are counted together, under the first of them.
    let (mut firsts, mut names) = (Index::default(), Index::default());
    let (mut first_like, mut alike) = (vec![0; planned.links.len()], vec![0; planned.links.len()]);
    for link in host_links() {
        let Some(end) = named(link) else { continue };
        let set = planned.set_of(planned.devices_of(link)[0]);
        first_like[link] = *firsts.entry(set, claims.host_port(link) as u64, link);
        alike[first_like[link]] += 1;
        names.add(first_like[link], end.key, 1);
    }
    let is_usual = |link: usize| {
        let count = named(link).and_then(|end| names.get(first_like[link], end.key));
        count.is_some_and(|count| 2 * count >= alike[first_like[link]])
    };

    for (host, device) in planned
        .devices
        .iter()
        .enumerate()
        .filter(|(_, device)| !device.is_switch)
    {
        // A host that lacks an adapter, or has another system, names several differently.
        let mut unusual = device
            .links
            .iter()
            .copied()
            .filter(|&link| adapter(link).is_some() && !is_usual(link));
        let (Some(link), None) = (unusual.next(), unusual.next()) else {
            continue;
        };
        let own_subnet = || {
            device
                .links
                .iter()
                .filter(|&&own| planned.subnet_of(own) == planned.subnet_of(link))
        };
        let has_usual = device.links.iter().any(|&own| is_usual(own));
        if let Some(end) = named(link).filter(|_| has_usual && own_subnet().all(|&own| adapter(own).is_some())) {
            let place = Place::on(matching, host, planned.port_name(link, host)).phrase();
            let message = say::adapter_unusual(place, Place::printed(found, end).port);
            remarks.warning(FindingCode::FABRIC_IRREGULAR, message, say::look_at_adapter());
        }
    }
    let is_placed = |link: usize, node: usize| is_usual(link) && found.nodes[node].namesake.is_some();
    host_links()
        .filter(|&link| adapter(link).is_some_and(|end| !is_placed(link, end.node)))
        .count()
}
