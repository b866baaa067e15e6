"""What several reports share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._blocks import Block, Grid, Heading, Remark

if TYPE_CHECKING:
    from ..results import Finding

# The currency of a plan whose prices are hidden.
NO_CURRENCY = "XXX"


def findings(found: Iterable[Finding]) -> list[Block]:
    remarks = [Remark(finding.severity, finding.message, finding.remedy) for finding in found]
    return [Heading("Findings"), *remarks] if remarks else []


def known(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    return {name: column for name, column in columns.items() if any(cell is not None for cell in column)}


def grid(rows: Sequence[Mapping[str, Any]], most_rows: int | None = None) -> Grid:
    """Rows with the same headings, without the columns that are empty."""
    headings = rows[0] if rows else ()
    return Grid(known({heading: [row[heading] for row in rows] for heading in headings}), most_rows)


def if_known(written: Callable[..., str], value: float | None, *more: Any) -> str | None:
    return None if value is None else written(value, *more)


def span(written: Callable[[float], str], ends: Sequence[float]) -> str:
    """`33.7 to 46.8 s`, with the unit once where both ends share it."""
    low, high = map(written, ends)
    low_number, _, low_unit = low.partition(" ")
    return low if low == high else f"{low_number if low_unit == high.partition(' ')[2] else low} to {high}"
