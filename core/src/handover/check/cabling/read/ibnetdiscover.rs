//! Reads `ibnetdiscover`: a stanza for each node or, with `-p`, a line for each port.

use super::{guid, is_elision, is_quote, port_number, quoted};
use crate::handover::check::LinkListing;
use crate::handover::check::cabling::found::{End, Found, LinkState};
use crate::handover::check::paste::{self, Line, after};

/// Nominal rates, without the cost of encoding.
const LANE_MBPS: [(&str, usize); 9] = [
    ("SDR", 2_500),
    ("DDR", 5_000),
    ("QDR", 10_000),
    ("FDR10", 10_000),
    ("FDR", 14_000),
    ("EDR", 25_000),
    ("HDR", 50_000),
    ("NDR", 100_000),
    ("XDR", 200_000),
];

/// The device id of SHARP's aggregation nodes, which a name map may rename.
const AGGREGATION_NODE: &str = "devid=0xcf09";

struct Reader<'a> {
    found: Found<'a>,
    /// The node whose stanza this is.
    stanza: Option<usize>,
    has_descriptions: bool,
    next_is_aggregation_node: bool,
    elided: Vec<usize>,
}

pub(in super::super) fn read(text: &str) -> Found<'_> {
    let mut reader = Reader {
        found: Found::new(LinkListing::Ibnetdiscover),
        stanza: None,
        has_descriptions: false,
        next_is_aggregation_node: false,
        elided: Vec::new(),
    };
    if !text.contains("S-") && !text.contains("SW") {
        return reader.found;
    }
    for line in paste::lines(text) {
        if reader.stanza_line(line).is_some() || reader.port_row(line).is_some() {
            reader.found.lines.push(line.number);
        } else if line.text.contains("id=0x") {
            reader.next_is_aggregation_node |= line.text.contains(AGGREGATION_NODE);
            reader
                .found
                .lines
                .extend((!line.text.contains(' ')).then_some(line.number));
        } else if is_elision(line.text) {
            reader.elided.extend(reader.stanza);
        }
    }
    // Adapters' stanzas follow the switches', so a dump that ends in a switch's was cut off.
    for node in reader.elided.into_iter().chain(reader.stanza) {
        reader.found.nodes[node].is_listed = false;
    }
    reader.found
}

impl<'a> Reader<'a> {
    /// `Switch 65 "S-<guid>" # "<name>" ...`, or `[1] "H-<guid>"[1](<port guid>) # "<name>" lid 5 4xNDR`.
    fn stanza_line(&mut self, line: Line<'a>) -> Option<()> {
        let (before, rest) = line.text.split_once(is_quote)?;
        let (id, rest) = rest.split_once(is_quote)?;
        let (kind, digits) = id
            .split_once('-')
            .filter(|(kind, _)| matches!(*kind, "S" | "H" | "R"))?;
        let (far_end, comment) = rest.split_once('#').unwrap_or((rest, ""));
        // Where other lines have a description, one without is cut off.
        self.has_descriptions |= !comment.is_empty();
        let (description, details) = if self.has_descriptions {
            quoted(comment)?
        } else {
            ("", "")
        };
        let node = self.node(guid(digits)?, description, kind == "S");

        let Some(far_port) = first_port(far_end) else {
            let mut heading = paste::words(before).collect::<Vec<_>>().into_iter().rev();
            let ports = port_number(heading.next()?)?;
            self.found.nodes[node].is_aggregation_node |= core::mem::take(&mut self.next_is_aggregation_node);
            self.found.list_port(node, ports, true, line.number);
            self.stanza = Some(node);
            return Some(());
        };
        let near_port = before
            .rsplit('[')
            .find_map(|piece| port_number(piece.split_once(']')?.0))?;
        let port_guid = |end: &str| after(end, "](").and_then(guid).unwrap_or(0);
        let ends = [
            End::numbered(self.stanza?, near_port, port_guid(before)),
            End::numbered(node, far_port, port_guid(far_end)),
        ];
        let mbps =
            paste::words(details).find_map(|word| word.split_once('x').and_then(|(width, speed)| rate(width, speed)));
        self.link(ends, mbps);
        Some(())
    }

    /// `SW 1 10 0x<guid> 4x EDR - CA 11 1 0x<guid> ( '<name>' - '<name>' )`. An unconnected port has no far end.
    fn port_row(&mut self, line: Line<'a>) -> Option<()> {
        let is_apostrophe = |c| matches!(c, '\'' | '‘' | '’');
        let (columns, names) = line.text.split_once(is_apostrophe)?;
        let words: Vec<&str> = paste::words(columns).collect();
        let start = words.iter().position(|word| matches!(*word, "SW" | "CA" | "RT"))?;
        let [near @ .., width, speed] = words.get(start..start + 6)? else {
            return None;
        };
        // A line that is cut off lacks its last apostrophe.
        let mut names = names
            .rsplit_once(is_apostrophe)?
            .0
            .split(is_apostrophe)
            .map(str::trim)
            .step_by(2);
        let near = self.end(near, names.next()?)?;
        let far = match words.get(start + 7..start + 11) {
            Some(far) => Some(self.end(far, names.next()?)?),
            None => None,
        };
        self.found.list_port(near.node, near.number, far.is_some(), line.number);
        if let Some(far) = far {
            self.link([near, far], rate(width.trim_end_matches('x'), speed));
        }
        Some(())
    }

    /// From a type, a LID, a port and that port's GUID.
    fn end(&mut self, words: &[&str], description: &'a str) -> Option<End<'a>> {
        let (port, port_guid) = (port_number(words[2])?, guid(words[3].strip_prefix("0x")?)?);
        let node = self.node(port_guid, description, words[0] == "SW");
        Some(End::numbered(node, port, port_guid))
    }

    fn node(&mut self, guid: u64, description: &'a str, is_switch: bool) -> usize {
        let node = self.found.node_with_guid(guid, description);
        self.found.set_kind(node, is_switch);
        node
    }

    fn link(&mut self, ends: [End<'a>; 2], mbps: Option<usize>) {
        let state = LinkState {
            mbps,
            ..LinkState::default()
        };
        self.found.link(ends, state);
    }
}

/// The number in the first brackets. A director's ports have a second pair, `[ext 5]`.
fn first_port(text: &str) -> Option<u32> {
    port_number(after(text, "[")?.split_once(']')?.0)
}

fn rate(width: &str, speed: &str) -> Option<usize> {
    let (_, lane_mbps) = LANE_MBPS.iter().find(|(name, _)| *name == speed)?;
    Some(port_number(width)? as usize * lane_mbps)
}
