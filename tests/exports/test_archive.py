"""Python's own zip reader opens `archive`, and finds in it what `export` gives."""

import csv
import io
import json
import re
import zipfile

import pytest

import fabricalc

from .handover import files_of, on_switches

MIXED = on_switches("dcs-7060x6-64pe", spine_switch="qfx5240-64od") | {"storage": {"technology": "infiniband"}}


def test_each_file_is_its_export_and_the_index_counts_them_all():
    files = files_of(MIXED, rack_name="Halle {n} – Süd")
    for path, format, device in [
        ("cables.csv", "cables-csv", None),
        ("addresses.csv", "addresses-csv", None),
        ("netbox/5-devices.csv", "netbox-devices", None),
        ("eos/compute-leaf02.conf", "eos", "compute-leaf02"),
        ("junos/compute-spine01.conf", "junos", "compute-spine01"),
        ("frr/management-leaf01.conf", "frr", "management-leaf01"),
        ("netplan/blue-004.yaml", "netplan", "blue-004"),
        ("opensm/storage/opensm.conf", "opensm-conf", None),
    ]:
        assert files[path] == fabricalc.export(MIXED, format, device=device, rack_name="Halle {n} – Süd")
    index = files.pop("README.md")
    listed = re.findall(r"^\| `([^`]+)` \| (\d+) \|", index, re.MULTILINE)
    assert [int(count) for _, count in listed] == [sum(path.startswith(start) for path in files) for start, _ in listed]
    assert sum(int(count) for _, count in listed) == len(files)
    assert fabricalc.plan(index.split()[-1]).gpus == 192


def test_its_scenario_has_no_prices_and_still_gives_the_links_that_they_chose():
    def ends(cables):
        rows = csv.DictReader(io.StringIO(cables))
        return [[row[f"{side}_{key}"] for side in "ab" for key in ("device", "rack", "unit", "port")] for row in rows]

    prices = {"items": [{"part": "sn3700c", "unit_price": 987654}]}
    files = files_of({"gpus": 512, "prices": prices, "quote": {"margin": 0.2}})
    assert not re.search("987654|margin", files["scenario.json"])
    again = fabricalc.export(json.loads(files["scenario.json"]), "cables-csv")
    assert ends(again) == ends(files["cables.csv"]) != ends(fabricalc.export({"gpus": 512}, "cables-csv"))


def test_every_configuration_says_first_that_it_has_not_run_on_hardware():
    files = files_of(MIXED) | files_of(on_switches("sn5610"))
    configs = [text for path, text in files.items() if path.endswith((".yaml", ".yml")) or re.search(r"/.*conf$", path)]
    assert len(configs) > 50
    assert all(re.match(r"[#!] .* has not run on hardware\.\n[#!] Checked: ", text) for text in configs)


def test_it_is_the_same_each_time_and_well_packed():
    packed = fabricalc.archive({"gpus": 256})
    assert packed == fabricalc.archive({"gpus": 256})
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        assert archive.testzip() is None
        assert len(packed) < sum(file.file_size for file in archive.infolist()) / 3


def test_file_names_are_safe_on_every_system():
    assert "netplan/_com1.yaml" in files_of({"servers": 2}, server_name="com{n}")
    pools = [{"name": "../../etc", "servers": 2}, {"name": "a\\b: c", "servers": 2, "isolated": True}]
    assert all(re.fullmatch(r"(\w[\w.-]*/)*\w[\w.-]*", path) for path in files_of({"pools": pools}))
    with pytest.raises(fabricalc.InputError, match="server_name"):
        fabricalc.archive({}, server_name="../{n}")


def test_a_plan_without_ethernet_has_no_addresses():
    without = {"enabled": False}
    files = files_of({"servers": 16, "frontend": without, "management": without, "storage": {"network": "none"}})
    assert "opensm/compute/opensm.conf" in files
    assert not {"addresses.csv", "fabric.clab.yml"} & set(files)
