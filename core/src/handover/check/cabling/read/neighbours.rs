//! Joins devices' LLDP tables into one fabric.

use super::lldp::{Layout, Row, Table};
use crate::handover::check::LinkListing;
use crate::handover::check::cabling::found::{End, Found, LinkState};
use crate::handover::check::cabling::index::{Index, commonest};
use crate::handover::check::cabling::planned::Planned;
use crate::handover::check::cabling::spelling::{self, Convention, UNKNOWN_PORT, ethernet_port_key};

/// The scopes of nodes' ids.
const PLANNED: usize = 0;
const NAMED: usize = 1;
const NAMELESS: usize = 2;

/// The conventions in which these tables name switches' ports.
pub(in super::super) fn conventions(tables: &[Table]) -> Vec<Convention> {
    let has_nx_os = tables.iter().any(|table| table.layout == Layout::NxOs);
    let rows = tables.iter().flat_map(|table| &table.rows);
    let mut conventions = Vec::new();
    for port in rows.flat_map(|row| [row.port, row.neighbour_port]) {
        let convention = match Convention::of(port) {
            Some(Convention::Eos) if has_nx_os => Some(Convention::NxOs),
            convention => convention,
        };
        conventions.extend(convention.filter(|convention| !conventions.contains(convention)));
    }
    conventions
}

pub(in super::super) fn join<'a>(tables: &[Table<'a>], planned: Option<&Planned>) -> Found<'a> {
    let mut found = Found::new(LinkListing::Lldp);
    let mut links: Vec<Vec<[End; 2]>> = Vec::new();
    for table in tables {
        let owner = node(&mut found, table.owner.unwrap_or(""), planned);
        links.push(
            table
                .rows
                .iter()
                .map(|row| ends(&mut found, owner, row, planned))
                .collect(),
        );
    }
    name_owners(&mut found, &mut links, planned);
    for (table, links) in tables.iter().zip(&links) {
        let owner = links[0][0].node;
        found.list_port(owner, 0, true, table.line);
        found.nodes[owner].is_switch |= table.is_a_switchs();
    }
    // Nothing shows that a table is cut off.
    found.last_listed = None;

    let rows = || tables.iter().flat_map(|table| &table.rows).zip(links.iter().flatten());
    let state = |row: &Row| LinkState {
        mbps: row.mbps,
        ..LinkState::default()
    };
    for (row, ends) in rows().filter(|(_, ends)| ends[1].key != UNKNOWN_PORT) {
        found.link(*ends, state(row));
    }
    // Where neither table names the other's port, two rows are one link if the plan joins their ports.
    let unnamed = || rows().filter(|(_, ends)| ends[1].key == UNKNOWN_PORT);
    let mut first_ends: Vec<Option<[End; 2]>> = vec![None; planned.map_or(0, |planned| planned.links.len())];
    for (row, &[near, far]) in unnamed() {
        let Some(link) =
            planned.and_then(|planned| planned.link_at(planned.device_named(found.nodes[near.node].name?)?, near.key))
        else {
            continue;
        };
        match first_ends[link].replace([near, far]) {
            Some([end, its_far]) if (end.node, its_far.node) == (far.node, near.node) => {
                found.link([near, end], state(row))
            }
            _ => {}
        }
    }
    // The other rows of two neighbours pair off in order.
    let (mut opened, mut closed, mut open_links) = (Index::default(), Index::default(), Index::default());
    for (row, &[near, far]) in unnamed() {
        let nth = |count: usize, node: usize| (count as u64) << 32 | node as u64;
        let next = closed.get(far.node, near.node as u64).unwrap_or(0) + 1;
        if found.link_at(&near).is_some() {
            found.link([near, far], state(row));
        } else if let Some(link) = open_links.get(far.node, nth(next, near.node)) {
            closed.add(far.node, near.node as u64, 1);
            found.set_end(link, 1, near);
        } else {
            let count = opened.add(near.node, far.node as u64, 1);
            open_links.entry(near.node, nth(count, far.node), found.links.len());
            found.link([near, far], state(row));
        }
    }
    found
}

fn node<'a>(found: &mut Found<'a>, printed: &'a str, planned: Option<&Planned>) -> usize {
    let name = spelling::distinctive(printed).filter(|name| !spelling::is_mac_address(name));
    let (scope, id) = match (name, planned.and_then(|planned| planned.device_named(name?))) {
        (_, Some(device)) => (PLANNED, device as u64),
        (Some(name), None) => (NAMED, spelling::name_key(spelling::short_name(name))),
        (None, None) => (NAMELESS, found.nodes.len() as u64),
    };
    let node = found.node(scope, id, printed);
    found.nodes[node].name = name;
    node
}

fn ends<'a>(found: &mut Found<'a>, owner: usize, row: &Row<'a>, planned: Option<&Planned>) -> [End<'a>; 2] {
    let neighbour = node(found, row.neighbour, planned);
    let is_switch_port = Convention::of(row.neighbour_port).is_some();
    found.nodes[neighbour].is_switch |= is_switch_port;
    let end = |node, name, is_known| End {
        node,
        name,
        key: if is_known {
            ethernet_port_key(name)
        } else {
            UNKNOWN_PORT
        },
        ..End::default()
    };
    [
        end(owner, row.port, true),
        end(neighbour, row.neighbour_port, is_switch_port),
    ]
}

/// A table without a name is that of the device that its neighbours have on those ports: in their own tables, or in the plan.
fn name_owners(found: &mut Found, tables: &mut [Vec<[End; 2]>], planned: Option<&Planned>) {
    let (mut seen_from_port, mut seen_between_ports) = (Index::default(), Index::default());
    let port_pair = |near: &End, far: &End| near.key.rotate_left(17) ^ far.key;
    for [near, far] in tables
        .iter()
        .flatten()
        .filter(|[_, far]| found.nodes[far.node].name.is_some())
    {
        if found.nodes[near.node].name.is_some() {
            seen_from_port.entry(near.node, near.key, far.node);
        } else if far.key != UNKNOWN_PORT {
            // Planes repeat each other's pairs of ports, which then tell nothing.
            let seen = seen_between_ports.entry(0, port_pair(near, far), far.node);
            *seen = if *seen == far.node { far.node } else { usize::MAX };
        }
    }
    for table in tables {
        if found.nodes[table[0][0].node].name.is_some() {
            continue;
        }
        let mut votes = table.iter().filter_map(|[near, far]| {
            let in_plan = || {
                let planned = planned?;
                let neighbour = planned.device_named(found.nodes[far.node].name?)?;
                let device = planned.far_device(planned.link_at(neighbour, far.key)?, neighbour);
                found.node_with_id(PLANNED, device as u64)
            };
            let by_ports = || seen_between_ports.get(0, port_pair(far, near));
            seen_from_port.get(far.node, far.key).or_else(in_plan).or_else(by_ports)
        });
        if let Some((owner, _)) = commonest(&mut votes).filter(|&(owner, _)| owner != usize::MAX) {
            table.iter_mut().for_each(|[near, _]| near.node = owner);
        }
    }
}
