"""What `recommend` shows of its answer: the question, the winner and why, the ranking and the thinner designs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._blocks import Block, Heading, Paragraph, Title
from .._format import counted, money, number, percent, power
from . import assumptions
from .common import grid, if_known

if TYPE_CHECKING:
    from ..results import RankedDesign, Recommendation

OBJECTIVES = {"capital_cost": "cost to buy", "cost_to_train": "cost to train", "step_time": "step time"}
PURPOSES = {"general": "for general use", "dedicated": "for this workload alone"}


def report(result: Recommendation, asked: Mapping[str, Any] | None) -> Iterator[Block]:
    designs = counted(result.designs, "design")
    yield Title(f"Fabrics {PURPOSES[result.purpose]}: {designs} compared by {OBJECTIVES[result.objective]}")
    yield from assumptions.of_cluster(asked)
    yield Heading("Recommendation")
    yield Paragraph(result.reason)
    if result.ranked:
        yield Heading("Ranking")
        yield grid([{"": place} | row(design) for place, design in enumerate(result.ranked, 1)])
    if result.savings:
        yield Heading("Savings, if the cluster is for this workload alone")
    for saving in result.savings:
        saves = money(saving.saves, saving.design.figures.currency)
        yield Paragraph(f"{saving.design.name}: saves {saves}, but {saving.gives_up}.")


def row(design: RankedDesign) -> dict[str, Any]:
    figures = design.figures
    return {
        "Design": design.name,
        f"Network, {figures.currency}": number(figures.network_cost) if figures.cost_complete else None,
        f"Total, {figures.currency}": number(figures.net_cost) if figures.cost_complete else None,
        "Max. power": power(figures.max_facility_kw),
        "Slowdown": percent(design.slowdown),
        f"To train, {figures.currency}": if_known(number, figures.cost_to_train),
    }
