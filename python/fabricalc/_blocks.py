"""The parts of a report, which `_html` draws for notebooks and `_text` for terminals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple


class Title(NamedTuple):
    text: str


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    text: str


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""


class Figures(NamedTuple):
    figures: list[Figure]


class Drawing(NamedTuple):
    svg: Callable[[], str]
    """Called only where a picture can be shown."""


class Grid(NamedTuple):
    columns: Mapping[str, list[Any]]
    most_rows: int | None = None
    headings: Mapping[int, str] = {}
    """What stands above some rows, by their indexes."""

    def footnote(self) -> str:
        rows = max(map(len, self.columns.values()), default=0)
        return f"The first {self.most_rows} of {rows:,} rows." if rows > (self.most_rows or rows) else ""


class Remark(NamedTuple):
    kind: str
    message: str
    remedy: str
    command: str = ""


Block = Title | Heading | Paragraph | Figures | Drawing | Grid | Remark
