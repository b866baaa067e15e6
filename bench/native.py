"""Sweeps, searches, exports and log reading through the Python package.

Each job runs in a process of its own, so that the peak memory is that job's, with Python's own included.
"""

import multiprocessing
import os
import resource
import statistics
import sys
import time
import timeit
from pathlib import Path

from support.llm_analysis_rate import llm_analysis_rate
from support.report import report

import fabricalc

FIXED_JOB = {
    "training": {
        "model": "llama-3.1-70b",
        "micro_batch": 1,
        "recompute": "selective",
        "parallelism": {"tensor": 8, "pipeline": 4, "context": 1, "expert": 1, "virtual_stages": 1},
    }
}
AXES = {
    "gpus": range(256, 2561, 256),
    "fabric.oversubscription": [1, 2, 3, 7],
    "training.global_batch": range(128, 6401, 128),
    "training.sequence_length": range(256, 12801, 256),
}


def peak_mb():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def sweep(yardstick):
    start = time.perf_counter()
    table = fabricalc.sweep(FIXED_JOB, AXES, progress=False)
    rate = len(table) / (time.perf_counter() - start)
    frame = table.to_pandas()
    assert len(frame) == 100_000 and frame["step_s"].notna().all()
    name = f"sweep of 100,000 rows on {os.cpu_count()} cores"
    return [
        report(name, rate, "rows/s"),
        report(name, rate / yardstick, "times llm-analysis", at_least=20),
        report(f"{name}, into pandas", peak_mb(), "MB", at_most=300),
    ]


def search(yardstick):
    def measure(model):
        scenario = {"gpus": 4096, "training": {"model": model}}
        seconds = statistics.median(timeit.repeat(lambda: fabricalc.recommend(scenario), number=1, repeat=9))
        rate = fabricalc.recommend(scenario).step_estimates / seconds
        return report(f"{model} on 4,096 GPUs: step estimates, one core", rate / yardstick, "times llm-analysis")

    return [measure(model) for model in ("llama-3.1-70b", "deepseek-v3")]


def unused_prices(_):
    def search_with(rows):
        items = [{"part": f"other-{row}", "unit_price": row} for row in range(rows)]
        prices = {"items": [{"part": "qm9700", "unit_price": 30_000}, *items]}
        return lambda: fabricalc.recommend({"gpus": 4096, "training": {}, "prices": prices})

    counts = (3000, 20_000)
    searches = [search_with(rows) for rows in (0, *counts)]
    # They take turns, so that a slow spell of the machine falls on all alike.
    rounds = [[timeit.timeit(search, number=1) for search in searches] for _ in range(9)]
    short, *longer = map(statistics.median, zip(*rounds, strict=True))
    return [
        report(f"recommend with {rows:,} unused price rows", seconds / short, "times the time", at_most=1.5)
        for rows, seconds in zip(counts, longer, strict=True)
    ]


def export(_):
    def measure(name):
        seconds = timeit.timeit(lambda: fabricalc.export_to(os.devnull, {"gpus": 65_536}, name), number=1)
        return report(f"{name} for 65,536 GPUs", seconds, "s")

    times = [measure(name) for name in ("cables-csv", "netbox-interfaces", "netbox-cables", "dot")]
    return [*times, report("exports for 65,536 GPUs", peak_mb(), "MB", at_most=200)]


def check(_):
    log = (Path(__file__).parents[1] / "examples/all-reduce-healthy.log").read_bytes()
    noise = b"gpu001:4242:4242 [0] NCCL INFO Channel 00/0 : 0[0] -> 1[1] via P2P/CUMEM\n"

    def seconds(megabytes):
        content = noise * (megabytes * 10**6 // len(noise)) + log
        return min(timeit.repeat(lambda: fabricalc.check(content, {"gpus": 256}), number=1, repeat=3))

    small, large = seconds(6), seconds(60)
    return [
        report("check of a 60 MB log", large, "s"),
        report("check of ten times the log", large / small, "times the time", at_most=15),
    ]


def main():
    yardstick = llm_analysis_rate()
    report("llm-analysis", yardstick, "step estimates/s")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        met = [all(pool.apply(job, [yardstick])) for job in (sweep, search, unused_prices, export, check)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
