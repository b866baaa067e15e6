"""Reports as plain text for terminals."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from . import _format
from ._blocks import Block, Figures, Grid, Heading, Paragraph, Remark, Title

WIDTH = 100
TABLE_WIDTH = 120
NARROWEST_PROSE = 28


def render(blocks: Iterable[Block]) -> str:
    return "\n".join(printable(line).rstrip() for block in blocks for line in _lines(block)).strip("\n")


def printable(text: str) -> str:
    """One line, without the control characters by which a pasted log could drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Title(text):
            yield from _wrapped(text, "", "")
        case Heading(text):
            yield from ("", text)
        case Paragraph(text):
            yield from _wrapped(text, "  ", "  ")
        case Figures(figures) if figures:
            yield ""
            labels, values, details = map(list, zip(*figures, strict=True))
            for row in _aligned([labels, values, details], [False, _format.is_flush_right(values), False], WIDTH):
                yield from row
        case Grid(columns) if columns:
            yield from _grid(block)
        case Remark(kind, message, remedy, command):
            yield from _wrapped(f"{kind}: {message}", "  ", "    ")
            yield from (f"    $ {line}" for line in command.splitlines())
            yield from _wrapped(remedy, "    ", "    ")


def _wrapped(text: str, first: str, rest: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )


def _grid(grid: Grid) -> Iterator[str]:
    shown = [column[: grid.most_rows] for column in grid.columns.values()]
    cells = [[name, *_format.column(column)] for name, column in zip(grid.columns, shown, strict=True)]
    if grid.headings:
        yield ""
    for index, row in enumerate(_aligned(cells, list(map(_format.is_flush_right, shown)), TABLE_WIDTH), -1):
        if index in grid.headings:
            yield from ("", grid.headings[index])
        yield from row
    yield from _wrapped(grid.footnote(), "  ", "  ")


def _aligned(columns: list[list[str]], flush_right: list[bool], most: int) -> Iterator[list[str]]:
    """Each row's lines. The widest column is wrapped, where the others leave it the room to be read."""
    widths = [max(map(len, column)) for column in columns]
    widest = widths.index(max(widths))
    room = most - sum(widths) - 2 * len(widths) + widths[widest]
    widths[widest] = min(widths[widest], max(room, NARROWEST_PROSE))
    for row in zip(*columns, strict=True):
        cells = [
            textwrap.wrap(text, max(width, 1), break_on_hyphens=False) for text, width in zip(row, widths, strict=True)
        ]
        yield [
            "".join(
                "  " + (text.rjust(width) if right else text.ljust(width))
                for text, width, right in zip(line, widths, flush_right, strict=True)
            )
            for line in zip_longest(*cells, fillvalue="")
        ]
