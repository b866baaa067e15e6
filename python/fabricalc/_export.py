"""A plan as files for other programs."""

from __future__ import annotations

import io
import os
import re
from contextlib import nullcontext
from typing import TYPE_CHECKING, BinaryIO, Literal, overload

from . import _core
from ._files import ScenarioLike, scenario_data
from ._replace import replacing
from .inputs import DiagramKind, DiagramOptions, ExportFormat, ExportOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


def is_workbook(format: object) -> bool:
    """Takes the spellings that the core takes of its own formats."""
    return isinstance(format, str) and re.fullmatch(r"bom[-_ ]xlsx", format.strip(), re.IGNORECASE) is not None


@overload
def export(scenario: ScenarioLike, format: Literal["bom-xlsx"]) -> bytes: ...
@overload
def export(scenario: ScenarioLike, format: ExportFormat, **options: Unpack[ExportOptions]) -> str: ...
def export(scenario: ScenarioLike, format: str, **options: Unpack[ExportOptions]) -> str | bytes:
    """One file's content: text, or bytes for `bom-xlsx`, the quote as an Excel workbook.

    >>> "SwitchName=" in export({"gpus": 512}, "slurm-topology")
    True
    """
    file = io.BytesIO()
    _write(file, scenario_data(scenario), format, options)
    return file.getvalue() if is_workbook(format) else file.getvalue().decode()


def export_to(
    destination: str | os.PathLike[str] | BinaryIO,
    scenario: ScenarioLike,
    format: ExportFormat | Literal["bom-xlsx"],
    /,
    **options: Unpack[ExportOptions],
) -> None:
    """Writes what `export` gives to a path or a binary file, without holding it all in memory.

    A file that is already at the path is replaced only once the new one is complete.
    """
    data = scenario_data(scenario)
    with replacing(destination) if isinstance(destination, str | os.PathLike) else nullcontext(destination) as file:
        _write(file, data, format, options)


def _write(file: BinaryIO, scenario: object, format: str, options: ExportOptions) -> None:
    if is_workbook(format):
        file.write(_core.export_workbook(scenario, options))
    else:
        _core.export_to(scenario, format, options, file.write)


def archive(scenario: ScenarioLike, **options: Unpack[ExportOptions]) -> bytes:
    """The whole hand-over as a zip file: cable lists, addresses, configurations and the rest, with an index.

    >>> archive({"servers": 4})[:2]
    b'PK'
    """
    return _core.archive(scenario_data(scenario), options)


def diagram(scenario: ScenarioLike, kind: DiagramKind = "topology", **options: Unpack[DiagramOptions]) -> str:
    """Draws a plan as SVG that takes its text colour and font from the page.

    >>> diagram({"gpus": 512}).startswith("<svg")
    True
    """
    return _core.diagram(scenario_data(scenario), kind, options)
