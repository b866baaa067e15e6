//! A host's addresses and routes, as netplan and as `ip` commands.
//!
//! Each port has a routing table of its own, chosen by source address, so that a packet leaves by the NIC that sent it.

use super::heading;
use super::lossless::{PLAIN_MTU, ROCE_DSCP, ROCE_PRIORITY, carries_roce};
use super::node::{Node, Port};
use crate::design::networks::NetworkKind;
use crate::input::scenario::{Address, Prefix};

const CHECKS: &str = "Checked: netplan generate takes files like this, and their addresses and routes carry pings between\n\
                      network namespaces. Save it in /etc/netplan with mode 600, and run netplan try.\n\
                      The ports' names must be the real ones: see the options server_port and side_port.";
const FIRST_TABLE: u32 = 1000;
const MAIN_TABLE: u32 = 254;
const FIRST_METRIC: u32 = 100;
/// The low bits of a traffic class that say that the sender takes ECN.
const ECN_CAPABLE: u32 = 2;

/// A route through one port's leaf.
struct Route {
    to: Prefix,
    table: u32,
    metric: u32,
    source: Option<Address>,
}

impl Route {
    /// What lies beyond the front end may not take jumbo frames.
    fn mtu(&self) -> Option<u32> {
        (self.to.length == 0).then_some(PLAIN_MTU)
    }
}

/// The routes of a host's port. The first is in the port's own table.
fn routes(node: &Node, index: usize) -> Vec<Route> {
    let Port {
        addresses, link, end, ..
    } = &node.ports[index];
    let table = FIRST_TABLE + index as u32;
    // Every other dual-homed host prefers its second link, which shares their traffic between the leaves.
    let rank = match addresses.host {
        Some(_) => (end.port + node.device.own_index) % 2,
        None => end.port,
    };
    let mut targets = vec![addresses.reach];
    targets.extend((link.network == NetworkKind::Frontend && addresses.host.is_some()).then(Prefix::default));
    let route = |to, table, source| Route {
        to,
        table,
        metric: FIRST_METRIC + rank,
        source,
    };
    let mut routes: Vec<Route> = targets.iter().map(|to| route(*to, table, None)).collect();
    targets.extend(addresses.rail.filter(|rail| *rail != addresses.reach));
    // RDMA takes a route's source address, and can only use one that is on a NIC.
    let own = addresses.host.filter(|_| !carries_roce(link.network));
    let source = own.map(|host| Address(host.address));
    routes.extend(targets.iter().map(|to| route(*to, MAIN_TABLE, source)));
    routes
}

/// One for each network that it is dual-homed on.
fn own_addresses(node: &Node) -> Vec<Prefix> {
    let mut own: Vec<Prefix> = node.ports.iter().filter_map(|port| port.addresses.host).collect();
    own.dedup();
    own
}

pub(super) fn netplan(node: &Node) -> String {
    let mut file = heading('#', &node.name, CHECKS);
    let (out, own) = (&mut file, own_addresses(node));
    if node.ports.iter().any(|port| carries_roce(port.link.network)) {
        let class = 4 * ROCE_DSCP + ECN_CAPABLE;
        put!(
            out,
            "# Set on each RoCE NIC, which netplan cannot: trust DSCP, PFC on priority {ROCE_PRIORITY} alone, and traffic class \
             {class}\n# (DSCP {ROCE_DSCP} with ECN; NCCL_IB_TC={class})."
        );
    }
    if !own.is_empty() {
        put!(
            out,
            "# The addresses on lo outlive the loss of a link or a leaf, but RDMA cannot use them.\n\
             # They need net.ipv4.conf.all.rp_filter=2."
        );
    }
    if let Some(port) = &node.management {
        put!(
            out,
            "# Its BMC takes {}, with the gateway {}.",
            port.address,
            port.peer_address
        );
    }
    put!(out, "network:\n  version: 2\n  renderer: networkd\n  ethernets:");
    for (index, port) in node.ports.iter().enumerate() {
        put!(
            out,
            "    \"{}\":\n      # To {}\n      mtu: {}\n      addresses: [{}]\n      routes:",
            port.name,
            port.description,
            port.host_mtu,
            port.address
        );
        for route in routes(node, index) {
            put!(out, "        - to: {}\n          via: {}", route.to, port.peer_address);
            match route.table {
                MAIN_TABLE => put!(out, "          metric: {}", route.metric),
                table => put!(out, "          table: {table}"),
            }
            if let Some(source) = route.source {
                put!(out, "          from: {source}");
            }
            if let Some(mtu) = route.mtu() {
                put!(out, "          mtu: {mtu}");
            }
        }
        let (source, table) = (Address(port.address.address), FIRST_TABLE + index as u32);
        put!(
            out,
            "      routing-policy:\n        - from: {source}/32\n          table: {table}\n          priority: {table}"
        );
    }
    if !own.is_empty() {
        put!(out, "    lo:\n      addresses:");
        for address in own {
            put!(out, "        - {address}");
        }
    }
    file
}

/// The same, for a container.
pub(super) fn linux_commands(node: &Node) -> Vec<String> {
    // Netplan's own renderer drops the routes of a link that is down.
    let mut commands = vec![String::from(
        "sysctl -w net.ipv4.conf.all.rp_filter=2 net.ipv4.conf.all.ignore_routes_with_linkdown=1",
    )];
    for address in own_addresses(node) {
        commands.push(format!("ip address add {address} dev lo"));
    }
    for (index, port) in node.ports.iter().enumerate() {
        let (name, address, table) = (&port.name, port.address, FIRST_TABLE + index as u32);
        commands.extend([
            format!("ip link set dev {name} mtu {} up", port.host_mtu),
            format!("ip address add {address} dev {name}"),
            format!(
                "ip rule add from {} table {table} priority {table}",
                Address(address.address)
            ),
        ]);
        for route in routes(node, index) {
            let Route { to, table, metric, .. } = route;
            let source = route.source.map_or(String::new(), |source| format!(" src {source}"));
            let mtu = route.mtu().map_or(String::new(), |mtu| format!(" mtu {mtu}"));
            let via = port.peer_address;
            commands.push(format!(
                "ip route add {to} via {via} table {table} metric {metric}{source}{mtu}"
            ));
        }
    }
    commands
}
