"""Checks `ibnetdiscover` dumps of large fabrics against their plans, with the plan's names and with none."""

import csv
import io
import statistics
import sys
import time
from collections import defaultdict

from support.report import report

import fabricalc


def dump(scenario, *, named):
    """The planned fabric with one uplink pulled, in stanzas as long as the tool's; and its number of links."""
    rows = csv.DictReader(io.StringIO(fabricalc.export(scenario, "cables-csv", network="compute")))
    links = [[node_and_port(row[f"{end}_device"], row[f"{end}_port"]) for end in "ab"] for row in rows][:-1]
    ports = defaultdict(dict)
    for ends in links:
        for (node, port), far in (ends, ends[::-1]):
            ports[node][port] = far
    lids = {node: lid for lid, node in enumerate(ports, 1)}

    def mention(node):
        is_switch, guid = node.startswith("MF0"), 0x0200_0000_0000_0000 + 16 * lids[node]
        factory = "Quantum-2 Mellanox Technologies" if is_switch else "MT4129 ConnectX7   Mellanox Technologies"
        return f'"{"S" if is_switch else "H"}-{guid:016x}"', f'"{node if named else factory}" lid {lids[node]}'

    lines = []
    for node in sorted(ports, key=lambda node: not node.startswith("MF0")):
        own_id, comment = mention(node)
        kind = "Switch\t65" if node.startswith("MF0") else "Ca\t1"
        lines.append(f"\nvendid=0x2c9\ndevid=0xd2f2\nsysimgguid=0x{own_id[3:-1]}\n{kind} {own_id}\t\t# {comment}")
        for port, (far, far_port) in sorted(ports[node].items()):
            far_id, comment = mention(far)
            lines.append(f"[{port}]\t{far_id}[{far_port}]\t\t# {comment} 4xNDR")
    return "\n".join(lines).encode(), len(links)


def node_and_port(device, port):
    if port.startswith("ib"):
        return f"{device} mlx5_{port[2:]}", 1
    cage, lane = map(int, port.split("/")[1:])
    return f"MF0;{device}:MQM9700/U1", 2 * cage + lane - 2


def measure(sizes, *, named):
    """For each number of GPUs, the median CPU time of a check, and the links.

    The sizes take turns of about the same length, so that a slow or a quick spell of the machine falls on all alike.
    """
    scenarios = [{"gpus": gpus, "server": "dgx-h100"} for gpus in sizes]
    dumps = [dump(scenario, named=named) for scenario in scenarios]
    times = [[] for _ in sizes]
    for _ in range(9):
        for scenario, (content, _), taken in zip(scenarios, dumps, times, strict=True):
            checks = round(max(sizes) / scenario["gpus"])
            start = time.process_time()
            for _ in range(checks):
                (fabric,) = fabricalc.check(content, scenario).fabrics
            taken.append((time.process_time() - start) / checks)
            assert [fault.kind for fault in fabric.faults] == ["missing"]
    return [(statistics.median(taken), links) for taken, (_, links) in zip(times, dumps, strict=True)]


def main():
    met = []
    for named in (True, False):
        name = "with names" if named else "without names"
        # All have three tiers, and so the same links for each GPU.
        (small, few), (usual, _), (large, many) = measure([3_072, 16_384, 30_720], named=named)
        met.append(report(f"check of a dump of 16,384 GPUs, {name}", usual, "s", at_most=1))
        growth = large / small * (10 * few / many)
        met.append(report(f"check of ten times the links, {name}", growth, "times the time", at_most=12))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
