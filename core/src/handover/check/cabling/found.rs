//! The devices and links that a dump shows, whichever tool printed it.

use super::index::{Index, LinkByPort, commonest, components};
use super::planned::Planned;
use super::spelling::{self, UNKNOWN_PORT};
use crate::base::order;
use crate::handover::check::LinkListing;
use crate::handover::check::paste::{fingerprint, leading_integer};

/// A name that more adapters share is an image's, and no host's.
const MOST_LINKS_OF_A_HOST: usize = 128;
/// InfiniBand numbers ports with one byte. A higher key stands for a name.
const HIGHEST_PORT_NUMBER: u64 = 255;

pub(super) struct Found<'a> {
    pub listing: LinkListing,
    pub line: u32,
    /// The numbers of the lines that can be nothing else, in order.
    pub lines: Vec<u32>,
    /// Those without links stand for nothing.
    pub nodes: Vec<Node<'a>>,
    pub links: Vec<Link<'a>>,
    /// The switches' ports that are printed as down: node and number.
    pub down: Vec<(usize, u32)>,
    /// The switch whose section comes last, and so may be cut off.
    pub last_listed: Option<usize>,
    /// Whether switches cannot be told apart, as when `iblinkinfo` has neither names nor LIDs for them.
    pub is_ambiguous: bool,
    /// After `settle`, each link's nodes again: a large fabric's links do not fit in the processor's cache.
    joined: Vec<[u32; 2]>,
    node_by_id: Index,
    link_by_port_name: Index,
}

/// A switch or an adapter. After `settle`, the first adapter of a named host has the links of all.
#[derive(Default)]
pub(super) struct Node<'a> {
    pub description: &'a str,
    /// Unless it has none, or one that others have too.
    pub name: Option<&'a str>,
    /// The planned device of that name.
    pub namesake: Option<usize>,
    /// 0 if it is not printed.
    pub guid: u64,
    pub is_switch: bool,
    /// Whether the text says if it is a switch.
    pub is_kind_known: bool,
    /// Whether it is the SHARP engine inside a switch.
    pub is_aggregation_node: bool,
    /// Whether all its links are printed.
    pub is_listed: bool,
    /// How many lines are about its ports, or about all of them at once.
    pub lines: u32,
    /// Its highest port number.
    pub ports: u32,
    /// A host's are in the order of their adapters' names.
    pub links: Vec<usize>,
    link_by_port: LinkByPort,
}

pub(super) struct Link<'a> {
    /// After `settle`, a host's end comes first.
    pub ends: [End<'a>; 2],
    pub state: LinkState,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LinkState {
    /// The nominal rate of all lanes together.
    pub mbps: Option<usize>,
    /// Whether the tool says that both ends could do better.
    pub could_be_faster: bool,
    /// Whether it is up, but no subnet manager has made it active.
    pub is_inactive: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct End<'a> {
    pub node: usize,
    /// An Ethernet port's name, or an InfiniBand adapter's.
    pub name: &'a str,
    /// An InfiniBand port's number.
    pub number: u32,
    /// What tells it from its device's other ports.
    pub key: u64,
    pub node_guid: u64,
    pub port_guid: u64,
    /// Its place among its host's links.
    pub rank: u32,
}

impl End<'_> {
    pub(super) fn numbered(node: usize, number: u32, port_guid: u64) -> Self {
        Self {
            node,
            number,
            key: number.into(),
            port_guid,
            ..Self::default()
        }
    }
}

impl<'a> Found<'a> {
    pub(super) fn new(listing: LinkListing) -> Self {
        Self {
            listing,
            line: 0,
            lines: Vec::new(),
            nodes: Vec::new(),
            links: Vec::new(),
            down: Vec::new(),
            last_listed: None,
            is_ambiguous: false,
            joined: Vec::new(),
            node_by_id: Index::default(),
            link_by_port_name: Index::default(),
        }
    }

    /// The node with this id within a scope, which is added if it is new.
    pub(super) fn node(&mut self, scope: usize, id: u64, description: &'a str) -> usize {
        let node = *self.node_by_id.entry(scope, id, self.nodes.len());
        if node == self.nodes.len() {
            self.nodes.push(Node {
                description,
                name: spelling::described(description).0,
                is_aggregation_node: description.contains("Aggregation Node"),
                ..Node::default()
            });
        }
        node
    }

    /// Simulated subnets repeat each other's GUIDs, so the description counts too.
    pub(super) fn node_with_guid(&mut self, guid: u64, description: &'a str) -> usize {
        let node = self.node(fingerprint(description) as u32 as usize / 2, guid, description);
        self.nodes[node].guid = guid;
        node
    }

    pub(super) fn node_with_id(&self, scope: usize, id: u64) -> Option<usize> {
        self.node_by_id.get(scope, id)
    }

    pub(super) fn set_kind(&mut self, node: usize, is_switch: bool) {
        (self.nodes[node].is_switch, self.nodes[node].is_kind_known) = (is_switch, true);
    }

    /// Notes that the text has a line for one of a node's ports.
    pub(super) fn list_port(&mut self, node: usize, number: u32, is_up: bool, line: u32) {
        self.line = if self.line == 0 { line } else { self.line.min(line) };
        self.last_listed = Some(node);
        self.nodes[node].ports = self.nodes[node].ports.max(number);
        self.nodes[node].is_listed |= is_up;
        self.nodes[node].lines += 1;
        if !is_up {
            self.down.push((node, number));
        }
    }

    pub(super) fn link_at(&self, end: &End) -> Option<usize> {
        match end.key {
            ..=HIGHEST_PORT_NUMBER => self.nodes[end.node].link_by_port.get(end.key as usize),
            _ => self.link_by_port_name.get(end.node, end.key),
        }
    }

    /// Adds a link, unless it was already seen from its other end.
    pub(super) fn link(&mut self, ends: [End<'a>; 2], state: LinkState) {
        let Some(known) = ends.iter().find_map(|end| self.link_at(end)) else {
            self.links.push(Link { ends, state });
            return (0..2).for_each(|side| self.set_end(self.links.len() - 1, side, ends[side]));
        };
        let known = &mut self.links[known];
        known.state.mbps = known.state.mbps.or(state.mbps);
        known.state.could_be_faster |= state.could_be_faster;
        known.state.is_inactive |= state.is_inactive;
        for end in known.ends.iter_mut().filter(|end| end.node == ends[0].node) {
            end.port_guid = end.port_guid.max(ends[0].port_guid);
        }
    }

    pub(super) fn set_end(&mut self, link: usize, side: usize, end: End<'a>) {
        self.links[link].ends[side] = end;
        self.nodes[end.node].ports = self.nodes[end.node].ports.max(end.number);
        match end.key {
            UNKNOWN_PORT => {}
            1..=HIGHEST_PORT_NUMBER => self.nodes[end.node].link_by_port.insert(end.key as usize, link),
            _ => _ = self.link_by_port_name.entry(end.node, end.key, link),
        }
    }

    /// Once everything is read: tells switches from hosts, gathers each host's adapters, and finds their namesakes.
    pub(super) fn settle(&mut self, planned: Option<&Planned>) {
        for node in &mut self.nodes {
            node.namesake = planned.and_then(|planned| planned.device_named(node.name?));
            if let Some((planned, device)) = planned.zip(node.namesake) {
                let is_switch = planned.devices[device].is_switch;
                node.is_switch = if node.is_kind_known { node.is_switch } else { is_switch };
                node.namesake = node.namesake.filter(|_| node.is_switch == is_switch);
            }
        }
        let is_left_out = |end: &End| {
            let node = &self.nodes[end.node];
            let is_management = |(planned, device): (&Planned, usize)| planned.is_management_switch(device);
            node.is_aggregation_node || planned.zip(node.namesake).is_some_and(is_management)
        };
        self.links.retain(|link| !link.ends.iter().any(is_left_out));
        for link in &mut self.links {
            if self.nodes[link.ends[0].node].is_switch && !self.nodes[link.ends[1].node].is_switch {
                link.ends.swap(0, 1);
            }
        }
        self.attach_links();
        self.key_ports();
        self.gather_hosts(planned);
        self.attach_links();
        self.rank_adapters();
        if let Some(last) = self
            .last_listed
            .filter(|&last| !self.is_whole() || self.is_cut_short(last))
        {
            self.nodes[last].is_listed = false;
        }
    }

    /// Tools that print a line for each port print those that are down too, so like switches have as many lines.
    fn is_cut_short(&self, switch: usize) -> bool {
        let others = self.linked(true).filter(|&other| other != switch);
        others.map(|other| self.nodes[other].lines).min() > Some(self.nodes[switch].lines)
    }

    fn attach_links(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.links.clear());
        self.joined.clear();
        for (index, link) in self.links.iter().enumerate() {
            self.joined.push([link.ends[0].node as u32, link.ends[1].node as u32]);
            link.ends.iter().for_each(|end| self.nodes[end.node].links.push(index));
        }
    }

    /// A switch's ports get the keys that the plan knows them by, and a host's those that its like share.
    fn key_ports(&mut self) {
        for end in self.links.iter_mut().flat_map(|link| &mut link.ends) {
            let node = &self.nodes[end.node];
            end.node_guid = node.guid;
            if node.is_switch && end.number > 0 {
                end.key = spelling::infiniband_port_key(end.number, spelling::is_in_split_mode(node.ports));
            } else if !node.is_switch {
                if end.number > 0 {
                    end.name = spelling::described(node.description).1;
                }
                let is_named = !end.name.is_empty() && !spelling::is_mac_address(end.name);
                end.key = if is_named || (end.number > 0 && node.links.len() > 1) {
                    fingerprint(end.name) + u64::from(end.number.saturating_sub(1))
                } else {
                    UNKNOWN_PORT
                };
            }
        }
    }

    /// Adapters of one name are one host's, unless they repeat an adapter too. Switches of one name are not named by it.
    fn gather_hosts(&mut self, planned: Option<&Planned>) {
        let (mut first_of_name, mut adapters) = (Index::default(), Index::default());
        let mut first: Vec<usize> = (0..self.nodes.len()).collect();
        let (mut links, mut repeats) = (vec![0; first.len()], vec![false; first.len()]);
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.links.is_empty()) {
            let Some(name) = node.name else { continue };
            let key = node.namesake.map_or_else(
                || spelling::name_key(spelling::short_name(name)),
                |device| device as u64,
            );
            let head = *first_of_name.entry(usize::from(node.is_switch), key, index);
            first[index] = head;
            links[head] += node.links.len();
            repeats[head] |= node.is_switch && head != index;
            for link in node.links.iter().filter(|_| !node.is_switch) {
                let key = self.ends_from(*link, index)[0].key;
                repeats[head] |= key != UNKNOWN_PORT && adapters.add(head, key, 1) > 1;
            }
        }
        for (index, node) in self.nodes.iter_mut().enumerate() {
            let head = first[index];
            let planned_links = planned
                .zip(node.namesake)
                .map_or(0, |(planned, device)| planned.devices[device].links.len());
            let is_shared = if node.is_switch {
                repeats[head]
            } else {
                links[head] > MOST_LINKS_OF_A_HOST || (repeats[head] && links[head] > planned_links)
            };
            if is_shared {
                (node.name, node.namesake, first[index]) = (None, None, index);
            }
        }
        for end in self.links.iter_mut().flat_map(|link| &mut link.ends) {
            end.node = first[end.node];
            if repeats[end.node] && !self.nodes[end.node].is_switch {
                end.key = UNKNOWN_PORT;
            }
        }
    }

    fn rank_adapters(&mut self) {
        for node in self.nodes.iter_mut().filter(|node| !node.is_switch) {
            order::sort_by_key(&mut node.links, |&link| {
                let End { name, number, .. } = self.links[link].ends[0];
                let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(leading_integer);
                let numbers = numbers.chain([number.into()]);
                numbers.fold(0.0, |key, number| key * 256.0 + number as f64)
            });
            (0..)
                .zip(&node.links)
                .for_each(|(rank, &link)| self.links[link].ends[0].rank = rank);
        }
    }

    /// A link's end at this node, then its other end.
    pub(super) fn ends_from(&self, link: usize, node: usize) -> [&End<'a>; 2] {
        let [one, other] = &self.links[link].ends;
        if self.nodes_of(link)[0] == node {
            [one, other]
        } else {
            [other, one]
        }
    }

    pub(super) fn nodes_of(&self, link: usize) -> [usize; 2] {
        self.joined[link].map(|node| node as usize)
    }

    pub(super) fn far_node(&self, link: usize, near: usize) -> usize {
        let [one, other] = self.nodes_of(link);
        if one == near { other } else { one }
    }

    pub(super) fn joins_switches(&self, link: usize) -> bool {
        self.nodes[self.nodes_of(link)[0]].is_switch
    }

    /// The switches, or the hosts and lone adapters, that have links.
    pub(super) fn linked(&self, is_switch: bool) -> impl Iterator<Item = usize> {
        let is_wanted = move |node: &Node| node.is_switch == is_switch && !node.links.is_empty();
        (0..self.nodes.len()).filter(move |&node| is_wanted(&self.nodes[node]))
    }

    /// A node's neighbour on each link to a switch, or on each link to a host.
    pub(super) fn neighbours(&self, node: usize, is_switch: bool) -> impl Iterator<Item = usize> {
        let far = move |&link: &usize| self.far_node(link, node);
        let all = self.nodes[node].links.iter().map(far);
        all.filter(move |&far| self.nodes[far].is_switch == is_switch)
    }

    /// For each node, the first switch that links between switches join it to.
    pub(super) fn islands(&self) -> Vec<usize> {
        let between_switches = (0..self.links.len()).filter(|&link| self.joins_switches(link));
        let mut pairs = between_switches.map(|link| self.nodes_of(link));
        components(self.nodes.len(), &mut pairs)
    }

    /// Keeps the network that has most of the hosts' links, with its other planes or rails, and counts the other switches.
    pub(super) fn keep_largest_network(&mut self) -> usize {
        let islands = self.islands();
        let island = |link: &Link| islands[link.ends[1].node];
        let host_links = || {
            self.links
                .iter()
                .filter(|link| !self.nodes[link.ends[0].node].is_switch)
        };
        let mut sizes = vec![0; islands.len()];
        host_links().for_each(|link| sizes[island(link)] += 1);
        let mut each: Vec<usize> = host_links().map(|link| sizes[island(link)]).collect();
        order::sort_by_key(&mut each, |&size| size as f64);
        let median = each.get(each.len() / 2).copied().unwrap_or(0);
        // Planes and rails are alike, but for their faults.
        let is_kept = |island: usize| 4 * sizes[island].abs_diff(median) <= median;
        let others = self.linked(true).filter(|&switch| !is_kept(islands[switch])).count();
        self.links.retain(|link| is_kept(island(link)));
        self.attach_links();
        others
    }

    /// Whether every switch that is mentioned has its own section, so that what is absent is down.
    pub(super) fn is_whole(&self) -> bool {
        self.linked(true).next().is_some() && self.linked(true).all(|switch| self.nodes[switch].is_listed)
    }

    /// The usual rate of hosts' links, or of links between switches.
    pub(super) fn usual_mbps(&self, joins_switches: bool) -> Option<usize> {
        let like = (0..self.links.len()).filter(|&link| self.joins_switches(link) == joins_switches);
        commonest(&mut like.filter_map(|link| self.links[link].state.mbps)).map(|(mbps, _)| mbps)
    }

    /// Whether it is `ibsim`'s: its GUIDs name no maker, and its links run at SDR unless they are told otherwise.
    pub(super) fn is_simulated(&self) -> bool {
        const SDR_MBPS: usize = 10_000;
        let has_no_maker = self.nodes.iter().all(|node| node.guid >> 40 == 0);
        self.listing != LinkListing::Lldp && has_no_maker && self.usual_mbps(false) == Some(SDR_MBPS)
    }

    /// Whether no subnet manager has run.
    pub(super) fn is_unmanaged(&self) -> bool {
        !self.links.is_empty() && self.links.iter().all(|link| link.state.is_inactive)
    }
}
