"""What network a GPU cluster needs, and what it will deliver, cost and draw.

>>> import fabricalc
>>> fabricalc.plan(gpus=512).networks.compute.switches
24

The types of what goes in are in `fabricalc.inputs`, and of what comes out in `fabricalc.results`.
"""

from . import inputs, results
from ._api import (
    catalog,
    check,
    collective,
    compare,
    explain,
    plan,
    read_jobs,
    read_model,
    recommend,
    simulate,
    size_cluster,
    with_values,
)
from ._core import VERSION as __version__
from ._errors import InputError
from ._export import archive, diagram, export, export_to
from ._files import load_scenario
from ._messages import english_messages, render_messages
from ._methods import Curve
from ._prices import read_prices
from ._result import Result, Table
from ._sweep import sweep
from .inputs import Scenario

__all__ = [
    "Curve",
    "InputError",
    "Result",
    "Scenario",
    "Table",
    "__version__",
    "archive",
    "catalog",
    "check",
    "collective",
    "compare",
    "diagram",
    "english_messages",
    "explain",
    "export",
    "export_to",
    "inputs",
    "load_scenario",
    "plan",
    "read_jobs",
    "read_model",
    "read_prices",
    "recommend",
    "render_messages",
    "results",
    "simulate",
    "size_cluster",
    "sweep",
    "with_values",
]
