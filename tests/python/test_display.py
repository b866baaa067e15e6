"""What notebooks and terminals show."""

import re
from html.parser import HTMLParser

import matplotlib
import pytest

import fabricalc

matplotlib.use("agg")
MARKUP = '<img src=x onerror="alert(1)">'


class Page(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(result._repr_html_())

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_a_plan_shows_its_summary_drawing_and_findings_without_scripts():
    plan = fabricalc.plan(gpus=509)
    page = Page(plan)
    assert "svg" in page.tags and not page.tags & {"script", "link", "img", "iframe"}
    assert "2 tiers, 24 switches" in page.text and "2 tiers, 24 switches" in repr(plan)
    assert plan.findings and all(finding.message in page.text for finding in plan.findings)


def test_users_text_stays_text():
    plan = fabricalc.plan(server={"base": "dgx-h100", "name": MARKUP})
    for result in (plan, plan.bom, plan.bom[0], fabricalc.compare({MARKUP: {}})):
        page = Page(result)
        assert MARKUP in page.text and "img" not in page.tags


def test_users_text_cannot_drive_a_terminal():
    assert "\x1b" not in repr(fabricalc.compare({"\x1b[2Jname": {}}))


def test_an_incomplete_total_says_so():
    text = repr(fabricalc.plan(fabric={"switch": {"ports": 64, "port_gbps": 400}}))
    assert re.search(r"at least [\d,]+ USD", text) and "unpriced" in text


def test_a_long_sweep_shows_only_its_start():
    table = fabricalc.sweep({}, {"servers": range(1, 41)})
    assert "The first 20 of 40 rows." in Page(table).text and len(repr(table).splitlines()) < 30


def test_a_sweep_plots_a_line_for_each_value_of_the_other_axes():
    table = fabricalc.sweep({}, {"gpus": [512, 1024], "fabric.oversubscription": [1, 3]})
    lines = table.plot("switches").get_lines()
    assert [line.get_label() for line in lines] == ["oversubscription 1", "oversubscription 3"]
    assert lines[0].get_xydata().tolist() == [[512, 24], [1024, 48]]
    with pytest.raises(fabricalc.InputError, match="no column 'swiches'"):
        table.plot("swiches")


def test_a_service_plots_throughput_against_speed_and_rings_its_load():
    service = fabricalc.plan(inference={}).inference
    curve, planned = service.plot().get_lines()
    assert curve.get_xydata().tolist()[0] == [
        service.curve[0].tokens_per_s_per_user,
        service.curve[0].tokens_per_s_per_gpu,
    ]
    assert planned.get_xydata().tolist() == [[service.tokens_per_s_per_user, service.tokens_per_s_per_gpu]]


def test_a_sizing_shows_each_option_and_its_reason():
    sizing = fabricalc.size_cluster({"inference": {"users": 500}}, servers=["dgx-h200", "dgx-b200"])
    assert len(sizing.options) > 1
    for option in sizing.options:
        assert option.name in repr(sizing) and option.reason in Page(sizing).text


def test_a_curve_plots_bus_bandwidth_in_order_of_size():
    large, small = curve = fabricalc.collective({}, "all_reduce", ["1 GiB", "1 MiB"])
    (line,) = curve.plot().get_lines()
    assert line.get_xydata().tolist() == [[2**20, small.busbw_gbyte_s], [2**30, large.busbw_gbyte_s]]


def test_a_check_says_what_its_pass_covers_and_a_plan_that_it_is_calibrated():
    log = "8589934592 2147483648 float sum -1 48241 178.06 345.00 0 48241 178.06 345.00 0"
    assert repr(fabricalc.check(log, {"servers": 4})).splitlines()[0] == "Verdict: pass"
    partial = fabricalc.check(log, {"servers": 32})
    assert repr(partial).splitlines()[0] == "Verdict: pass, for part of the cluster"
    assert partial.calibration
    assert "times are calibrated" in repr(fabricalc.plan({"calibration": partial.calibration}))


def test_a_calibrated_curve_says_so_in_its_legend():
    def legend(scenario):
        axes = fabricalc.collective(scenario, "all_reduce", [2**20, 2**30]).plot(label="expected")
        return axes.get_legend_handles_labels()[1]

    assert legend({}) == ["expected"]
    assert legend({"calibration": {"latency": 2}}) == ["expected, calibrated"]
