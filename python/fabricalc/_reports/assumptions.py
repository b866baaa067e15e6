"""What a search took for granted. Its answer does not say, since the defaults belong to the plan."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from .. import _core
from .._blocks import Block, Paragraph
from .._errors import InputError
from .._format import cell, compact, counted

# The keys on which an answer depends most.
HARDWARE_KEYS = ("gpus", "server")
WORKLOAD_KEYS = (
    "training.model",
    "training.tokens",
    "training.precision",
    "inference.model",
    "inference.precision",
    "inference.input_tokens",
    "inference.output_tokens",
    "inference.min_tokens_per_s_per_user",
)
STAND_INS = {"gpus": ("servers", "racks")}


def of_cluster(asked: Mapping[str, Any] | None) -> Iterator[Block]:
    """Names the cluster that a search or a simulation was about, and the defaults in it."""
    if asked is not None and (plan := planned(asked)):
        yield Paragraph(f"The cluster is {plan['title']}, with {counted(plan['gpus'], 'GPU')}.")
        yield from _defaults(asked, plan["resolved"], HARDWARE_KEYS + WORKLOAD_KEYS)


def of_workload(asked: Mapping[str, Any] | None, answer: Mapping[str, Any] | None) -> Iterator[Block]:
    """The defaults in the work that a cluster was sized for. `answer` is a scenario that does it, if any does."""
    if asked is not None and (plan := planned(answer or asked)):
        yield from _defaults(asked, plan["resolved"], WORKLOAD_KEYS)


def planned(scenario: Mapping[str, Any]) -> Any:
    try:
        return json.loads(_core.plan(scenario))
    except InputError:
        # A search can start from a scenario that cannot be built as it stands.
        return None


def _defaults(asked: Mapping[str, Any], resolved: Mapping[str, Any], paths: tuple[str, ...]) -> Iterator[Block]:
    pools = zip(asked.get("pools") or [asked], resolved.get("pools") or [resolved], strict=False)
    assumed = []
    for index, (given, chosen) in enumerate(pools):
        prefix = f"pools[{index}]." if asked.get("pools") else ""
        for path in paths:
            is_given = any(_at(given, key) is not None for key in (path, *STAND_INS.get(path, ())))
            if not is_given and (value := _at(chosen, path)) is not None:
                assumed.append(f"{prefix}{path}={compact(value) if path == 'training.tokens' else _as_typed(value)}")
    if assumed:
        yield Paragraph(f"Assumed, since not given: {', '.join(assumed)}.")


def _as_typed(value: Any) -> str:
    return cell(value) if isinstance(value, dict) else f"{value:g}" if isinstance(value, float) else str(value)


def _at(scenario: Any, path: str) -> Any:
    for key in path.split("."):
        scenario = scenario.get(key) if isinstance(scenario, Mapping) else None
    return scenario
