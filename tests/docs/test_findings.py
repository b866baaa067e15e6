"""The manual has a row for every finding code in the core, and a test names each one."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "core/src").rglob("*.rs")}
DECLARED = re.compile(r'(?m)^    [A-Z0-9_]+ = "([a-z0-9_]+)",$')
TABLE = re.compile(r"(?m)^\| Code \|.*\n(?:\|.*\n)+")
FIRST_CELL = re.compile(r"(?m)^\| (`.*?) \|")


def is_test(path):
    return path.stem == "tests" or "tests" in path.relative_to(ROOT).parts


def raised_codes():
    texts = [text for path, text in SOURCES.items() if not is_test(path)]
    return {code for text in texts for code in DECLARED.findall(text)}


def test_the_manual_lists_exactly_the_codes_that_are_raised():
    pages = (ROOT / "docs/findings.md", ROOT / "docs/acceptance.md", ROOT / "docs/cabling.md")
    tables = "".join(table for page in pages for table in TABLE.findall(page.read_text(encoding="utf-8")))
    assert set(re.findall(r"`(\w+)`", " ".join(FIRST_CELL.findall(tables)))) == raised_codes()


def test_every_code_is_tested():
    tests = "".join(text for path, text in SOURCES.items() if is_test(path))
    assert {code for code in raised_codes() if f'"{code}"' not in tests} == set()
