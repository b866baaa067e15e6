"""Scenarios that were once saved go on opening, whole."""

import json
from pathlib import Path

import pytest

import fabricalc

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schema/scenario.schema.json").read_text(encoding="utf-8"))
# Each file's GPUs, counted from its sizes.
GPUS = {
    "addressing": (16 + 4) * 8,
    "from-readers": 64,
    "job-mix": 512,
    "own-parts": 16 * 8,
    "pools": 1152 + 256 + 64 + 64,
    "racks": 8 * 72,
    "serving": 16 * 8 + 72 + 2 * 8,
    "whole-cluster": 4 * 72,
}
# A reader's result carries these into a scenario. They set nothing.
READERS_REMARKS = {"Finding", "Message", "Argument", "RowReport"}
WITH_PRICES = {"from-readers", "own-parts", "whole-cluster"}


def saved(name):
    return json.loads((ROOT / f"tests/saved/version-1/{name}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", GPUS)
def test_a_saved_scenario_opens_whole(name):
    plan = fabricalc.plan(saved(name))
    assert plan.scenario == saved(name)
    assert plan.gpus == GPUS[name]
    if name not in WITH_PRICES:
        assert fabricalc.load_scenario(plan.link()) == saved(name)


def keys_used(value, schema=SCHEMA, owner="Scenario"):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        yield from keys_used(value, SCHEMA["$defs"][name], name)
    for choice in schema.get("anyOf", []):
        yield from keys_used(value, choice, owner)
    if isinstance(value, list) and "items" in schema:
        for item in value:
            yield from keys_used(item, schema["items"], owner)
    if isinstance(value, dict):
        for key in value.keys() & schema.get("properties", {}).keys():
            yield f"{owner}.{key}"
            yield from keys_used(value[key], schema["properties"][key], owner)


def test_every_key_stands_in_a_saved_file():
    types = {"Scenario": SCHEMA, **SCHEMA["$defs"]}
    settings = {name: schema for name, schema in types.items() if name not in READERS_REMARKS}
    every_key = {f"{name}.{key}" for name, schema in settings.items() for key in schema.get("properties", {})}
    used = {key for path in ROOT.glob("tests/saved/*/*.json") for key in keys_used(saved(path.stem))}
    assert sorted(every_key - used) == []
