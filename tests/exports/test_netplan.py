"""Netplan itself turns `netplan` into systemd-networkd's files."""

import os
import shutil
import subprocess

import pytest

import fabricalc

from .handover import on_switches, rows_of

NETPLAN = shutil.which("netplan", path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
pytestmark = pytest.mark.skipif(not NETPLAN, reason="needs netplan")


@pytest.mark.parametrize(
    ("scenario", "device"),
    [
        (on_switches("sn5610", planes=2), "red-002"),
        (on_switches("sn5610"), "login-node01"),
        ({"servers": 16}, "gpu001"),
    ],
)
def test_netplan_generates_every_port_with_its_own_table(tmp_path, scenario, device):
    file = tmp_path / "etc/netplan/60-fabric.yaml"
    file.parent.mkdir(parents=True)
    file.write_text(fabricalc.export(scenario, "netplan", device=device))
    file.chmod(0o600)
    # Its command line would also tell this machine's udev and systemd to reload.
    generator = next(
        path for path in ("/usr/libexec/netplan/generate", "/lib/netplan/generate") if os.access(path, os.X_OK)
    )
    done = subprocess.run([generator, "--root-dir", tmp_path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    rows = rows_of(fabricalc.export(scenario, "addresses-csv"))
    rows = [row for row in rows if row["device"] == device and row["network"] != "management"]
    tables = set()
    for row in rows:
        lines = (tmp_path / f"run/systemd/network/10-netplan-{row['port']}.network").read_text().splitlines()
        assert {f"Address={row['address']}", f"Gateway={row['gateway']}", f"From={row['address'][:-3]}/32"} <= set(
            lines
        )
        tables |= {line for line in lines if line.startswith("Table=")}
    assert len(tables) == len(rows) >= 4
