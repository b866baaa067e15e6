"""What each kind of result says when it is printed, tabled or plotted."""

import json
import pickle
import re
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import fabricalc
from fabricalc import _format

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
WRITERS = {
    "count": _format.number,
    "time": _format.seconds,
    "money": lambda amount: _format.money(amount, "USD"),
}


def printed(result):
    return " ".join(repr(result).split())


def axes():
    return Figure().subplots()


@pytest.fixture(scope="module")
def mixed():
    terms = {"customer": "<Lab>", "discount": 0.1, "tax": 0.077}
    finance = {"utilization": 0.8, "rent_per_gpu_hour": 4}
    return fabricalc.plan(EXAMPLES / "mixed-cluster.toml", quote=terms, finance=finance)


def test_values_are_written_as_on_every_other_surface():
    for kind, cases in json.loads((ROOT / "tests/formats.json").read_text(encoding="utf-8")).items():
        write = WRITERS.get(kind) or getattr(_format, kind)
        assert [[value, write(value)] for value, _ in cases] == cases


def test_a_plan_gives_the_days_to_train_unless_the_job_does_not_fit():
    plan = fabricalc.plan(gpus=1024, training={"model": "llama-3.1-405b", "tokens": 2e12})
    assert f"Time to train {plan.training.days:.0f} days Llama 3.1 405B on 2T tokens" in printed(plan)
    too_small = printed(fabricalc.plan(plan, gpus=64))
    assert "Time to train does not fit" in too_small and " days" not in too_small


def test_a_search_names_only_what_it_assumed():
    assert "Assumed, since not given: gpus=512, server=dgx-h100." in printed(fabricalc.recommend({}, budget=1))
    given = {"servers": 2, "server": "dgx-b200"}
    found = fabricalc.recommend(given, purpose="dedicated")
    given["servers"] = 3
    assert "2 × NVIDIA DGX B200" in printed(found) and "Assumed" not in printed(found)
    assert printed(found).startswith("Fabrics for this workload alone")
    for budget in (1, 1e9):
        sizing = fabricalc.size_cluster(
            {"inference": {"users": 50, "model": "8B"}}, budget=budget, servers=["dgx-h200"]
        )
        assert "inference.input_tokens=7168" in printed(sizing) and "inference.model" not in printed(sizing)


def test_a_sizing_has_only_the_caveats_that_apply():
    caveats = ("request in flight", "slower than predicted", "indicative")
    part_priced = {"inference": {"users": 50}, "prices": fabricalc.read_prices(EXAMPLES / "prices.csv")}
    service = printed(fabricalc.size_cluster(part_priced, servers=["dgx-h100"]))
    assert all(words in service for words in caveats)
    hidden = {"prices": {"currency": "XXX", "items": []}}
    largest = printed(fabricalc.size_cluster(hidden, max_power_kw=100, servers=["dgx-h100"]))
    assert "Options" in largest and not any(words in largest for words in caveats)


def test_a_printed_quote_adds_up_and_has_its_terms(mixed):
    text = printed(pickle.loads(pickle.dumps(mixed.quote)))
    subtotal, discount, tax, total = (
        float(re.search(rf"{label} (-?[\d,.]+) USD", text)[1].replace(",", ""))
        for label in ("Subtotal", "Discount", "Tax", "Total")
    )
    assert subtotal + discount + tax == pytest.approx(total, abs=0.001) and discount < 0
    assert all(words in text for words in ("Customer: <Lab>", "USD 7.7%", *mixed.exclusions))
    assert "<Lab>" not in mixed.quote._repr_html_()
    lines = mixed.quote.to_pandas()
    assert lines.total_price.sum() == pytest.approx(subtotal) and lines.section[0] == "Servers"


def test_hidden_prices_are_not_shown_as_zero():
    plan = fabricalc.plan(prices={"currency": "XXX", "items": []}, training={})
    assert "0 XXX" not in printed(plan) + printed(plan.quote)


def test_tables_leave_out_what_is_for_translation(mixed):
    for table in (mixed.bom, mixed.findings, mixed.pools):
        assert "translatable" not in " ".join(table.to_pandas().columns) + repr(table) + table._repr_html_()
    assert "old 15 × NVIDIA DGX H100 120 on the fabric of train" in printed(mixed.pools)


def test_owning_and_renting_cross_at_the_break_even(mixed):
    owning, _, renting, _ = mixed.cost.plot(ax=axes()).get_lines()
    first_cheaper = next(used for used, cost in owning.get_xydata() if cost < renting.get_ydata()[0])
    assert first_cheaper - 1 <= 100 * mixed.cost.rental.break_even_utilization < first_cheaper
    assert "owning saves" in printed(mixed.cost.rental) and "Energy" in printed(mixed.cost.ownership)


def test_a_service_lists_its_curve(mixed):
    rows = repr(mixed.inference).partition("First token\n")[2].splitlines()
    assert [int(row.split()[0].replace(",", "")) for row in rows] == [
        each.concurrency for each in mixed.inference.curve
    ]


def test_plots_of_costs_show_the_results_own(mixed):
    assert sum(bar.get_width() for bar in mixed.quote.plot(ax=axes()).patches) == pytest.approx(mixed.cost.total)
    sizing = fabricalc.size_cluster({"inference": {"users": 500}}, servers=["dgx-h200", "dgx-b200"])
    ends = [bar.get_x() + bar.get_width() for bar in sizing.plot(ax=axes()).containers[1]]
    assert ends == pytest.approx([option.figures.total_cost for option in sizing.options])
    found = fabricalc.recommend({"gpus": 64})
    (ring,) = (line for line in found.plot(ax=axes()).get_lines() if line.get_label() == "Recommended")
    assert list(ring.get_xdata()) == [found.ranked[0].figures.network_cost]


def test_of_many_runs_the_slow_one_is_shown_in_full():
    healthy, slow = ((EXAMPLES / f"all-reduce-{name}.log").read_text() for name in ("healthy", "slow"))
    checked = fabricalc.check(healthy * 8 + slow, {"gpus": 256})
    assert "9 runs, of which 8 passed" in printed(checked) and printed(checked).count("Measured GB/s") == 1
    legend = checked.plot(ax=axes()).get_legend_handles_labels()[1]
    assert legend == ["healthy range", f"line {checked.runs[8].line}: fail"]


def test_a_quote_marks_a_price_that_was_typed_in():
    typed = printed(fabricalc.plan(gpus=8, server={"base": "dgx-h100", "price_usd": 1}).quote)
    assert "1.00 1.00 +" in typed and "+ A price that was typed" in typed
    assert "typed" not in printed(fabricalc.plan(gpus=8).quote)


def test_a_check_lists_each_faulty_link_or_the_nearest_scenario():
    dump = EXAMPLES / "swapped-cable.ibnetdiscover"
    checked = fabricalc.check(dump, EXAMPLES / "swapped-cable.toml")
    first, second = checked.fabrics[0].faults
    assert all(f"miswired {fault.device} {fault.port}" in printed(checked) for fault in (first, second))
    alone = fabricalc.check(dump)
    assert json.dumps(alone.fabrics[0].nearest_scenario) in printed(alone)
