"""Every sample in the manual runs as it stands, and a `console` sample prints what it shows.

A page's samples in one language run in order, in a folder that holds the example files.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

import fabricalc

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
# In a `console` sample, this line stands for any number of lines.
ELISION = "…"
FABRICALC = f'fabricalc() {{ {shlex.quote(sys.executable)} -m fabricalc "$@"; }}'


def samples(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text(encoding="utf-8"))


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def pages_with(language):
    return each_page([page for page in PAGES if samples(page, language)])


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/fabricalc").symlink_to(ROOT)
    return tmp_path


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def in_shell(folder, command):
    """The exit status, and all that a terminal would show."""
    script = f"exec 2>&1; {FABRICALC}; {command}"
    done = subprocess.run(["sh", "-c", script], cwd=folder, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout


def shows(shown, printed):
    lines = [r"(?:.*\n)*" if line.strip() == ELISION else re.escape(line) for line in shown.splitlines(keepends=True)]
    return re.fullmatch("".join(lines), printed) is not None


@pages_with("python")
def test_python(page, folder):
    (folder / "sample.py").write_text("\n".join(samples(page, "python")), encoding="utf-8")
    run(folder, sys.executable, "sample.py")


@pages_with("js")
def test_javascript(page, folder):
    """Unlike Python's, each sample is a module of its own, with its own imports."""
    for sample in samples(page, "js"):
        (folder / "sample.mjs").write_text(sample, encoding="utf-8")
        run(folder, "node", "sample.mjs")


@pages_with("json")
def test_scenarios_plan_and_fit_the_schema(page):
    schema = json.loads((ROOT / "schema/scenario.schema.json").read_text(encoding="utf-8"))
    for sample in samples(page, "json"):
        fabricalc.plan(json.loads(sample))
        jsonschema.validate(json.loads(sample), schema)


@pages_with("console")
def test_sessions_print_what_they_show(page, folder):
    for step in re.split(r"(?m)^\$ ", "".join(samples(page, "console")))[1:]:
        command, shown = re.split(r"(?<!\\)\n", step, maxsplit=1)
        status, printed = in_shell(folder, command)
        assert shows(shown, printed), f"$ {command}\n{printed}"
        assert status == (1 if shown.startswith("Verdict: fail") else 0), command


def fabricalc_commands(page):
    """The other lines of `sh` samples install or build, or need a cluster."""
    return re.findall(r"(?m)^fabricalc .*", "".join(samples(page, "sh")))


@each_page(list(filter(fabricalc_commands, PAGES)))
def test_commands_succeed(page, folder):
    for command in fabricalc_commands(page):
        status, printed = in_shell(folder, command)
        assert status == 0, f"$ {command}\n{printed}"
