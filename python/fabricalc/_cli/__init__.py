"""The `fabricalc` command: its arguments, and one line for each way to fail."""

from __future__ import annotations

import argparse
import io
import os
import sys
import typing
from collections.abc import Callable, Sequence
from typing import NoReturn

import fabricalc

from .._text import printable
from . import commands, handover, jobs, quantities, scenario, terms, usage, work

BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        sys.exit(_refuse(f"{message}; see `{self.prog} --help`"))


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    args = _parsed(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except fabricalc.InputError as error:
        return _refuse(str(error))
    except BrokenPipeError:
        # Python flushes once more as it exits, which must find somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        return _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED


def _parsed(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = _parser()
    args, rest = parser.parse_known_args(arguments)
    # argparse gives up on an optional second positional once it has seen a flag: `export dot -o a.dot a.toml`.
    if args.run is commands.export and args.scenario is None and rest and not rest[0].startswith("-"):
        args.scenario = rest.pop(0)
    if args.run is commands.check and rest and not rest[0].startswith("-"):
        remedy = "give a scenario as --scenario FILE, and several logs as `cat *.log | fabricalc check`"
        sys.exit(_refuse(f"{rest[0]}: check reads one file; {remedy}"))
    if rest:
        sys.exit(_refuse(f"unknown argument {rest[0]}; see `fabricalc {args.run.__name__} --help`"))
    return args


def _refuse(message: str) -> int:
    print(f"fabricalc: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def _parser() -> Parser:
    parser = Parser(
        prog="fabricalc",
        description=(fabricalc.__doc__ or "").partition("\n")[0],
        epilog=usage.OVERVIEW,
        formatter_class=usage.Formatter,
    )
    parser.add_argument("--version", action="version", version=f"fabricalc {fabricalc.__version__}")
    subparsers = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], int], *, has_json: bool = True) -> Parser:
        topic = usage.COMMANDS[run.__name__]
        added = subparsers.add_parser(
            run.__name__,
            help=topic.summary,
            usage=f"fabricalc {run.__name__} {topic.arguments} [options]",
            description=topic.description(),
            epilog=topic.epilog(),
            formatter_class=usage.Formatter,
            allow_abbrev=False,
        )
        added.set_defaults(run=run)
        added.prog = f"fabricalc {run.__name__}"
        if has_json:
            added.add_argument("--json", action="store_true", help="print all the data, as JSON")
        return added

    plan = command(commands.plan)
    plan.add_argument("--explain", action="store_true", help="print the working behind each figure")
    scenario.add_flags(plan)
    work.add_flags(plan)
    terms.add_flags(plan, terms.FINANCE_FLAGS, "owning or renting")

    size = command(commands.size)
    size.add_argument("--max-days", type=quantities.plain, metavar="DAYS", help="the deadline for training")
    _add_limits(size)
    size.add_argument(
        "--servers",
        dest="ids",
        type=_ids,
        action="extend",
        metavar="ID,ID",
        help="the servers to consider; default all",
    )
    _add_saving(size)
    work.add_flags(size)
    scenario.add_flags(size, without=scenario.SIZE_FLAGS)

    recommend = command(commands.recommend)
    recommend.add_argument("--objective", metavar="NAME", help=f"what to rank by: {_words(fabricalc.inputs.Objective)}")
    recommend.add_argument("--purpose", metavar="NAME", help="general (the default), or dedicated to this workload")
    _add_limits(recommend)
    recommend.add_argument(
        "--max-slowdown", type=quantities.share, metavar="SHARE", help="0.05 is 5%% slower than the fastest"
    )
    keys = _words(fabricalc.inputs.SearchKey)
    recommend.add_argument("--keep", action="append", metavar="KEY", help=f"do not vary this key: {keys}")
    recommend.add_argument("--top", type=int, metavar="N", help="how many designs to rank")
    _add_saving(recommend)
    scenario.add_flags(recommend)
    work.add_flags(recommend)

    quote = command(commands.quote)
    scenario.add_flags(quote)
    work.add_flags(quote)
    terms.add_flags(quote, terms.QUOTE_FLAGS, "the quote")

    jobs.add_flags(command(commands.simulate))

    check = command(commands.check)
    check.add_argument("file", nargs="?", metavar="FILE", help="test output or a list of links; default stdin")
    scenario.add_assignments(check, "--option", "an option that the cable list was exported with, such as server_name")
    scenario.add_flags(check, "--scenario")
    work.add_flags(check)

    export = command(commands.export, has_json=False)
    export.add_argument("format", metavar="FORMAT", help=f"bom-xlsx, {_words(fabricalc.inputs.ExportFormat)}")
    export.add_argument(
        "--device", metavar="NAME", help="the switch or server to configure, as the cable list names it"
    )
    handover.add_flags(export)

    handover.add_flags(command(commands.archive, has_json=False))

    catalog = command(commands.catalog)
    catalog.add_argument("kind", nargs="?", type=str.lower, metavar="KIND", help="such as servers, switches or models")
    return parser


def _add_limits(parser: Parser) -> None:
    parser.add_argument(
        "--budget", type=quantities.money, metavar="AMOUNT", help="the most that it may cost, such as 40M"
    )
    parser.add_argument(
        "--max-power-kw", type=quantities.kilowatts, metavar="KW", help="the most that it may draw at the meter"
    )


def _add_saving(parser: Parser) -> None:
    parser.add_argument(
        "--save", metavar="FILE", help="write the best design as a JSON scenario, for the other commands"
    )
    parser.add_argument("--choose", type=int, metavar="N", help="with --save, write the Nth best")


def _ids(text: str) -> list[str]:
    return text.split(",")


def _words(choice: object) -> str:
    return ", ".join(typing.get_args(choice))
