//! Decides which planned link each link of a dump is, so that a wrong cable is one fault and not a missing and an extra one.

use super::found::End;
use super::index::Index;
use super::matching::Matching;
use super::planned::network_of;
use super::spelling::UNKNOWN_PORT;
use crate::handover::check::paste::fingerprint;

pub(super) struct Claims<'a> {
    pub matching: &'a Matching<'a>,
    /// For each planned link.
    pub found_of: Vec<Option<usize>>,
    /// For each link that was found.
    pub planned_of: Vec<Option<usize>>,
}

/// Which of a host's planned ports each name of an adapter means, by set of devices.
struct Adapters {
    ports: Index,
    /// Whether the names are the plan's own, and not learned from where most hosts have them.
    are_as_planned: bool,
}

impl<'a> Claims<'a> {
    pub(super) fn new(matching: &'a Matching<'a>) -> Self {
        let found = matching.found;
        let mut claims = Self {
            matching,
            found_of: vec![None; matching.planned.links.len()],
            planned_of: vec![None; found.links.len()],
        };
        let adapters = claims.adapters();
        found
            .linked(false)
            .for_each(|host| claims.claim_by_adapters(host, &adapters));
        // From the surest evidence to the weakest.
        claims.claim_all(false, &Self::host_in_place);
        claims.claim_all(false, &Self::host_astray);
        claims.claim_all(true, &Self::switches_in_place);
        for needs_far_device in [true, false] {
            for side in 0..2 {
                claims.claim_all(true, &|claims, ends| {
                    claims.one_end_in_place(ends, side, needs_far_device)
                });
            }
        }
        claims.claim_all(false, &Self::adapter_astray);
        claims
    }

    fn claim(&mut self, link: usize, planned_link: usize) {
        if self.found_of[planned_link].is_none() {
            (self.planned_of[link], self.found_of[planned_link]) = (Some(planned_link), Some(link));
        }
    }

    fn claim_all(&mut self, joins_switches: bool, rule: &dyn Fn(&Self, &[End; 2]) -> Option<usize>) {
        let found = self.matching.found;
        for link in (0..found.links.len()).filter(|&link| found.joins_switches(link) == joins_switches) {
            if let Some(planned_link) = self.planned_of[link]
                .is_none()
                .then(|| rule(self, &found.links[link].ends))
                .flatten()
            {
                self.claim(link, planned_link);
            }
        }
    }

    /// What tells a planned link from its host's others, and is the same on all hosts of a set.
    pub(super) fn host_port(&self, planned_link: usize) -> usize {
        let link = &self.matching.planned.links[planned_link];
        (network_of(link) as usize) << 16 | link.lower.port as usize
    }

    /// The planned link in whose leaf port a host's link ends, if it is that host's.
    fn own_place(&self, [host, leaf]: &[End; 2]) -> Option<usize> {
        let (matching, device) = (self.matching, self.matching.device_of[host.node]?);
        matching
            .planned_at(leaf)
            .filter(|&link| matching.planned.devices_of(link)[0] == device)
    }

    /// The plan cannot know that rail 2 is `mlx5_4`, but most hosts show it.
    fn adapters(&self) -> Adapters {
        let Matching {
            found,
            planned,
            device_of,
            ..
        } = self.matching;
        let (mut in_plan, mut learned) = (Index::default(), Index::default());
        let (mut named_sets, mut votes, mut most_votes) = (Index::default(), Index::default(), Index::default());
        let (mut named, mut named_as_planned) = (0, 0);
        // A leaf with another's name would teach the wrong rail.
        let is_leaf = |node: usize| found.nodes[node].is_switch && found.neighbours(node, false).next().is_some();
        let is_misplaced = |node: usize| is_leaf(node) && self.matching.cabled_as(node).is_some();
        let is_misplaced: Vec<bool> = (0..found.nodes.len()).map(is_misplaced).collect();
        for link in (0..found.links.len()).filter(|&link| !found.joins_switches(link)) {
            let ends @ [host, _] = &found.links[link].ends;
            let Some(device) = device_of[host.node].filter(|_| host.key != UNKNOWN_PORT) else {
                continue;
            };
            let set = planned.set_of(device);
            if named_sets.add(set, 0, 1) == 1 {
                for &link in &planned.devices[device].links {
                    in_plan.entry(set, fingerprint(&planned.port_name(link, device)), self.host_port(link));
                }
            }
            named += 1;
            named_as_planned += usize::from(in_plan.get(set, host.key).is_some());
            let Some(place) = self.own_place(ends).filter(|_| !is_misplaced[ends[1].node]) else {
                continue;
            };
            // Between two hosts that disagree, the one whose adapters are in order is right.
            let weight = 100 + usize::from(host.rank == planned.links[place].lower.port);
            let port = self.host_port(place);
            let count = votes.add(set, host.key.rotate_left(24) ^ port as u64, weight);
            let most = most_votes.entry(set, host.key, 0);
            if count > *most {
                (*most, *learned.entry(set, host.key, port)) = (count, port);
            }
        }
        let are_as_planned = 10 * named_as_planned > 9 * named;
        Adapters {
            ports: if are_as_planned { in_plan } else { learned },
            are_as_planned,
        }
    }

    fn claim_by_adapters(&mut self, host: usize, adapters: &Adapters) {
        let Matching {
            found,
            planned,
            device_of,
            ..
        } = self.matching;
        let Some(device) = device_of[host] else { return };
        let named = |&link: &usize| {
            let ends = &found.links[link].ends;
            let port = adapters
                .ports
                .get(planned.set_of(device), ends[0].key)
                .filter(|_| ends[0].node == host)?;
            let mut own = planned.devices[device].links.iter().copied();
            Some((
                link,
                own.find(|&own| self.host_port(own) == port)?,
                self.own_place(ends),
            ))
        };
        let named: Vec<(usize, usize, Option<usize>)> = found.nodes[host].links.iter().filter_map(named).collect();
        let pairs = || (0..named.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let pairs = || pairs().map(|(earlier, later)| (named[earlier], named[later]));
        // A host that lacks an adapter or has another numbers the rest differently, but in the same order.
        let repeats_a_port = pairs().any(|(one, other)| one.1 == other.1);
        let keeps_order = named.iter().all(|(_, _, place)| place.is_some())
            && pairs().all(|(one, other)| (one.1 < other.1) == (one.2 < other.2));
        if adapters.are_as_planned || !(repeats_a_port || keeps_order) {
            named
                .iter()
                .for_each(|&(link, planned_link, _)| self.claim(link, planned_link));
        }
    }

    /// Whether an adapter that is no known host's may be on this planned link: one with a name is not a named host's.
    fn may_take(&self, adapter: &End, planned_link: usize) -> bool {
        let Matching {
            found,
            planned,
            node_of,
            ..
        } = self.matching;
        let owner = node_of[planned.devices_of(planned_link)[0]];
        let is_owner_named = owner.is_some_and(|owner| found.nodes[owner].namesake.is_some());
        self.found_of[planned_link].is_none()
            && !planned.joins_switches(planned_link)
            && (found.nodes[adapter.node].name.is_none() || !is_owner_named)
    }

    fn host_in_place(&self, ends @ [host, leaf]: &[End; 2]) -> Option<usize> {
        match self.matching.device_of[host.node] {
            Some(_) => self.own_place(ends),
            None => self.matching.planned_at(leaf).filter(|&link| self.may_take(host, link)),
        }
    }

    /// One of a known host's links that are left: to the same leaf if there is one, or else to the same subnet.
    fn host_astray(&self, [host, leaf]: &[End; 2]) -> Option<usize> {
        let Matching { planned, device_of, .. } = self.matching;
        let (host, leaf) = (device_of[host.node]?, device_of[leaf.node]?);
        let is_left =
            |link: &usize| self.found_of[*link].is_none() && planned.subnet_of(*link) == planned.subnet_of_switch(leaf);
        let left = planned.devices[host].links.iter().copied().filter(is_left);
        left.min_by_key(|&link| planned.devices_of(link)[1] != leaf)
    }

    /// An unknown adapter belongs where the link that has its port is plugged in, or in an empty port of its leaf.
    fn adapter_astray(&self, [adapter, leaf]: &[End; 2]) -> Option<usize> {
        let matching = self.matching;
        if matching.device_of[adapter.node].is_some() {
            return None;
        }
        let in_its_port = matching.planned_at(leaf).and_then(|place| self.stray_end(place));
        let swapped = in_its_port.and_then(|(end, _)| matching.planned_at(end));
        let on_leaf = &matching.planned.devices[matching.device_of[leaf.node]?].links;
        swapped
            .iter()
            .chain(on_leaf)
            .copied()
            .find(|&link| self.may_take(adapter, link))
    }

    /// Whether this end is at the device and port where a planned link has its lower (0) or its upper (1) end.
    fn is_in_place(&self, end: &End, planned_link: usize, side: usize) -> bool {
        let matching = self.matching;
        matching.device_of[end.node] == Some(matching.planned.devices_of(planned_link)[side])
            && (end.key == UNKNOWN_PORT || matching.planned_at(end) == Some(planned_link))
    }

    fn switches_in_place(&self, ends: &[End; 2]) -> Option<usize> {
        let link = ends.iter().find_map(|end| self.matching.planned_at(end))?;
        let is_in_place = |side| ends.iter().any(|end| self.is_in_place(end, link, side));
        (is_in_place(0) && is_in_place(1)).then_some(link)
    }

    /// The planned link between switches that has its lower (0) or its upper (1) end where this one has an end.
    fn one_end_in_place(&self, ends: &[End; 2], side: usize, needs_far_device: bool) -> Option<usize> {
        let Matching { planned, device_of, .. } = self.matching;
        (0..2).find_map(|near| {
            let link = self.matching.planned_at(&ends[near])?;
            let has_far_device = device_of[ends[1 - near].node] == Some(planned.devices_of(link)[1 - side]);
            let is_free = self.found_of[link].is_none() && planned.joins_switches(link);
            (is_free && self.is_in_place(&ends[near], link, side) && (has_far_device || !needs_far_device))
                .then_some(link)
        })
    }

    /// The end of a planned link that is in a wrong port, and which end it is: lower (0) or upper (1).
    pub(super) fn stray_end(&self, planned_link: usize) -> Option<(&'a End<'a>, usize)> {
        let ends = &self.matching.found.links[self.found_of[planned_link]?].ends;
        if !self.matching.planned.joins_switches(planned_link) {
            return (!self.is_in_place(&ends[1], planned_link, 1)).then_some((&ends[1], 1));
        }
        let in_place = |side| ends.iter().position(|end| self.is_in_place(end, planned_link, side));
        match (in_place(0), in_place(1)) {
            (Some(lower), None) => Some((&ends[1 - lower], 1)),
            (None, Some(upper)) => Some((&ends[1 - upper], 0)),
            _ => None,
        }
    }
}
