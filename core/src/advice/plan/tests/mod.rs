mod faults;
mod pools;
mod remedies;

use serde_json::{Value, json};

use super::{Plan, plan};
use crate::input::scenario::Scenario;
use crate::testing::{for_seeds, pick, scenario};

/// A scenario in which each of these keys is sometimes given.
fn random_scenario(rng: &mut fastrand::Rng) -> Value {
    let servers: Vec<Value> = crate::catalog().servers.iter().map(|server| json!(server.id)).collect();
    let switches: Vec<Value> = crate::catalog()
        .switches
        .iter()
        .map(|switch| json!(switch.id))
        .collect();
    let custom_server = json!({
        "gpu": pick(rng, &["h100-sxm", "mi300x", "l40s", "gb200", "v100-sxm-32gb"]),
        "gpus": pick(rng, &[1, 2, 4, 8, 16]),
        "nics": pick(rng, &[0, 1, 2, 3, 4, 8, 16]),
        "nic_gbps": pick(rng, &[25, 100, 200, 400, 800]),
    });
    let custom_switch = json!({"ports": pick(rng, &[8, 36, 64, 128]), "port_gbps": pick(rng, &[100, 400, 800])});
    let keys = [
        ("gpus", 9, json!(1 + rng.u32(..1 << rng.clone().u32(3..12)))),
        (
            "server",
            8,
            if rng.bool() { pick(rng, &servers) } else { custom_server },
        ),
        (
            "fabric.technology",
            2,
            json!(pick(rng, &["infiniband", "roce", "roce", "efa", "slingshot", "tcp"])),
        ),
        (
            "fabric.switch",
            4,
            if rng.bool() {
                pick(rng, &switches)
            } else {
                custom_switch
            },
        ),
        (
            "fabric.layout",
            5,
            json!(pick(rng, &["rail-optimized", "top-of-rack", "rail-only"])),
        ),
        (
            "fabric.oversubscription",
            4,
            pick(rng, &[json!(1.46), json!(2), json!("3:1"), json!(15)]),
        ),
        ("fabric.core_oversubscription", 2, json!(pick(rng, &[2, 7]))),
        ("fabric.planes", 1, json!(pick(rng, &[1, 2, 4]))),
        ("fabric.servers_per_leaf", 1, json!(rng.u32(1..20))),
        ("fabric.servers_per_pod", 1, json!(rng.u32(1..65))),
        ("fabric.fill", 3, json!("tight")),
        ("fabric.routing", 3, json!("ecmp")),
        ("fabric.cabling", 2, json!("optical")),
        (
            "training.model",
            3,
            json!(pick(rng, &["llama-3.1-8b", "mixtral-8x7b", "70B"])),
        ),
        (
            "inference.model",
            2,
            json!(pick(rng, &["llama-3.1-70b", "deepseek-v3"])),
        ),
        (
            "storage.network",
            2,
            json!(pick(rng, &["dedicated", "frontend", "compute", "none"])),
        ),
        ("site.rack_kw", 2, json!(rng.u32(5..150))),
        ("growth.gpus", 1, json!(rng.u32(2048..3000))),
    ];
    let mut scenario = json!({});
    for (path, in_ten, value) in keys {
        if rng.u32(..10) < in_ten {
            *path.split('.').fold(&mut scenario, |parent, key| &mut parent[key]) = value;
        }
    }
    scenario
}

/// JSON would hide these as null, so the debug form is searched.
#[track_caller]
fn assert_finite(result: &impl core::fmt::Debug) {
    let text = format!("{result:?}");
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    assert_eq!(words.find(|word| ["NaN", "inf"].contains(word)), None);
}

fn figures(plan: &Plan) -> Value {
    json!([
        plan.networks,
        plan.all_reduce,
        plan.training,
        plan.racks,
        plan.bom,
        plan.cost,
        plan.power,
        plan.reliability
    ])
}

#[test]
fn any_scenario_gives_finite_figures_that_its_resolved_form_repeats_or_else_an_error_with_a_remedy() {
    let planned = std::cell::Cell::new(0);
    for_seeds(300, |rng| {
        let json = random_scenario(rng);
        let given = scenario(json.clone());
        match plan(&given) {
            Ok(first) => {
                assert_finite(&first);
                assert_finite(&crate::explain(&given).unwrap());
                let saved = Scenario::from_json(&json!(first.resolved).to_string()).unwrap();
                let second = plan(&saved).unwrap_or_else(|error| panic!("{json}: {error}"));
                assert!(figures(&second) == figures(&first), "{json}");
                assert_eq!(second.resolved, first.resolved, "{json}");
                assert_eq!(first.scenario, given.versioned());
                planned.set(planned.get() + 1);
            }
            Err(error) => assert!(
                !error.path.is_empty() && error.message.contains("; "),
                "{json}: {error}"
            ),
        }
    });
    assert!(planned.get() > 240, "only {} were planned", planned.get());
}

#[test]
fn the_empty_scenario_is_512_h100s_on_ndr_infiniband() {
    let plan = plan(&Scenario::default()).unwrap();
    assert_eq!(json!(plan.scenario), json!({"version": 1}));
    assert_eq!(
        (plan.gpus, plan.networks.compute.switch.as_deref()),
        (512, Some("qm9700"))
    );
    assert_eq!((plan.training, plan.inference), (None, None));
}

fn planned(json: serde_json::Value) -> crate::Plan {
    crate::plan(&scenario(json.clone())).unwrap_or_else(|error| panic!("{error} in {json}"))
}

fn raises(plan: &crate::Plan, code: &str) -> bool {
    plan.findings.iter().any(|finding| finding.code == code)
}
