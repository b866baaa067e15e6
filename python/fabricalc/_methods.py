"""The methods of the generated result classes."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from . import _core, _html, _plots, _text
from ._blocks import Block, Grid, Title
from ._errors import InputError
from ._format import counted
from ._reports import check, costs, others, plan, recommendation, simulation, sizing, workloads
from ._reports.common import known
from ._result import REPR_ROWS, Result, Table, to_pandas, to_polars

if TYPE_CHECKING:
    import pandas
    import polars
    from matplotlib.axes import Axes

    from . import results


class Reported(Result):
    """A result that shows itself as a report, not as a list of fields."""

    def _report(self) -> Iterable[Block]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return _text.render(self._report())

    def _repr_html_(self) -> str:
        return _html.render(self._report())


class PlanMethods(Reported):
    def __init__(self, data: dict[str, Any], context: dict[str, Any] | None = None) -> None:
        shared = {"currency": data["cost"]["currency"], "title": data["title"], "exclusions": data["exclusions"]}
        super().__init__(data, context or shared)

    def link(self, url: str = "") -> str:
        """A link that opens this scenario in the calculator on the page at `url`. It carries no prices."""
        return _core.share_link(self._data["scenario"], url)

    def _report(self) -> Iterable[Block]:
        return plan.report(cast("results.Plan", self))


class PoolPlanMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return plan.one_pool(cast("results.PoolPlan", self), self._context["currency"])

    def _row(self) -> dict[str, Any]:
        return plan.pool_row(cast("results.PoolPlan", self), self._context["currency"])


class QuoteMethods(Reported):
    def to_pandas(self) -> pandas.DataFrame:
        """The lines, with their `section`, as a pandas DataFrame. Needs `fabricalc[pandas]`."""
        return self._lines().to_pandas()

    def to_polars(self) -> polars.DataFrame:
        """The same as a polars DataFrame. Needs `fabricalc[polars]`."""
        return self._lines().to_polars()

    def _lines(self) -> Table[Result]:
        sections = self._data["sections"]
        return Table(Result({"section": section["title"]} | line) for section in sections for line in section["lines"])

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots each section's subtotal. Needs `fabricalc[plot]`."""
        return _plots.quote(cast("results.Quote", self), self._context["currency"], ax)

    def _report(self) -> Iterable[Block]:
        return costs.quote(cast("results.Quote", self), **self._context)


class CostMethods(Reported):
    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots the cost of a GPU-hour against utilization, and the rent if one is given. Needs `fabricalc[plot]`."""
        return _plots.own_or_rent(cast("results.Cost", self), ax)

    def _report(self) -> Iterable[Block]:
        return costs.cost(cast("results.Cost", self))


class OwnershipMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return costs.ownership(cast("results.Ownership", self), self._context["currency"])


class RentalMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return costs.rental(cast("results.Rental", self), self._context["currency"])


class CheckMethods(Reported):
    def plot(self, *, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Plots each run's bus bandwidth over the healthy range. Needs `fabricalc[plot]`."""
        return _plots.runs(cast("results.Check", self).runs, ax, label)

    def _report(self) -> Iterable[Block]:
        return check.report(cast("results.Check", self))


class CheckedFabricMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return check.fabric(cast("results.CheckedFabric", self))


class LinkFaultMethods(Result):
    def _row(self) -> dict[str, Any]:
        return check.fault_row(cast("results.LinkFault", self))


class RecommendationMethods(Reported):
    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots the designs that no other beats on both cost and speed, and the ranked ones. Needs `fabricalc[plot]`."""
        return _plots.recommendation(cast("results.Recommendation", self), ax)

    def _report(self) -> Iterable[Block]:
        return recommendation.report(cast("results.Recommendation", self), self._context.get("asked"))


class RankedDesignMethods(Result):
    def _row(self) -> dict[str, Any]:
        return recommendation.row(cast("results.RankedDesign", self))


class SizingMethods(Reported):
    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plots each option's cost, split into network and the rest. Needs `fabricalc[plot]`."""
        return _plots.sizing(cast("results.Sizing", self), ax)

    def _report(self) -> Iterable[Block]:
        return sizing.report(cast("results.Sizing", self), self._context.get("asked"))


class SizeOptionMethods(Result):
    def _row(self) -> dict[str, Any]:
        return {"Cluster": self._data["name"]} | sizing.row(cast("results.SizeOption", self))


class SimulationMethods(Reported):
    def plot(self, y: str = "utilization", *, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Plots one figure over time or against job size. Needs `fabricalc[plot]`.

        Over time: `utilization` or `waiting_jobs`. By size: `mean_wait_s`, `p95_wait_s`, `mean_slowdown` or
        `fabric_slowdown`.
        """
        if y not in _plots.SIMULATED:
            raise InputError(f"y: no figure {y!r}; choose from {', '.join(_plots.SIMULATED)}", "unknown_value", "y")
        return _plots.simulation(cast("results.Simulation", self), y, ax, label)

    def _report(self) -> Iterable[Block]:
        return simulation.report(cast("results.Simulation", self), self._context.get("asked"))


class InferenceMethods(Reported):
    def plot(self, *, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Plots throughput against speed per user, with a ring at the planned load. Needs `fabricalc[plot]`."""
        return _plots.serving(cast("results.Inference", self), ax, label)

    def _report(self) -> Iterable[Block]:
        return workloads.service(cast("results.Inference", self), self._context["currency"])


class ExplanationMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return others.explanation(cast("results.Explanation", self))


class ComparisonMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return others.comparison(cast("results.Comparison", self))


class PriceListMethods(Reported):
    def _report(self) -> Iterable[Block]:
        return others.price_list(cast("results.PriceList", self))


class SweepMethods(Reported):
    @property
    def columns(self) -> dict[str, list[Any]]:
        # Unlike other fields it is not copied: it may hold millions of values.
        return dict(self._data["columns"])

    def __len__(self) -> int:
        return len(self.columns["error"])

    def to_pandas(self) -> pandas.DataFrame:
        """The rows as a pandas DataFrame. Needs `fabricalc[pandas]`."""
        return to_pandas(self.columns)

    def to_polars(self) -> polars.DataFrame:
        """The rows as a polars DataFrame. Needs `fabricalc[polars]`."""
        columns = self.columns
        for axis in self._data["axes"]:
            # polars would drop the keys of a dict that stands beside ids.
            columns[axis] = [json.dumps(cell) if isinstance(cell, dict) else cell for cell in columns[axis]]
        return to_polars(columns)

    def plot(self, y: str | None = None, *, x: str | None = None, ax: Axes | None = None) -> Axes:
        """Plots one column against another, with a line for each value of the other axes. Needs `fabricalc[plot]`.

        `y` defaults to `step_s`, or to `all_reduce_s` without a training job; `x` to the first axis.
        """
        columns, axes = self.columns, self._data["axes"]
        x = x or next(iter(columns))
        y = y or ("step_s" if any(columns.get("step_s", ())) else "all_reduce_s")
        for argument, name in (("x", x), ("y", y)):
            if name not in columns:
                message = f"{argument}: no column {name!r}; choose from {', '.join(columns)}"
                raise InputError(message, "unknown_value", argument)
        return _plots.sweep(columns, axes, x, y, ax)

    def _report(self) -> Iterable[Block]:
        failed = len(self) - self.columns["error"].count(None)
        yield Title(f"Sweep of {counted(len(self), 'row')}" + (f", {failed:,} with an error" if failed else ""))
        yield Grid(known(self.columns), 2 * REPR_ROWS)


class Curve(Table["results.Collective"]):
    """One collective at several message sizes."""

    def plot(self, *, ax: Axes | None = None, label: str | None = None) -> Axes:
        """Plots bus bandwidth, with its range, against message size. Needs `fabricalc[plot]`."""
        return _plots.curve(self, ax, label)
