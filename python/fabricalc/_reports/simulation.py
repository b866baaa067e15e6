"""What `simulate` shows of its answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._blocks import Block, Figure, Figures, Heading, Paragraph, Title
from .._format import counted, days, money, number, percent, seconds
from . import assumptions
from .common import findings, grid, span

if TYPE_CHECKING:
    from ..results import Simulation, SizeResult, TenantResult


def report(result: Simulation, asked: Mapping[str, Any] | None) -> Iterator[Block]:
    yield Title(f"{counted(result.jobs, 'job')} on {counted(result.gpus, 'GPU')}, over {days(result.days)}")
    yield from assumptions.of_cluster(asked)
    yield Paragraph(result.basis)
    yield Figures(list(_headlines(result)))
    yield Heading("By size")
    yield grid([{"GPUs": size.gpus} | _row(size) for size in result.by_size])
    if result.by_tenant:
        yield Heading("By tenant")
        yield grid([{"Tenant": tenant.name} | _row(tenant) for tenant in result.by_tenant])
    yield from findings(result.findings)


def _headlines(result: Simulation) -> Iterator[Figure]:
    yield _with_range("Utilization", percent, result.utilization, result.utilization_range)
    yield _with_range("Mean wait", seconds, result.mean_wait_s, result.mean_wait_range_s)
    yield Figure("95% start within", seconds(result.p95_wait_s))
    yield _with_range("Slowdown from sharing", percent, result.mean_slowdown, result.mean_slowdown_range)
    yield Figure("Slowdown from the uplinks", percent(result.fabric_slowdown), "sharing included")
    yield Figure("Stranded GPUs", number(round(result.stranded_gpus, 1)), "on average")
    for tier in result.tiers:
        yield Figure(
            f"Load on {tier.role} uplinks", percent(tier.mean_load), f"the busiest {percent(tier.busiest_load)}"
        )
    if result.interruptions:
        yield Figure("Interruptions", f"{result.interruptions:,}")
    if result.cost_per_useful_gpu_hour is not None:
        yield Figure("A useful GPU-hour", money(result.cost_per_useful_gpu_hour, result.currency))


def _with_range(label: str, written: Callable[[float], str], value: float, ends: Sequence[float] | None) -> Figure:
    is_spread = ends and written(ends[0]) != written(ends[1])
    return Figure(label, written(value), f"likely {span(written, ends)}" if ends and is_spread else "")


def _row(group: SizeResult | TenantResult) -> dict[str, Any]:
    return {
        "Jobs": group.jobs,
        "GPU time": percent(group.share),
        "Mean wait": seconds(group.mean_wait_s),
        "95% start within": seconds(group.p95_wait_s),
        "Slowdown": percent(group.mean_slowdown),
    }
