"""Each line of `eos` is one that Arista's pyavd writes for the same design. No offline parser of EOS exists."""

import re

import pyavd
import pytest

import fabricalc

from .handover import bare, files_of, on_switches, one_of_each_kind, rows_of

FIXED = on_switches("dcs-7060x6-64pe")
CHASSIS = on_switches("dcs-7060x6-64pe", spine_switch="dcs-7804r4")


def statements(text):
    """Each line with those that it stands under."""
    found, above = set(), []
    for line in text.splitlines():
        if line.strip() and not line.strip().startswith("!"):
            above[(len(line) - len(line.lstrip())) // 3 :] = [line.strip()]
            found.add(tuple(above))
    return found


def lossless(is_chassis):
    least, most = (512, 768) if is_chassis else (256, 512)
    threshold = {"units": "kbytes", "min": least, "max": most, "max_probability": 100}
    queues = [
        {
            "id": 3,
            "priority": "no priority",
            "bandwidth_percent": 95,
            "random_detect": {"ecn": {"threshold": threshold}},
        },
        {"id": 6, "priority": "priority strict"},
    ]
    profile = {"name": "roce", "trust": "dscp", "tx_queues" if is_chassis else "uc_tx_queues": queues}
    return {
        "qos": {"map": {"dscp": ["26 to traffic-class 3", "48 to traffic-class 6"]}},
        "qos_profiles": [
            profile | {"priority_flow_control": {"enabled": True, "priorities": [{"priority": 3, "no_drop": True}]}}
        ],
        "priority_flow_control": {"watchdog": {"action": "drop", "timeout": "0.20"}},
        "ip_hardware": {"fib": {"load_balance_distribution": {"dynamic": {"enabled": True}}}},
    }


def ports(rows, speeds):
    for row in rows:
        port = {"name": row["port"], "description": f"{row['peer_device']} {row['peer_port']}", "shutdown": False}
        port |= {"speed": speeds[row["port"]]} if row["port"] in speeds else {}
        if row["address"]:
            port |= {
                "mtu": 9214,
                "switchport": {"enabled": False},
                "ip_address": row["address"],
                "service_profile": "roce",
            }
            yield port | ({"vrf": row["vrf"]} if row["vrf"] else {})
        else:
            yield port | {"switchport": {"access_vlan": 10}, "spanning_tree_portfast": "edge"}


def static_routes(rows, everything):
    own = {(row["device"], row["port"]): row["loopback"] for row in everything}
    for vrf, prefix in {(row["vrf"] or "default", row["leaf_prefix"]) for row in rows if row["leaf_prefix"]}:
        yield {"vrf": vrf, "prefix": prefix, "interface": "Null0"}
    for row in rows:
        prefix = "0.0.0.0/0" if "router" in row["peer_device"] else own[row["peer_device"], row["peer_port"]]
        if prefix and row["address"] and not row["peer_asn"]:
            yield {"prefix": prefix, "interface": row["port"], "next_hop": bare(row["peer_address"])}


def bgp(rows, everything, vnis):
    loopbacks = {row["device"]: row["loopback"] for row in everything}
    router_id, trunks = bare(rows[0]["loopback"]), [row for row in rows if row["peer_asn"]]
    sessions = {bare(row["peer_address"]): ("underlay", row["peer_asn"]) for row in trunks}
    sessions |= {bare(loopbacks[row["peer_device"]]): ("overlay", row["peer_asn"]) for row in trunks}
    overlay = {
        "next_hop_unchanged": True,
        "update_source": "Loopback0",
        "ebgp_multihop": 2,
        "send_community": "extended",
    }
    networks = {rows[0]["loopback"]} | {row["leaf_prefix"] for row in rows if not row["address"]}
    static = {"static": {"enabled": True}}
    return {
        "as": rows[0]["asn"],
        "router_id": router_id,
        "bgp": {"default": {"ipv4_unicast": False}},
        "maximum_paths": {"paths": 128},
        "peer_groups": [{"name": "underlay", "maximum_routes": 0}, {"name": "overlay", "maximum_routes": 0} | overlay],
        "neighbors": [
            {"ip_address": ip, "peer_group": group, "remote_as": asn} for ip, (group, asn) in sessions.items()
        ],
        "redistribute": static,
        "address_family_ipv4": {
            "peer_groups": [{"name": "underlay", "activate": True}],
            "networks": [{"prefix": prefix} for prefix in networks],
        },
        "address_family_evpn": {"peer_groups": [{"name": "overlay", "activate": True}]},
        "vrfs": [
            {
                "name": name,
                "rd": f"{router_id}:{vni}",
                "router_id": router_id,
                "redistribute": static,
                "route_targets": {
                    way: [{"address_family": "evpn", "route_targets": [f"{vni}:{vni}"]}] for way in ("import", "export")
                },
            }
            for name, vni in vnis.items()
        ],
    }


def avd_config(name, text, everything, is_chassis):
    """The switch in AVD's own terms, from the address plan. Only the speeds are taken from the file."""
    rows = [row for row in everything if row["device"] == name and not row["gateway"]]
    speeds = dict(re.findall(r"interface (\S+)\n.*\n.*\n   speed (.*)", text))
    vnis = {row["vrf"]: 10000 + int(row["vrf"][1]) for row in rows if row["vrf"]}
    management = [row for row in everything if row["device"] == name and row["gateway"]]
    gateways = {row["gateway"] + "/26" for row in everything if row["peer_device"] == name and not row["peer_address"]}
    vxlan = {
        "source_interface": "Loopback0",
        "udp_port": 4789,
        "vrfs": [{"name": n, "vni": v} for n, v in vnis.items()],
    }
    return lossless(is_chassis) | {
        "hostname": name,
        "config_end": True,
        "service_routing_protocols_model": "multi-agent",
        "ip_routing": True,
        "vrfs": [{"name": "MGMT"}, *({"name": vrf, "ip_routing": True} for vrf in vnis)],
        "management_interfaces": [
            {"name": "Management1" + "/1" * is_chassis, "vrf": "MGMT", "ip_address": row["address"]}
            for row in management
        ],
        "vlans": [{"id": 10}],
        "vlan_interfaces": [{"name": "Vlan10", "ip_address": gateway} for gateway in gateways],
        "loopback_interfaces": [{"name": "Loopback0", "ip_address": rows[0]["loopback"]}],
        "ethernet_interfaces": list(ports(rows, speeds)),
        "vxlan_interface": {
            "vxlan1": {"vxlan": vxlan | {"qos": {"ecn_propagation": True, "dscp_propagation_encapsulation": True}}}
        },
        "static_routes": [
            *static_routes(rows, everything),
            *({"vrf": "MGMT", "prefix": "0.0.0.0/0", "next_hop": row["gateway"]} for row in management),
        ],
        "router_bgp": bgp(rows, everything, vnis),
    }


@pytest.mark.parametrize("scenario", [FIXED, CHASSIS], ids=["fixed", "chassis"])
def test_pyavd_writes_every_line(scenario):
    files = files_of(scenario)
    switches, everything = one_of_each_kind(files, "eos"), rows_of(files["addresses.csv"])
    assert len(switches) >= 7
    for name, text in switches.items():
        config = avd_config(name, text, everything, scenario is CHASSIS and name.startswith("compute-spine"))
        assert pyavd.validate_structured_config(config).validation_result.violations == []
        assert statements(text) - statements(pyavd.get_device_config(config)) == set(), name
        assert {f"interface {port['name']}" for port in config["ethernet_interfaces"]} <= set(text.splitlines())


def test_a_cage_splits_into_lanes_1_and_5():
    lines = statements(fabricalc.export(FIXED, "eos", device="compute-leaf01"))
    assert {("interface Ethernet1/1", "speed 400g-4"), ("interface Ethernet1/5", "speed 400g-4")} <= lines
    assert ("ip hardware fib load-balance distribution dynamic",) in lines
