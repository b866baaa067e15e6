"""Flags' numbers, as people type them: 40M, 2 MW, 5%, 1,024."""

from __future__ import annotations

import argparse
import json
import re
from collections.abc import Callable
from typing import Any

GROUPED = r"[1-9]\d{0,2}(?:[,_]\d{3})+"
QUANTITY = re.compile(
    rf"\+?(?P<digits>(?:{GROUPED}|\d+)(?:\.\d*)?|\.\d+)(?:e(?P<power>[+-]?\d{{1,3}}))?\s*(?P<unit>\D*)"
)


def _reader(powers_of_ten: dict[str, int], examples: str) -> Callable[[str], float]:
    def read(text: str) -> float:
        found = QUANTITY.fullmatch(text.strip().lower())
        if not found or found["unit"] not in powers_of_ten:
            raise argparse.ArgumentTypeError(f"cannot read {text!r}; write it as in {examples}")
        power = int(found["power"] or 0) + powers_of_ten[found["unit"]]
        return float(f"{found['digits'].replace(',', '')}e{power}")

    return read


money = _reader(
    {"": 0, "k": 3, "thousand": 3, "m": 6, "mm": 6, "million": 6, "b": 9, "bn": 9, "billion": 9},
    "40M, 750k or 1,250,000, without a currency",
)
kilowatts = _reader({"": 0, "kw": 0, "mw": 3, "gw": 6}, "2000, 2000kW or 2MW")
tokens = _reader(
    {"": 0, "m": 6, "million": 6, "b": 9, "bn": 9, "billion": 9, "t": 12, "trillion": 12}, "10T, 500B or 1e12"
)
plain = _reader({"": 0}, "30, 0.5 or 5,000")
share = _reader({"": 0, "%": -2}, "0.05 or 5%")


def ungrouped(count: str) -> str:
    """`16k` stays as it is, to be refused: it may be 16,000 or 16,384."""
    return re.sub("[,_]", "", count) if re.fullmatch(GROUPED, count) else count


def parsed(text: str) -> Any:
    """JSON if it is that, and otherwise text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
