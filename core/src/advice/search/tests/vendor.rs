//! A vendor's rules: what is on offer, whose price is whose, hidden prices and discounts.

use serde_json::{Value, json};

use crate::testing::scenario;
use crate::{ExportFormat, ExportOptions, Input, Limit, PartKind, Plan, Recommendation, Scenario, Sizing, Technology};

const DELL: [&str; 2] = ["z9864f-on", "z9664f-on"];

fn planned(json: &Value) -> Plan {
    crate::plan(&scenario(json.clone())).unwrap()
}

fn found(json: &Value, goal: Value) -> Recommendation {
    let goal = Input::from_json(&goal.to_string()).read().unwrap();
    crate::recommend(&scenario(json.clone()), &goal).unwrap()
}

fn sized(json: &Value, need: Value) -> Sizing {
    let need = Input::from_json(&need.to_string()).read().unwrap();
    crate::size_cluster(&scenario(json.clone()), &need).unwrap()
}

fn exported(json: &Value, format: ExportFormat) -> String {
    crate::export(&scenario(json.clone()), format, &ExportOptions::default()).unwrap()
}

fn assert_buys_only_dell(scenario: &Scenario) {
    let plan = crate::plan(scenario).unwrap();
    assert!(DELL.contains(&plan.networks.compute.tiers[0].switch.as_str()));
    for line in plan.bom.iter().filter(|line| line.kind == PartKind::Switch) {
        assert_eq!(line.offered, DELL.contains(&line.part.as_str()));
        assert!(line.offered || line.part.starts_with("any-maker-"), "{}", line.part);
    }
}

#[test]
fn searches_propose_only_switches_on_offer_whatever_the_scenario_has() {
    let fabrics = [
        json!({"technology": "infiniband"}),
        json!({"switch": "qm9700"}),
        json!({"switch": "z9864f-on", "spine_switch": "sn5610"}),
    ];
    for fabric in fabrics {
        let best = found(
            &json!({"gpus": 256, "fabric": fabric, "catalog": {"only": DELL}}),
            json!({"top": 3}),
        );
        assert!(!best.ranked.is_empty());
        let savings = best.savings.iter().map(|saving| &saving.design);
        for design in best.ranked.iter().chain(&best.frontier).chain(savings) {
            assert_buys_only_dell(&design.scenario);
        }
    }
    let need = json!({"budget": 1e7, "servers": ["xe9680"]});
    let options = sized(&json!({"training": {"model": "8B"}, "catalog": {"only": DELL}}), need).options;
    assert!(!options.is_empty());
    options
        .iter()
        .for_each(|option| assert_buys_only_dell(&option.scenario));
}

#[test]
fn a_search_says_when_no_switch_on_offer_suits() {
    let json = json!({"gpus": 64, "server": "ubb-mi300x", "catalog": {"only": ["MQM9700-NS2F"]}});
    let best = found(&json, json!({}));
    assert!(best.binding_limit == Some(Limit::Parts) && best.reason.contains("no switch on offer"));
    assert!(sized(&json, json!({"budget": 1e7})).options.is_empty());
    assert!(planned(&json).pools[0].technologies.is_empty());
}

#[test]
fn infiniband_is_not_proposed_for_nics_that_cannot_run_it() {
    let json = json!({"gpus": 64, "server": "ubb-mi300x", "fabric": {"technology": "infiniband"}});
    let best = found(&json, json!({"purpose": "dedicated", "top": 100}));
    assert!(!best.ranked.is_empty() && best.ranked.iter().all(|design| design.name.ends_with("RoCE")));

    let plan = planned(&json!({"server": "xe9680", "catalog": {"only": ["p1400gd", "p2200g"]}}));
    assert_eq!(plan.networks.compute.technology, Some(Technology::Roce));
    assert_eq!(plan.pools[0].technologies, [Technology::Roce]);
}

#[test]
fn a_stand_in_has_the_figures_of_the_part_that_the_vendor_lacks() {
    let plan = planned(&json!({"fabric": {"technology": "infiniband"}, "catalog": {"only": DELL}}));
    let leaves = plan.bom.iter().find(|line| line.kind == PartKind::Switch).unwrap();
    assert_eq!(leaves.name, "InfiniBand switch, 64 × 400G (not on offer)");
    assert_eq!(
        plan.cost.by_network.compute,
        planned(&json!({})).cost.by_network.compute
    );
    assert!(!crate::to_json(&plan).to_lowercase().contains("qm9700"));
    assert_eq!(crate::plan(&plan.resolved).unwrap().bom, plan.bom);
}

#[test]
fn the_vendors_own_equipment_is_the_default() {
    let pdu = json!({"id": "acme-pdu", "base": "generic-pdu-34kw"});
    let catalog = json!({"equipment": [pdu], "only": ["acme-pdu"]});
    let plan = planned(&json!({"gpus": 64, "scope": "cluster", "catalog": catalog}));
    assert!(plan.bom.iter().any(|line| line.part == "acme-pdu"));
}

#[test]
fn a_price_typed_into_the_scenario_is_marked() {
    let own = json!({"servers": [{"id": "acme", "base": "xe9680", "price_usd": 250_000}]});
    let row = json!({"items": [{"part": "xe9680", "unit_price": 9}]});
    let cases = [
        (json!({"server": {"base": "xe9680", "price_usd": 1}}), true),
        (
            json!({"server": {"base": "xe9680", "gpu": {"base": "h200-sxm", "price_usd": 1}}}),
            true,
        ),
        (
            json!({"server": {"base": "acme", "price_usd": 1}, "catalog": own}),
            true,
        ),
        (json!({"extras": [{"name": "Setup", "unit_price": 1}]}), true),
        (json!({"server": {"base": "acme", "nics": 4}, "catalog": own}), false),
        (
            json!({"server": {"base": "xe9680", "price_usd": 1}, "prices": row}),
            false,
        ),
    ];
    for (json, is_entered) in cases {
        let plan = planned(&json);
        let quoted = plan.quote.sections.iter().flat_map(|section| &section.lines);
        assert_eq!(
            quoted.filter(|line| line.price_entered).count(),
            usize::from(is_entered),
            "{json}"
        );
        for format in [ExportFormat::BomCsv, ExportFormat::QuoteCsv] {
            assert_eq!(exported(&json, format).contains("entered by hand"), is_entered);
        }
    }
}

#[test]
fn hidden_prices_rank_as_the_built_in_ones_do_and_show_no_amount() {
    let mut json = json!({"gpus": 256, "training": {"model": "8B"}, "catalog": {"only": ["qm9700", "sn5610"]}});
    let names = |best: &Recommendation| Vec::from_iter(best.ranked.iter().map(|design| design.name.clone()));
    let goal = json!({"objective": "capital_cost", "purpose": "dedicated"});
    let priced = found(&json, goal.clone());
    json["prices"] = json!({"currency": "XXX"});
    assert_eq!(names(&found(&json, goal)), names(&priced));

    json["catalog"] = json!({
        "servers": [{"id": "acme", "gpu": "h100-sxm"}],
        "switches": [{"id": "acme-400", "technology": "roce", "ports": 64, "port_gbps": 400}],
        "only": ["acme", "acme-400"],
    });
    let best = found(&json, json!({}));
    assert!(best.ranked[0].name.starts_with("acme-400") && !best.frontier.is_empty());
    assert!(!best.reason.contains("XXX") && best.ranked[0].figures.total_cost == 0.0);
    assert_eq!(found(&json, json!({"budget": 1e9})).binding_limit, Some(Limit::Prices));

    json["growth"] = json!({"gpus": 264});
    assert!(
        planned(&json)
            .findings
            .iter()
            .all(|finding| !finding.message.contains("XXX"))
    );
    for format in [ExportFormat::BomCsv, ExportFormat::QuoteCsv] {
        assert!(!exported(&json, format).contains("XXX"));
    }
}

#[test]
fn budgets_apply_after_the_discount() {
    let json = json!({"gpus": 64, "quote": {"discount": 0.2, "tax": 0.1}});
    let quote = planned(&json).quote;
    let budget = quote.subtotal - quote.discount;
    let best = found(
        &json,
        json!({"budget": budget, "keep": ["fabric.switch", "server.nics"]}),
    );
    assert!(best.ranked[0].figures.net_cost <= budget && best.ranked[0].figures.total_cost > budget);
    let options = sized(&json, json!({"budget": budget, "servers": ["dgx-h100"]})).options;
    assert_eq!(options[0].figures.gpus, 64);
}

#[test]
fn results_keep_the_catalog_and_every_row_that_can_price_something() {
    let row = |part: &str| json!({"part": part, "unit_price": 7});
    let useful = ["sn5610", "setup", "acme"];
    let with_idle_rows = |count: u32| {
        let idle = (0..count).map(|number| row(&format!("other-{number}")));
        json!({
            "gpus": 64,
            "server": {"base": "xe9680", "id": "acme"},
            "extras": [{"name": "Setup", "part": "setup"}],
            "catalog": {"only": ["qm9700", "sn5610"]},
            "prices": {"items": Vec::from_iter(idle.chain(useful.map(row)))},
        })
    };
    for (idle, rows_kept) in [(100, 103), (101, 3)] {
        let (json, plan) = (with_idle_rows(idle), planned(&with_idle_rows(idle)));
        let given = scenario(json.clone());
        assert_eq!(plan.scenario.prices, given.prices);
        let best = found(&json, json!({"top": 1})).ranked.remove(0);
        let option = sized(&json, json!({"budget": 1e5})).options.remove(0);
        let results = [
            (best.scenario, best.figures.total_cost),
            (option.scenario, option.figures.total_cost),
            (plan.resolved, plan.cost.total),
        ];
        for (result, total_cost) in results {
            assert_eq!(result.catalog, given.catalog);
            assert_eq!(result.prices.as_ref().unwrap().items.len(), rows_kept);
            let saved = Scenario::from_json(&crate::to_json(&result)).unwrap();
            assert_eq!(crate::plan(&saved).unwrap().cost.total, total_cost);
        }
    }
}
