"""The functions that plan, predict and judge."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, SupportsFloat, cast, overload

from . import _core, inputs, results
from ._files import Content, ScenarioLike, content_bytes, scenario_data
from ._methods import Curve

if TYPE_CHECKING:
    from typing_extensions import Unpack


def plan(scenario: ScenarioLike | None = None, **keys: Unpack[inputs.Scenario]) -> results.Plan:
    """Plans a cluster: its networks, bill of materials, speed, cost, power and findings.

    A scenario is a dict, an earlier plan, the path of a JSON or TOML file, or a share link. Keywords are
    scenario keys too; each replaces that whole key of `scenario`.

    >>> [tier.switches for tier in plan(servers=127).networks.compute.tiers]
    [32, 16]
    """
    return results.Plan(json.loads(_core.plan(_updated(scenario_data(scenario), keys))))


@overload
def collective(  # type: ignore[overload-overlap]  # Text is iterable, and an array has __float__.
    scenario: ScenarioLike, operation: inputs.Operation, size: str, **options: Unpack[inputs.CollectiveOptions]
) -> results.Collective: ...
@overload
def collective(
    scenario: ScenarioLike,
    operation: inputs.Operation,
    size: Iterable[SupportsFloat | str],
    **options: Unpack[inputs.CollectiveOptions],
) -> Curve: ...
@overload
def collective(
    scenario: ScenarioLike,
    operation: inputs.Operation,
    size: SupportsFloat,
    **options: Unpack[inputs.CollectiveOptions],
) -> results.Collective: ...
def collective(
    scenario: ScenarioLike, operation: inputs.Operation, size: Any, **options: Unpack[inputs.CollectiveOptions]
) -> results.Collective | Curve:
    """Predicts one collective, as nccl-tests would measure it.

    `size` is bytes as nccl-tests counts them, or text such as `"1 GiB"`. Several sizes give a `Curve`.

    >>> small, large = collective({"gpus": 64}, "all_reduce", ["1 MiB", "1 GiB"])
    >>> small.busbw_gbyte_s < large.busbw_gbyte_s
    True
    """
    data = scenario_data(scenario)

    def predict(one: object) -> results.Collective:
        return results.Collective(json.loads(_core.collective(data, operation, one, options)))

    is_several = isinstance(size, Iterable) and not isinstance(size, str | bytes) and getattr(size, "ndim", 1) > 0
    return Curve(map(predict, size)) if is_several else predict(size)


def explain(scenario: ScenarioLike) -> results.Explanation:
    """Gives each headline figure's formula, with this scenario's numbers in it.

    >>> "cost.total" in [working.figure for working in explain({}).workings]
    True
    """
    return results.Explanation(json.loads(_core.explain(scenario_data(scenario))))


def recommend(
    scenario: ScenarioLike, goal: inputs.Goal | None = None, **keys: Unpack[inputs.Goal]
) -> results.Recommendation:
    """Searches for the best fabric, and ranks the designs that it finds. The goal is a dict, keywords or both.

    >>> best = recommend({"gpus": 256, "training": {}}, max_slowdown=0.05).ranked[0]
    >>> best.slowdown <= 0.05
    True
    """
    whole, asked = _snapshot(scenario_data(scenario))
    return results.Recommendation(json.loads(_core.recommend(whole, _updated(goal, keys))), {"asked": asked})


def size_cluster(
    scenario: ScenarioLike, need: inputs.Need | None = None, **keys: Unpack[inputs.Need]
) -> results.Sizing:
    """Chooses the server, the count and the fabric for a service level, a deadline, or a budget and a power limit.

    A service level comes from the scenario's `inference`. The rest of the need is a dict, keywords or both.

    >>> best = size_cluster({"training": {"model": "8B"}}, max_days=30, servers=["dgx-h100"]).options[0]
    >>> best.figures.days_to_train <= 30
    True
    """
    whole, asked = _snapshot(scenario_data(scenario))
    return results.Sizing(json.loads(_core.size_cluster(whole, _updated(need, keys))), {"asked": asked})


def simulate(scenario: ScenarioLike | None = None, **keys: Unpack[inputs.Scenario]) -> results.Simulation:
    """Runs the scenario's `jobs` on its cluster: how long they wait, and how much they slow each other.

    Keywords are scenario keys, as for `plan`.

    >>> simulate(gpus=256, jobs={"mix": "research", "load": 0.7}).mean_slowdown
    0.0
    """
    data = _updated(scenario_data(scenario), keys)
    answer = json.loads(_core.simulate(data))
    # The report needs only the cluster, and a trace can be long.
    cluster = {**data, "jobs": None} if isinstance(data, Mapping) else data
    _, asked = _snapshot(cluster)
    return results.Simulation(answer, {"asked": asked})


def read_jobs(content: Content) -> results.JobsSpec:
    """Reads jobs from `sacct`'s output or from CSV, as text, bytes or a `Path`. The result fits the `jobs` key."""
    return results.JobsSpec(json.loads(_core.read_jobs(content_bytes(content))))


def compare(scenarios: Mapping[str, ScenarioLike | Sequence[ScenarioLike]]) -> results.Comparison:
    """Sets named scenarios side by side, with differences from the first. A list is the partitions of one design.

    >>> compare({"small": {"gpus": 256}, "large": {"gpus": 512}}).designs[1].difference.gpus
    256
    """

    def data(design: Any) -> object:
        return list(map(scenario_data, design)) if isinstance(design, list | tuple) else scenario_data(design)

    named = {name: data(design) for name, design in scenarios.items()} if isinstance(scenarios, Mapping) else scenarios
    return results.Comparison(json.loads(_core.compare(named)))


def check(
    content: Content, scenario: ScenarioLike | None = None, **options: Unpack[inputs.ExportOptions]
) -> results.Check:
    """Judges test output, such as nccl-tests', or a list of links, such as `ibnetdiscover`'s.

    `content` is text, bytes or a `Path`. It is held to the scenario if one is given. Keywords are the options that the
    cable list was exported with.
    """
    return results.Check(json.loads(_core.check(content_bytes(content), scenario_data(scenario), options)))


def read_model(content: Content) -> results.ModelSpec:
    """Reads a Hugging Face `config.json`, as text, bytes or a `Path`. The result fits a scenario's `model` key."""
    return results.ModelSpec(json.loads(_core.read_model(content_bytes(content))))


def catalog() -> results.Catalog:
    """The built-in parts and models.

    >>> "qm9700" in [switch.id for switch in catalog().switches]
    True
    """
    return results.Catalog(json.loads(_core.catalog()))


def with_values(scenario: ScenarioLike, changes: Mapping[str, object]) -> inputs.Scenario:
    """A copy of a scenario with other values at some paths. It is checked when it is used, not here.

    A size replaces the scenario's own, and `None` removes a key.

    >>> with_values({"gpus": 64}, {"servers": 4, "server.nics": 4})
    {'servers': 4, 'server': {'base': 'dgx-h100', 'nics': 4}}
    """
    return cast(inputs.Scenario, json.loads(_core.with_values(scenario_data(scenario), changes)))


def _snapshot(scenario: object) -> tuple[Any, Any]:
    """The scenario, and a copy for its report that its owner can no longer change.

    The copy has no price list, which the report does not need and which can be long.
    """
    prices = {}
    if isinstance(scenario, Mapping) and "prices" in scenario:
        prices = {"prices": scenario["prices"]}
        scenario = {key: value for key, value in scenario.items() if key != "prices"}
    asked = json.loads(_core.with_values({} if scenario is None else scenario, {}))
    return asked | prices, asked


def _updated(settings: object, keys: Mapping[str, object]) -> object:
    """Settings of the wrong type pass through, for the core to refuse."""
    if settings is None:
        return keys
    return {**settings, **keys} if isinstance(settings, Mapping) else settings
