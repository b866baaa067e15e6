"""The flags for a quote's terms, and for owning against renting."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from typing import NamedTuple

from . import quantities


class Flag(NamedTuple):
    path: str
    read: Callable[[str], object]
    placeholder: str
    text: str


QUOTE_FLAGS = {
    "customer": Flag("quote.customer", str, "NAME", "who it is for"),
    "margin": Flag("quote.margin", quantities.share, "SHARE", "the seller's share of each price; never shown"),
    "discount": Flag("quote.discount", quantities.share, "SHARE", "off the subtotal, such as 5%%"),
    "tax": Flag("quote.tax", quantities.share, "SHARE", "on what is left; default none"),
}
FINANCE_FLAGS = {
    "rent": Flag("finance.rent_per_gpu_hour", quantities.money, "PRICE", "compare with renting at this for a GPU-hour"),
    "utilization": Flag("finance.utilization", quantities.share, "SHARE", "of GPU-hours that are used; default 100%%"),
}


def add_flags(parser: argparse.ArgumentParser, flags: dict[str, Flag], title: str) -> None:
    group = parser.add_argument_group(title)
    for name, flag in flags.items():
        group.add_argument(f"--{name}", type=flag.read, metavar=flag.placeholder, help=flag.text)


def changes(args: argparse.Namespace) -> Iterator[tuple[str, object]]:
    for name, flag in (QUOTE_FLAGS | FINANCE_FLAGS).items():
        if (value := getattr(args, name, None)) is not None:
            yield flag.path, value
