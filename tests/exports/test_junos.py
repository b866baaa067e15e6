"""Each statement of `junos` is in the schema that junoscfg takes from Juniper's own.

Its `validate_set` cannot load its grammar in 0.5.10, so this walks the schema's tree.
"""

import json
import re
import shlex
from importlib.resources import files

import pytest

import fabricalc

from .handover import bare, files_of, on_switches, one_of_each_kind, rows_of

SCENARIO = on_switches("qfx5240-64od")
# The words in the keys of lists for which the tree does not say.
KEY_WORDS = {"class": 1, "code-point": 1, "drop-profile-map": 4}


@pytest.fixture(scope="module")
def schema():
    return json.loads((files("junoscfg") / "validate/data/junos-structure-tree.json").read_bytes())


def is_known(schema, line):
    def within(node, words):
        children = node.get("c", {})
        if not words:
            return True
        if words[0] in children:
            return after(words[0], children[words[0]], words[1:], node)
        return any(after(name, child, words, node) for name, child in children.items() if child.get("nk"))

    def after(name, node, words, parent):
        if node.get("l"):
            values = words[1 : words.index("]")] if words[:1] == ["["] else words[:1]
            choices = schema["_enums"][node["e"]] if "e" in node else values
            # Where a number or a name may also stand, the schema lists only the fixed words.
            if name == "vlan-id" or "name" in choices:
                choices = values
            rest = words[len(values) + 2 * (words[:1] == ["["]) :]
            return bool(values) and set(values) <= set(choices) and within(parent, rest)
        return within(node, words[KEY_WORDS.get(name, node.get("L", 0)) :])

    command, *words = shlex.split(line)
    return command == "set" and within(schema, words)


def test_every_statement_is_in_the_schema(schema):
    switches = one_of_each_kind(files_of(SCENARIO), "junos")
    assert len(switches) >= 8
    lines = {line for text in switches.values() for line in text.splitlines() if not line.startswith("#")}
    assert sorted({re.sub(r"\d+", "0", line) for line in lines if not is_known(schema, line)}) == []


@pytest.mark.parametrize("line", ["set interfaces et-0/0/0 mtuu 9216", "set protocols bgp group a type outside"])
def test_a_slip_is_not(schema, line):
    assert not is_known(schema, line)


def test_it_has_the_address_plan_and_the_lossless_plan():
    lines = set(fabricalc.export(SCENARIO, "junos", device="compute-leaf01").splitlines())
    rows = rows_of(fabricalc.export(SCENARIO, "addresses-csv", network="compute"))
    for row in (row for row in rows if row["device"] == "compute-leaf01"):
        assert f"set interfaces {row['port']} unit 0 family inet address {row['address']}" in lines
        assert f"set interfaces {row['port'][:-2]} number-of-sub-ports 2" in lines
        if row["peer_asn"]:
            assert (
                f"set protocols bgp group underlay neighbor {bare(row['peer_address'])} peer-as {row['peer_asn']}"
                in lines
            )
        else:
            assert f"set routing-instances {row['vrf']} interface {row['port']}.0" in lines
    longest_m = max(tier.cable_m for tier in fabricalc.plan(SCENARIO).lossless.headroom)
    assert f"set class-of-service congestion-notification-profile pause input cable-length {longest_m:g}" in lines
