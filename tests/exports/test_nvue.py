"""`nvue` fits the models that nvueschema generates from NVIDIA's schema."""

import importlib

import pytest
import yaml

import fabricalc

from .handover import files_of, on_switches, one_of_each_kind, rows_of

SCENARIO = on_switches("sn5610")


def lost(given, kept, path=""):
    """The models ignore keys that they do not know, so what a round trip loses is what NVUE would refuse."""
    if not isinstance(given, dict):
        return [] if str(given) == str(kept) else [f"{path}: {given!r} became {kept!r}"]
    unknown = [f"{path}/{key}" for key in given if key not in kept]
    return unknown + [fault for key in given if key in kept for fault in lost(given[key], kept[key], f"{path}/{key}")]


def faults(text, release):
    (settings,) = (step["set"] for step in yaml.safe_load(text))
    model = importlib.import_module(f"nvueschema.models.v{release.replace('.', '_')}").NvueConfig
    try:
        kept = model.model_validate(settings).model_dump(mode="json", by_alias=True, exclude_unset=True)
    except ValueError as error:
        return [str(error)]
    return lost(settings, kept)


@pytest.mark.parametrize("release", ["5.14", "5.15"])
def test_every_kind_of_switch_fits_its_release(release):
    switches = one_of_each_kind(files_of(SCENARIO, cumulus_version=release), "nvue")
    assert len(switches) >= 8
    assert {name: faults(text, release) for name, text in switches.items()} == {name: [] for name in switches}


def test_the_other_syntax_does_not_fit():
    assert faults(fabricalc.export(SCENARIO, "nvue", device="compute-leaf01", cumulus_version="5.14"), "5.15")


def test_it_has_the_address_plan_and_the_lossless_plan():
    config = yaml.safe_load(fabricalc.export(SCENARIO, "nvue", device="compute-leaf01"))[0]["set"]
    rows = rows_of(fabricalc.export(SCENARIO, "addresses-csv", network="compute"))
    rows = [row for row in rows if row["device"] == "compute-leaf01"]
    neighbors = config["vrf"]["default"]["router"]["bgp"]["neighbor"]
    assert len(rows) == 2 * 24 + 64
    for row in rows:
        port = config["interface"][row["port"]]
        assert (list(port["ipv4"]["address"]), port.get("vrf", "")) == ([row["address"]], row["vrf"])
        assert config["interface"][row["port"][:-2]]["link"]["breakout"] == {"2x": {}}
        assert ("router" in port) == bool(row["peer_asn"])
        if row["peer_asn"]:
            assert neighbors[row["peer_address"].removesuffix("/31")]["remote-as"] == int(row["peer_asn"])
    longest_m = max(tier.cable_m for tier in fabricalc.plan(SCENARIO).lossless.headroom)
    assert config["qos"]["pfc"]["default-global"]["cable-length"] == longest_m
