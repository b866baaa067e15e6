"""What the tests of configurations share."""

import csv
import io
import zipfile

import fabricalc


def files_of(scenario, **options):
    with zipfile.ZipFile(io.BytesIO(fabricalc.archive(scenario, **options))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def bare(address):
    return address.partition("/")[0]


def on_switches(switch, **more):
    """Every kind of switch, two tenants and the site's routers, on one maker's hardware."""
    pools = [
        {"name": "red", "servers": 20, "server": "hgx-h100", "isolated": True},
        {"name": "blue", "servers": 4, "server": "hgx-h100", "joins": "red"},
    ]
    return {"pools": pools, "scope": "cluster", "fabric": {"switch": switch, **more}}


def one_of_each_kind(files, folder):
    """The first file of each network and role, and the last, by their devices' names."""
    kinds = {}
    for path, text in files.items():
        if path.startswith(f"{folder}/"):
            name = path.removeprefix(f"{folder}/").rpartition(".")[0]
            kinds.setdefault(name.rstrip("0123456789"), []).append((name, text))
    return dict(found[end] for found in kinds.values() for end in (0, -1))
