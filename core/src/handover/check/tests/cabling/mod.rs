//! Fabrics are built from the exported cable list, damaged, and printed as each tool would.

mod faults;
mod formats;
mod lldp;
mod unplanned;

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use super::{codes, judge, read, said};
use crate::testing::scenario;
use crate::{Check, ExportFormat, ExportOptions, LinkFaultKind, NetworkKind, Scenario, Verdict};

/// What a DGX H100 calls its compute adapters.
const ADAPTERS: [u32; 8] = [0, 3, 4, 5, 6, 9, 10, 11];

#[derive(Clone, PartialEq, Debug)]
struct Plug {
    device: String,
    port: String,
}

#[derive(Clone)]
struct Cable {
    /// From the end nearer the servers.
    plugs: [Plug; 2],
    lanes: u32,
}

fn plug(device: &str, port: &str) -> Plug {
    Plug {
        device: device.into(),
        port: port.into(),
    }
}

impl Plug {
    fn is_switch(&self) -> bool {
        ["leaf", "spine", "core"].iter().any(|role| self.device.contains(role))
    }

    /// `IB1/3/2` is a QM9700's sixth port.
    fn number(&self) -> u32 {
        match self.port.strip_prefix("IB1/").and_then(|port| port.split_once('/')) {
            Some((cage, lane)) => 2 * cage.parse::<u32>().unwrap() + lane.parse::<u32>().unwrap() - 2,
            None => 1,
        }
    }
}

fn cables_with(scenario: &Scenario, options: &ExportOptions, network: NetworkKind) -> Vec<Cable> {
    let list = crate::export(scenario, ExportFormat::CablesCsv, options).unwrap();
    let rows = list.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    let is_managers = |row: &[&str]| row[2].starts_with("fabric-manager") && row[6].starts_with(&network.to_string());
    rows.filter(|row| row[1] == network.to_string() || is_managers(row))
        .map(|row| Cable {
            plugs: [plug(row[2], row[5]), plug(row[6], row[9])],
            lanes: 4,
        })
        .collect()
}

fn cables(scenario: &Scenario) -> Vec<Cable> {
    cables_with(scenario, &ExportOptions::default(), NetworkKind::Compute)
}

fn at(cables: &[Cable], device: &str, port: &str) -> usize {
    let wanted = plug(device, port);
    cables.iter().position(|cable| cable.plugs.contains(&wanted)).unwrap()
}

/// Swaps two cables' upper ends.
fn swap(cables: &mut [Cable], one: usize, other: usize) {
    let upper = cables[one].plugs[1].clone();
    cables[one].plugs[1] = std::mem::replace(&mut cables[other].plugs[1], upper);
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Naming {
    Planned,
    /// The owner's own, which tell hosts apart.
    Own,
    Factory,
}

#[derive(Clone, Copy, Debug)]
enum Tool {
    Stanzas,
    Ports,
    Sections,
    SwitchesOnly,
    Lines,
}

const TOOLS: [Tool; 5] = [
    Tool::Stanzas,
    Tool::Ports,
    Tool::Sections,
    Tool::SwitchesOnly,
    Tool::Lines,
];

struct Node {
    is_switch: bool,
    description: String,
    guid: u64,
    ports: u32,
    /// By port: the far node, its port and the lanes.
    links: BTreeMap<u32, (usize, u32, u32)>,
}

/// Switches come first, and otherwise nothing is in the plan's order.
fn nodes(cables: &[Cable], switches: Naming, hosts: Naming) -> Vec<Node> {
    let scrambled = |text: &str| super::super::fingerprint(text).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16;
    let id = |plug: &Plug| match plug.is_switch() {
        true => (false, scrambled(&plug.device)),
        false => (true, scrambled(&(plug.device.clone() + &plug.port))),
    };
    let plugs: BTreeMap<_, &Plug> = cables
        .iter()
        .flat_map(|cable| &cable.plugs)
        .map(|plug| (id(plug), plug))
        .collect();
    let ids: Vec<_> = plugs.keys().collect();
    let node = |(&(_, number), plug): (&(bool, u64), &&Plug)| {
        let naming = if plug.is_switch() { switches } else { hosts };
        let name = match naming {
            Naming::Planned => plug.device.clone(),
            _ => format!("n{}", scrambled(&plug.device)),
        };
        let index: usize = plug.port.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0);
        let description = match (plug.is_switch(), naming) {
            (true, Naming::Factory) => "Quantum-2 Mellanox Technologies".into(),
            (true, _) => format!("MF0;{name}:MQM9700/U1"),
            (false, Naming::Factory) => "MT4129 ConnectX7   Mellanox Technologies".into(),
            (false, _) => format!("{name} mlx5_{}", ADAPTERS[index % 8] + index as u32 / 8 * 12),
        };
        Node {
            is_switch: plug.is_switch(),
            description,
            guid: 0x0200 << 48 | number,
            ports: if plug.is_switch() { 64 } else { 1 },
            links: BTreeMap::new(),
        }
    };
    let mut nodes: Vec<Node> = plugs.iter().map(node).collect();
    for cable in cables {
        let ends = cable
            .plugs
            .each_ref()
            .map(|plug| (ids.binary_search(&&id(plug)).unwrap(), plug.number()));
        for [(near, port), (far, far_port)] in [ends, [ends[1], ends[0]]] {
            assert!(nodes[near].links.insert(port, (far, far_port, cable.lanes)).is_none());
        }
    }
    nodes
}

fn print(nodes: &[Node], tool: Tool) -> String {
    let mut text = String::new();
    for (index, node) in nodes.iter().enumerate() {
        let (Node { description, guid, .. }, lid) = (node, index + 1);
        let ports = node.ports;
        let kind = |node: &Node, kinds: [&'static str; 2]| kinds[usize::from(node.is_switch)];
        text += &match tool {
            Tool::SwitchesOnly if !node.is_switch => break,
            Tool::Stanzas => {
                let (word, letter) = (kind(node, ["Ca", "Switch"]), kind(node, ["H", "S"]));
                format!("\nvendid=0x2c9\n{word}\t{ports} \"{letter}-{guid:016x}\"\t\t# \"{description}\"\n")
            }
            Tool::Sections | Tool::SwitchesOnly if node.is_switch => format!("Switch: {guid:#018x} {description}:\n"),
            Tool::Sections => format!("CA: {description}:\n"),
            _ => String::new(),
        };
        for port in 1..=ports {
            let near = match tool {
                Tool::Ports => format!("{} {lid:5} {port:2} {guid:#018x}", kind(node, ["CA", "SW"])),
                Tool::Lines => format!("{guid:#018x} \"{description:>30}\" {lid:6} {port:4}[  ]"),
                _ if node.is_switch => format!("      {lid:6} {port:4}[  ]"),
                _ => format!("      {guid:#018x} {lid:6} {port:4}[  ]"),
            };
            let Some(&(far_index, far_port, lanes)) = node.links.get(&port) else {
                match tool {
                    Tool::Stanzas => Ok(()),
                    Tool::Ports => writeln!(text, "{near} 4x SDR          '{description}'"),
                    _ => writeln!(
                        text,
                        "{near} ==(                Down/ Polling)==>             [  ] \"\" ( )"
                    ),
                }
                .unwrap();
                continue;
            };
            let (far, far_lid) = (&nodes[far_index], far_index + 1);
            let (far_guid, far_name) = (far.guid, &far.description);
            match tool {
                Tool::Stanzas => writeln!(
                    text,
                    "[{port}]\t\"{}-{far_guid:016x}\"[{far_port}]\t\t# \"{far_name}\" lid {far_lid} {lanes}xNDR",
                    kind(far, ["H", "S"])
                ),
                Tool::Ports => writeln!(
                    text,
                    "{near} {lanes}x NDR - {} {far_lid:5} {far_port:2} {far_guid:#018x} ( '{description}' - '{far_name}' )",
                    kind(far, ["CA", "SW"])
                ),
                _ => writeln!(
                    text,
                    "{near} ==( {lanes}X        106.25 Gbps Active/  LinkUp)==>  {} {far_lid:6} {far_port:4}[  ] \"{far_name}\" ( )",
                    if matches!(tool, Tool::Lines) { format!("{far_guid:#018x}") } else { String::new() }
                ),
            }
            .unwrap();
        }
    }
    text
}

/// `ibnetdiscover` of a fabric with the plan's names.
fn dump(cables: &[Cable]) -> String {
    print(&nodes(cables, Naming::Planned, Naming::Planned), Tool::Stanzas)
}

fn dgx(servers: u32, fabric: Value) -> Scenario {
    scenario(json!({"servers": servers, "server": "dgx-h100", "fabric": fabric}))
}

/// Each fault's kind, device and port, in order of these.
fn faults(check: &Check) -> Vec<(LinkFaultKind, &str, &str)> {
    let all = check.fabrics.iter().flat_map(|fabric| &fabric.faults);
    let mut faults: Vec<_> = all.map(|fault| (fault.kind, &*fault.device, &*fault.port)).collect();
    faults.sort();
    faults
}

/// The codes of the findings that decide the verdict.
fn complaints(check: &Check) -> Vec<&str> {
    let grave = check
        .findings
        .iter()
        .filter(|finding| finding.severity != crate::Severity::Note);
    grave.map(|finding| finding.code.as_str()).collect()
}

#[track_caller]
fn assert_sound(check: &Check) {
    assert_eq!(
        (check.verdict, faults(check)),
        (Verdict::Pass, vec![]),
        "{}",
        said(check)
    );
}
