"""What a training job and a service show of themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._blocks import Block, Figure, Figures, Heading, Title
from .._format import compact, counted, days, gbps, money, number, percent, seconds, size
from .common import NO_CURRENCY, grid, span

if TYPE_CHECKING:
    from ..results import Inference, Training


def of_training(job: Training, currency: str) -> Iterator[Figure]:
    work = f"{job.model} on {compact(job.tokens)} tokens"
    if not job.memory.fits:
        lack = f"needs {size(job.memory.total_bytes)} on each GPU, which has {size(job.memory.usable_bytes)} usable"
        yield Figure("Time to train", "does not fit", f"{job.model} {lack}")
        return
    yield Figure("Time to train", days(job.days), f"{work}; likely {span(days, job.days_range)}")
    if job.cost is not None and currency != NO_CURRENCY:
        yield Figure("Cost to train", money(job.cost, currency), "owning and running the cluster for that time")
    likely = f"likely {span(seconds, job.step_range_s)}; MFU {percent(job.mfu)}"
    yield Figure("Training step", seconds(job.step_s), likely)
    within = f"to train within {percent(job.bandwidth.tolerance)} of an unlimited fabric"
    yield Figure("Needed per GPU", gbps(job.required_gbps_per_gpu), within)


def of_service(service: Inference, currency: str) -> Iterator[Figure]:
    layout = service.layout if service.prefill else f"each on {service.layout}"
    yield Figure("Inference", counted(service.replicas, "replica"), f"{service.model}; {layout}")
    rate, likely = service.tokens_per_s_per_gpu, service.tokens_per_s_per_gpu_range
    if not (rate and likely and service.tokens_per_s and service.tokens_per_s_per_user and service.first_token_s):
        return
    each = f"{number(service.tokens_per_s_per_user)} tokens/s each, the first in {seconds(service.first_token_s)}"
    if service.max_users > service.users_served:
        each += f"; room for {service.max_users:,}"
    yield Figure("Users served", f"{service.users_served:,}", each)
    per_gpu = f"{number(rate)} per GPU, likely {span(number, likely)}"
    yield Figure("Output", f"{number(service.tokens_per_s)} tokens/s", per_gpu)
    if (cost := service.cost_per_million_tokens) is not None and currency != NO_CURRENCY:
        energy = f"{number(service.tokens_per_kwh)} tokens per kWh" if service.tokens_per_kwh else ""
        yield Figure("Per million tokens", money(cost, currency), energy)
    if service.needs_fabric:
        losses = f"to serve within 5% of an unlimited fabric; this one loses {percent(service.loss_to_bandwidth)}"
        yield Figure("Serving needs per GPU", gbps(service.required_gbps_per_gpu), losses)


def service(result: Inference, currency: str) -> Iterator[Block]:
    lengths = f"prompts of {result.input_tokens:,} and answers of {result.output_tokens:,} tokens"
    yield Title(f"Serving {result.model}, with {lengths}")
    yield Figures(list(of_service(result, currency)))
    if result.curve:
        yield Heading("One replica, as its load rises")
        rows = [
            {
                "Users": point.concurrency,
                "Tokens/s per user": number(point.tokens_per_s_per_user),
                "Tokens/s per GPU": number(point.tokens_per_s_per_gpu),
                "First token": seconds(point.first_token_s),
            }
            for point in result.curve
        ]
        yield grid(rows)
