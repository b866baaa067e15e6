"""The flags that `export` and `archive` share."""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import fabricalc

from .._files import content_bytes
from . import quantities, scenario, terms, work

# Each sets the option that has its name.
OPTION_FLAGS = ("pool", "since_gpus", "device", "network", "switch_os", "cumulus_version")


def add_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="default stdout")
    parser.add_argument(
        "--since-gpus", type=quantities.plain, metavar="N", help="list only what growth has added since this size"
    )
    parser.add_argument("--network", metavar="NAME", help="only this one: compute, storage, frontend or management")
    parser.add_argument("--switch-os", metavar="NAME", help="the system on Ethernet switches; default their maker's")
    parser.add_argument("--cumulus-version", metavar="RELEASE", help="the release that nvue is for, such as 5.12")
    parser.add_argument("--dump", type=Path, metavar="FILE", help="the output of ibnetdiscover, for OpenSM's files")
    others = (name for name in fabricalc.inputs.ExportOptions.__annotations__ if name not in (*OPTION_FLAGS, "dump"))
    scenario.add_assignments(parser, "--option", ", ".join(others))
    scenario.add_flags(parser)
    work.add_flags(parser)
    terms.add_flags(parser, terms.QUOTE_FLAGS, "the quote")


def options(args: argparse.Namespace) -> dict[str, Any]:
    flags = {key: value for key in OPTION_FLAGS if (value := getattr(args, key, None)) is not None}
    if args.dump:
        content = content_bytes(args.dump)
        flags["dump"] = content.decode(json.detect_encoding(content), errors="replace")
    return dict(args.option) | flags


def refuse_terminal(args: argparse.Namespace, what: str, example: str) -> None:
    if not args.output and sys.stdout.isatty():
        raise fabricalc.InputError(f"{what} is not text; give --output {example}", "missing", "output")
