"""Reports as static HTML for notebooks. All text is escaped here.

Colours are inherited or translucent, so one page suits light and dark themes alike.
"""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from . import _format
from ._blocks import Block, Drawing, Figure, Figures, Grid, Heading, Paragraph, Remark, Title

PROSE_LENGTH = 40
STYLE = """<style>
.fabricalc{font:14px/1.45 system-ui,sans-serif;overflow-x:auto}
.fabricalc div.title{font-size:17px;font-weight:600;margin:4px 0 10px}
.fabricalc div.heading{font-weight:600;margin:14px 0 4px}
.fabricalc .tiles{display:grid;grid-template-columns:repeat(auto-fill,minmax(215px,1fr));gap:8px;max-width:900px;margin-bottom:10px}
.fabricalc .tile{padding:8px 12px;border:1px solid #8884;border-radius:8px}
.fabricalc .tile b{display:block;font-size:18px;font-weight:600}
.fabricalc small{display:block;font-size:12px;opacity:.75}
.fabricalc div.paragraph{margin:4px 0;max-width:880px}
div.fabricalc .remark pre{font:12px monospace;margin:4px 0;padding:4px 8px;background:#8882;color:inherit;white-space:pre-wrap}
.fabricalc svg{max-width:min(100%,900px);height:auto}
.fabricalc .remark{margin:6px 0;padding:2px 10px;border-left:3px solid #888;max-width:880px}
.fabricalc .remark.error{border-color:#e5484d}
.fabricalc .remark.warning{border-color:#e59400}
div.fabricalc table{border-collapse:collapse;table-layout:auto;margin:4px 0;color:inherit;font-size:13px}
div.fabricalc table tr :is(th,td){padding:3px 10px;border-bottom:1px solid #8883;text-align:left!important;vertical-align:top;white-space:nowrap}
div.fabricalc table tr .number{text-align:right!important;font-variant-numeric:tabular-nums}
div.fabricalc table tr .section{padding-top:12px}
div.fabricalc table tr .prose{white-space:normal;min-width:22em}
</style>"""


def render(blocks: Iterable[Block]) -> str:
    # The last two classes keep MathJax from reading prices as formulas.
    return f'<div class="fabricalc tex2jax_ignore mathjax_ignore">{STYLE}{"".join(map(_block, blocks))}</div>'


def _block(block: Block) -> str:
    match block:
        case Title(text) | Heading(text) | Paragraph(text):
            return f'<div class="{type(block).__name__.lower()}">{escape(text)}</div>'
        case Figures(figures):
            return f'<div class="tiles">{"".join(map(_tile, figures))}</div>'
        case Drawing(svg):
            return svg()
        case Grid():
            return _table(block)
        case Remark(kind, message, remedy, command):
            shell = f"<pre>{escape(command)}</pre>" if command else ""
            inside = f"<b>{escape(kind.capitalize())}.</b> {escape(message)}{shell}<small>{escape(remedy)}</small>"
            return f'<div class="remark {escape(kind)}">{inside}</div>'


def _tile(figure: Figure) -> str:
    label, value, detail = map(escape, figure)
    return f'<div class="tile"><small>{label}</small><b>{value}</b><small>{detail}</small></div>'


def _table(grid: Grid) -> str:
    shown = [column[: grid.most_rows] for column in grid.columns.values()]
    roles = ["number" if _format.is_flush_right(column) else "" for column in shown]
    head = "".join(f'<th class="{role}">{escape(name)}</th>' for name, role in zip(grid.columns, roles, strict=True))
    body = ""
    for index, row in enumerate(zip(*map(_format.column, shown), strict=True)):
        if index in grid.headings:
            body += f'<tr><th class="section" colspan="{len(row)}">{escape(grid.headings[index])}</th></tr>'
        body += f"<tr>{''.join(map(_cell, row, roles))}</tr>"
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><small>{grid.footnote()}</small>"


def _cell(content: str, role: str) -> str:
    return f'<td class="{"prose" if len(content) > PROSE_LENGTH else role}">{escape(content)}</td>'
