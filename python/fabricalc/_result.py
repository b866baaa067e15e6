"""What every result and every table of results can do."""

from __future__ import annotations

import copy
import functools
import keyword
import types
import typing
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from . import _format, _html, _text
from ._blocks import Grid
from ._errors import optional
from ._reports.common import grid

if TYPE_CHECKING:
    import pandas
    import polars

REPR_WIDTH = 100
REPR_ROWS = 10
HTML_ROWS = 100


class Result:
    """A read-only view of one of the core's answers. Subclasses only declare the fields."""

    def __init__(self, data: dict[str, Any], context: dict[str, Any] | None = None) -> None:
        """`context` is what a report needs from outside its own data, such as the plan's currency. Fields inherit it."""
        self._data: dict[str, Any]
        self._context: dict[str, Any]
        object.__setattr__(self, "_data", data)
        object.__setattr__(self, "_context", context or {})

    def to_dict(self) -> dict[str, Any]:
        """A copy as plain dicts, lists, numbers and text: what JSON and JavaScript get."""
        return copy.deepcopy(self._data)

    # Hidden from type checkers, which would otherwise accept any misspelt field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            hints = _hints(type(self))
            key = name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name
            if name.startswith("_") or (name not in hints and key not in self._data):
                message = f"{type(self).__name__} has no field {name!r}"
                raise AttributeError(message, name=name, obj=self)
            return _view(self._data.get(key), hints.get(name, Any), self._context)

        def __setattr__(self, name, value):
            raise AttributeError("A result is read-only: change the scenario and ask again")

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *_hints(type(self)), *map(_attribute, self._data)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._data == other._data

    def __reduce__(self) -> tuple[type[Result], tuple[dict[str, Any], ...]]:
        return type(self), (self._data, self._context)

    def __repr__(self) -> str:
        names = map(_attribute, filter(_is_for_people, self._data))
        fields = [f"{name}={_brief(getattr(self, name))}" for name in names]
        return _bracketed(f"{type(self).__name__}(", fields, ")")

    def _repr_html_(self) -> str:
        fields = dict(_flattened(self._data))
        return _html.render([Grid({type(self).__name__: list(fields), "": list(fields.values())})])

    def _row(self) -> dict[str, Any] | None:
        """What a table shows of it, if all its fields would be too many."""
        return None


Row = TypeVar("Row", bound=Result)


class Table(list[Row]):
    """A list of results of one kind, which also converts to a DataFrame.

    A nested field becomes a column with a dotted name.
    """

    def __init__(self, rows: Iterable[Row] = (), names: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self._names = list(filter(_is_for_people, names))

    def to_dicts(self) -> list[dict[str, Any]]:
        """The rows as plain dicts."""
        return [row.to_dict() for row in self]

    def to_pandas(self) -> pandas.DataFrame:
        """The table as a pandas DataFrame. Needs `fabricalc[pandas]`."""
        return to_pandas(self._columns())

    def to_polars(self) -> polars.DataFrame:
        """The table as a polars DataFrame. Needs `fabricalc[polars]`."""
        return to_polars(self._columns())

    def _columns(self) -> dict[str, list[Any]]:
        rows = [dict(_flattened(row)) for row in self.to_dicts()]
        names = dict.fromkeys(name for row in rows for name in row) or self._names
        return {name: [row.get(name) for row in rows] for name in names}

    def _summary(self, most_rows: int) -> Grid | None:
        rows = [summary for row in self if (summary := row._row())]
        return grid(rows, most_rows) if rows else None

    def __repr__(self) -> str:
        if summary := self._summary(2 * REPR_ROWS):
            return _text.render([summary])
        rows = [repr(row) for row in self[:REPR_ROWS]]
        rest = [f"<{len(self) - REPR_ROWS} more>"] if len(self) > REPR_ROWS else []
        return _bracketed("[", rows + rest, "]")

    def _repr_html_(self) -> str:
        return _html.render([self._summary(HTML_ROWS) or Grid(self._columns(), HTML_ROWS)])


def to_pandas(columns: dict[str, list[Any]]) -> pandas.DataFrame:
    frame: pandas.DataFrame = optional("pandas", "pandas").DataFrame(columns)
    return frame


def to_polars(columns: dict[str, list[Any]]) -> polars.DataFrame:
    # Not strict: a column of ratios may hold both 1 and "3:1".
    frame: polars.DataFrame = optional("polars", "polars").DataFrame(columns, strict=False)
    return frame


_hints: Callable[[type], dict[str, Any]] = functools.cache(typing.get_type_hints)


def _attribute(key: str) -> str:
    return f"{key}_" if keyword.iskeyword(key) else key


def _view(value: Any, hint: Any, context: dict[str, Any]) -> Any:
    """The value as its annotation describes it. Nothing mutable is shared with the result."""
    if not isinstance(value, dict | list):
        return value
    is_union = typing.get_origin(hint) in (types.UnionType, typing.Union)
    for option in typing.get_args(hint) if is_union else (hint,):
        origin, arguments = typing.get_origin(option), typing.get_args(option)
        if isinstance(value, list):
            if origin is Table:
                return Table((_view(row, arguments[0], context) for row in value), _hints(arguments[0]))
            if origin is list:
                return [_view(item, arguments[0], context) for item in value]
            if origin is tuple:
                return tuple(_view(item, own, context) for item, own in zip(value, arguments, strict=True))
        elif origin is dict:
            return {key: _view(item, arguments[1], context) for key, item in value.items()}
        elif origin is None and isinstance(option, type) and issubclass(option, Result):
            return option(value, context)
    return copy.deepcopy(value)


def _is_for_people(key: str) -> bool:
    return not key.endswith("_translatable")


def _flattened(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key in filter(_is_for_people, data):
        value = data[key]
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _brief(value: Any) -> str:
    """A field's value in a few characters; the field itself shows the rest."""
    if isinstance(value, float):
        return repr(float(f"{value:.4g}") if abs(value) < 1000 else round(value, 2))
    if isinstance(value, tuple):
        return f"({', '.join(map(_brief, value))})"
    if isinstance(value, Table):
        return f"<{_format.counted(len(value), 'row')}>"
    text = repr(value)
    if (len(text) <= REPR_WIDTH and "\n" not in text) or isinstance(value, str):
        return text
    return f"{type(value).__name__}(...)"


def _bracketed(opening: str, items: list[str], closing: str) -> str:
    line = opening + ", ".join(items) + closing
    if len(line) <= REPR_WIDTH and "\n" not in line:
        return line
    body = "".join(f"\n{item}," for item in items).replace("\n", "\n    ")
    return f"{opening}{body}\n{closing}"
