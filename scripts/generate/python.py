"""Writes types as Python: a TypedDict for each input, and a class for each result."""

from __future__ import annotations

import keyword
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from .shapes import (
    Constant,
    ListOf,
    MapOf,
    Named,
    OneOf,
    Primitive,
    Record,
    Shape,
    TupleOf,
    Types,
    options_of,
    union,
)

PRIMITIVES = {
    "integer": "int",
    "number": "float",
    "string": "str",
    "boolean": "bool",
    "null": "None",
    "any": "Any",
}
# Results that have methods of their own, in `_methods.py`.
BASES = {
    name: f"{name}Methods"
    for name in (
        "Check",
        "CheckedFabric",
        "Comparison",
        "Cost",
        "Explanation",
        "Inference",
        "LinkFault",
        "Ownership",
        "Plan",
        "PoolPlan",
        "PriceList",
        "Quote",
        "RankedDesign",
        "Recommendation",
        "Rental",
        "Simulation",
        "SizeOption",
        "Sizing",
        "Sweep",
    )
}

INPUT_IMPORTS = """
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Required

    from . import results
"""
RESULT_IMPORTS = f"""
from typing import Any, Literal

from . import inputs
from ._methods import {", ".join(BASES.values())}
from ._result import Result, Table
"""


@dataclass
class Writer:
    types: Types

    def module(self, doc: str, imports: str) -> str:
        header = [docstring(doc), "from __future__ import annotations", imports]
        return "\n\n".join([*header, *self.declarations()]) + "\n"

    def declarations(self) -> Iterator[str]:
        for name, choice in sorted(self.types.choices.items()):
            yield f"{name} = {self.annotation(choice.shape)}\n{docstring(choice.doc)}"
        for name, record in sorted(self.types.records.items()):
            body = "\n".join([docstring(record.doc or name), "", *self.fields(record)])
            yield f"class {name}({self.base(name)}):\n{textwrap.indent(body, '    ')}"

    def annotation(self, shape: Shape) -> str:
        match shape:
            case Primitive(kind):
                return PRIMITIVES[kind]
            case Constant(value):
                return f"Literal[{value!r}]"
            case Named(name):
                return self.reference(name)
            case ListOf(item):
                return self.list_of(item)
            case MapOf(value):
                return self.map_of(value)
            case TupleOf(items):
                return f"tuple[{', '.join(map(self.annotation, items))}]"
            case OneOf(options):
                constants = [repr(o.value) for o in options if isinstance(o, Constant)]
                literal = [f"Literal[{', '.join(constants)}]"] if constants else []
                others = [self.annotation(o) for o in options if not isinstance(o, Constant)]
                return " | ".join(literal + others)

    def base(self, name: str) -> str:
        raise NotImplementedError

    def fields(self, record: Record) -> Iterator[str]:
        raise NotImplementedError

    def reference(self, name: str) -> str:
        raise NotImplementedError

    def list_of(self, item: Shape) -> str:
        raise NotImplementedError

    def map_of(self, value: Shape) -> str:
        raise NotImplementedError


@dataclass
class Inputs(Writer):
    results: Types

    def base(self, name: str) -> str:
        return "TypedDict, total=False"

    def fields(self, record: Record) -> Iterator[str]:
        for field in record.fields:
            annotation = self.annotation(field.shape)
            yield f"{field.name}: {f'Required[{annotation}]' if field.required else annotation}"
            yield from filter(None, [docstring(field.doc)])

    def reference(self, name: str) -> str:
        """A result may stand in for the input of the same name, as a price list does."""
        return f"{name} | results.{name}" if name in self.results.records else name

    def list_of(self, item: Shape) -> str:
        return f"Sequence[{self.annotation(item)}]"

    def map_of(self, value: Shape) -> str:
        return f"Mapping[str, {self.annotation(value)}]"


class Results(Writer):
    def base(self, name: str) -> str:
        return BASES.get(name, "Result")

    def fields(self, record: Record) -> Iterator[str]:
        for field in record.fields:
            name = f"{field.name}_" if keyword.iskeyword(field.name) else field.name
            shape = field.shape if field.required else union([field.shape, Primitive("null")])
            yield f"{name}: {self.annotation(shape)}"
            yield from filter(None, [docstring(field.doc)])

    def reference(self, name: str) -> str:
        return f"inputs.{name}" if name in self.types.borrowed else name

    def list_of(self, item: Shape) -> str:
        rows = all(isinstance(o, Named) and o.name in self.types.records for o in options_of(item))
        return f"{'Table' if rows else 'list'}[{self.annotation(item)}]"

    def map_of(self, value: Shape) -> str:
        return f"dict[str, {self.annotation(value)}]"


def docstring(doc: str) -> str:
    escaped = doc.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    ending = "\n" if "\n" in doc else " " if doc.endswith('"') else ""
    return f'"""{escaped}{ending}"""' if doc else ""
