//! Decides which planned device each switch and host of a dump is: by its name, or else by how it is cabled.
//!
//! Port numbers make a fat tree rigid. The port that a leaf reaches on every spine says which leaf it is, so one switch
//! that is known gives its neighbours away, and a few wrong cables are outvoted.

use super::found::{End, Found};
use super::index::{Index, commonest, components};
use super::planned::Planned;
use super::spelling::UNKNOWN_PORT;
use crate::base::order;

/// More than any switch has, so that a made-up one costs no more.
const MOST_LINKS_WEIGHED: usize = 1024;
/// Each compares a few switches with all of the plan's. Eight planes of eight separate rails need this many.
const MOST_BLIND_SEARCHES: usize = 64;
const MOST_REVISIONS: usize = 6;

pub(super) struct Matching<'a> {
    pub found: &'a Found<'a>,
    pub planned: &'a Planned<'a>,
    /// For each node.
    pub device_of: Vec<Option<usize>>,
    /// For each planned device.
    pub node_of: Vec<Option<usize>>,
}

/// How well a switch's links fit those of a planned one.
#[derive(Default)]
struct Fit {
    points: usize,
    switch_links: usize,
    /// Those that reach the planned port of a switch that may be the planned one.
    switch_links_as_planned: usize,
    host_links: usize,
    /// Those on ports that are meant for hosts.
    host_links_in_place: usize,
    /// Those that come from the very host that is planned there.
    known_hosts_in_place: usize,
}

impl Fit {
    /// Like switches of other pods agree in half of their ports.
    fn is_close(&self) -> bool {
        match self.switch_links {
            0 => 2 * self.host_links_in_place > self.host_links,
            links => 4 * self.switch_links_as_planned >= 3 * links,
        }
    }

    fn has_its_hosts(&self) -> bool {
        2 * self.known_hosts_in_place > self.host_links
    }
}

impl<'a> Matching<'a> {
    /// `tiers` has each node's, from 1 at the leaves.
    pub(super) fn new(found: &'a Found<'a>, planned: &'a Planned<'a>, tiers: &[usize]) -> Self {
        let mut matching = Self {
            found,
            planned,
            device_of: vec![None; found.nodes.len()],
            node_of: vec![None; planned.devices.len()],
        };
        for (index, node) in found.nodes.iter().enumerate() {
            // A switch of a network that is not compared stays unknown.
            let is_compared = |device: &usize| !node.is_switch || !planned.devices[*device].links.is_empty();
            if let Some(device) = node
                .namesake
                .filter(is_compared)
                .filter(|_| node.is_switch || !node.links.is_empty())
            {
                matching.pair(index, device);
            }
        }
        matching.spread_from(
            found
                .linked(true)
                .filter(|&switch| matching.device_of[switch].is_some())
                .collect(),
        );
        found.linked(true).for_each(|leaf| matching.find_by_hosts(leaf));
        matching.search_blindly(tiers);
        for _ in 0..MOST_REVISIONS {
            if !matching.revise(true) {
                break;
            }
        }
        matching.revise(false);
        matching
    }

    fn pair(&mut self, node: usize, device: usize) {
        if self.device_of[node].is_none() && self.node_of[device].is_none() {
            (self.device_of[node], self.node_of[device]) = (Some(device), Some(node));
        }
    }

    /// The planned link whose port this end of a switch's link is in.
    pub(super) fn planned_at(&self, end: &End) -> Option<usize> {
        self.planned.link_at(self.device_of[end.node]?, end.key)
    }

    /// The device that the plan has at the other end of that port.
    fn planned_across(&self, end: &End) -> Option<usize> {
        Some(
            self.planned
                .far_device(self.planned_at(end)?, self.device_of[end.node]?),
        )
    }

    /// The other device that nearly all of a known one's cables to switches are meant for.
    pub(super) fn cabled_as(&self, node: usize) -> Option<usize> {
        let (found, device) = (self.found, self.device_of[node]?);
        let far_ends = found.nodes[node]
            .links
            .iter()
            .map(|&link| found.ends_from(link, node)[1]);
        let (other, votes) = commonest(&mut far_ends.filter_map(|end| self.planned_across(end)))?;
        let is_alike = self.planned.devices[other].is_switch == found.nodes[node].is_switch;
        let is_nearly_all = votes > 1 && 4 * votes > 3 * found.neighbours(node, true).count();
        (other != device && is_alike && is_nearly_all).then_some(other)
    }

    fn is_open(&self, node: usize) -> bool {
        let details = &self.found.nodes[node];
        self.device_of[node].is_none() && details.namesake.is_none()
    }

    fn fit(&self, switch: usize, device: usize) -> Fit {
        let (found, planned) = (self.found, self.planned);
        let mut fit = Fit::default();
        let links = &found.nodes[switch].links;
        for &link in links.iter().take(MOST_LINKS_WEIGHED) {
            let [near, far] = found.ends_from(link, switch);
            let to_switch = found.nodes[far.node].is_switch;
            if to_switch {
                fit.switch_links += 1;
            } else {
                fit.host_links += 1;
            }
            let Some(planned_link) = planned.link_at(device, near.key) else {
                continue;
            };
            let far_device = planned.far_device(planned_link, device);
            if planned.devices[far_device].is_switch != to_switch {
                continue;
            }
            let is_known = self.device_of[far.node] == Some(far_device);
            let is_taken = to_switch && self.node_of[far_device].is_some();
            let may_be = is_known || (self.device_of[far.node].is_none() && !is_taken);
            let is_far_port = if to_switch {
                far.key == UNKNOWN_PORT || planned.link_at(far_device, far.key) == Some(planned_link)
            } else {
                far.key != UNKNOWN_PORT && self.may_rank_so(far, planned_link)
            };
            // The order of a host's adapters only breaks ties, as between planes.
            let port_points = if to_switch { 8 } else { 1 };
            fit.points += 4 + 8 * usize::from(is_known) + port_points * usize::from(is_far_port);
            fit.switch_links_as_planned += usize::from(to_switch && may_be && is_far_port);
            fit.host_links_in_place += usize::from(!to_switch && may_be);
            fit.known_hosts_in_place += usize::from(!to_switch && is_known);
        }
        // Of two that fit alike, the one with fewer links left over.
        let left_over = planned.devices[device].links.len().saturating_sub(links.len());
        fit.points = (fit.points + 1) * MOST_LINKS_WEIGHED - left_over.min(MOST_LINKS_WEIGHED);
        fit
    }

    /// Whether an adapter's place among its host's suits a planned link. Each that is down or has no name may come before it.
    fn may_rank_so(&self, adapter: &End, planned_link: usize) -> bool {
        let (links, link) = (&self.planned.links, &self.planned.links[planned_link]);
        let of_host = &self.planned.devices[link.lower.device as usize].links;
        let planned = of_host
            .iter()
            .filter(|&&other| links[other].network == link.network)
            .count();
        let lacking = planned.saturating_sub(self.found.nodes[adapter.node].links.len()) as u32;
        (adapter.rank..=adapter.rank + lacking).contains(&link.lower.port)
    }

    /// Matches the switches that can be reached from these known ones, where they fit closely.
    ///
    /// It goes a step at a time, and the most votes win: a wrong cable may lead to a switch's twin in another plane.
    fn spread_from(&mut self, mut latest: Vec<usize>) {
        let found = self.found;
        while !latest.is_empty() {
            let (mut votes, mut bids) = (Index::default(), Vec::new());
            for switch in latest.drain(..) {
                for &link in found.nodes[switch]
                    .links
                    .iter()
                    .filter(|&&link| found.joins_switches(link))
                {
                    let far = found.far_node(link, switch);
                    if !self.is_open(far) {
                        continue;
                    }
                    let meant = self.planned_across(found.ends_from(link, switch)[0]);
                    if let Some(device) = meant.filter(|&device| self.planned.devices[device].is_switch) {
                        bids.extend((votes.add(far, device as u64, 1) == 1).then_some((far, device)));
                    }
                }
            }
            order::sort_by_key(&mut bids, |&(node, device)| {
                -(votes.get(node, device as u64).unwrap_or(0) as f64)
            });
            for (node, device) in bids {
                if self.is_open(node) && self.node_of[device].is_none() && self.fit(node, device).is_close() {
                    self.pair(node, device);
                    latest.push(node);
                }
            }
        }
    }

    /// The free device that a switch fits best, and how many fit as well.
    fn best_fit(&self, switch: usize, devices: &mut dyn Iterator<Item = usize>) -> Option<(usize, usize)> {
        let mut best = (0, 0, 0);
        for device in devices.filter(|&device| self.node_of[device].is_none()) {
            let fit = self.fit(switch, device);
            if fit.points >= best.0 && (fit.is_close() || fit.has_its_hosts()) {
                best = if fit.points > best.0 {
                    (fit.points, device, 1)
                } else {
                    (best.0, best.1, best.2 + 1)
                };
            }
        }
        (best.2 > 0).then_some((best.1, best.2))
    }

    /// An unmanaged leaf has no name, but its hosts may have theirs.
    fn find_by_hosts(&mut self, leaf: usize) {
        if !self.is_open(leaf) {
            return;
        }
        let hosts = self
            .found
            .neighbours(leaf, false)
            .filter_map(|host| self.device_of[host]);
        let links = hosts.take(3).flat_map(|host| &self.planned.devices[host].links);
        let leaves: Vec<usize> = links.map(|&link| self.planned.devices_of(link)[1]).collect();
        if let Some((device, _)) = self.best_fit(leaf, &mut leaves.into_iter()) {
            self.pair(leaf, device);
            self.spread_from(vec![leaf]);
        }
    }

    /// Where no name helps, searches the whole plan for one switch of each group that is left.
    fn search_blindly(&mut self, tiers: &[usize]) {
        let found = self.found;
        let mut is_searched = vec![false; found.nodes.len()];
        for _ in 0..MOST_BLIND_SEARCHES {
            // Links to known switches do not count: one wrong cable joins two planes.
            let is_left = |node: usize| found.nodes[node].is_switch && self.is_open(node) && !is_searched[node];
            let pairs = (0..found.links.len()).map(|link| found.nodes_of(link));
            let groups = components(
                found.nodes.len(),
                &mut pairs.filter(|pair| pair.iter().all(|&node| is_left(node))),
            );
            let left = || found.linked(true).filter(|&switch| is_left(switch));
            let Some((largest, _)) = commonest(&mut left().map(|switch| groups[switch])) else {
                return;
            };
            let group: Vec<usize> = left().filter(|&switch| groups[switch] == largest).collect();
            let Some((switch, device)) = self.least_ambiguous(&group, tiers) else {
                group.into_iter().for_each(|switch| is_searched[switch] = true);
                continue;
            };
            self.pair(switch, device);
            self.spread_from(vec![switch]);
            // The hosts then say which of the plan's leaves the next plane's are.
            self.revise(false);
        }
    }

    /// Tries a switch of each tier as every planned one, and gives the pair with the fewest rivals.
    fn least_ambiguous(&self, switches: &[usize], tiers: &[usize]) -> Option<(usize, usize)> {
        let (nodes, devices) = (&self.found.nodes, &self.planned.devices);
        let fullest_of = |tier: usize| {
            let of_tier = switches.iter().copied().filter(|&switch| tiers[switch] == tier);
            of_tier.max_by_key(|&switch| nodes[switch].links.len())
        };
        let is_candidate = |&device: &usize| devices[device].is_switch && !devices[device].links.is_empty();
        let starts = (0..=4).filter_map(fullest_of).filter_map(|switch| {
            let (device, ties) = self.best_fit(switch, &mut (0..devices.len()).filter(is_candidate))?;
            // A switch that is only mentioned shows too few links to be told from others.
            Some((!nodes[switch].is_listed, ties, switch, device))
        });
        starts.min().map(|(_, _, switch, device)| (switch, device))
    }

    /// Gives each switch or host that its name does not place the device that most of its neighbours' ports are meant for.
    /// Returns whether that changed anything.
    fn revise(&mut self, switches: bool) -> bool {
        let (found, before) = (self.found, self.device_of.clone());
        // A lone adapter is no host: its links are placed one by one.
        let is_placed_by_links = |node: &usize| {
            let node = &found.nodes[*node];
            node.namesake.is_none() && (node.is_switch || node.links.len() > 1)
        };
        let nodes: Vec<usize> = found.linked(switches).filter(is_placed_by_links).collect();
        let mut bids = Vec::new();
        for &node in &nodes {
            let meant = found.nodes[node]
                .links
                .iter()
                .filter_map(|&link| self.planned_across(found.ends_from(link, node)[1]));
            let like = meant.filter(|&device| self.planned.devices[device].is_switch == switches);
            let voted = commonest(&mut like.into_iter());
            if switches {
                let rival = voted
                    .map(|(device, _)| device)
                    .filter(|&device| before[node] != Some(device));
                let devices = before[node].into_iter().chain(rival);
                bids.extend(devices.map(|device| (self.fit(node, device).points, node, device)));
            } else {
                bids.extend(voted.map(|(device, votes)| (votes, node, device)));
            }
        }
        for node in nodes {
            if let Some(device) = self.device_of[node].take() {
                self.node_of[device] = None;
            }
        }
        order::sort_by_key(&mut bids, |&(points, ..)| -(points as f64));
        bids.into_iter().for_each(|(_, node, device)| self.pair(node, device));
        self.device_of != before
    }
}
