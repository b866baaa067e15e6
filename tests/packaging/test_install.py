"""Each way to install the project works outside the checkout.

All but the npm tarball start from the last commit. They share one cargo target folder, so that third-party
crates compile once. The wheel and the tarball are optimised as they ship; the others skip that, to save minutes.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GIT_URL = f"git+{ROOT.as_uri()}"
NOTEBOOKS = sorted(path.name for path in ROOT.glob("examples/*.ipynb"))
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
ENVIRONMENT["CARGO_TARGET_DIR"] = str(ROOT / "target/packaging")

# 512 GPUs with a port each: 16 leaves with 32 ports down, under 8 spines.
SWITCHES = [16, 8]
PLAN_IN_NODE = """
import { readFile } from "node:fs/promises";
import * as whole from "fabricalc";
import * as slim from "fabricalc/slim";
await whole.init();
await slim.init(await readFile(new URL(import.meta.resolve("fabricalc/fabricalc.wasm"))));
const switches = ({ plan }) => plan({ gpus: 512 }).networks.compute.tiers.map((tier) => tier.switches);
console.log(JSON.stringify([whole, slim].map(switches)));
"""


def run(folder, *command, **variables):
    environment = ENVIRONMENT | variables
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def unoptimised():
    """Cargo goes by file dates, and an sdist's are old: an earlier build must not stand in for its sources."""
    run(ROOT, "cargo", "clean", "--quiet", "-p", "fabricalc", "-p", "fabricalc-python")
    return {"MATURIN_PEP517_ARGS": "--profile dev"}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    run(folder, "git", "clone", "--quiet", ROOT, ".")
    return folder


@pytest.fixture(scope="module")
def without_node(tmp_path_factory):
    """A PATH on which Node fails, since pip must do without it."""
    folder = tmp_path_factory.mktemp("no-node")
    for name in ("node", "npm", "npx"):
        (folder / name).symlink_to(shutil.which("false"))
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def pip_install(folder, requirement, **variables):
    """Installs into a new environment that holds nothing else, and plans a cluster there."""
    run(folder, sys.executable, "-m", "venv", "venv")
    run(folder, folder / "venv/bin/pip", "install", "--quiet", requirement, **variables)
    plan = json.loads(run(folder, folder / "venv/bin/fabricalc", "plan", "--gpus=512", "--json"))
    assert [tier["switches"] for tier in plan["networks"]["compute"]["tiers"]] == SWITCHES


def run_notebooks(folder):
    """Lends the environment Jupyter and the extras, which saves downloading them again."""
    (site,) = folder.glob("venv/lib/*/site-packages")
    (site / "tools.pth").write_text(sysconfig.get_path("purelib"))
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("*.xlsx"))
    python = folder / "venv/bin/python"
    assert run(folder, python, "-c", "import fabricalc; print(fabricalc.__file__)").startswith(str(site))
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    run(folder / "examples", python, "-c", "from nbclient.cli import main; main()", *NOTEBOOKS, PATH=path)
    assert len(NOTEBOOKS) >= 3 and (folder / "examples/quote.xlsx").exists()


def test_pip_from_git(tmp_path, without_node, unoptimised):
    pip_install(tmp_path, GIT_URL, PATH=without_node, **unoptimised)


def test_wheel(tmp_path, clone, without_node):
    run(clone, sys.executable, "-m", "pip", "wheel", "--quiet", "--wheel-dir", tmp_path, ".", PATH=without_node)
    (wheel,) = tmp_path.glob("fabricalc-*-cp310-abi3-*.whl")
    pip_install(tmp_path, wheel)
    run_notebooks(tmp_path)


def test_sdist(tmp_path, clone, without_node, unoptimised):
    run(clone, Path(sys.executable).with_name("maturin"), "sdist", "--out", tmp_path)
    (sdist,) = tmp_path.glob("fabricalc-*.tar.gz")
    pip_install(tmp_path, sdist, PATH=without_node, **unoptimised)
    run_notebooks(tmp_path)


def npm_install(folder, package, **variables):
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    run(folder, "npm", "install", package, **variables)
    (folder / "plan.js").write_text(PLAN_IN_NODE)
    assert json.loads(run(folder, "node", "plan.js")) == [SWITCHES, SWITCHES]


def test_npm_from_git(tmp_path):
    npm_install(tmp_path, GIT_URL, FABRICALC_UNOPTIMISED="1")


def test_npm_tarball(tmp_path):
    """Packs the checkout's own build, as it stands, since other tests are using it."""
    run(ROOT, "npm", "pack", "--ignore-scripts", "--pack-destination", tmp_path)
    (tarball,) = tmp_path.glob("fabricalc-*.tgz")
    npm_install(tmp_path, tarball)
