//! Reads `iblinkinfo`: a section for each node or, with `-l`, the node on every line.
//!
//! Only `-l` prints the far end's GUID. Otherwise a node is known by its LID and its description.

use super::{guid, is_elision, is_quote, port_number, quoted};
use crate::handover::check::LinkListing;
use crate::handover::check::cabling::found::{End, Found, LinkState};
use crate::handover::check::paste::{self, Line, after, fingerprint, leading_integer};

/// What the tool prints for one lane in Gb/s, rounded down, and the nominal rate.
const LANE_MBPS: [(u64, usize); 8] = [
    (2, 2_500),
    (5, 5_000),
    (10, 10_000),
    (14, 14_000),
    (25, 25_000),
    (53, 50_000),
    (106, 100_000),
    (212, 200_000),
];

/// An adapter has no more, so a node of unknown kind that does is a switch.
const MOST_ADAPTER_PORTS: u32 = 2;

#[derive(Clone, Copy)]
struct Section<'a> {
    description: &'a str,
    /// A switch's heading has its GUID, and an adapter's has none.
    switch_guid: Option<u64>,
}

struct Reader<'a> {
    found: Found<'a>,
    section: Option<Section<'a>>,
    /// Counts the subnets in the paste, each of which has its own LIDs.
    subnet: usize,
}

pub(in super::super) fn read(text: &str) -> Found<'_> {
    let mut reader = Reader {
        found: Found::new(LinkListing::Iblinkinfo),
        section: None,
        subnet: 0,
    };
    if !text.contains("==(") {
        return reader.found;
    }
    let mut elided = Vec::new();
    for line in paste::lines(text) {
        if line.text.contains("==(") {
            let taken = reader.row(line).map(|()| line.number);
            reader.found.lines.extend(taken);
        } else if let Some(section) = heading(line.text) {
            reader.section = Some(section);
        } else if is_elision(line.text) {
            elided.extend(reader.found.last_listed);
        }
    }
    let mut found = reader.found;
    elided.into_iter().for_each(|node| found.nodes[node].is_listed = false);
    for node in found.nodes.iter_mut().filter(|node| !node.is_kind_known) {
        let has = |marks: &[&str]| marks.iter().any(|mark| node.description.contains(mark));
        node.is_switch = !has(&["mlx", "HCA", "ConnectX"])
            && (node.ports > MOST_ADAPTER_PORTS || has(&["MF0;", "Quantum", "Switch", "spine", "leaf"]));
    }
    found
}

/// `Switch: 0x<guid> <name>:` or `CA: <name>:`. Old versions have no colon after the first word.
fn heading(line: &str) -> Option<Section<'_>> {
    let line = line.trim_end().strip_suffix(':')?;
    let switch = after(line, "Switch").map(|rest| rest.trim_start_matches([':', ' ', '\t']));
    let (description, switch_guid) = match switch.filter(|rest| rest.starts_with("0x")) {
        Some(rest) => (rest.split_once([' ', '\t']).unwrap_or_default().1, Some(guid(rest)?)),
        None => (after(line, "CA:")?, None),
    };
    Some(Section {
        description: description.trim(),
        switch_guid,
    })
}

/// One side of a row: `[0x<guid>] <lid> <port>[  ]`.
struct Address {
    guid: Option<u64>,
    lid: u64,
    port: u32,
}

impl Address {
    fn read(text: &str) -> Option<Self> {
        let (numbers, _) = text.rsplit_once('[')?;
        let mut words = numbers.split_whitespace().rev();
        Some(Self {
            port: port_number(words.next()?)?,
            lid: words.next()?.parse::<u16>().ok()?.into(),
            guid: after(text, "0x").and_then(guid),
        })
    }
}

impl<'a> Reader<'a> {
    /// `3 1[  ] ==( 4X 106.25 Gbps Active/  LinkUp)==> 37 1[  ] "<name>" ( Could be 4X )`.
    fn row(&mut self, line: Line<'a>) -> Option<()> {
        let (near_text, rest) = line.text.split_once("==(")?;
        let (state, far_text) = rest.split_once("==>")?;
        let near = Address::read(near_text)?;
        let near_node = match quoted(near_text) {
            Some((description, _)) => self.found.node_with_guid(near.guid?, description),
            None => self.section_node(&near)?,
        };
        if state.contains("Down/") {
            self.found.list_port(near_node, near.port, false, line.number);
            return Some(());
        }
        let far = Address::read(far_text.split_once(is_quote)?.0)?;
        let (description, hint) = quoted(far_text)?;
        let far_node = match far.guid {
            Some(guid) => self.found.node_with_guid(guid, description),
            None => self.node_with_lid(far.lid, description),
        };
        self.found.list_port(near_node, near.port, true, line.number);
        let ends = [
            End::numbered(near_node, near.port, near.guid.unwrap_or(0)),
            End::numbered(far_node, far.port, far.guid.unwrap_or(0)),
        ];
        let state = LinkState {
            mbps: rate(state),
            // No cable has twelve lanes any more, but simulated ports offer them.
            could_be_faster: hint.contains("Could be") && !hint.contains("12X"),
            is_inactive: !state.contains("Active/"),
        };
        self.found.link(ends, state);
        Some(())
    }

    fn node_with_lid(&mut self, lid: u64, description: &'a str) -> usize {
        self.found
            .node(self.subnet, fingerprint(description) ^ lid << 48, description)
    }

    fn section_node(&mut self, near: &Address) -> Option<usize> {
        let section = self.section?;
        let guid = section.switch_guid.or(near.guid).unwrap_or(0);
        let mut node = self.node_with_lid(near.lid, section.description);
        if ![0, guid].contains(&self.found.nodes[node].guid) {
            // Another node has this LID and description: either none has a LID yet, or this is another subnet.
            if near.lid == 0 {
                self.found.is_ambiguous |= section.switch_guid.is_some();
            } else {
                self.subnet += 1;
                node = self.node_with_lid(near.lid, section.description);
            }
        }
        self.found.nodes[node].guid = guid;
        self.found.set_kind(node, section.switch_guid.is_some());
        Some(node)
    }
}

/// From `4X 106.25 Gbps`, in which the speed is one lane's.
fn rate(state: &str) -> Option<usize> {
    let (width, speed) = state.split_once('X')?;
    let gbps = leading_integer(speed)?;
    let (_, lane_mbps) = LANE_MBPS.iter().find(|(printed, _)| *printed == gbps)?;
    Some(port_number(width)? as usize * lane_mbps)
}
