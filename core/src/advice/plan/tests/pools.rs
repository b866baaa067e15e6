//! Pools, and fabrics whose tiers differ.

use serde_json::{Value, json};

use super::{planned, raises};
use crate::testing::{assert_close, scenario};
use crate::{NetworkKind, PartKind, Plan, Severity};

fn mixed() -> Value {
    json!({"pools": [
        {"name": "train", "gpus": 384, "server": "dgx-b200", "training": {}},
        {"name": "old", "servers": 16, "server": "dgx-h100", "joins": "train"},
        {"name": "serve", "servers": 8, "server": "dgx-h200", "inference": {}},
        {"name": "login", "servers": 4, "server": "cpu-server"},
    ]})
}

fn switches(plan: &Plan) -> Vec<u64> {
    plan.networks.compute.tiers.iter().map(|tier| tier.switches).collect()
}

fn quantity(plan: &Plan, prefix: &str) -> u64 {
    let lines = plan
        .bom
        .iter()
        .filter(|line| line.network == Some(NetworkKind::Compute) && !line.spare);
    lines
        .filter(|line| line.part.starts_with(prefix))
        .map(|line| line.quantity)
        .sum()
}

fn has_no_error(plan: &Plan) -> bool {
    plan.findings.iter().all(|finding| finding.severity != Severity::Error)
}

#[test]
fn pools_share_the_side_networks_and_those_that_join_share_leaves() {
    let plan = planned(mixed());
    assert!(has_no_error(&plan));
    assert_eq!((plan.gpus, plan.servers), (384 + 128 + 64, 76));
    // 48 and 16 servers of eight NICs are the 64 of a two-group fabric.
    assert_eq!((switches(&plan), plan.networks.compute.host_links), (vec![16, 8], 512));
    assert_eq!(plan.pools[1].compute.tiers, plan.pools[0].compute.tiers);
    assert!(plan.pools[2].compute.tiers.is_empty() && plan.pools[3].compute.tiers.is_empty());
    assert_eq!(
        (plan.networks.frontend.host_links, plan.networks.storage.host_links),
        (152, 152)
    );
    assert_eq!(
        (&plan.training, &plan.inference),
        (&plan.pools[0].training, &plan.pools[2].inference)
    );
    assert_close(
        plan.pools.iter().map(|pool| pool.cost_share).sum(),
        plan.cost.total,
        1e-9,
    );
    assert_close(
        plan.pools.iter().map(|pool| pool.facility_kw_share).sum(),
        plan.power.facility_kw,
        1e-9,
    );
    let servers = plan.bom.iter().filter(|line| line.kind == PartKind::Server);
    let servers: Vec<_> = servers
        .map(|line| (line.pool.as_deref().unwrap(), line.quantity))
        .collect();
    assert_eq!(servers, [("train", 48), ("old", 16), ("serve", 8), ("login", 4)]);
}

#[test]
fn one_listed_pool_is_the_same_cluster_as_the_top_level_keys() {
    let pool = json!({"gpus": 600, "server": "xe9680", "fabric": {"technology": "roce"}, "training": {}});
    let (mut listed, mut plain) = (planned(json!({"pools": [pool]})), planned(pool));
    // Their paths differ.
    for finding in listed.findings.iter_mut().chain(&mut plain.findings) {
        finding.changes = None;
    }
    assert_eq!(
        (listed.cost, listed.power, listed.networks),
        (plain.cost, plain.power, plain.networks)
    );
    assert_eq!((listed.training, listed.findings), (plain.training, plain.findings));
}

#[test]
fn a_resolved_scenario_with_pools_plans_to_the_same_figures() {
    let mut given = mixed();
    given["fabric"] = json!({"oversubscription": 2});
    given["pools"]
        .as_array_mut()
        .unwrap()
        .push(json!({"server": "gb200-nvl72", "racks": 2, "growth": {"racks": 4}}));
    let plan = planned(given);
    let again = crate::plan(&plan.resolved).unwrap();
    assert_eq!(
        (&again.bom, &again.racks, &again.growth),
        (&plan.bom, &plan.racks, &plan.growth)
    );
    assert_eq!((again.training, again.resolved), (plan.training, plan.resolved));
    // The default describes fabrics, and asks for none.
    assert!(plan.pools[2].compute.tiers.is_empty());
}

#[test]
fn each_pool_has_its_own_rack_limit_and_technology() {
    let pools = json!([{"servers": 8, "fabric": {"technology": "roce"}}, {"racks": 2, "server": "gb200-nvl72"}]);
    let plan = planned(json!({"pools": pools, "fabric": {"switch": "qm9700"}}));
    let leaves: Vec<_> = plan
        .pools
        .iter()
        .map(|pool| pool.compute.switch.as_deref().unwrap())
        .collect();
    assert!(leaves[0] != "qm9700" && leaves[1] == "qm9700");
    assert_eq!((plan.racks.kinds[0].limit_kw, plan.racks.limit_kw), (45.0, 121.0));
}

#[test]
fn errors_name_the_pool_and_the_key() {
    let cases = [
        (json!({"pools": []}), "pools"),
        (json!({"pools": [{}], "gpus": 8}), "gpus"),
        (json!({"pools": [{"name": "a"}, {"name": "A"}]}), "pools[1].name"),
        (json!({"pools": [{"name": "a"}, {"joins": "b"}]}), "pools[1].joins"),
        (json!({"pools": [{"name": "a", "joins": "a"}]}), "pools[0].joins"),
        (
            json!({"pools": [{"name": "a"}, {"joins": "a", "fabric": {"planes": 2}}]}),
            "pools[1].fabric",
        ),
        (
            json!({"pools": [{"name": "a"}, {"joins": "a", "server": "cpu-server"}]}),
            "pools[1].joins",
        ),
        (
            json!({"pools": [{}, {"training": {"model": "none"}}]}),
            "pools[1].training.model",
        ),
        (
            json!({"pools": [{}, {"fabric": {"planes": 9}}]}),
            "pools[1].fabric.planes",
        ),
        (json!({"pools": [{}], "fabric": {"planes": 9}}), "fabric.planes"),
        (json!({"pools": [{"gpus": 1_000_000}, {"gpus": 1_000_000}]}), "pools"),
        (json!({"server": "cpu-server", "gpus": 8}), "gpus"),
        (json!({"server": "cpu-server", "training": {}}), "training"),
        (json!({"racks": 2}), "racks"),
        (json!({"racks": 2, "gpus": 72, "server": "gb200-nvl72"}), "racks"),
        (json!({"fabric": {"spine_switch": "sn5610"}}), "fabric.spine_switch"),
        (json!({"fabric": {"uplink_gbps": 800}}), "fabric.uplink_gbps"),
        (json!({"fabric": {"layout": "pair"}}), "fabric.layout"),
        (json!({"fabric": {"spines_per_pod": 64}}), "fabric.spines_per_pod"),
    ];
    for (given, path) in cases {
        assert_eq!(crate::plan(&scenario(given.clone())).unwrap_err().path, path, "{given}");
    }
}

#[test]
fn servers_without_gpus_work_in_every_function() {
    let on_a_fabric = json!({"server": {"base": "cpu-server", "nics": 1}, "servers": 80, "fabric": {"technology": "roce", "routing": "ecmp"}});
    for given in [json!({"server": "cpu-server"}), on_a_fabric, mixed()] {
        let given = scenario(given);
        assert!(!crate::to_json(&crate::plan(&given).unwrap()).contains("NaN"));
        crate::explain(&given).unwrap();
        crate::recommend(&given, &Default::default()).unwrap();
        for format in [
            crate::ExportFormat::AcceptanceMd,
            crate::ExportFormat::SlurmTopology,
            crate::ExportFormat::NetboxDevices,
        ] {
            crate::export(&given, format, &Default::default()).unwrap();
        }
    }
}

#[test]
fn a_chassis_gets_the_line_cards_that_its_links_fill() {
    // 32 leaves with 64 uplinks of 400G each. Four chassis take 512 of them each, in 256 cages: 8 cards of 36.
    let fabric = json!({"switch": "dcs-7060x6-64pe", "spine_switch": "dcs-7816r4", "spines_per_pod": 4});
    let plan = planned(json!({"servers": 256, "fabric": fabric}));
    assert!(has_no_error(&plan));
    assert_eq!(
        (switches(&plan), plan.networks.compute.tiers[1].switch.as_str()),
        (vec![32, 4], "dcs-7816r4")
    );
    assert_eq!(
        (quantity(&plan, "dcs-7816r4"), quantity(&plan, "dcs-7800r4-36pe-lc")),
        (4, 4 * 8)
    );
}

#[test]
fn slower_uplinks_come_in_greater_numbers() {
    let at = |gbps: u32| planned(json!({"servers": 64, "fabric": {"switch": "sn5610", "uplink_gbps": gbps}}));
    for gbps in [200, 400, 800] {
        let plan = at(gbps);
        assert_eq!(plan.networks.compute.tiers[0].uplinks, u64::from(512 * 400 / gbps));
        assert!(has_no_error(&plan), "{gbps}");
    }
}

#[test]
fn a_pair_has_the_links_between_its_leaves_that_its_ports_allow() {
    let pair = |servers: u32| planned(json!({"servers": servers, "fabric": {"layout": "pair"}}));
    assert_eq!(
        (pair(8).networks.compute.peer_links, pair(8).networks.compute.hops),
        (32, 2)
    );
    assert!(!raises(&pair(8), "pair_oversubscribed"));
    assert_eq!(
        (
            pair(12).networks.compute.peer_links,
            pair(12).networks.compute.oversubscription
        ),
        (16, Some(3.0))
    );
    assert!(raises(&pair(12), "pair_oversubscribed"));
}

#[test]
fn planes_that_share_a_fiber_get_shuffles() {
    // A 2 × 2 shuffle carries four links, and a 4 × 4 sixteen.
    let two = planned(json!({"gpus": 256, "fabric": {"planes": 2}, "spares": 0}));
    assert_eq!(quantity(&two, "generic-mpo-mmf-shuffle-2x2"), 256 * 2 / 4);
    for (planes, shuffle, each) in [(4, "shuffle-2x2", 4), (8, "shuffle-4x4", 16)] {
        let fabric = json!({"switch": {"base": "sn5610", "breakout": 8}, "planes": planes});
        let plan = planned(json!({"gpus": 1024, "server": "dgx-b300", "fabric": fabric}));
        let shuffles = plan
            .bom
            .iter()
            .filter(|line| line.part.contains(shuffle) && !line.spare);
        assert_eq!(shuffles.map(|line| line.quantity).sum::<u64>(), 1024 * planes / each);
        assert!(has_no_error(&plan));
    }
}

#[test]
fn many_planes_get_a_switch_that_splits_far_enough() {
    for planes in [4, 8] {
        let json = json!({"gpus": 1024, "server": "hgx-b300", "fabric": {"technology": "roce", "planes": planes}});
        assert!(!raises(&planned(json), "nothing_mates"), "{planes}");
    }
}
