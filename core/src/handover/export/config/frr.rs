//! A switch's `frr.conf`, and what Linux must be told beside it.

use super::lossless::SWITCH_MTU;
use super::node::Port;
use super::put_comment;
use super::switch::{StaticRoute, Switch, Vrf};

const CHECKS: &str = "Checked: FRR 8.4 routes files like this between network namespaces.\n\
                      Save it as /etc/frr/frr.conf, with bgpd enabled.";
const VRF_CHECKS: &str = "Its VRFs were run only as namespaces, so the commands below that make them are untested.";
const CORD_BRIDGE: &str = "br0";
const VXLAN_BYTES: u32 = 50;

pub(super) fn write(switch: &Switch) -> String {
    let Switch { asn, router_id, .. } = switch;
    let mut file = switch.heading('!', CHECKS);
    let out = &mut file;
    if !switch.vrfs.is_empty() {
        put_comment(out, '!', VRF_CHECKS);
    }
    put!(
        out,
        "! FRR only routes: set any queues and breakouts in the switch's own system."
    );
    put_breakouts(out, switch);
    put!(out, "! On plain Linux, first run:");
    for command in linux_commands(switch) {
        put!(out, "!   {command}");
    }
    put!(
        out,
        "frr defaults datacenter\nhostname {}\nip forwarding\n!",
        switch.node.name
    );
    for Vrf { tenant, .. } in &switch.vrfs {
        put!(out, "vrf {}\n vni {}\nexit-vrf\n!", tenant.name, tenant.vni());
    }
    put!(out, "interface lo\n ip address {}\nexit\n!", switch.loopback);
    if let Some([gateway, _]) = switch.cords {
        put!(out, "interface {CORD_BRIDGE}\n ip address {gateway}\nexit\n!");
    }
    for port in switch.node.ports.iter().filter(|port| !port.is_cord()) {
        let vrf = port.vrf().map_or(String::new(), |vrf| format!(" vrf {vrf}"));
        put!(
            out,
            "interface {}{vrf}\n description {}\n ip address {}\nexit\n!",
            port.name,
            port.description,
            port.address
        );
    }
    if !switch.static_routes.is_empty() {
        // Otherwise a default route would send back what has no link.
        for summary in &switch.summaries {
            put!(out, "ip route {summary} blackhole");
        }
        for StaticRoute { to, via, port } in &switch.static_routes {
            put!(out, "ip route {to} {via} {port}");
        }
        put!(out, "!");
    }
    put_bgp(out, switch);
    for Vrf { tenant, summaries } in &switch.vrfs {
        let vni = tenant.vni();
        put!(
            out,
            "router bgp {asn} vrf {}\n bgp router-id {router_id}\n no bgp network import-check\n \
             address-family ipv4 unicast",
            tenant.name
        );
        for summary in summaries {
            put!(out, "  network {summary}");
        }
        put!(
            out,
            " exit-address-family\n address-family l2vpn evpn\n  advertise ipv4 unicast\n  rd {router_id}:{vni}\n  \
             route-target import {vni}:{vni}\n  route-target export {vni}:{vni}\n exit-address-family\nexit\n!"
        );
    }
    file
}

fn put_bgp(out: &mut String, switch: &Switch) {
    let Switch { asn, router_id, .. } = switch;
    put!(
        out,
        "router bgp {asn}\n bgp router-id {router_id}\n no bgp ebgp-requires-policy\n no bgp default ipv4-unicast\n \
         no bgp network import-check\n bgp bestpath as-path multipath-relax\n neighbor underlay peer-group"
    );
    if switch.has_evpn() {
        put!(
            out,
            " neighbor overlay peer-group\n neighbor overlay ebgp-multihop 2\n neighbor overlay update-source {router_id}"
        );
    }
    for (group, neighbors) in [("underlay", &switch.underlay), ("overlay", &switch.overlay)] {
        for neighbor in neighbors {
            let (address, asn) = (neighbor.address, neighbor.asn);
            put!(
                out,
                " neighbor {address} remote-as {asn}\n neighbor {address} peer-group {group}"
            );
        }
    }
    put!(out, " address-family ipv4 unicast\n  neighbor underlay activate");
    for prefix in switch.connected().iter().chain(&switch.summaries) {
        put!(out, "  network {prefix}");
    }
    if !switch.static_routes.is_empty() {
        put!(out, "  redistribute static");
    }
    put!(out, " exit-address-family");
    if switch.has_evpn() {
        put!(
            out,
            " address-family l2vpn evpn\n  neighbor overlay activate\n  advertise-all-vni\n exit-address-family"
        );
    }
    put!(out, "exit\n!");
}

/// One line for each run of cages that are split alike.
fn put_breakouts(out: &mut String, switch: &Switch) {
    let runs = switch.node.ports.chunk_by(|one, next| {
        (one.end.form.links, one.gbps()) == (next.end.form.links, next.gbps()) && next.end.cage <= one.end.cage + 1
    });
    for run in runs.filter(|run| run[0].end.form.links > 1) {
        let (first, last) = (run[0].end, run[run.len() - 1].end);
        let (links, gbps) = (first.form.links, run[0].link.gbps as u32);
        put!(
            out,
            "! Cages {} to {}: {links} x {gbps}G.",
            first.cage + 1,
            last.cage + 1
        );
    }
}

/// The interfaces and settings that FRR uses but cannot make.
pub(super) fn linux_commands(switch: &Switch) -> Vec<String> {
    let mut commands = vec![String::from("sysctl -w net.ipv4.fib_multipath_hash_policy=1")];
    let set_ports = |settings: &str, is_chosen: &dyn Fn(&Port) -> bool| {
        let mut command = String::from("echo");
        for port in switch.node.ports.iter().filter(|port| is_chosen(port)) {
            command.extend([" ", &port.name]);
        }
        format!("{command} | xargs -n1 ip link set {settings} dev")
    };
    commands.push(set_ports(&format!("mtu {SWITCH_MTU} up"), &|_| true));
    if switch.cords.is_some() {
        commands.push(format!("ip link add {CORD_BRIDGE} up type bridge"));
        commands.push(set_ports(&format!("master {CORD_BRIDGE}"), &|port| port.is_cord()));
    }
    for Vrf { tenant, .. } in &switch.vrfs {
        let (name, vni, local) = (&tenant.name, tenant.vni(), switch.router_id);
        let mtu = SWITCH_MTU - VXLAN_BYTES;
        commands.extend([
            format!("ip link add {name} up type vrf table {vni}"),
            // Without it, a lookup that fails in the VRF goes on in the switch's own table.
            format!("ip route add unreachable default metric 4278198272 table {vni}"),
            format!("ip link add br{vni} master {name} up type bridge"),
            format!(
                "ip link add vni{vni} master br{vni} mtu {mtu} up type vxlan id {vni} local {local} dstport 4789 \
                 tos inherit nolearning"
            ),
            set_ports(&format!("master {name}"), &|port| port.vrf() == Some(name)),
        ]);
    }
    commands
}
