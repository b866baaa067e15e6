"""What `--help` says of each command."""

from __future__ import annotations

import argparse
from typing import NamedTuple


class Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, max_help_position=32)
        # argparse forgets that commands are indented, and would give the longest a line to itself.
        self._action_max_length = len("    recommend")


class Topic(NamedTuple):
    summary: str
    arguments: str
    examples: tuple[str, ...]
    exits: str = ""

    def description(self) -> str:
        return f"{self.summary[0].upper()}{self.summary[1:]}.\n{self.exits}".rstrip()

    def epilog(self) -> str:
        return "examples:" + "".join(f"\n  fabricalc {example}" for example in self.examples)


COMMANDS = {
    "plan": Topic(
        "a cluster's network, and its speed, cost and power",
        "[SCENARIO]",
        (
            "plan --gpus 1024 --model llama-3.1-405b --tokens 2T",
            "plan --gpus 64 --server dgx-b200 --model llama-3.1-70b --users 500",
            "plan cluster.toml --oversubscription 3 --rent 2.50 --utilization 0.7",
        ),
    ),
    "size": Topic(
        "the servers and fabric for users, a deadline or a budget",
        "[SCENARIO]",
        (
            "size --model deepseek-v3 --precision fp8 --users 5000 --save chat.json",
            "size --model 70B --tokens 10T --max-days 60",
            "size --model 70B --budget 40M --max-power-kw 2MW",
        ),
        "Exits with 1 if nothing qualifies.",
    ),
    "recommend": Topic(
        "the best fabrics for a given cluster",
        "[SCENARIO]",
        (
            "recommend --gpus 2048 --model llama-3.1-405b",
            "recommend cluster.toml --keep fabric.technology --save best.json",
        ),
        "Exits with 1 if no design keeps the limits.",
    ),
    "quote": Topic(
        "the parts to order, with prices and totals",
        "[SCENARIO]",
        (
            "quote --gpus 256 --prices prices.csv --discount 0.05",
            "quote mixed-cluster.toml --scope cluster --customer 'Example Lab'",
            "export bom-xlsx mixed-cluster.toml --scope cluster -o quote.xlsx",
        ),
    ),
    "simulate": Topic(
        "the waits and slowdown of many jobs on one cluster",
        "[SCENARIO]",
        ("simulate --gpus 1024 --oversubscription 3 --mix research", "simulate --gpus 128 --trace jobs.sacct"),
    ),
    "check": Topic(
        "a verdict on test output or cabling, against the plan",
        "[FILE]",
        ("check all-reduce-healthy.log --scenario cluster.toml",),
        "Reads the output of nccl-tests, perftest, ibstat, ibnetdiscover, iblinkinfo,\n"
        "LLDP and `nvidia-smi topo -m`. Exits with 0 for pass, 1 for fail and 3 for inconclusive.",
    ),
    "export": Topic(
        "a plan as a file: workbook, cable list, configurations",
        "FORMAT [SCENARIO]",
        (
            "export cables-csv cluster.toml -o cables.csv",
            "export bom-xlsx --gpus 256 -o quote.xlsx",
            "export frr --technology roce --device compute-leaf01",
        ),
    ),
    "archive": Topic(
        "all that an installer needs, as one zip file", "[SCENARIO]", ("archive cluster.toml -o handover.zip",)
    ),
    "catalog": Topic("the ids of built-in parts and models", "[KIND]", ("catalog servers", "catalog models")),
}

OVERVIEW = """examples:
  fabricalc plan --gpus 1024 --model llama-3.1-405b
  fabricalc size --model llama-3.1-70b --users 5000 --save chat.json
  fabricalc quote chat.json

`fabricalc COMMAND --help` lists a command's options."""
