mod vendor;

use serde_json::{Value, json};

use super::*;
use crate::advice::evaluate::Design;
use crate::base::error::{ErrorCode, Result};
use crate::input::read::Input;
use crate::testing::{assert_close, scenario};

/// Axes are text, because `json!` would sort them.
fn swept(base: Value, axes: &str) -> Result<Value> {
    let table = sweep(&scenario(base), &Input::from_json(axes).read()?)?;
    Ok(serde_json::to_value(table).unwrap()["columns"].take())
}

fn found(base: Value, mut goal: Value) -> Recommendation {
    goal["purpose"] = "dedicated".into();
    recommend(&scenario(base), &Input::from_json(&goal.to_string()).read().unwrap()).unwrap()
}

#[test]
fn rows_that_share_hardware_have_the_figures_of_their_own_plans() {
    let axes =
        r#"{"training.global_batch": [64, 0, 512], "server.nics": [8, 2], "training.model": ["7B", "llama-3.1-70b"]}"#;
    let columns = swept(json!({"gpus": 64}), axes).unwrap();
    assert_eq!(columns["error"].as_array().unwrap().len(), 12);
    for row in 0..12 {
        let cell = |name: &str| &columns[name][row];
        let training = json!({"global_batch": cell("training.global_batch"), "model": cell("training.model")});
        let own =
            json!({"gpus": 64, "server": {"base": "dgx-h100", "nics": cell("server.nics")}, "training": training});
        match crate::plan(&scenario(own)) {
            Err(error) => assert_eq!((cell("error"), cell("step_s")), (&json!(error.message), &Value::Null)),
            Ok(plan) => {
                let job = plan.training.unwrap();
                let names = [
                    "step_s",
                    "required_gbps_per_gpu",
                    "cost_to_train",
                    "total_cost",
                    "it_kw",
                    "tensor",
                    "error",
                ];
                let expected = json!([
                    job.step_s,
                    job.required_gbps_per_gpu,
                    job.cost,
                    plan.cost.total,
                    plan.power.it_kw,
                    job.parallelism.tensor,
                    null
                ]);
                assert_eq!(json!(names.map(cell)), expected);
            }
        }
    }
}

#[test]
fn an_axis_changes_one_key_and_keeps_the_rest() {
    let sizes = swept(json!({"servers": 4}), r#"{"gpus": [64, 128]}"#).unwrap();
    assert_eq!(sizes["servers"], json!([8, 16]));
    let nested = swept(json!({}), r#"{"server.nics": [4], "server": ["dgx-a100"]}"#).unwrap();
    assert_eq!(nested["gbps_per_gpu"], json!([100.0]));
    let base = json!({"server": "dgx-a100", "training": {}});
    let same_gpu = swept(base.clone(), r#"{"server.gpu.memory_gbyte": [80]}"#).unwrap();
    assert_eq!(
        same_gpu["step_s"][0],
        json!(Design::new(&scenario(base)).unwrap().figures().step_s)
    );
}

#[test]
fn a_measured_step_holds_only_where_it_was_measured() {
    let base = json!({"training": {"measured_step_s": 12, "global_batch": 512, "recompute": "full", "micro_batch": 1,
        "parallelism": {"tensor": 8, "pipeline": 1, "context": 1}}});

    let steps = swept(base, r#"{"gpus": [512, 256]}"#).unwrap();
    assert_close(steps["step_s"][0].as_f64().unwrap(), 12.0, 1e-9);
    assert_close(steps["step_s"][1].as_f64().unwrap(), 24.0, 0.05);
}

#[test]
fn axes_that_could_give_no_row_are_refused() {
    let thousand = format!("{:?}", Vec::from_iter(1..=1001));
    let cases = [
        (
            r#"{"fabric.swtich": ["qm9700"]}"#.into(),
            "axes.fabric.swtich",
            ErrorCode::UnknownKey,
        ),
        (r#"{"gpus.count": [1]}"#.into(), "axes.gpus", ErrorCode::WrongType),
        (r#"{"gpus": []}"#.into(), "axes.gpus", ErrorCode::WrongType),
        ("{}".into(), "axes", ErrorCode::WrongType),
        (
            format!(r#"{{"gpus": {thousand}, "training.global_batch": {thousand}}}"#),
            "axes",
            ErrorCode::LimitExceeded,
        ),
    ];
    for (axes, path, code) in cases {
        let error = swept(json!({}), &axes).unwrap_err();
        assert_eq!((error.path.as_str(), error.code), (path, code));
    }
}

fn small_job() -> Value {
    let training =
        json!({"model": "llama-2-7b", "sequence_length": 2048, "global_batch": 256, "parallelism": {"tensor": 1}});
    json!({"servers": 16, "training": training, "catalog": {"only": ["qm9700", "sn5600"]}})
}

#[test]
fn the_recommendation_agrees_with_brute_force() {
    let axes = r#"{"fabric.switch": ["qm9700", "sn5600"], "server.nics": [8, 4, 2],
        "fabric.layout": ["rail-optimized", "rail-only", "top-of-rack"], "fabric.oversubscription": [1, 2, 3, 7]}"#;
    let all = swept(small_job(), axes).unwrap();
    for (objective, column) in [
        ("cost_to_train", "cost_to_train"),
        ("step_time", "step_s"),
        ("capital_cost", "total_cost"),
    ] {
        let least = |switch: &str| {
            let rows = (0..72).filter(|&row| all["fabric.switch"][row] == switch && all["cost_complete"][row] == true);
            rows.filter_map(|row| all[column][row].as_f64())
                .fold(f64::INFINITY, f64::min)
        };
        let best = found(small_job(), json!({"objective": objective})).ranked.remove(0);
        assert_eq!(best.figures, Design::new(&best.scenario).unwrap().figures());
        assert_eq!(
            serde_json::to_value(best.figures).unwrap()[column],
            least("qm9700").min(least("sn5600"))
        );
    }
}

#[test]
fn a_large_search_shortlists_switches_and_ranks_like_ones_once() {
    let with = |only: Value| {
        let base = json!({"servers": 72, "fabric": {"switch": "sn5600"}, "catalog": {"only": only}});
        found(base, json!({"keep": ["fabric.layout", "server.nics"], "top": 100}))
    };
    let (own, all) = (with(json!(["sn5600"])), with(json!(["sn5600", "sn5610", "z9864f-on"])));
    // Of the two others, the cheaper is tried in every shape and the dearer in one.
    let shapes = own.designs - 1;
    assert_eq!(all.designs, own.designs + shapes + 1);
    assert_eq!(all.ranked.len(), own.ranked.len());
    assert!(all.ranked.iter().all(|design| design.name.contains("SN5610")));
}

#[test]
fn no_ranked_design_beats_the_frontier() {
    let all = found(small_job(), json!({"top": 10_000}));
    let point = |design: &RankedDesign| (design.figures.total_cost, design.figures.step_s.unwrap());
    let frontier: Vec<_> = all.frontier.iter().map(point).collect();
    assert!(
        frontier.len() > 2
            && frontier
                .windows(2)
                .all(|pair| pair[0].0 < pair[1].0 && pair[0].1 > pair[1].1)
    );
    for (cost, step) in all.ranked.iter().map(point) {
        assert!(frontier.iter().any(|best| best.0 <= cost && best.1 <= step * 1.001));
    }
    assert!(all.ranked.is_sorted_by_key(|design| design.figures.cost_to_train));
}

#[test]
fn a_fractional_ratio_avoids_the_third_tier() {
    // 300 servers on 64-port switches fit in two tiers of 90 switches at 1.46:1.
    let all = found(
        json!({"servers": 300}),
        json!({"top": 100, "keep": ["fabric.switch", "fabric.layout", "server.nics"]}),
    );
    let two_tiers = all
        .ranked
        .iter()
        .map(|design| &design.figures)
        .filter(|figures| figures.tiers == 2);
    let least = two_tiers
        .min_by(|a, b| a.oversubscription.partial_cmp(&b.oversubscription).unwrap())
        .unwrap();
    assert_close(least.oversubscription.unwrap(), 1.46, 0.01);
    assert_eq!(least.switches, 90);
}

#[test]
fn limits_are_kept_and_the_one_that_binds_is_named() {
    let within = |mut goal: Value| {
        goal["keep"] = json!(["fabric.switch"]);
        found(small_job(), goal)
    };
    let cheapest = within(json!({"objective": "capital_cost"})).ranked.remove(0).figures;
    let budget = cheapest.total_cost * 1.01;
    let affordable = within(json!({"objective": "step_time", "budget": budget}));
    assert!(
        !affordable.ranked.is_empty()
            && affordable
                .ranked
                .iter()
                .all(|design| design.figures.total_cost <= budget)
    );
    let cases = [
        (json!({"budget": 1000}), Limit::Budget),
        (json!({"budget": 1e12, "max_power_kw": 10}), Limit::Power),
        (
            json!({"budget": cheapest.total_cost, "max_slowdown": 0}),
            Limit::Slowdown,
        ),
    ];
    for (goal, limit) in cases {
        let none = within(goal);
        assert_eq!(
            (none.ranked.len(), none.binding_limit),
            (0, Some(limit)),
            "{}",
            none.reason
        );
    }
    let crowded = found(
        json!({"gpus": 16, "training": {"model": "llama-3.1-405b"}}),
        json!({"keep": ["fabric.switch"]}),
    );
    assert_eq!(crowded.binding_limit, Some(Limit::Memory));
}

#[test]
fn an_incomplete_total_is_never_ranked_as_cheap() {
    let mut unpriced = small_job();
    unpriced["fabric"] = json!({"switch": {"ports": 64, "port_gbps": 400}});
    let open = found(unpriced.clone(), json!({"objective": "capital_cost", "top": 10_000}));
    assert!(
        !open.ranked.is_empty()
            && open
                .ranked
                .iter()
                .chain(&open.frontier)
                .all(|design| design.figures.cost_complete)
    );
    assert_eq!(
        found(unpriced, json!({"keep": ["fabric.switch"]})).binding_limit,
        Some(Limit::Prices)
    );
}

#[test]
fn slices_give_the_same_answer_with_rising_progress() {
    let goal = Goal {
        keep: Some(vec![SearchKey::Technology]),
        ..Goal::default()
    };
    let mut search = Recommender::new(&scenario(small_job()), &goal).unwrap();
    let mut progress = vec![search.step(1)];
    while progress[progress.len() - 1] < 1.0 {
        progress.push(search.step(1));
    }
    assert!(progress.len() > 10 && progress.is_sorted());
    assert_eq!(
        search.finish().unwrap(),
        recommend(&scenario(small_job()), &goal).unwrap()
    );
}

#[test]
fn the_reason_says_when_a_limit_kept_a_better_design_out() {
    let given = scenario(json!({"gpus": 128, "training": {}}));
    let mut goal = Goal {
        objective: Some(Objective::StepTime),
        purpose: Some(Purpose::Dedicated),
        ..Goal::default()
    };
    let free = recommend(&given, &goal).unwrap();
    assert!(!free.reason.contains("within the limits"), "{}", free.reason);
    assert_eq!(
        free.reason.contains("oversubscription"),
        free.ranked[0].figures.oversubscription > Some(1.0)
    );
    goal.budget = Some(free.frontier[0].figures.total_cost);
    assert!(recommend(&given, &goal).unwrap().reason.contains("within the limits"));
}

#[test]
fn a_power_limit_holds_at_the_most_that_a_design_can_draw() {
    let cluster = scenario(json!({"gpus": 1024, "server": "dgx-b200"}));
    let within = |kw: f64| {
        crate::recommend(
            &cluster,
            &crate::Goal {
                max_power_kw: Some(kw),
                ..Default::default()
            },
        )
        .unwrap()
    };
    // The servers alone can draw 128 × 14.3 kW, which is 2,380 kW at the meter.
    assert_eq!(within(2000.0).binding_limit, Some(crate::Limit::Power));
    let best = crate::plan(&within(2500.0).ranked[0].scenario).unwrap();
    assert!(best.power.max_facility_kw <= 2500.0);
}
