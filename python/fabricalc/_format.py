"""Numbers as people read them: as the engine and the widget write them too, by the cases in tests/formats.json."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import Any

UNKNOWN = "–"
TIMES = (
    (172_800, 86_400, "days"),
    (7200, 3600, "hours"),
    (300, 60, "minutes"),
    (1, 1, "s"),
    (1e-3, 1e-3, "ms"),
    (-math.inf, 1e-6, "µs"),
)
QUANTITY = re.compile(r"-?\d[\d,]*(\.\d+)?(%| to [\d,.]+| [A-Za-zµ/]{1,8})?")


def _rounded(value: float) -> float:
    """Halves go away from zero, where Python's go to the even number."""
    return math.copysign(math.floor(abs(value) + 0.5), value)


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits or all of the whole part, with thousands separated and no trailing zeros."""
    if not value or not math.isfinite(value):
        return f"{abs(value):g}"
    decimals = min(max(digits - 1 - math.floor(math.log10(abs(value))), 0), 15)
    text = f"{_rounded(value * 10**decimals) / 10**decimals:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float) -> str:
    """With a decimal only below 10%, and from 99% to 100% so that nearly all is not all."""
    steps = 10 if abs(share) < 0.1 or 0.99 <= share < 1 else 1
    return f"{number(_rounded(share * 100 * steps) / steps)}%"


def ratio(value: float) -> str:
    return f"{number(value)}:1"


def seconds(value: float) -> str:
    size, unit = next((size, unit) for least, size, unit in TIMES if value >= least) if value else (1, "s")
    return f"{number(value / size)} {unit}"


def days(value: float) -> str:
    return seconds(value * 86_400)


def _in_steps(value: float, step: int, units: Sequence[str]) -> str:
    power = max((power for power in range(len(units)) if value >= step**power), default=0)
    return number(value / step**power) + units[power]


def size(value: float) -> str:
    return _in_steps(value, 1000, (" B", " kB", " MB", " GB", " TB", " PB"))


def binary_size(value: float) -> str:
    return _in_steps(value, 1024, (" B", " KiB", " MiB", " GiB", " TiB", " PiB"))


def power(kw: float) -> str:
    return _in_steps(kw, 1000, (" kW", " MW", " GW"))


def gbps(value: float) -> str:
    return _in_steps(value, 1000, (" Gb/s", " Tb/s", " Pb/s"))


def compact(value: float) -> str:
    return _in_steps(value, 1000, ("", "K", "M", "B", "T"))


def money(amount: float, currency: str) -> str:
    """From 0.10 to 100 it has two decimals, as a price does."""
    cents = _rounded(amount * 100)
    return f"{f'{cents / 100:.2f}' if 10 <= cents < 10_000 else number(amount)} {currency}"


def exact_money(amount: float, decimals: int) -> str:
    return f"{amount:,.{decimals}f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def cell(value: Any) -> str:
    """Any value of a result, for a table."""
    if value is None:
        return UNKNOWN
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        # Money keeps its cents.
        is_cents = isinstance(value, float) and value % 1 and round(value, 2) == value and value > 10
        return f"{value:,.2f}" if is_cents else number(value, 4)
    if isinstance(value, dict):
        return ", ".join(f"{key}: {cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        if any(isinstance(item, dict) for item in value):
            return counted(len(value), "row")
        return "; ".join(map(cell, value))
    return str(value)


def column(values: list[Any]) -> list[str]:
    """A table's column. Numbers share their decimals, so that they line up, unless that would take many."""
    cells = list(map(cell, values))
    decimals = max((len(text.partition(".")[2]) for text in cells), default=0)
    if not is_numeric(values) or decimals > 2:
        return cells
    return [UNKNOWN if value is None else f"{value:,.{decimals}f}" for value in values]


def is_numeric(values: list[Any]) -> bool:
    known = [value for value in values if value is not None]
    return bool(known) and all(type(value) in (int, float) for value in known)


def is_flush_right(values: list[Any]) -> bool:
    """Whether a column holds numbers, or quantities that are written out."""
    return all(QUANTITY.fullmatch(text) for text in map(cell, values) if text != UNKNOWN)
