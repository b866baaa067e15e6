//! What a host needs in order to act on a finding.

use serde_json::{Value, json};

use super::{planned, raises};
use crate::{Input, Plan, to_json, with_values};

fn with_remedy(given: &Value, code: &str) -> Plan {
    let findings = planned(given.clone()).findings;
    let finding = findings.iter().find(|finding| finding.code == code).expect(code);
    let scenario = Input::from_json(&given.to_string()).read().unwrap();
    let changed = with_values(&scenario, finding.changes.as_ref().expect(code)).unwrap();
    planned(serde_json::from_str(&to_json(&changed)).unwrap())
}

#[test]
fn a_findings_change_clears_it_with_or_without_pools() {
    let pcie = json!({"gpu": "l40s", "gpus": 4, "nics": 4, "nic_gbps": 200});
    let cases = json!({
        "technology_mismatch": {"server": "ubb-mi300x", "fabric": {"switch": "qm9700"}},
        "nic_shared": {"server": {"base": "dgx-h100", "nics": 2}},
        "rail_only_without_scale_up": {"server": pcie, "fabric": {"layout": "rail-only"}},
        "leaf_spans_racks": {"fabric": {"layout": "top-of-rack"}, "site": {"rack_kw": 25}},
        "uneven_leaves": {"servers": 50, "fabric": {"oversubscription": 3}},
        "part_filled_group": {"servers": 33},
        "fabric_unused": {"gpus": 64, "fabric": {"enabled": true}, "inference": {}},
        "fabric_left_out": {"gpus": 64, "inference": {}},
        "fabric_overbuilt": {"gpus": 2048, "training": {}},
        "oversubscription_costs_more": {"gpus": 2048, "training": {"model": "deepseek-v3", "placement": "scattered"}, "fabric": {"oversubscription": 7}},
        "pair_oversubscribed": {"servers": 12, "fabric": {"layout": "pair"}},
        "outside_scope": {"storage": {"capacity_bytes": "2 PB"}},
        "feeds_not_redundant": {"scope": "cluster", "site": {"feeds": 2}},
        "air_cooling_exceeded": {"racks": 2, "server": "gb200-nvl72"},
        "rack_over_power": {"racks": 2, "server": "gb200-nvl72", "site": {"rack_kw": 40}},
        "rack_over_space": {"site": {"servers_per_rack": 8, "rack_kw": 120}},
        "no_subnet_manager": {"gpus": 4096, "management": {"fabric_manager": "switch"}},
        "no_port_for_storage": {"storage": {"network": "compute"}, "fabric": {"servers_per_leaf": 32}},
        "uneven_heads": {"gpus": 48, "training": {"parallelism": {"tensor": 6}}},
        "uneven_stages": {"gpus": 512, "training": {"parallelism": {"pipeline": 32}}},
        "uneven_batch": {"gpus": 64, "training": {"model": "8B", "global_batch": 100, "parallelism": {"tensor": 1, "pipeline": 1, "context": 1}}},
        "no_fp8": {"server": "dgx-a100", "training": {"precision": "fp8"}},
    });
    for (code, alone) in cases.as_object().unwrap() {
        assert!(!raises(&with_remedy(alone, code), code), "{code}");
        let (mut listed, mut pool) = (alone.clone(), json!({"name": "second"}));
        for key in ["gpus", "servers", "racks", "server", "fabric", "training", "inference"] {
            pool[key] = listed.as_object_mut().unwrap().remove(key).into();
        }
        listed["pools"] = match code.as_str() {
            // Storage on the fabric needs every pool there.
            "no_port_for_storage" => json!([pool]),
            _ => json!([{"servers": 1, "server": "cpu-server"}, pool]),
        };
        assert!(!raises(&with_remedy(&listed, code), code), "{code} in a pool");
    }
}

#[test]
fn a_key_that_a_pool_inherits_is_not_offered_for_removal() {
    let plan = planned(json!({"fabric": {"switch": "qm9700"}, "pools": [{"server": "ubb-mi300x"}]}));
    let mismatch = plan
        .findings
        .iter()
        .find(|finding| finding.code == "technology_mismatch");
    assert_eq!(mismatch.unwrap().changes, None);
}

#[test]
fn findings_on_the_catalog_and_prices_are_for_the_seller() {
    let prices = json!({"currency": "EUR", "items": [{"part": "no-such-part", "unit_price": 1}]});
    let plan = planned(json!({"gpus": 60, "prices": prices, "catalog": {"only": ["qm9700"]}}));
    let for_seller = |code: &str| {
        plan.findings
            .iter()
            .find(|finding| finding.code == code)
            .expect(code)
            .for_seller
    };
    for code in ["unpriced_parts", "prices_unmatched", "kinds_left_open"] {
        assert_eq!(for_seller(code), Some(true));
    }
    assert_eq!(for_seller("rounded_up"), None);
}
