"""What `check` shows of its answer: the verdict, each thing that it read, and the findings."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .._blocks import Block, Figure, Figures, Heading, Paragraph, Remark, Title
from .._format import binary_size, counted, number, percent
from .common import findings, grid, if_known, span

if TYPE_CHECKING:
    from ..results import Check, CheckedFabric, CheckedMatrix, CheckedPortList, CheckedRun, CheckedTransfer, LinkFault

# Of more runs than this, only so many that did not pass are shown size by size.
MOST_DETAILED_RUNS = 3
MOST_ROWS = 40
STATES: dict[bool | None, str] = {True: "active", False: "not active"}
LINK_LAYERS: dict[bool | None, str] = {True: "Ethernet", False: "InfiniBand"}
PASS_COVERS = {
    "components": ", for these components only",
    "cabling": ", for the cabling; no speed was tested",
    "scale_up": ", with no network tested",
    "part": ", for part of the cluster",
}


def report(result: Check) -> Iterator[Block]:
    limit = PASS_COVERS.get(result.coverage, "") if result.verdict == "pass" else ""
    yield Title(f"Verdict: {result.verdict}{limit}")
    yield from _runs(result.runs)
    for matrix in result.matrices:
        yield from _matrix(matrix)
    for port_list in result.port_lists:
        yield from _port_list(port_list)
    if result.transfers:
        yield Heading("perftest")
        yield grid(list(map(_transfer, result.transfers)), MOST_ROWS)
    for each in result.fabrics:
        yield from fabric(each)
    yield from findings(result.findings)
    if calibration := result.calibration:
        yield Heading("Calibration, for the scenario's key of that name")
        yield Paragraph(json.dumps(calibration.to_dict()))


def _runs(runs: Sequence[CheckedRun]) -> Iterator[Block]:
    if len(runs) > MOST_DETAILED_RUNS:
        suspects = [run for run in runs if run.verdict != "pass"]
        yield Heading(f"{counted(len(runs), 'run')}, of which {len(runs) - len(suspects):,} passed")
        yield grid(list(map(_run_row, [*suspects, *(run for run in runs if run.verdict == "pass")])), MOST_ROWS)
        runs = suspects[:MOST_DETAILED_RUNS]
    for run in runs:
        yield from _run(run)


def _run_row(run: CheckedRun) -> dict[str, Any]:
    return {
        "Line": run.line,
        "Test": run.operation,
        "GPUs": run.ranks,
        "Peak GB/s": if_known(number, run.peak_busbw_gbyte_s),
        "Of expected": if_known(percent, run.share_of_expected),
        "Verdict": run.verdict,
    }


def _run(run: CheckedRun) -> Iterator[Block]:
    ranks = f" on {counted(run.ranks, 'GPU')}" if run.ranks else ""
    yield Heading(f"Line {run.line}: {run.operation or 'a run'}{ranks}: {run.verdict}")
    if run.share_of_expected is not None:
        yield Paragraph(f"The largest sizes reach {percent(run.share_of_expected)} of the expected bus bandwidth.")
    rows = [
        {
            "Size": binary_size(row.size_bytes),
            "Measured GB/s": number(row.busbw_gbyte_s),
            "Expected GB/s": if_known(number, row.expected_busbw_gbyte_s),
            "Healthy range": span(number, ends) if (ends := row.expected_busbw_range_gbyte_s) else None,
        }
        for row in run.sizes
    ]
    yield grid(rows)
    for cause in run.causes:
        yield Remark("seen" if cause.seen else "possible", cause.message, cause.remedy, cause.command)


def _matrix(matrix: CheckedMatrix) -> Iterator[Block]:
    counts = [counted(count, noun) for count, noun in ((matrix.gpus, "GPU"), (matrix.nics, "NIC")) if count]
    yield Heading(
        f"Line {matrix.line}: topology matrix{' of ' if counts else ''}{' and '.join(counts)}: {matrix.verdict}"
    )


def _port_list(port_list: CheckedPortList) -> Iterator[Block]:
    yield Heading(f"Line {port_list.line}: {counted(len(port_list.ports), 'port')}: {port_list.verdict}")
    rows = [
        {
            "Port": port.name,
            "State": STATES.get(port.active),
            "Gb/s": None if port.active is False else port.gbps,
            "Link layer": LINK_LAYERS.get(port.ethernet),
        }
        for port in port_list.ports
    ]
    yield grid(rows, MOST_ROWS)


def _transfer(transfer: CheckedTransfer) -> dict[str, Any]:
    return {
        "Line": transfer.line,
        "Device": transfer.device,
        "Memory": "GPU" if transfer.gpu_memory else "host",
        "Gb/s": if_known(number, transfer.gbps),
        "Of line rate": if_known(percent, transfer.share_of_line_rate),
        "Verdict": transfer.verdict,
    }


def fabric(result: CheckedFabric) -> Iterator[Block]:
    yield Heading(f"Line {result.line}: links from {result.listing}: {result.verdict}")
    tiers = " + ".join(f"{switches:,}" for switches in result.tier_switches)
    hosts = f"from {counted(result.hosts, 'host')}" if result.hosts else ""
    figures = [
        Figure("Switches", f"{result.switches:,}", f"{tiers}, from the leaves up" if "+" in tiers else ""),
        Figure("Host links", f"{result.host_links:,}", hosts),
        Figure("Switch links", f"{result.switch_links:,}"),
    ]
    if result.compared_links is not None:
        figures.append(Figure("Compared", f"{result.compared_links:,}", f"of {result.planned_links:,} planned links"))
    yield Figures([*figures, Figure("Faulty links", f"{len(result.faults):,}")])
    if result.faults:
        yield Heading("Faulty links")
        yield grid(list(map(fault_row, result.faults)), MOST_ROWS)
    if result.nearest_scenario is not None:
        yield Heading("The scenario that is most like it")
        yield Paragraph(json.dumps(result.nearest_scenario))


def fault_row(fault: LinkFault) -> dict[str, Any]:
    return {
        "Fault": fault.kind,
        "Device": fault.device,
        "Port": fault.port,
        "Rack": fault.rack and fault.rack + (f" U{fault.unit}" if fault.unit else ""),
        "Cable": fault.cable,
        "What to do": fault.remedy,
    }
