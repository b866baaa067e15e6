"""A cable list as a fabric in ibsim, on which the real InfiniBand tools run."""

import csv
import io
import os
import shutil
import subprocess
import time
import uuid
from contextlib import contextmanager
from dataclasses import dataclass

import fabricalc

PATH = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"
IS_INSTALLED = all(shutil.which(tool, path=PATH) for tool in ("ibsim", "ibsim-run", "opensm", "ibnetdiscover"))
# What a DGX calls its compute adapters.
ADAPTERS = (0, 3, 4, 5, 6, 9, 10, 11)
# As the simulator codes a port's width and extended speed. It has nothing faster than HDR.
HDR, HDR_ONE_LANE, EDR, SDR = "w=2 s=4 e=4", "w=1 s=4 e=4", "w=2 s=4 e=2", ""


@dataclass
class Cable:
    """Each end is a device and a port, as the cable list names them."""

    lower: tuple[str, str]
    upper: tuple[str, str]
    rate: str


def cables(scenario, rate):
    rows = csv.DictReader(io.StringIO(fabricalc.export(scenario, "cables-csv")))
    return [
        Cable((row["a_device"], row["a_port"]), (row["b_device"], row["b_port"]), rate)
        for row in rows
        if row["b_device"].startswith("compute-") and row["b_port"].startswith("IB")
    ]


def node_and_port(end):
    """A switch counts its ports through all its cages, and each of a host's adapters is a node."""
    device, port = end
    if not port.startswith("IB"):
        return f"{device} mlx5_{ADAPTERS[int(port[-1])]}", 1
    cage, *lane = map(int, port.split("/")[1:])
    return f"MF0;{device}:SIM/U1", 2 * cage - 2 + lane[0] if lane else cage


def topology(cables, switch_ports):
    nodes = {}
    for cable in cables:
        ends = node_and_port(cable.lower), node_and_port(cable.upper)
        for (node, port), (far, far_port) in (ends, ends[::-1]):
            nodes.setdefault(node, []).append(f'[{port}] "{far}"[{far_port}] {cable.rate}\n')
    kinds = {True: f"Switch {switch_ports}", False: "Hca 1"}
    return "".join(f'{kinds[node.startswith("MF0")]} "{node}"\n{"".join(ports)}\n' for node, ports in nodes.items())


@contextmanager
def simulated(cables, switch_ports, folder):
    """Gives a function that runs a tool on the fabric, after OpenSM has routed it and left `opensm.log`."""
    (folder / "fabric").write_text(topology(cables, switch_ports))
    own = {"IBSIM_SOCKNAME": uuid.uuid4().hex, "OSM_TMP_DIR": str(folder), "OSM_CACHE_DIR": str(folder)}
    settings = {"cwd": folder, "env": os.environ | own | {"PATH": PATH}}

    def run(*command):
        done = subprocess.run(["ibsim-run", *command], capture_output=True, text=True, timeout=300, **settings)
        assert done.returncode == 0, done.stderr
        return done.stdout

    log = folder / "ibsim.log"
    command = ["stdbuf", "-oL", "ibsim", "-s", "-n", "-N", "8192", "-S", "1024", "-P", "65536", "fabric"]
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out, **settings) as simulator:
        try:
            while "simulator ready" not in log.read_text():
                assert simulator.poll() is None, log.read_text()
                time.sleep(0.02)
            run("opensm", "--once", "-R", "ftree", "-f", "opensm.log", "-s", "0")
            yield run
        finally:
            simulator.kill()
