//! A switch's configuration for Junos, as `set` commands.

use super::lossless::{CNP_DSCP, Lossless, ROCE_DSCP, ROCE_PRIORITY, SWITCH_MTU};
use super::switch::{CORD_VLAN, MOST_PATHS, StaticRoute, Switch, Vrf};
use crate::input::catalog::Connector;

const CHECKS: &str = "Checked: each statement of files like this is in the Junos 24.4 schema of junoscfg. No Junos has loaded one.\n\
                      Delete the factory's interfaces, load set FILE, and commit confirmed: it may change the management port.";
/// Junos counts the Ethernet header in a port's MTU.
const HEADER_BYTES: u32 = 14;
/// The most that it allows with that header.
const PORT_MTU: u32 = SWITCH_MTU + 2;

pub(super) fn write(switch: &Switch) -> String {
    let mut file = switch.heading('#', CHECKS);
    let out = &mut file;
    // Switches with cages for more than 100G run Junos Evolved.
    let is_evolved = switch.node.ports.iter().any(|port| {
        !matches!(
            port.end.form.connector,
            Connector::Qsfp28 | Connector::Sfp28 | Connector::Rj45
        )
    });
    put!(
        out,
        "set system host-name {}\nset protocols lldp interface all\nset protocols lldp port-id-subtype interface-name",
        switch.node.name
    );
    if let Some(port) = &switch.node.management {
        put!(
            out,
            "set system management-instance\nset interfaces {} unit 0 family inet address {}\n\
             set routing-instances mgmt_junos routing-options static route 0.0.0.0/0 next-hop {}",
            if is_evolved { "re0:mgmt-0" } else { "em0" },
            port.address,
            port.peer_address
        );
    }
    put_interfaces(out, switch, is_evolved);
    if let Some(lossless) = &switch.lossless {
        put_lossless(out, lossless);
    }
    put_routing(out, switch);
    for Vrf { tenant, summaries } in &switch.vrfs {
        let (at, vni) = (format!("set routing-instances {}", tenant.name), tenant.vni());
        put!(
            out,
            "{at} instance-type vrf
{at} route-distinguisher {}:{vni}
{at} vrf-target target:{vni}:{vni}
{at} routing-options multipath
{at} protocols evpn ip-prefix-routes advertise direct-nexthop
{at} protocols evpn ip-prefix-routes encapsulation vxlan
{at} protocols evpn ip-prefix-routes vni {vni}
{at} protocols evpn ip-prefix-routes export own-routes",
            switch.router_id
        );
        for summary in summaries {
            put!(out, "{at} routing-options static route {summary} discard");
        }
    }
    file
}

fn put_interfaces(out: &mut String, switch: &Switch, is_evolved: bool) {
    put!(out, "set interfaces lo0 unit 0 family inet address {}", switch.loopback);
    if let Some([gateway, _]) = switch.cords {
        put!(
            out,
            "set interfaces irb unit {CORD_VLAN} family inet address {gateway}\n\
             set vlans cords vlan-id {CORD_VLAN}\nset vlans cords l3-interface irb.{CORD_VLAN}"
        );
    }
    for (index, port) in switch.node.ports.iter().enumerate() {
        let (name, links) = (&port.name, port.end.form.links);
        let cage = name.split(':').next().unwrap_or_default();
        match (port.gbps().filter(|_| switch.opens_cage(index)), is_evolved) {
            (Some(gbps), true) => {
                if links > 1 {
                    put!(out, "set interfaces {cage} number-of-sub-ports {links}");
                }
                put!(out, "set interfaces {cage} speed {gbps}g");
            }
            (Some(gbps), false) if links > 1 => {
                put!(
                    out,
                    "set chassis fpc 0 pic 0 port {} channel-speed {gbps}g",
                    port.end.cage
                );
            }
            _ => {}
        }
        let at = format!("set interfaces {name}");
        put!(out, "{at} description \"{}\"", port.description);
        if port.is_cord() {
            put!(out, "{at} unit 0 family ethernet-switching vlan members cords");
            continue;
        }
        put!(
            out,
            "{at} mtu {PORT_MTU}\n{at} unit 0 family inet mtu {}\n{at} unit 0 family inet address {}",
            PORT_MTU - HEADER_BYTES,
            port.address
        );
        if let Some(vrf) = port.vrf() {
            put!(out, "set routing-instances {vrf} interface {name}.0");
        }
    }
}

/// The queues' numbers and the buffer's shares are those of Juniper's design for the QFX5240.
fn put_lossless(out: &mut String, lossless: &Lossless) {
    let at = "set class-of-service";
    put!(
        out,
        "{at} forwarding-classes class cnp queue-num 3
{at} forwarding-classes class roce queue-num 4
{at} forwarding-classes class roce no-loss
{at} forwarding-classes class roce pfc-priority {ROCE_PRIORITY}
{at} classifiers dscp by-dscp forwarding-class roce loss-priority low code-points {ROCE_DSCP:06b}
{at} classifiers dscp by-dscp forwarding-class cnp loss-priority low code-points {CNP_DSCP:06b}
{at} congestion-notification-profile pause input dscp code-point {ROCE_DSCP:06b} pfc
{at} congestion-notification-profile pause input dscp code-point {ROCE_DSCP:06b} mru {}
{at} congestion-notification-profile pause input cable-length {}
{at} congestion-notification-profile pause output ieee-802.1 code-point {ROCE_PRIORITY:03b} flow-control-queue 4
{at} congestion-notification-profile pause pfc-watchdog
{at} drop-profiles mark interpolate fill-level [ 55 90 ]
{at} drop-profiles mark interpolate drop-probability [ 0 100 ]
{at} schedulers roce drop-profile-map loss-priority any protocol any drop-profile mark
{at} schedulers roce explicit-congestion-notification
{at} schedulers cnp priority strict-high
{at} schedulers cnp transmit-rate percent 5
{at} scheduler-maps queues forwarding-class roce scheduler roce
{at} scheduler-maps queues forwarding-class cnp scheduler cnp
{at} shared-buffer ingress buffer-partition lossless percent 66
{at} shared-buffer ingress buffer-partition lossless-headroom percent 24
{at} shared-buffer ingress buffer-partition lossy percent 10
{at} interfaces et-* congestion-notification-profile pause
{at} interfaces et-* scheduler-map queues
{at} interfaces et-* unit * classifiers dscp by-dscp",
        lossless.frame_bytes,
        lossless.cable_m
    );
    if lossless.is_adaptive {
        let at = "set forwarding-options enhanced-hash-key ecmp-dlb";
        put!(
            out,
            "{at} flowlet inactivity-interval 128\n{at} flowlet flowset-table-size 2048\n{at} ether-type ipv4"
        );
    }
}

fn put_routing(out: &mut String, switch: &Switch) {
    let Switch { asn, router_id, .. } = switch;
    let (policy, options) = ("set policy-options policy-statement", "set routing-options");
    put!(
        out,
        "{options} router-id {router_id}
{options} autonomous-system {asn}
{options} forwarding-table export all-paths
{policy} all-paths then load-balance per-packet
{policy} own-routes term static from protocol static
{policy} own-routes term static then accept
{policy} own-routes term direct from protocol direct"
    );
    for prefix in switch.connected() {
        put!(out, "{policy} own-routes term direct from route-filter {prefix} exact");
    }
    put!(out, "{policy} own-routes term direct then accept");
    for summary in &switch.summaries {
        put!(out, "{options} static route {summary} discard");
    }
    for StaticRoute { to, via, .. } in &switch.static_routes {
        put!(out, "{options} static route {to} next-hop {via}");
    }
    if !switch.vrfs.is_empty() {
        put!(
            out,
            "{options} forwarding-table chained-composite-next-hop ingress evpn"
        );
    }
    let at = "set protocols bgp group";
    if !switch.underlay.is_empty() {
        // Without it, Junos uses 16.
        let paths = (switch.underlay.len() as u32).next_power_of_two().clamp(16, MOST_PATHS);
        put!(
            out,
            "set chassis maximum-ecmp {paths}\n{at} underlay type external\n{at} underlay family inet unicast\n\
             {at} underlay export own-routes\n{at} underlay multipath multiple-as"
        );
    }
    if !switch.overlay.is_empty() {
        put!(
            out,
            "{at} overlay type external\n{at} overlay family evpn signaling\n{at} overlay local-address {router_id}\n\
             {at} overlay multihop ttl 2\n{at} overlay multihop no-nexthop-change\n{at} overlay multipath multiple-as"
        );
    }
    for (group, neighbors) in [("underlay", &switch.underlay), ("overlay", &switch.overlay)] {
        for neighbor in neighbors {
            put!(
                out,
                "{at} {group} neighbor {} peer-as {}",
                neighbor.address,
                neighbor.asn
            );
        }
    }
}
