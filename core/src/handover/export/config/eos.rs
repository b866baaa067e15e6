//! A switch's configuration for Arista's EOS.

use super::lossless::{CNP_DSCP, CNP_PRIORITY, Lossless, ROCE_DSCP, ROCE_PRIORITY, SWITCH_MTU};
use super::node::Port;
use super::switch::{CORD_VLAN, MOST_PATHS, StaticRoute, Switch, Vrf};
use crate::handover::export::systems::lanes_in;

const CHECKS: &str = "Checked: each line of files like this is one that Arista's pyavd writes. No EOS has loaded one.\n\
                      Load it from the console, in a configuration session: it may change the management port.";

pub(super) fn write(switch: &Switch) -> String {
    let mut file = switch.heading('!', CHECKS);
    let out = &mut file;
    put!(
        out,
        "hostname {}\nservice routing protocols model multi-agent\nip routing\n!",
        switch.node.name
    );
    if let Some(port) = &switch.node.management {
        let slot = if switch.is_chassis { "/1" } else { "" };
        put!(
            out,
            "vrf instance MGMT\n!\ninterface Management1{slot}\n   vrf MGMT\n   ip address {}\n!\n\
             ip route vrf MGMT 0.0.0.0/0 {}\n!",
            port.address,
            port.peer_address
        );
    }
    for Vrf { tenant, .. } in &switch.vrfs {
        put!(out, "vrf instance {0}\n!\nip routing vrf {0}\n!", tenant.name);
    }
    if let Some(lossless) = &switch.lossless {
        put_lossless(out, lossless, switch.is_chassis);
    }
    put_interfaces(out, switch);
    for summary in &switch.summaries {
        put!(out, "ip route {summary} Null0");
    }
    for StaticRoute { to, via, port } in &switch.static_routes {
        put!(out, "ip route {to} {port} {via}");
    }
    for Vrf { tenant, summaries } in &switch.vrfs {
        for summary in summaries {
            put!(out, "ip route vrf {} {summary} Null0", tenant.name);
        }
    }
    put_bgp(out, switch);
    put!(out, "!\nend");
    file
}

/// A chassis has deep buffers, other names for its queues, and no dynamic load balancing of this kind.
fn put_lossless(out: &mut String, lossless: &Lossless, is_chassis: bool) {
    let (queue, least_kb, most_kb) = if is_chassis {
        ("tx", 512, 768)
    } else {
        ("uc-tx", 256, 512)
    };
    put!(
        out,
        "! The headroom is left to the platform: compare it with the figure above.
qos map dscp {ROCE_DSCP} to traffic-class {ROCE_PRIORITY}
qos map dscp {CNP_DSCP} to traffic-class {CNP_PRIORITY}
priority-flow-control pause watchdog default timeout 0.20
priority-flow-control pause watchdog action drop
!
qos profile roce
   qos trust dscp
   priority-flow-control on
   priority-flow-control priority {ROCE_PRIORITY} no-drop
   {queue}-queue {ROCE_PRIORITY}
      no priority
      bandwidth percent 95
      random-detect ecn minimum-threshold {least_kb} kbytes maximum-threshold {most_kb} kbytes max-mark-probability 100
   {queue}-queue {CNP_PRIORITY}
      priority strict
!"
    );
    match (lossless.is_adaptive, is_chassis) {
        (true, false) => put!(out, "ip hardware fib load-balance distribution dynamic\n!"),
        (true, true) => put!(
            out,
            "! This chassis is left to hash flows: ask Arista for its adaptive setting.\n!"
        ),
        _ => {}
    }
}

fn put_interfaces(out: &mut String, switch: &Switch) {
    put!(out, "interface Loopback0\n   ip address {}\n!", switch.loopback);
    if let Some([gateway, _]) = switch.cords {
        put!(
            out,
            "vlan {CORD_VLAN}\n!\ninterface Vlan{CORD_VLAN}\n   ip address {gateway}\n!"
        );
    }
    for port in &switch.node.ports {
        put!(
            out,
            "interface {}\n   description {}\n   no shutdown",
            port.name,
            port.description
        );
        // The speed also splits the cage.
        match port.gbps() {
            Some(gbps @ 50..) => put!(out, "   speed {gbps}g-{}", lanes_of(port)),
            Some(gbps) => put!(out, "   speed {gbps}g"),
            None => {}
        }
        if port.is_cord() {
            put!(
                out,
                "   switchport access vlan {CORD_VLAN}\n   spanning-tree portfast\n!"
            );
            continue;
        }
        put!(out, "   mtu {SWITCH_MTU}\n   no switchport");
        if let Some(vrf) = port.vrf() {
            put!(out, "   vrf {vrf}");
        }
        put!(out, "   ip address {}", port.address);
        if switch.lossless.is_some() {
            put!(out, "   service-profile roce");
        }
        put!(out, "!");
    }
    if !switch.vrfs.is_empty() {
        put!(
            out,
            "interface Vxlan1\n   vxlan source-interface Loopback0\n   vxlan udp-port 4789\n   \
             vxlan qos ecn propagation\n   vxlan qos dscp propagation encapsulation"
        );
        for Vrf { tenant, .. } in &switch.vrfs {
            put!(out, "   vxlan vrf {} vni {}", tenant.name, tenant.vni());
        }
        put!(out, "!");
    }
}

/// A link runs at the slower end's lanes, unless that takes more than its share of the cage and optics convert them.
fn lanes_of(port: &Port) -> u32 {
    let (own, far) = (port.end.form, port.far_end.form);
    let share = (lanes_in(own.connector) / own.links).max(1);
    let lane_gbps = if port.link.gbps >= 400.0 {
        own.lane_gbps
    } else {
        own.lane_gbps.min(far.lane_gbps)
    };
    (libm::ceil(port.link.gbps / lane_gbps) as u32).clamp(1, share)
}

fn put_bgp(out: &mut String, switch: &Switch) {
    let Switch { asn, router_id, .. } = switch;
    put!(
        out,
        "!\nrouter bgp {asn}\n   router-id {router_id}\n   no bgp default ipv4-unicast\n   maximum-paths {MOST_PATHS}\n   \
         neighbor underlay peer group\n   neighbor underlay maximum-routes 0"
    );
    if switch.has_evpn() {
        put!(
            out,
            "   neighbor overlay peer group
   neighbor overlay next-hop-unchanged
   neighbor overlay update-source Loopback0
   neighbor overlay ebgp-multihop 2
   neighbor overlay send-community extended
   neighbor overlay maximum-routes 0"
        );
    }
    for (group, neighbors) in [("underlay", &switch.underlay), ("overlay", &switch.overlay)] {
        for neighbor in neighbors {
            let (address, asn) = (neighbor.address, neighbor.asn);
            put!(
                out,
                "   neighbor {address} peer group {group}\n   neighbor {address} remote-as {asn}"
            );
        }
    }
    put!(
        out,
        "   redistribute static\n   address-family ipv4\n      neighbor underlay activate"
    );
    for prefix in switch.connected() {
        put!(out, "      network {prefix}");
    }
    if switch.has_evpn() {
        put!(out, "   address-family evpn\n      neighbor overlay activate");
    }
    for Vrf { tenant, .. } in &switch.vrfs {
        let vni = tenant.vni();
        put!(
            out,
            "   vrf {}\n      rd {router_id}:{vni}\n      route-target import evpn {vni}:{vni}\n      \
             route-target export evpn {vni}:{vni}\n      router-id {router_id}\n      redistribute static",
            tenant.name
        );
    }
}
