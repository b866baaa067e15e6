"""Real OpenSM, on a simulated fabric, loads the files that were made from that fabric's own dump."""

import re

import pytest

import fabricalc

from . import ibsim
from .handover import files_of

pytestmark = pytest.mark.skipif(not ibsim.IS_INSTALLED, reason="needs ibsim, OpenSM and infiniband-diags")

TENANTS = [{"name": "red", "servers": 2, "isolated": True}, {"name": "blue", "servers": 3, "isolated": True}]
SCENARIO = {"servers": 10, "server": "dgx-a100", "fabric": {"switch": "qm8700"}, "jobs": {"tenants": TENANTS}}
LIMITED_IN_DEFAULT = 0x7FFF
FULL_MEMBER = 0x8000


def route(run, folder, files):
    """Gives OpenSM's log, with the detail that names the files it reads."""
    for path, text in files.items():
        if path.startswith("opensm/compute/"):
            (folder / path.removeprefix("opensm/compute/")).write_text(text.replace("/etc/opensm", str(folder)))
    run("opensm", "--once", "-F", "opensm.conf", "-f", "exported.log", "-e", "-D", "0x0b", "-s", "0")
    return (folder / "exported.log").read_text()


def test_the_settings_alone_route_a_fat_tree(tmp_path):
    with ibsim.simulated(ibsim.cables(SCENARIO, ibsim.HDR), 40, tmp_path) as run:
        assert "ftree tables configured on all switches" in route(run, tmp_path, files_of(SCENARIO))


def test_roots_names_and_partitions_come_from_a_dump(tmp_path):
    with ibsim.simulated(ibsim.cables(SCENARIO, ibsim.HDR), 40, tmp_path) as run:
        dump = run("ibnetdiscover")
        files = files_of(SCENARIO, dump=dump)
        log = route(run, tmp_path, files)
        assert "ftree tables configured on all switches" in log and "root-guids.conf" in log
        assert "PARSE ERROR" not in log and "PARSE WARN" not in log

        spines = re.findall(r'^Switch.*"S-(\w+)".*compute-spine', dump, re.MULTILINE)
        roots = re.findall(r"^0x(\w+)", files["opensm/compute/root-guids.conf"], re.MULTILINE)
        assert sorted(roots) == sorted(spines) != []

        named = run("ibnetdiscover", "--node-name-map", "node-names.map")
        assert "MF0" not in named and len(set(re.findall(r"gpu\d+ HCA-\d", named))) == 80
        assert fabricalc.check(named, SCENARIO).verdict == "pass"

        for server, partition in [("gpu002", 1), ("gpu003", 2), ("gpu005", 2), ("gpu006", 3)]:
            (lid,) = re.findall(rf'"{server} HCA-8" lid (\d+)', named)
            keys = {int(key, 16) for key in re.findall(r"0x\w{4}", run("smpquery", "pkeys", lid, "1"))}
            assert keys - {0} == {LIMITED_IN_DEFAULT, FULL_MEMBER | partition}
