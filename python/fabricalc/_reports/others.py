"""What comparisons, price lists and workings show of themselves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from .._blocks import Block, Grid, Heading, Paragraph, Title
from .._format import counted, days, number, seconds
from .common import findings, known

if TYPE_CHECKING:
    from ..results import Comparison, Explanation, PriceList


def comparison(result: Comparison) -> Iterator[Block]:
    """A column for each design. Figures that do not add up are given for each of its partitions."""
    designs, currency = result.designs, result.currency

    def total(key: str) -> list[str | None]:
        pairs = ((getattr(design.total, key), getattr(design.difference, key)) for design in designs)
        return [None if value is None else number(value) + _change(value, change) for value, change in pairs]

    def each(key: str, written: Callable[[float], str]) -> list[str | None]:
        values = ([getattr(partition, key) for partition in design.partitions] for design in designs)
        return [" / ".join(written(value) for value in some if value is not None) or None for some in values]

    rows = known(
        {
            "GPUs": total("gpus"),
            "Compute switches": total("switches"),
            "Tiers": each("tiers", number),
            "Gb/s per GPU": each("gbps_per_gpu", number),
            "All-reduce of 1 GiB": each("all_reduce_s", seconds),
            "Training step": each("step_s", seconds),
            "Time to train": each("days_to_train", days),
            "Training tokens/s": total("tokens_per_s"),
            "Inference tokens/s": total("served_tokens_per_s"),
            "Most users": each("max_users", number),
            f"Network cost, {currency}": total("network_cost"),
            f"Total cost, {currency}": total("total_cost"),
            "Network power, kW": total("network_kw"),
            "Power at the meter, kW": total("facility_kw"),
            "Maximum at the meter, kW": total("max_facility_kw"),
        }
    )
    columns = {design.name: [row[index] for row in rows.values()] for index, design in enumerate(designs)}
    yield Grid({" ": list(rows), **columns})


def _change(value: float, difference: float | None) -> str:
    """The difference from the first design, unless it is negligible."""
    if not difference or abs(difference) < 1e-5 * value:
        return ""
    return f" ({'+' if difference > 0 else ''}{number(difference)})"


def price_list(result: PriceList) -> Iterator[Block]:
    columns = " and ".join(f'"{heading}"' for heading in result.price_columns or ())
    source = f", from {columns}" if columns else ""
    yield Title(f"{counted(len(result.items), 'price')} in {result.currency or 'an unnamed currency'}{source}")
    yield Grid(known(result.items._columns()), 20)
    yield from findings(result.findings)


def explanation(result: Explanation) -> Iterator[Block]:
    for working in result.workings:
        yield Heading(working.title)
        yield from (Paragraph(f"{step.label}: {step.formula}") for step in working.steps)
