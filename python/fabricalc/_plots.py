"""Charts, through matplotlib."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import _format
from ._errors import optional

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .results import (
        CheckedRun,
        Collective,
        Cost,
        Inference,
        Quote,
        RankedDesign,
        Recommendation,
        Simulation,
        Sizing,
    )

MOST_LINES = 24
MOST_NAMED_RUNS = 4
HEALTHY = "healthy range"
# Marks the planned or chosen point.
RING: dict[str, Any] = {"marker": "o", "markersize": 12, "fillstyle": "none"}
# Each figure of a simulation: its axis, and what it is multiplied by.
OVER_TIME = {"utilization": ("GPUs in use, %", 100.0), "waiting_jobs": ("Jobs waiting", 1.0)}
SIMULATED = OVER_TIME | {
    "mean_wait_s": ("Mean wait, hours", 1 / 3600),
    "p95_wait_s": ("95% start within, hours", 1 / 3600),
    "mean_slowdown": ("Slower than packed and alone, %", 100.0),
    "fabric_slowdown": ("Slower than on unlimited uplinks, %", 100.0),
}


def curve(points: Sequence[Collective], ax: Axes | None, label: str | None) -> Axes:
    ax = _axes(ax)
    points = sorted(points, key=lambda point: point.size_bytes)
    sizes = [point.size_bytes for point in points]
    if any(point.calibrated for point in points):
        label = f"{label}, calibrated" if label else "calibrated"
    (line,) = ax.plot(sizes, [point.busbw_gbyte_s for point in points], marker=".", label=label)
    lowest, highest = ([point.busbw_range_gbyte_s[end] for point in points] for end in (0, 1))
    ax.fill_between(sizes, lowest, highest, color=line.get_color(), alpha=0.15, linewidth=0)
    return _over_sizes(ax)


def runs(checked: Sequence[CheckedRun], ax: Axes | None, label: str | None) -> Axes:
    """Runs that are alike share one healthy range. Of many runs, those that passed are grey, behind the others."""
    timed = [run for run in checked if run.sizes]
    if not timed:
        raise ValueError("There is no run of nccl-tests to plot")
    ax = _axes(ax)
    ranges: list[dict[int, tuple[float, float]]] = []
    for run in timed:
        rows = [row for row in run.sizes if row.size_bytes]
        healthy = {row.size_bytes: ends for row in rows if (ends := row.expected_busbw_range_gbyte_s)}
        if healthy and healthy not in ranges:
            ranges.append(healthy)
            lowest, highest = zip(*healthy.values(), strict=True)
            name = None if HEALTHY in ax.get_legend_handles_labels()[1] else HEALTHY
            ax.fill_between(list(healthy), lowest, highest, color="grey", alpha=0.15, linewidth=0, label=name)
        look: dict[str, Any] = {"label": label or f"line {run.line}: {run.verdict}"}
        if len(timed) > MOST_NAMED_RUNS and run.verdict == "pass":
            look = {"color": "grey", "linewidth": 0.8, "zorder": 1}
        ax.plot([row.size_bytes for row in rows], [row.busbw_gbyte_s for row in rows], marker=".", **look)
    return _over_sizes(ax)


def _over_sizes(ax: Axes) -> Axes:
    ax.set_xscale("log", base=2)
    ax.xaxis.set_major_formatter(lambda value, _: _format.binary_size(value))
    return _finish(ax, "Message size", "Bus bandwidth, GB/s")


def own_or_rent(cost: Cost, ax: Axes | None) -> Axes:
    hourly, planned = cost.ownership.per_gpu_hour, cost.ownership.utilization
    if hourly is None:
        raise ValueError("The cost of a GPU-hour is unknown: the cluster needs GPUs, and every part and energy a price")
    ax, least = _axes(ax), min(20, math.ceil(100 * planned))
    percents = range(least, 101)
    (line,) = ax.plot(percents, [hourly * planned * 100 / used for used in percents], label="Owning")
    ax.plot([100 * planned], [hourly], color=line.get_color(), **RING)
    if rental := cost.rental:
        ax.axhline(rental.per_gpu_hour, color="C1", label="Renting")
        if (even := rental.break_even_utilization) and least <= 100 * even <= 100:
            ax.axvline(100 * even, color="grey", linestyle=":", label=f"Equal at {_format.percent(even)}")
    ax.set_ylim(bottom=0)
    return _finish(ax, "GPU-hours used, %", f"{cost.currency} for each GPU-hour used")


def quote(result: Quote, currency: str, ax: Axes | None) -> Axes:
    ax, sections = _axes(ax), result.sections
    bars = ax.barh(range(len(sections)), [section.subtotal for section in sections])
    ax.bar_label(bars, [_format.compact(section.subtotal) for section in sections], padding=3)
    return _finish_bars(ax, [section.title for section in sections], currency)


def sizing(result: Sizing, ax: Axes | None) -> Axes:
    if not result.options:
        raise ValueError(f"There is nothing to plot. {result.reason}")
    ax, figures = _axes(ax), [option.figures for option in result.options]
    places, rest = range(len(figures)), [each.total_cost - each.network_cost for each in figures]
    ax.barh(places, rest, label="Servers and the rest")
    bars = ax.barh(places, [each.network_cost for each in figures], left=rest, label="Network")
    totals = [("" if each.cost_complete else "at least ") + _format.compact(each.total_cost) for each in figures]
    ax.bar_label(bars, totals, padding=3)
    _finish_bars(ax, [option.name for option in result.options], figures[0].currency)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return ax


def _finish_bars(ax: Axes, names: list[str], currency: str) -> Axes:
    # Between two dollar signs, matplotlib would read a formula.
    ax.set_yticks(range(len(names)), [textwrap.fill(name, 34).replace("$", r"\$") for name in names])
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.margins(x=0.15)
    ax.xaxis.set_major_formatter(lambda value, _: _format.compact(value))
    ax.set_xlabel(f"Cost, {currency}")
    return ax


def recommendation(result: Recommendation, ax: Axes | None) -> Axes:
    if not result.frontier:
        raise ValueError(f"There is nothing to plot. {result.reason}")
    ax = _axes(ax)
    groups: list[tuple[str, Sequence[RankedDesign], dict[str, Any]]] = [
        ("Fastest for its cost", result.frontier, {"marker": ".", "drawstyle": "steps-post", "color": "grey"}),
        ("Ranked", result.ranked, {"marker": "o", "linestyle": "", "markersize": 5, "color": "C0"}),
        ("Recommended", result.ranked[:1], {"linestyle": "", "color": "C0", **RING}),
        (
            "For this workload alone",
            [saving.design for saving in result.savings],
            {"marker": "x", "linestyle": "", "color": "C1"},
        ),
    ]
    for name, designs, look in groups:
        if priced := [design for design in designs if design.figures.cost_complete]:
            costs = [design.figures.network_cost for design in priced]
            ax.plot(costs, [100 * design.slowdown for design in priced], label=name, **look)
    # Otherwise differences that are too small to matter would fill the chart.
    ax.update_datalim([(0, 0), (0, 5)])
    ax.autoscale_view()
    ax.xaxis.set_major_formatter(lambda value, _: _format.compact(value))
    return _finish(ax, f"Network cost, {result.frontier[0].figures.currency}", "Slower than the fastest design, %")


def serving(service: Inference, ax: Axes | None, label: str | None) -> Axes:
    ax = _axes(ax)
    speeds = [point.tokens_per_s_per_user for point in service.curve]
    (line,) = ax.plot(speeds, [point.tokens_per_s_per_gpu for point in service.curve], marker=".", label=label)
    if service.tokens_per_s_per_user and service.tokens_per_s_per_gpu:
        planned = ([service.tokens_per_s_per_user], [service.tokens_per_s_per_gpu])
        ax.plot(*planned, color=line.get_color(), **RING)
    ax.update_datalim([(0, 0)])
    ax.autoscale_view()
    return _finish(ax, "Tokens/s for each user", "Output tokens/s for each GPU")


def simulation(result: Simulation, y: str, ax: Axes | None, label: str | None) -> Axes:
    ax, (title, scale) = _axes(ax), SIMULATED[y]
    if y in OVER_TIME:
        days = [moment.day for moment in result.timeline]
        ax.plot(days, [getattr(moment, y) * scale for moment in result.timeline], label=label)
    else:
        sizes = [size.gpus for size in result.by_size]
        ax.plot(sizes, [getattr(size, y) * scale for size in result.by_size], marker="o", label=label)
        ax.set_xscale("log", base=2)
        ax.xaxis.set_major_formatter(lambda value, _: _format.number(value))
    ax.update_datalim([(1, 0)], updatex=False)
    ax.autoscale_view()
    return _finish(ax, "Day" if y in OVER_TIME else "GPUs of a job", title)


def sweep(columns: dict[str, list[Any]], axes: list[str], x: str, y: str, ax: Axes | None) -> Axes:
    """A line for each combination of the other axes. A row with an error leaves a gap."""
    others = [axis for axis in axes if axis != x]
    lines: dict[str, list[int]] = {}
    for row in range(len(columns[x])):
        label = ", ".join(f"{axis.rpartition('.')[2]} {_format.cell(columns[axis][row])}" for axis in others)
        lines.setdefault(label, []).append(row)
        if len(lines) > MOST_LINES:
            raise ValueError(f"That is more than {MOST_LINES} lines; sweep fewer values, or plot from to_pandas()")
    ax = _axes(ax)
    is_scale = _format.is_numeric(columns[x])
    for label, rows in lines.items():
        xs = [columns[x][row] if is_scale else _format.cell(columns[x][row]) for row in rows]
        ys = [math.nan if columns[y][row] is None else columns[y][row] for row in rows]
        ax.plot(xs, ys, marker="o", markersize=4, linestyle="-" if is_scale else "", label=label)
    if _format.is_numeric(columns[y]):
        # An axis that left out zero would blow a difference of 0.01% up to the whole chart.
        ax.update_datalim([(0, 0)], updatex=False)
        ax.autoscale_view()
        ax.yaxis.set_major_formatter(lambda value, _: _format.number(round(value, 12), 4))
    return _finish(ax, x, y)


def _axes(ax: Axes | None) -> Axes:
    made: Axes = ax or optional("matplotlib.pyplot", "plot").subplots(figsize=(7, 4), layout="constrained")[1]
    return made


def _finish(ax: Axes, x_label: str, y_label: str) -> Axes:
    ax.set(xlabel=x_label, ylabel=y_label)
    ax.grid(alpha=0.3)
    if ax.get_legend_handles_labels()[0]:
        ax.legend()
    return ax
