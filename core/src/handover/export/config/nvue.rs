//! A switch's configuration for Cumulus Linux, as NVUE's YAML.

use super::lossless::SWITCH_MTU;
use super::switch::{CORD_VLAN, MOST_PATHS, Switch, Vrf};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::racks::DeviceRole;
use crate::input::scenario::Prefix;

/// The releases of Cumulus Linux 5 that can be written: the oldest, and the first with the newer syntax.
const OLDEST: u32 = 12;
const NEWER_SYNTAX: u32 = 15;

/// The words that release 5.15 changed.
struct Syntax {
    releases: &'static str,
    on: &'static str,
    off: &'static str,
    /// The value of a key that is itself on or off.
    yes: &'static str,
    is_newer: bool,
}

impl Syntax {
    fn of(version: Option<&str>) -> Result<Self> {
        let minor = version.map_or(Some(NEWER_SYNTAX), |version| {
            version.trim().strip_prefix("5.")?.split('.').next()?.parse().ok()
        });
        match minor {
            Some(NEWER_SYNTAX..) => Ok(Self {
                releases: "5.15 to 5.18",
                on: "state: enabled",
                off: "state: disabled",
                yes: "enabled",
                is_newer: true,
            }),
            Some(OLDEST..) => Ok(Self {
                releases: "5.12 to 5.14",
                on: "enable: 'on'",
                off: "enable: 'off'",
                yes: "'on'",
                is_newer: false,
            }),
            _ => {
                let fault = say::unknown_cumulus_version(version.unwrap_or_default());
                Err(InputError::new(ErrorCode::UnknownValue, "cumulus_version", fault))
            }
        }
    }

    /// An interface's address and VRF. `more` is further keys beside the address.
    fn put_address(&self, out: &mut String, address: Prefix, vrf: Option<&str>, more: &str) {
        let (family, indent) = if self.is_newer { ("ipv4", "") } else { ("ip", "  ") };
        put!(out, "        {family}:\n          address: {{{address}: {{}}}}{more}");
        if let Some(vrf) = vrf {
            put!(out, "        {indent}vrf: {vrf}");
        }
    }
}

pub(super) fn write(switch: &Switch, version: Option<&str>) -> Result<String> {
    let syntax = Syntax::of(version)?;
    let (Switch { asn, router_id, .. }, on) = (switch, syntax.on);
    let checks = format!(
        "Checked: files like this fit the NVUE models of Cumulus Linux {} in nvueschema. No NVUE has loaded one.\n\
         Load it from the console, as it may change eth0: nv config patch FILE, nv config diff, nv config apply.",
        syntax.releases
    );
    let mut file = switch.heading('#', &checks);
    let out = &mut file;
    put!(out, "- set:\n    system: {{hostname: '{}'}}", switch.node.name);
    put_interfaces(out, switch, &syntax);
    if switch.cords.is_some() {
        put!(
            out,
            "    bridge: {{domain: {{br_default: {{vlan: {{'{CORD_VLAN}': {{}}}}}}}}}}"
        );
    }
    if let Some(lossless) = &switch.lossless {
        put!(
            out,
            "    qos:\n      # This mode sets the DSCP map, PFC, ECN and the queues.\n      \
             roce: {{{on}, mode: lossless}}\n      pfc: {{default-global: {{cable-length: {}}}}}",
            lossless.cable_m
        );
    }
    if switch.has_evpn() {
        put!(out, "    evpn: {{{on}}}");
    }
    if !switch.vrfs.is_empty() {
        put!(
            out,
            "    nve:\n      vxlan:\n        {on}\n        source: {{address: {router_id}}}\n        \
             encapsulation: {{dscp: {{action: copy}}}}\n        decapsulation: {{dscp: {{action: preserve}}}}"
        );
    }
    put!(
        out,
        "    router:\n      bgp: {{{on}, autonomous-system: {asn}, router-id: {router_id}}}"
    );
    if is_adaptive(switch) {
        put!(out, "      adaptive-routing: {{{on}}}");
    }
    put!(out, "    vrf:\n      default:\n        router:");
    put_static_routes(out, &switch.summaries, switch);
    put_bgp(out, switch, &syntax);
    for Vrf { tenant, summaries } in &switch.vrfs {
        let vni = tenant.vni();
        put!(
            out,
            "      {}:\n        evpn: {{{on}, vni: {{'{vni}': {{}}}}}}\n        router:",
            tenant.name
        );
        put_static_routes(out, summaries, switch);
        put!(
            out,
            "          bgp:
            {on}
            autonomous-system: {asn}
            router-id: {router_id}
            rd: '{router_id}:{vni}'
            route-import: {{from-evpn: {{route-target: {{'{vni}:{vni}': {{}}}}}}}}
            route-export: {{to-evpn: {{route-target: {{'{vni}:{vni}': {{}}}}}}}}
            address-family:
              ipv4-unicast: {{{on}, redistribute: {{static: {{{on}}}}}, route-export: {{to-evpn: {{{on}}}}}}}"
        );
    }
    Ok(file)
}

fn is_adaptive(switch: &Switch) -> bool {
    switch.lossless.as_ref().is_some_and(|lossless| lossless.is_adaptive)
}

fn put_interfaces(out: &mut String, switch: &Switch, syntax: &Syntax) {
    put!(out, "    interface:\n      lo:\n        type: loopback");
    syntax.put_address(out, switch.loopback, None, "");
    if let Some(port) = &switch.node.management {
        put!(out, "      eth0:\n        type: eth");
        let gateway = format!("\n          gateway: {{{}: {{}}}}", port.peer_address);
        syntax.put_address(out, port.address, Some("mgmt"), &gateway);
    }
    if let Some([gateway, _]) = switch.cords {
        put!(
            out,
            "      vlan{CORD_VLAN}:\n        type: svi\n        vlan: {CORD_VLAN}"
        );
        syntax.put_address(out, gateway, None, "");
    }
    for (index, port) in switch.node.ports.iter().enumerate() {
        let (cage, links) = (format!("swp{}", port.end.cage + 1), port.end.form.links);
        if links > 1 && switch.opens_cage(index) {
            put!(
                out,
                "      {cage}: {{type: swp, link: {{breakout: {{{links}x: {{}}}}}}}}"
            );
        }
        let speed = port.gbps().map_or(String::new(), |gbps| format!(", speed: {gbps}G"));
        put!(
            out,
            "      '{}':\n        type: swp\n        description: '{}'\n        \
             link: {{state: {{up: {{}}}}, mtu: {SWITCH_MTU}{speed}}}",
            port.name,
            port.description
        );
        if port.is_cord() {
            put!(
                out,
                "        bridge: {{domain: {{br_default: {{access: {CORD_VLAN}}}}}}}"
            );
            continue;
        }
        syntax.put_address(out, port.address, port.vrf(), "");
        if switch.lossless.is_some() {
            put!(out, "        qos: {{pfc-watchdog: {{state: enable}}}}");
        }
        if is_adaptive(switch) && port.peer.role != DeviceRole::Server {
            put!(out, "        router: {{adaptive-routing: {{{}}}}}", syntax.on);
        }
    }
}

/// A switch with VRFs has no static routes but its summaries.
fn put_static_routes(out: &mut String, summaries: &[Prefix], switch: &Switch) {
    if summaries.is_empty() {
        return;
    }
    put!(out, "          static:");
    for summary in summaries {
        put!(
            out,
            "            {summary}: {{address-family: ipv4-unicast, via: {{blackhole: {{type: blackhole}}}}}}"
        );
    }
    let mut last = None;
    for route in &switch.static_routes {
        if last.replace(route.to) != Some(route.to) {
            put!(
                out,
                "            {}:\n              address-family: ipv4-unicast\n              via:",
                route.to
            );
        }
        put!(
            out,
            "                {}: {{type: ipv4-address, interface: {{'{}': {{}}}}}}",
            route.via,
            route.port
        );
    }
}

fn put_bgp(out: &mut String, switch: &Switch, Syntax { on, off, yes, .. }: &Syntax) {
    put!(
        out,
        "          bgp:
            {on}
            path-selection: {{multipath: {{aspath-ignore: {yes}}}}}
            address-family:
              ipv4-unicast:
                {on}
                multipaths: {{ebgp: {MOST_PATHS}}}
                redistribute: {{static: {{{on}}}}}
                network:"
    );
    for prefix in switch.connected() {
        put!(out, "                  {prefix}: {{}}");
    }
    if switch.has_evpn() {
        put!(out, "              l2vpn-evpn: {{{on}}}");
    }
    if switch.underlay.is_empty() {
        return;
    }
    put!(
        out,
        "            peer-group:\n              underlay: {{address-family: {{ipv4-unicast: {{{on}}}}}}}"
    );
    if switch.has_evpn() {
        put!(
            out,
            "              overlay:
                multihop-ttl: 2
                update-source: lo
                address-family: {{ipv4-unicast: {{{off}}}, l2vpn-evpn: {{{on}}}}}"
        );
    }
    put!(out, "            neighbor:");
    for (group, neighbors) in [("underlay", &switch.underlay), ("overlay", &switch.overlay)] {
        for neighbor in neighbors {
            let (address, asn) = (neighbor.address, neighbor.asn);
            put!(
                out,
                "              {address}: {{type: numbered, peer-group: {group}, remote-as: {asn}}}"
            );
        }
    }
}
