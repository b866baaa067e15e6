"""What each command does. Each returns the exit status."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import fabricalc

from .. import _text
from .._blocks import Block, Grid, Heading
from .._export import is_workbook
from .._replace import replacing
from .._result import Result
from ..results import RankedDesign, SizeOption
from . import handover, jobs
from .scenario import from_flags

VERDICT_STATUS = {"pass": 0, "fail": 1, "inconclusive": 3}
# What the catalog lists beside an id and a name, where names alone do not tell parts apart.
CATALOG_KEYS = {"servers": ("gpu", "gpus"), "switches": ("technology", "ports", "port_gbps")}


def plan(args: Namespace) -> int:
    scenario = from_flags(args) or {}
    _show(fabricalc.explain(scenario) if args.explain else fabricalc.plan(scenario), args)
    return 0


def recommend(args: Namespace) -> int:
    goal = {key: getattr(args, key) for key in fabricalc.inputs.Goal.__annotations__}
    result = fabricalc.recommend(from_flags(args) or {}, **goal)
    _save(result.ranked, args)
    _show(result, args)
    return 0 if result.ranked else 1


def size(args: Namespace) -> int:
    limits = {key: getattr(args, key) for key in ("max_days", "budget", "max_power_kw", "pool")}
    result = fabricalc.size_cluster(from_flags(args) or {}, servers=args.ids, **limits)
    _save(result.options, args)
    _show(result, args)
    return 0 if result.options else 1


def quote(args: Namespace) -> int:
    _show(fabricalc.plan(from_flags(args) or {}).quote, args)
    return 0


def simulate(args: Namespace) -> int:
    _show(fabricalc.simulate(jobs.scenario_from_flags(args)), args)
    return 0


def check(args: Namespace) -> int:
    scenario = from_flags(args)
    if args.file is None and sys.stdin.isatty():
        print("Paste the output, then press Ctrl-D.", file=sys.stderr)
    content = sys.stdin.buffer if args.file in (None, "-") else Path(args.file)
    result = fabricalc.check(content, scenario, **dict(args.option))
    _show(result, args)
    return VERDICT_STATUS[result.verdict]


def export(args: Namespace) -> int:
    if is_workbook(args.format):
        handover.refuse_terminal(args, "a workbook", "quote.xlsx")
    fabricalc.export_to(args.output or sys.stdout.buffer, from_flags(args) or {}, args.format, **handover.options(args))
    return 0


def archive(args: Namespace) -> int:
    handover.refuse_terminal(args, "an archive", "handover.zip")
    content = fabricalc.archive(from_flags(args) or {}, **handover.options(args))
    with replacing(args.output) if args.output else nullcontext(sys.stdout.buffer) as file:
        file.write(content)
    return 0


def catalog(args: Namespace) -> int:
    whole = fabricalc.catalog().to_dict()
    kinds = {kind: parts for kind, parts in whole.items() if isinstance(parts, list)}
    if args.kind and args.kind not in kinds:
        message = f"no such kind as {args.kind!r}; choose from {', '.join(kinds)}"
        raise fabricalc.InputError(message, "unknown_value", "kind")
    if args.json:
        print(json.dumps(kinds.get(args.kind, whole), indent=2))
        return 0
    blocks: list[Block] = []
    for kind in [args.kind] if args.kind else kinds:
        keys = ("id", "name", *CATALOG_KEYS.get(kind, ()))
        blocks += [Heading(kind), Grid({key: [part.get(key) for part in kinds[kind]] for key in keys})]
    print(_text.render(blocks))
    return 0


def _save(designs: Sequence[RankedDesign | SizeOption], args: Namespace) -> None:
    if args.choose is not None and not args.save:
        raise fabricalc.InputError("--choose needs --save FILE", "missing", "save")
    if not args.save or not designs:
        return
    place = 1 if args.choose is None else args.choose
    if not 1 <= place <= len(designs):
        raise fabricalc.InputError(f"--choose: give a number from 1 to {len(designs)}", "out_of_range", "choose")
    if args.save.lower().endswith(".toml"):
        raise fabricalc.InputError("--save writes JSON; give a name that ends in .json", "unsupported", "save")
    with replacing(args.save) as file:
        file.write(json.dumps(designs[place - 1].scenario, indent=2).encode() + b"\n")


def _show(result: Result, args: Namespace) -> None:
    print(json.dumps(result.to_dict(), indent=2) if args.json else result)
