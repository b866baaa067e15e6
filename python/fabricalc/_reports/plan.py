"""What a plan shows of itself: the headline figures, the topology and the findings."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .. import _core
from .._blocks import Block, Drawing, Figure, Figures, Heading, Title
from .._format import counted, days, gbps, money, number, power, ratio, seconds
from . import costs, workloads
from .common import NO_CURRENCY, findings

if TYPE_CHECKING:
    from ..results import ComputeNetwork, Plan, PoolPlan

TECHNOLOGIES = {"infiniband": "InfiniBand", "roce": "RoCE", "efa": "EFA", "slingshot": "Slingshot", "tcp": "TCP"}


def report(plan: Plan) -> Iterator[Block]:
    title = f"{counted(plan.gpus, 'GPU')}: {plan.title}"
    if len(plan.pools) == 1:
        yield Title(f"{title}, {_fabric_name(plan.networks.compute)}")
        yield Figures([*_only_pool(plan), *_totals(plan)])
    else:
        yield Title(title)
        yield Figures([*_rest_of_network(plan), *_totals(plan)])
        for pool in plan.pools:
            yield from _pool(plan, pool)
    yield Drawing(lambda: _core.diagram(plan.resolved, "topology", {}))
    yield from findings(plan.findings)


def _fabric_name(network: ComputeNetwork) -> str:
    layout = "two-leaf" if network.layout == "pair" else network.layout
    return f"{layout} {TECHNOLOGIES.get(network.technology or '')}" if network.tiers else "no compute fabric"


def _only_pool(plan: Plan) -> Iterator[Figure]:
    yield from _switches(plan.networks.compute)
    yield from _rest_of_network(plan)
    yield from _bandwidth(plan.networks.compute)
    if all_reduce := plan.all_reduce:
        busbw = f"{number(all_reduce.busbw_gbyte_s)} GB/s bus bandwidth"
        yield Figure("All-reduce of 1 GiB", seconds(all_reduce.time_s), busbw)
    yield from _workloads(plan.pools[0], plan.cost.currency)


def _pool(plan: Plan, pool: PoolPlan) -> Iterator[Block]:
    yield Heading(_pool_title(pool))
    yield Figures([*_pool_figures(pool, plan.cost.currency), *_bill(plan, pool)])


def one_pool(pool: PoolPlan, currency: str) -> Iterator[Block]:
    yield Title(_pool_title(pool))
    yield Figures(list(_pool_figures(pool, currency)))


def pool_row(pool: PoolPlan, currency: str) -> dict[str, Any]:
    job, service = pool.training, pool.inference
    return {
        "Pool": pool.name,
        "Servers": _order(pool),
        "GPUs": pool.gpus,
        "Fabric": _pool_fabric(pool),
        "Training": job and (days(job.days) if job.memory.fits else "does not fit"),
        "Users": service and service.users_served,
        f"Share, {currency}": None if currency == NO_CURRENCY else number(pool.cost_share),
    }


def _order(pool: PoolPlan) -> str:
    return f"{pool.racks or pool.servers:,} × {pool.server_name}"


def _pool_fabric(pool: PoolPlan) -> str:
    return f"on the fabric of {pool.joins}" if pool.joins else _fabric_name(pool.compute)


def _pool_title(pool: PoolPlan) -> str:
    return f"{pool.name}: {_order(pool)}, {_pool_fabric(pool)}"


def _pool_figures(pool: PoolPlan, currency: str) -> Iterator[Figure]:
    if not pool.joins:
        yield from _switches(pool.compute)
    yield from _bandwidth(pool.compute)
    if pool.all_reduce_s:
        yield Figure("All-reduce of 1 GiB", seconds(pool.all_reduce_s), f"over {counted(pool.gpus, 'GPU')}")
    yield from _workloads(pool, currency)


def _bill(plan: Plan, pool: PoolPlan) -> Iterator[Figure]:
    """The bill's lines that name this pool."""
    if plan.cost.currency == NO_CURRENCY:
        return
    prices = [line.total_price for line in plan.bom if line.pool == pool.name]
    amount = ("at least " if None in prices else "") + money(sum(filter(None, prices)), plan.cost.currency)
    has_own_fabric = pool.compute.tiers and not pool.joins
    yield Figure("Its own hardware", amount, "with its compute fabric" if has_own_fabric else "")


def _workloads(pool: PoolPlan, currency: str) -> Iterator[Figure]:
    if training := pool.training:
        yield from workloads.of_training(training, currency)
    if inference := pool.inference:
        yield from workloads.of_service(inference, currency)


def _rest_of_network(plan: Plan) -> Iterator[Figure]:
    networks = plan.networks
    sides = {"storage": networks.storage, "front end": networks.frontend, "management": networks.management}
    if switches := {name: side.switches for name, side in sides.items() if side.switches}:
        detail = ", ".join(f"{count:,} {name}" for name, count in switches.items())
        yield Figure("Other networks", counted(sum(switches.values()), "switch", "switches"), detail)
    working = [line for line in plan.bom if not line.spare]
    if cables := sum(line.quantity for line in working if line.kind in ("cable", "fiber")):
        optics = sum(line.quantity for line in working if line.kind == "transceiver")
        yield Figure(
            "Cabling", counted(cables, "cable"), f"and {counted(optics, 'optic')}, in all networks" if optics else ""
        )


def _totals(plan: Plan) -> Iterator[Figure]:
    yield from costs.headlines(plan.cost)
    draw = plan.power
    split = f"{power(draw.it_kw)} IT, {power(draw.network_kw)} of it network; {counted(plan.racks.count, 'rack')}"
    yield Figure("Power at the meter", f"{power(draw.facility_kw)} typical", split)
    yield Figure("Power to provision", f"{power(draw.max_facility_kw)} at most", f"{power(draw.max_it_kw)} IT")


def _switches(network: ComputeNetwork) -> Iterator[Figure]:
    if not network.tiers:
        return
    tiers = [counted(tier.switches, tier.role, "leaves" if tier.role == "leaf" else "") for tier in network.tiers]
    if len({tier.switch for tier in network.tiers}) > 1:
        detail = ", ".join(f"{text} ({tier.switch})" for text, tier in zip(tiers, network.tiers, strict=True))
    else:
        detail = ", ".join(tiers) + (f" ({network.switch})" if network.switch else "")
    if network.peer_links:
        detail += f", joined by {counted(network.peer_links, 'link')}"
    size = f"{counted(len(network.tiers), 'tier')}, {counted(network.switches, 'switch', 'switches')}"
    yield Figure("Compute fabric", size, detail)


def _bandwidth(network: ComputeNetwork) -> Iterator[Figure]:
    if network.gbps_per_gpu and network.oversubscription:
        ratios = f"{ratio(network.oversubscription)} at the leaves"
        if network.core_oversubscription:
            ratios += f", {ratio(network.core_oversubscription)} between pods"
        yield Figure("Bandwidth per GPU", gbps(network.gbps_per_gpu), ratios)
