"""The flags of `fabricalc simulate`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import fabricalc

from . import quantities, scenario


def add_flags(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--mix", metavar="ID", help="research, llm-lab or gpu-cloud")
    source.add_argument("--trace", metavar="FILE", help="the output of sacct, or CSV; - is stdin")
    parser.add_argument("--load", type=quantities.share, metavar="SHARE", help="GPU time asked for; default 0.85")
    parser.add_argument("--days", type=quantities.plain, metavar="DAYS", help="how long to measure a mix; default 30")
    parser.add_argument("--scheduler", metavar="NAME", help="backfill or fifo")
    parser.add_argument("--placement", metavar="NAME", help="topology, block, first-fit or random")
    parser.add_argument("--seed", type=int, metavar="N", help="another seed draws other jobs")
    parser.add_argument("--failures", action="store_const", const=True, help="let servers fail")
    scenario.add_flags(parser)


def scenario_from_flags(args: argparse.Namespace) -> fabricalc.Scenario:
    keys = ("mix", "load", "days", "scheduler", "placement", "seed", "failures", "pool")
    changes = {f"jobs.{key}": getattr(args, key) for key in keys if getattr(args, key) is not None}
    if args.mix:
        changes["jobs.trace"] = None
    if args.trace:
        jobs = fabricalc.read_jobs(sys.stdin.buffer if args.trace == "-" else Path(args.trace))
        scenario.warn(args.trace, jobs.findings or ())
        changes = {"jobs.mix": None, "jobs.days": None, "jobs.trace": jobs.to_dict()["trace"]} | changes
    return fabricalc.with_values(scenario.from_flags(args) or {}, changes)
