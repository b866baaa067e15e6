"""The flags that describe a scenario."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

import fabricalc

from .._text import printable
from . import terms, work
from .pools import Target
from .quantities import parsed, ungrouped

SIZE_FLAGS = ("gpus", "servers", "racks")
# Each flag is short for `--set PATH=VALUE`.
FLAGS = {
    "gpus": ("gpus", "N", "how many GPUs; default 512"),
    "servers": ("servers", "N", "how many servers, in place of --gpus"),
    "racks": ("racks", "N", "how many racks, in place of --gpus, of servers that are sold by the rack"),
    "server": ("server", "ID", "an id from `fabricalc catalog servers`; default dgx-h100"),
    "technology": ("fabric.technology", "NAME", "infiniband, roce, efa, slingshot or tcp"),
    "switch": ("fabric.switch", "ID", "an id from `fabricalc catalog switches`"),
    "layout": ("fabric.layout", "NAME", "rail-optimized, top-of-rack, rail-only or pair"),
    "oversubscription": ("fabric.oversubscription", "RATIO", "at the leaves, such as 3 or 3:1"),
}


def add_flags(parser: argparse.ArgumentParser, source: str = "scenario", without: Container[str] = ()) -> None:
    group = parser.add_argument_group("the cluster (flags change what a file or link says)")
    group.add_argument(source, metavar="SCENARIO", nargs="?", help="a JSON or TOML file, or a share link")
    for flag, (_, placeholder, text) in FLAGS.items():
        if flag not in without:
            group.add_argument(f"--{flag}", metavar=placeholder, help=text)
    group.add_argument("--scope", help="cluster adds storage, service nodes, PDUs and CDUs; default network")
    group.add_argument("--pool", metavar="NAME", help="of several pools, the one to change, search or export")
    group.add_argument("--prices", metavar="FILE", type=Path, help="a price list: CSV, TSV, JSON or .xlsx")
    price_options = ", ".join([*fabricalc.inputs.PriceOptions.__annotations__, "sheet"])
    add_assignments(group, "--prices-option", f"settles an ambiguous price list: {price_options}")
    add_assignments(group, "--set", "any other key, such as site.pue=1.2")


def add_assignments(parser: argparse._ActionsContainer, flag: str, text: str) -> None:
    parser.add_argument(flag, metavar="KEY=VALUE", type=_assignment, action="append", default=[], help=text)


def _assignment(text: str) -> tuple[str, str]:
    path, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} has no value; write {text}=VALUE")
    return path, value


def from_flags(args: argparse.Namespace) -> fabricalc.Scenario | None:
    """The scenario that the command line describes, or `None` if it says nothing of one."""
    given = fabricalc.with_values({} if args.scenario is None else args.scenario, {})
    assigned = {path: parsed(text) for path, text in args.set}
    described = fabricalc.with_values(given, dict(_changes(args, Target(given, args.pool))) | assigned)
    # `--set` can say which workload `--model` is for, and can also change a key of that model.
    described = fabricalc.with_values(work.with_flags(described, args), assigned)
    return None if args.scenario is None and not described else described


def _changes(args: argparse.Namespace, pool: Target) -> Iterator[tuple[str, Any]]:
    for flag, (path, _, _) in FLAGS.items():
        text = getattr(args, flag, None)
        if text is not None:
            yield pool.path(path), parsed(ungrouped(text) if flag in SIZE_FLAGS else text)
    if args.scope is not None:
        yield "scope", args.scope
    yield from terms.changes(args)
    if args.prices:
        yield "prices", _prices(args.prices, dict(args.prices_option))


def _prices(path: Path, options: dict[str, Any]) -> dict[str, Any]:
    if "for_publication" in options:
        options["for_publication"] = parsed(options["for_publication"])
    prices = fabricalc.read_prices(path, **options)
    warn(path, prices.findings)
    return prices.to_dict()


def warn(path: Path | str, findings: Iterable[fabricalc.results.Finding]) -> None:
    """Prints what a reader found in a file."""
    for finding in findings:
        print(printable(f"{path}: {finding.severity}: {finding.message} {finding.remedy}"), file=sys.stderr)
