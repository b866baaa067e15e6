"""Pools, racks and stages in reports, the workbook and the command line; the example designs; saved scenarios."""

import csv
import io
import json
import re
from pathlib import Path

import openpyxl
import pytest

import fabricalc
from fabricalc._cli import main

ROOT = Path(__file__).parents[2]
MIXED = ROOT / "examples/mixed-cluster.toml"
PUBLISHED = {row["id"]: row for row in json.loads((ROOT / "tests/validation/designs.json").read_text(encoding="utf-8"))}


def errors(plan):
    return [finding.message for finding in plan.findings if finding.severity == "error"]


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/designs/*.toml")), ids=lambda path: path.stem)
def test_an_example_design_has_its_published_counts(path):
    text = path.read_text(encoding="utf-8")
    row = PUBLISHED[re.search(r"Published counts: (\S+)", text)[1]]
    plan = fabricalc.plan(path)
    compute = plan.networks.compute
    leaves, spines, cores, *_ = [*(tier.switches for tier in compute.tiers), 0, 0]
    counts = {"leaves": leaves, "spines": spines, "cores": cores}
    counts |= {"host_links": compute.host_links, "leaf_uplinks": compute.tiers[0].uplinks}
    assert {key: counts[key] for key in row["expect"]} == row["expect"]
    assert row["source"] in text and errors(plan) == []


def test_the_mixed_example_shares_the_fabric_of_two_scalable_units():
    plan = fabricalc.plan(MIXED)
    assert [tier.switches for tier in plan.pools[1].compute.tiers] == [16, 8]
    assert errors(plan) == []


def workbook(scenario, **options):
    return openpyxl.load_workbook(io.BytesIO(fabricalc.export(scenario, "bom-xlsx", **options)), data_only=True)


def test_racks_are_titled_as_racks():
    plan = fabricalc.plan(racks=8, server="gb300-nvl72")
    for shown in (repr(plan), plan._repr_html_(), workbook(plan)["Quote"]["A1"].value):
        assert "576 GPUs: 8 × NVIDIA GB300 NVL72" in shown and "144 × NVIDIA GB300" not in shown


def test_a_report_has_every_pool_and_each_tiers_switch():
    fabric = {"switch": "qm9700", "spine_switch": "qm9790"}
    plan = fabricalc.plan(pools=[{"name": "<b>", "servers": 48, "fabric": fabric}, {"servers": 15, "joins": "<b>"}])
    assert "16 leaves (qm9700), 8 spines (qm9790)" in repr(plan)
    assert "pool2: 15 × NVIDIA DGX H100, on the fabric of <b>" in repr(plan)
    assert "&lt;b&gt;: 48 ×" in plan._repr_html_() and "<b>: 48" not in plan._repr_html_()


def test_the_workbook_gives_the_bill_by_pool():
    plan, book = fabricalc.plan(MIXED), workbook(MIXED)
    header, *lines = book["Bill"].values
    assert [line[header.index("Pool")] for line in lines] == [line.pool for line in plan.bom]
    _, *pools = book["Pools"].values
    assert [(pool[0], pool[3]) for pool in pools] == [("train", 48), ("old", 15), ("serve", 2), ("login", 4)]
    shared = sum(line.total_price for line in plan.bom if line.pool is None)
    assert sum(pool[5] for pool in pools) + shared == pytest.approx(plan.cost.total)


def test_the_workbook_refuses_a_stage():
    with pytest.raises(fabricalc.InputError, match="bom-csv") as refused:
        workbook({"gpus": 512, "growth": {"gpus": 1024}}, since_gpus=256)
    assert refused.value.path == "since_gpus"


def command(capsys, line, scenario=MIXED):
    return main([*line.split(), str(scenario)] if scenario else line.split()), *capsys.readouterr()


def test_flags_change_the_named_pool_or_the_fabric_that_it_joins(capsys):
    _, printed, _ = command(capsys, "plan --json --pool OLD --servers 8 --oversubscription 3")
    expected = fabricalc.load_scenario(MIXED)["pools"]
    expected[1]["servers"] = 8
    expected[0]["fabric"] = {"oversubscription": 3}
    assert json.loads(printed)["scenario"] == {"version": 1, "pools": expected}


@pytest.mark.parametrize("flags", ["--gpus 64", "--pool trian"])
def test_a_pool_must_be_named_and_known(capsys, flags):
    status, _, complaint = command(capsys, f"plan {flags}")
    assert status == 2 and "train, old, serve, login" in complaint


def test_recommend_searches_the_named_pools_fabric(capsys):
    _, printed, _ = command(capsys, "recommend --json --top 1 --pool serve")
    assert json.loads(printed) == fabricalc.recommend(MIXED, top=1, pool="serve").to_dict()


def test_a_stage_of_racks_is_exported(capsys):
    line = "export bom-csv --racks 4 --server gb200-nvl72 --set growth.gpus=576 --since-gpus 72"
    _, printed, _ = command(capsys, line, None)
    assert [row["quantity"] for row in csv.DictReader(io.StringIO(printed)) if row["kind"] == "server"] == ["3"]
