"""The acceptance sheet's commands run, and `check` holds their output to the sheet's own pass marks."""

import re
import shutil
import subprocess

import pytest

import fabricalc

SCENARIOS = [
    {},
    {"gpus": 8},
    {"gpus": 288, "server": "gb200-nvl72"},
    {"gpus": 2048, "fabric": {"technology": "roce", "oversubscription": 3, "routing": "ecmp"}},
]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_step_starts_its_tests_through_srun(tmp_path, scenario):
    blocks = re.findall(r"```sh\n(.*?)```", fabricalc.export(scenario, "acceptance-md"), re.S)
    stand_ins = 'srun() { echo "$@"; }\nfabricalc() { cat "$2"; }\n'
    for block in [block for block in blocks[1:] if "links.txt" not in block]:
        ran = subprocess.run(["sh", "-ec", stand_ins + block], cwd=tmp_path, check=True, capture_output=True, text=True)
        assert re.match(r"--mpi=pmix -N \d+ -w gpu\S+ .* all_reduce_perf -b 1M", ran.stdout)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_check_passes_just_above_each_pass_mark_and_not_just_below(scenario):
    sheet = fabricalc.export(scenario, "acceptance-md")
    steps = re.findall(r"^## \d\. [^\n]*: ([\d,]+) GPUs\n(.*?)(?=^## )", sheet, re.S | re.M)
    assert steps
    for gpus, step in steps:
        ranks = int(gpus.replace(",", ""))
        marks = re.findall(r"^\| `all_reduce_perf` \| (\d+) GiB \|.*\| ([\d.]+) \|$", step, re.M)
        assert len(marks) == 3
        for scale in (1.02, 0.98):
            lines = [f"# Rank {ranks - 1} Group 0 Pid 1 on last device 0"]
            for gib, mark in marks:
                size, busbw = int(gib) * 2**30, float(mark) * scale
                algbw = busbw * ranks / (2 * ranks - 2)
                lines.append(
                    f"{size} {size // 4} float sum -1" + f" {size / algbw / 1e3:.1f} {algbw:.2f} {busbw:.2f} 0" * 2
                )
            assert (fabricalc.check("\n".join(lines), scenario).verdict == "pass") == (scale > 1)


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("fabric", "listed"),
    [
        ({}, "dump\n"),
        ({"layout": "rail-only"}, "dump -C mlx5_0 -P 1\ndump -C mlx5_3 -P 2\n"),
        ({"technology": "roce"}, "== leaf1 ==\nleaf1 show lldp table\n"),
    ],
)
def test_the_cabling_step_gives_check_every_list_of_links(tmp_path, fabric, listed):
    (block,) = re.findall(r"```sh\n(.*links.txt\n.*\n)```", fabricalc.export({"fabric": fabric}, "acceptance-md"))
    stand_ins = 'ibnetdiscover() { echo dump "$@"; }\nssh() { echo "$@"; }\nfabricalc() { cat "$2"; }\n'
    settings = 'PORTS="mlx5_0:1 mlx5_3:2" SWITCHES=leaf1 SHOW="show lldp table"\n'
    ran = subprocess.run(["sh", "-ec", stand_ins + settings + block], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout == listed


def test_the_rail_test_splits_as_the_hexadecimal_mask_is_read():
    for gpus in (4, 8, 16):
        sheet = fabricalc.export({"servers": 4, "server": {"gpu": "h100-sxm", "gpus": gpus}}, "acceptance-md")
        (mask,) = re.findall(r"NCCL_TESTS_SPLIT_MASK=(\S+)", sheet)
        assert int(mask, 16) == gpus - 1


def test_the_sheet_builds_with_mpi_and_logs_the_network():
    sheet = fabricalc.export({}, "acceptance-md")
    assert "MPI=1 MPI_HOME=" in sheet
    logged = re.findall(r"NCCL_DEBUG=INFO(.*)", sheet)
    assert logged
    assert all(re.match(r" NCCL_DEBUG_SUBSYS=\S*\bNET\b", rest) for rest in logged)
