"""Rust, Node and Python give the same results, to the last bit, and the same errors."""

import json
import subprocess
import typing
from pathlib import Path

import jsonschema
import pytest

import fabricalc

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
TAKE_KEYWORDS = {"archive", "check", "collective", "export", "diagram", "read_prices"}
TRAINING = {"gpus": 64, "training": {"model": "llama-3.1-8b"}}
POOLS = {"pools": [{"name": "a", "gpus": 64, "training": {}}, {"name": "b", "gpus": 128, "growth": {"gpus": 512}}]}
CONFIG = {"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12, "vocab_size": 50257}
GERMAN = {"templates": {"hours": "{value} Stunden"}, "decimal_separator": ",", "key_labels": {"gpus": "Anzahl"}}
HOURS = {"id": "hours", "arguments": [{"name": "value", "kind": "number", "number": 1.5}]}
SWITCH_FORMATS = ["frr", "nvue", "eos", "junos"]
GUID_FORMATS = ["opensm-node-names", "opensm-root-guids", "opensm-partitions"]
WHOLE_CLUSTER_FORMATS = [
    name
    for name in typing.get_args(fabricalc.inputs.ExportFormat)
    if name not in [*SWITCH_FORMATS, "netplan", *GUID_FORMATS]
]
TENANTS = {"servers": 3, "fabric": {"technology": "roce"}, "jobs": {"tenants": [{"servers": 2, "isolated": True}]}}
ONE_SWITCH = {"servers": 2, "server": {"base": "hgx-h100", "nics": 1}}
DUMP = """\
Switch\t64 "S-00000000000000a0"\t\t# "MF0;compute-leaf01:MQM9700/U1" enhanced port 0 lid 1 lmc 0
[1]\t"H-00000000000000b1"[1](b1) \t\t# "gpu001 mlx5_0" lid 2 4xNDR
[2]\t"H-00000000000000b2"[1](b2) \t\t# "gpu002 mlx5_0" lid 3 4xNDR
"""
SWAPPED = {"servers": 8, "server": "dgx-a100", "fabric": {"switch": "qm8700"}}
NEIGHBOURS = """\
cumulus@compute-leaf01:~$ net show lldp
LocalPort  Speed  Mode     RemoteHost  RemotePort
swp1s0     400G   Default  gpu001      eth1
swp1s1     200G   Default  gpu001      eth0
"""


def nested(levels):
    inner = nested(levels - 1) if levels else HOURS
    return {"id": "key_unknown", "arguments": [{"name": "remedy", "kind": "phrase", "message": inner}]}


def scenario_calls(folder):
    for path in sorted((HERE / folder).glob("*.json")):
        scenario = json.loads(path.read_text(encoding="utf-8"))
        yield f"plan-{path.stem}", ["plan", [scenario]]
        yield f"explain-{path.stem}", ["explain", [scenario]]
        yield f"diagram-{path.stem}", ["diagram", [scenario, "topology", {}]]
        yield f"export-{path.stem}", ["export", [scenario, "bom-csv", {}]]


def example(name):
    return (ROOT / "examples" / name).read_text(encoding="utf-8")


ACCEPTED = {
    **dict(scenario_calls("accepted")),
    **{
        operation: ["collective", [{"gpus": 1024}, operation, "48 MiB", {}]]
        for operation in typing.get_args(fabricalc.inputs.Operation)
    },
    **{name: ["export", [{"gpus": 128}, name, {}]] for name in WHOLE_CLUSTER_FORMATS},
    **{name: ["export", [TENANTS, name, {"device": "compute-leaf01"}]] for name in SWITCH_FORMATS},
    **{name: ["export", [ONE_SWITCH, name, {"dump": DUMP}]] for name in GUID_FORMATS},
    "netplan": ["export", [TENANTS, "netplan", {"device": "gpu002"}]],
    "archive": ["archive", [TENANTS, {"cumulus_version": "5.14"}]],
    **{
        f"pools-{name}": ["export", [POOLS, name, {"pool": "b", "since_gpus": 64}]]
        for name in WHOLE_CLUSTER_FORMATS
        if name != "quote-csv"
    },
    "pools-quote-csv": ["export", [POOLS | {"scope": "cluster", "quote": {"tax": 0.077}}, "quote-csv", {}]],
    "pool-collective": ["collective", [POOLS, "all_reduce", "1 GiB", {"pool": "b"}]],
    "pool-recommend": ["recommend", [POOLS, {"pool": "b", "top": 2}]],
    "pool-racks": ["diagram", [POOLS, "racks", {"pool": "b", "language": GERMAN}]],
    "sweep": ["sweep", [TRAINING, {"gpus": [0, 16, 64], "fabric.oversubscription": [1, 1.5, "3:1"], "site": [{}]}]],
    "recommend": ["recommend", [TRAINING, {"top": 3}]],
    "size-deadline": ["size_cluster", [TRAINING, {"max_days": 90, "servers": ["dgx-h100", "dgx-b200"]}]],
    "size-users": ["size_cluster", [{"inference": {"users": 500}}, {}]],
    "size-nothing": ["size_cluster", [{"inference": {"users": 500}}, {"budget": 1000}]],
    "simulate": [
        "simulate",
        [{"gpus": 1024, "fabric": {"oversubscription": 3}, "jobs": {"days": 3, "failures": True}}],
    ],
    "read_jobs": ["read_jobs", [example("jobs.sacct")]],
    "compare": ["compare", [{"whole": TRAINING, "split": [{"gpus": 32}, {"gpus": 32}]}]],
    "check": ["check", [example("all-reduce-slow.log"), {"gpus": 256}, {}]],
    "check-alone": ["check", [example("all-reduce-healthy.log"), None, {}]],
    "check-cabling": ["check", [example("swapped-cable.ibnetdiscover"), SWAPPED, {"cable_label": "C{n}"}]],
    "check-cabling-alone": ["check", [example("swapped-cable.ibnetdiscover"), None, {}]],
    "check-lldp": ["check", [NEIGHBOURS, TENANTS, {}]],
    "read_prices": ["read_prices", [example("prices.csv"), {}]],
    "read_model": ["read_model", [json.dumps(CONFIG)]],
    "with_values": ["with_values", [TRAINING, {"servers": 4, "server.nics": 4, "catalog.only[0]": "qm9700"}]],
    "render_messages": ["render_messages", [[HOURS, nested(2), {"id": "newer", "arguments": []}], GERMAN]],
    "render-without-end": ["render_messages", [[nested(15)], {"templates": {"key_unknown": "{remedy}" * 9}}]],
    "english_messages": ["english_messages", []],
    "catalog": ["catalog", []],
}
REFUSED = {
    **dict(scenario_calls("refused")),
    "bad-operation": ["collective", [{}, "allreduce", 1024, {}]],
    "bad-size": ["collective", [{}, "all_reduce", "1 Gb", {}]],
    "bad-option": ["collective", [{}, "all_reduce", 1024, {"rnaks": 8}]],
    "bad-format": ["export", [{}, "csv", {}]],
    "bad-device": ["export", [TENANTS, "frr", {"device": "compute-laef01"}]],
    "bad-prefix": ["archive", [TENANTS | {"addressing": {"compute": "10.0.0.0/28"}}, {}]],
    "bad-pool": ["diagram", [POOLS, "topology", {"pool": "c"}]],
    "bad-quote": ["export", [POOLS, "quote-csv", {"pool": "b", "since_gpus": 64}]],
    "bad-stage": ["export", [POOLS, "dot", {"pool": "a", "since_gpus": 8}]],
    "bad-axis": ["sweep", [{}, {"fabric.oversubscripton": [1]}]],
    "bad-goal": ["recommend", [{}, {"objective": "cheap"}]],
    "bad-need": ["size_cluster", [{}, {"budget": 1e6, "servers": ["dgx"]}]],
    "bad-price": ["read_prices", ["Part,Price\nqm9700,-5", {}]],
    "bad-path": ["with_values", [{}, {"catalog.servers[1].nics": 4}]],
    "bad-language": ["render_messages", [[HOURS], {"templates": {"hours": 5}}]],
    "bad-message": ["render_messages", [["text"], {}]],
    "bad-config": ["read_model", ["{"]],
}
CALLS = ACCEPTED | REFUSED


def parsed(text):
    """JavaScript has one kind of number."""
    return json.loads(text, parse_int=float)


def answers_of(*command):
    done = subprocess.run(command, cwd=ROOT, input=json.dumps(list(CALLS.values())).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return dict(zip(CALLS, parsed(done.stdout), strict=True))


@pytest.fixture(scope="module")
def rust():
    return answers_of("cargo", "run", "--quiet", "-p", "fabricalc-parity")


@pytest.fixture(scope="module")
def node():
    return answers_of("node", HERE / "answer.mjs")


def python(name, arguments):
    function = getattr(fabricalc, name)
    try:
        result = function(*arguments[:-1], **arguments[-1]) if name in TAKE_KEYWORDS else function(*arguments)
    except fabricalc.InputError as error:
        fault = error.fault_translatable.to_dict()
        return {"error": {"code": error.code, "path": error.path, "message": str(error), "fault_translatable": fault}}
    if isinstance(result, bytes):
        return {"result": list(result)}
    return {"result": result.to_dict() if isinstance(result, fabricalc.Result) else result}


@pytest.mark.parametrize("case", CALLS)
def test_surfaces_agree(case, rust, node):
    assert list(rust[case]) == ["result" if case in ACCEPTED else "error"], rust[case]
    assert node[case] == rust[case]
    assert python(*CALLS[case]) == rust[case]


@pytest.mark.parametrize("case", [case for case in ACCEPTED if case.startswith("plan-")])
def test_plans_fit_the_published_schemas(case):
    def validate(data, name):
        jsonschema.validate(data, json.loads((ROOT / f"schema/{name}.schema.json").read_text(encoding="utf-8")))

    (scenario,) = CALLS[case][1]
    plan = fabricalc.plan(scenario).to_dict()
    validate(plan, "plan")
    validate(scenario, "scenario")
    validate(plan["resolved"], "scenario")
