"""Real FRR, on the exported files, carries traffic between hosts that are set up from the exported netplan."""

import itertools
import json
import re
import shlex

import pytest
import yaml

from .handover import bare, files_of, rows_of
from .namespaces import eventually, lab, needs_namespaces

pytestmark = needs_namespaces

SERVER = {"base": "hgx-h100", "nics": 2}
FABRIC = {"technology": "roce", "switch": {"ports": 4, "port_gbps": 400}}
ROLES = ["leaf", "spine", "core"]
# The payload of a 9,000-byte ping.
JUMBO = 8972


def build_fabric(net, files):
    """Gives each NIC as (server, address), and the address plan's rows."""
    rows = [row for row in rows_of(files["addresses.csv"]) if row["network"] == "compute"]
    cables = [row for row in rows_of(files["cables.csv"]) if row["network"] == "compute"]
    net.wire([[(row[f"{end}_device"], row[f"{end}_port"]) for end in "ab"] for row in cables])
    for device in sorted({row["device"] for row in rows}):
        if config := files.get(f"frr/{device}.conf"):
            net.start_frr(device, config, re.findall(r"^!   (.*)", config, re.MULTILINE))
        else:
            ports = {row["port"] for row in rows if row["device"] == device}
            net.apply_netplan(device, files[f"netplan/{device}.yaml"], ports)
    return [(row["device"], bare(row["address"])) for row in rows if not row["asn"]], rows


def uses_every_uplink(net, switch, rows):
    """Namespaces all hash alike, so traffic alone would show only some of the paths through a third tier."""

    def tier(device):
        return next((number for number, role in enumerate(ROLES) if role in device), -1)

    uplinks = {row["port"] for row in rows if row["device"] == switch and tier(row["peer_device"]) > tier(switch)}
    to_hosts = [route for route in json.loads(net.run("ip -json route", switch)) if route["dst"].startswith("10.64.")]
    hops = [{hop["dev"] for hop in route.get("nexthops", [route])} for route in to_hosts]
    upward = [ports for ports in hops if ports & uplinks]
    return not uplinks or (bool(upward) and all(ports == uplinks for ports in upward))


@pytest.mark.parametrize(("servers", "tiers"), [(4, 2), (6, 3)])
def test_every_nic_reaches_every_other_over_every_spine_and_without_one(tmp_path, servers, tiers):
    with lab(tmp_path) as net:
        nics, rows = build_fabric(net, files_of({"servers": servers, "server": SERVER, "fabric": FABRIC}))
        leaves, spines, cores = (sorted({row["device"] for row in rows if role in row["device"]}) for role in ROLES)
        assert (len(nics), len(spines) > 1, bool(cores)) == (2 * servers, True, tiers == 3)
        pairs = list(itertools.permutations(nics, 2))
        net.wait_for_pings(pairs, JUMBO)

        assert eventually(lambda: all(uses_every_uplink(net, switch, rows) for switch in leaves + spines))
        before = [net.forwarded(spine) for spine in spines]
        # Each sends to a server half the cluster away, which is on other leaves.
        for (server, _), (_, target) in zip(nics, nics[servers:] + nics[:servers], strict=True):
            net.run(f"for port in $(seq 5000 5099); do echo >/dev/udp/{target}/$port; done", server)
        assert all(net.forwarded(spine) > count + 20 for spine, count in zip(spines, before, strict=True))
        net.unplug("compute-spine01")
        net.wait_for_pings(pairs)


def test_tenants_reach_their_own_servers_and_no_others(tmp_path):
    """This runs each VRF as a namespace, since not every kernel has VRFs. The routing and the tunnels are real."""
    tenants = [{"name": "red", "servers": 3, "isolated": True}, {"name": "blue", "servers": 2, "isolated": True}]
    fabric = FABRIC | {"switch": {"ports": 6, "port_gbps": 400}, "servers_per_leaf": 2}
    files = files_of({"servers": 6, "server": SERVER, "fabric": fabric, "jobs": {"tenants": tenants}})
    owner = dict(zip((f"gpu00{n}" for n in range(1, 7)), ["red"] * 3 + ["blue"] * 2 + ["nobody"], strict=True))
    with lab(tmp_path) as net:
        nics, rows = build_fabric(net, files)
        pairs = list(itertools.permutations(nics, 2))
        within = [(one, other) for one, other in pairs if owner[one[0]] == owner[other[0]]]
        net.wait_for_pings(within, JUMBO)
        assert net.answered([pair for pair in pairs if pair not in within]) == set()
        # Red and blue share this leaf, so its VRFs are all that parts them.
        assert {row["vrf"] for row in rows if row["device"] == "compute-leaf03"} == {"t1-red", "t2-blue", ""}


def build_from_containerlab(net, files):
    topology = yaml.safe_load(files["fabric.clab.yml"])["topology"]
    net.wire([[end.split(":") for end in link["endpoints"]] for link in topology["links"]])
    for device, node in topology["nodes"].items():
        commands = [shlex.join(shlex.split(command)) for command in node["exec"]]
        if "binds" in node:
            net.start_frr(device, files[node["binds"][0].removesuffix(":/etc/frr/frr.conf")], commands)
        else:
            net.run("\n".join(commands), device)


def test_a_dual_homed_host_keeps_its_address_without_a_link_or_a_leaf(tmp_path):
    frontend = {"switch": {"ports": 8, "port_gbps": 100}}
    scenario = {"servers": 4, "scope": "cluster", "frontend": frontend, "storage": {"network": "none"}}
    files = files_of(scenario | {"service_nodes": {"head": 0, "login": 0}}, network="frontend")
    rows = rows_of(files["addresses.csv"])
    hosts = sorted({(row["device"], bare(row["loopback"])) for row in rows if row["device"].startswith("gpu")})
    router = next(row["device"] for row in rows if "router" in row["device"])
    assert len(hosts) == 4
    with lab(tmp_path) as net:
        build_from_containerlab(net, files)
        pairs = list(itertools.permutations(hosts, 2))
        net.wait_for_pings(pairs, JUMBO)
        for site in {row["device"] for row in rows if "router" in row["device"]}:
            net.run("ip address add 192.0.2.1/32 dev lo", site)
        net.wait_for_pings([(host, (router, "192.0.2.1")) for host in hosts])
        net.run("ip link set frontend0 down", "gpu001")
        net.wait_for_pings(pairs)
        net.unplug("frontend-leaf01")
        net.wait_for_pings(pairs)


def test_out_of_band_ports_reach_each_other_across_leaves(tmp_path):
    small = {"ports": 8, "port_gbps": 1, "connector": "rj45"}
    files = files_of({"servers": 8, "management": {"switch": small}}, network="management")
    rows = [row for row in rows_of(files["addresses.csv"]) if row["gateway"]]
    assert len({row["gateway"] for row in rows}) > 1
    ports = [(row["device"], bare(row["address"])) for row in rows]
    with lab(tmp_path) as net:
        build_from_containerlab(net, files)
        net.wait_for_pings([(ports[0], other) for other in ports[1:]])
