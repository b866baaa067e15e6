"""The `fabricalc` command, run as a user runs it."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import fabricalc
from fabricalc._cli import _parsed, quantities, usage

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMAND = [sys.executable, "-m", "fabricalc"]


def run(line, stdin=b""):
    return subprocess.run([*COMMAND, *line.split()], input=stdin, cwd=EXAMPLES, capture_output=True)


def test_plan_prints_a_summary_or_the_data():
    assert b"16 leaves, 8 spines" in run("plan --gpus 512").stdout
    assert json.loads(run("plan --gpus 512 --json").stdout) == fabricalc.plan(gpus=512).to_dict()


def test_flags_change_a_scenario_file():
    done = run("plan cluster.toml --servers 40 --oversubscription 3:1 --set server.nics=4 --json")
    assert json.loads(done.stdout)["scenario"] == {
        "version": 1,
        "servers": 40,
        "server": {"base": "dgx-h100", "nics": 4},
        "fabric": {"technology": "infiniband", "oversubscription": 3},
    }


def test_a_set_key_gives_what_the_same_sweep_axis_does():
    plan = json.loads(run("plan --set server.nics=4 --json").stdout)
    assert plan["scenario"]["server"] == {"base": "dgx-h100", "nics": 4}
    assert [plan["cost"]["total"]] == fabricalc.sweep({}, {"server.nics": [4]}).columns["total_cost"]


def test_flags_are_read_as_people_type_them(tmp_path):
    config = {"model_type": "gpt2", "n_layer": 12, "n_embd": 768, "n_head": 12, "vocab_size": 50257}
    (tmp_path / "config.JSON").write_text(json.dumps(config))
    done = run(f"plan --gpus 1,024 --technology RoCE --model {tmp_path / 'config.JSON'} --json")
    scenario = json.loads(done.stdout)["scenario"]
    assert (scenario["gpus"], scenario["fabric"]) == (1024, {"technology": "roce"})
    assert scenario["training"]["model"] == fabricalc.read_model(config).to_dict()
    assert run("recommend --gpus 64 --budget 40M --max-power-kw 2MW --max-slowdown 5%").returncode == 0
    assert run("export BOM-XLSX --gpus 8").stdout.startswith(b"PK")


def test_quantities_take_their_units():
    assert {*map(quantities.money, ["4.1M", "4100k", "4,100,000", "4.1 million", "0.0041bn", "4.1e6"])} == {4_100_000}
    assert {*map(quantities.kilowatts, ["2500", "2,500 kW", "2.5MW"])} == {2500}
    assert {*map(quantities.share, ["7%", ".07"])} == {0.07}


def test_a_price_list_prices_the_plan():
    bom = json.loads(run("plan --prices prices.csv --json").stdout)["bom"]
    assert {line["unit_price"] for line in bom if line["part"] == "qm9700"} == {29_500}


@pytest.mark.parametrize(
    ("log", "status", "verdict"), [("all-reduce-healthy.log", 0, b"pass"), ("all-reduce-slow.log", 1, b"fail")]
)
def test_check_reads_a_file_or_standard_input(log, status, verdict):
    from_file = run(f"check {log} --scenario cluster.toml")
    piped = run("check --gpus 256", (EXAMPLES / log).read_bytes())
    assert from_file.returncode == piped.returncode == status
    assert from_file.stdout == piped.stdout and piped.stdout.startswith(b"Verdict: " + verdict)


def test_an_inconclusive_check_has_a_status_of_its_own():
    assert run("check all-reduce-healthy.log").returncode == 3


def test_size_takes_a_service_level_a_deadline_or_limits():
    def answer(flags):
        return json.loads(run(f"size --servers dgx-h200,dgx-b200 --json {flags}").stdout)

    served = answer("--model 8B --precision fp8 --users 5,000 --max-first-token-s 2")["options"][0]["scenario"]
    assert served["inference"] == {"model": "8B", "precision": "fp8", "users": 5000, "max_first_token_s": 2}
    assert "training" not in served
    trained = answer("--model 8B --tokens 2T --max-days 30")["options"][0]
    assert trained["scenario"]["training"] == {"model": "8B", "tokens": 2e12}
    assert fabricalc.plan(trained["scenario"]).training.days == trained["figures"]["days_to_train"] <= 30
    assert answer("--budget 40M --max-power-kw 0.5MW")["binding_limit"] == "max_power_kw"


def test_size_says_what_to_relax():
    done = run("size --users 5000 --budget 100k --servers dgx-b200")
    assert done.returncode == 1 and b"budget" in done.stdout
    assert run("size").returncode == 2


def test_recommend_fails_when_nothing_keeps_the_limits():
    found = run("recommend --gpus 64 --model llama-3.1-8b --top 2 --keep fabric.layout --json")
    assert found.returncode == 0 and len(json.loads(found.stdout)["ranked"]) == 2
    assert run("recommend --gpus 64 --budget 1").returncode == 1


def test_export_writes_the_same_bytes_to_a_file_and_to_standard_output(tmp_path):
    line = "export cables-csv --gpus 64 --option server_name=node{n} cluster.toml"
    run(f"{line} -o {tmp_path / 'cables.csv'}")
    expected = fabricalc.export({"gpus": 64}, "cables-csv", server_name="node{n}").encode()
    assert run(line).stdout == (tmp_path / "cables.csv").read_bytes() == expected


def test_catalog_lists_ids():
    listed = run("catalog switches").stdout
    assert b"qm9700" in listed and b"dgx-h100" not in listed
    assert re.search(rb"qm9700 .* infiniband +64 +400\n", listed)
    assert re.search(rb"sys-a22ga-nbrt .* b200 +8\n", run("catalog servers").stdout)


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("", "COMMAND"),
        ("plan --gpu 8", "--gpu"),
        ("plan --gpus many", "gpus"),
        ("plan --gpus NaN", "gpus"),
        ("plan --gpus 8 --servers 3", "servers"),
        ("plan --server dgx-h10", "dgx-h100"),
        ("plan --set gpus", "gpus=VALUE"),
        ("plan missing.json", "missing.json"),
        ("plan .", "directory"),
        ("plan prices.csv", "JSON"),
        ("plan https://example.com/", "link"),
        ("plan --prices cluster.toml", "Price"),
        ("export csv", "format"),
        ("export dot --option scenario=1", "scenario"),
        ("export dot -o missing/a.dot", "missing/a.dot"),
        ("recommend --objective cheap", "objective"),
        ("recommend --budget 1,5M", "40M"),
        ("recommend --budget €40M", "without a currency"),
        ("plan --gpus 16k", "gpus"),
        ("plan --set catalog.servers[3].nics=4", "index"),
        ("catalog routers", "switches"),
        ("check all-reduce-slow.log cluster.toml", "--scenario"),
    ],
)
def test_bad_input_gets_one_line(line, mention):
    done = run(line)
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (2, b"") and mention in message


def test_a_reader_that_stops_early_is_no_error():
    with subprocess.Popen([*COMMAND, "export", "cables-csv"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_a_sized_service_is_saved_and_quoted(tmp_path):
    saved, line = tmp_path / "chat.json", "size --users 5000 --servers dgx-h200,dgx-b200 --json"
    options = json.loads(run(f"{line} --save {saved} --choose 2").stdout)["options"]
    assert json.loads(saved.read_text()) == options[1]["scenario"]
    quote = json.loads(run(f"quote {saved} --discount 10% --customer Lab --json").stdout)
    assert (quote["customer"], quote["total"]) == ("Lab", pytest.approx(0.9 * options[1]["figures"]["total_cost"]))
    refused = run(f"{line} --save {saved} --choose 99")
    assert refused.returncode == 2 and json.loads(saved.read_text()) == options[1]["scenario"]


def test_the_scope_counts_in_a_plan_and_against_a_budget():
    planned = json.loads(run("plan --gpus 64 --scope cluster --json").stdout)
    assert planned["cost"]["total"] == fabricalc.plan(gpus=64, scope="cluster").cost.total
    line = "size --servers dgx-h100 --budget 3M --json"
    bare, whole = (json.loads(run(line + scope).stdout)["options"][0] for scope in ("", " --scope cluster"))
    assert whole["figures"]["gpus"] < bare["figures"]["gpus"]


def test_a_model_is_served_if_a_flag_asks_for_a_service():
    scenario = json.loads(run("plan --gpus 8 --model 8B --users 10 --rent 2.50 --json").stdout)["scenario"]
    assert scenario["inference"] == {"users": 10, "model": "8B"} and "training" not in scenario
    assert scenario["finance"] == {"rent_per_gpu_hour": 2.5}


@pytest.mark.parametrize("command", usage.COMMANDS)
def test_the_examples_in_a_commands_help_are_understood(command, capsys):
    with pytest.raises(SystemExit):
        _parsed([command, "--help"])
    examples = capsys.readouterr().out.partition("examples:\n")[2].splitlines()
    assert examples and all(_parsed(shlex.split(example)[1:]).run for example in examples)


def test_export_and_archive_pass_their_flags_on(tmp_path):
    ethernet = {"gpus": 64, "fabric": {"technology": "roce"}}
    line = "export nvue --gpus 64 --technology roce --device compute-leaf01 --cumulus-version 5.12"
    expected = fabricalc.export(ethernet, "nvue", device="compute-leaf01", cumulus_version="5.12")
    assert run(line).stdout == expected.encode()
    run(f"archive --gpus 64 --technology roce --network compute -o {tmp_path / 'all.zip'}")
    assert (tmp_path / "all.zip").read_bytes() == fabricalc.archive(ethernet, network="compute")
