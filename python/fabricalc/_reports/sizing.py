"""What `size_cluster` shows of its answer: the options side by side, and the reason for each."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .. import _core
from .._blocks import Block, Heading, Paragraph, Title
from .._format import days, money, number, percent, power
from . import assumptions
from .common import grid, if_known

if TYPE_CHECKING:
    from ..results import SizeOption, Sizing

TITLES = {
    "least_cost": "The cheapest clusters that meet the need",
    "fewest_days": "The clusters that train soonest within the limits",
    "most_users": "The clusters that serve the most users within the limits",
    "most_tokens": "The clusters that generate the most within the limits",
    "most_flops": "The clusters with the highest peak within the limits",
}


def report(sizing: Sizing, asked: Mapping[str, Any] | None) -> Iterator[Block]:
    options = sizing.options
    yield Title(TITLES[sizing.objective] if options else "Nothing qualifies")
    yield from assumptions.of_workload(asked, options[0].scenario if options else None)
    if not options:
        yield Paragraph(sizing.reason)
        return
    yield Heading("Options")
    gpus = {server["id"]: server.get("gpu") for server in json.loads(_core.catalog())["servers"]}
    yield grid([{"": place} | _server(option, gpus) | row(option) for place, option in enumerate(options, 1)])
    for place, option in enumerate(options, 1):
        yield Heading(f"{place}. {option.name}")
        yield Paragraph(option.reason)
    if caveats := list(_caveats(options)):
        yield Heading("Before you order")
        yield from map(Paragraph, caveats)


def _caveats(options: Sequence[SizeOption]) -> Iterator[str]:
    if options[0].figures.max_users is not None:
        yield "A user is a request in flight, not a person with an account."
    if any(option.cautious_gpus for option in options):
        yield 'A real cluster is as likely to be slower than predicted as faster. "GPUs if slow" allows for it.'
    plans = (assumptions.planned(option.scenario) for option in options)
    if any(plan and plan["cost"]["indicative_share"] for plan in plans):
        yield "These costs include indicative prices, which often decide the order. Give your own for each part."


def _server(option: SizeOption, gpus: Mapping[str, str | None]) -> dict[str, str | None]:
    """The id that `--server` takes, and its GPU, which a maker's model number hides."""
    server = option.scenario.get("server")
    return {"Server": server, "GPU": gpus.get(server)} if isinstance(server, str) else {"Server": None, "GPU": None}


def row(option: SizeOption) -> dict[str, Any]:
    figures = option.figures
    return {
        "GPUs": figures.gpus,
        f"Cost, {figures.currency}": number(figures.net_cost) if figures.cost_complete else None,
        "Max. power": power(figures.max_facility_kw),
        "Training": if_known(days, figures.days_to_train),
        "Max. users": figures.max_users,
        "1M tokens": if_known(money, figures.cost_per_million_tokens, figures.currency),
        "To spare": if_known(percent, option.margin),
        "GPUs if slow": option.cautious_gpus,
    }
