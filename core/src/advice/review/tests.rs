use serde_json::{Value, json};

use super::lossless::headroom;
use super::{Alternative, AlternativeKind};
use crate::advice::plan::Plan;
use crate::base::finding::Severity::{self, Error, Note, Warning};
use crate::base::units::{Bandwidth, Bytes};
use crate::testing::{assert_close, scenario};

fn plan(json: Value) -> Plan {
    crate::plan(&scenario(json)).unwrap()
}

fn severity_of(code: &str, json: Value) -> Option<Severity> {
    plan(json)
        .findings
        .iter()
        .find(|finding| finding.code == code)
        .map(|finding| finding.severity)
}

#[track_caller]
fn assert_raised(code: &str, severity: Severity, raises: Value, near_miss: Value) {
    assert_eq!(severity_of(code, raises), Some(severity), "{code}");
    assert_eq!(severity_of(code, near_miss), None, "{code} in its near miss");
}

fn h100(changes: Value) -> Value {
    let mut server = json!({"gpu": "h100-sxm", "gpus": 8, "nics": 8, "nic_gbps": 400});
    server
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    json!({"servers": 63, "server": server})
}

#[test]
fn sound_designs_get_no_warnings() {
    for json in [
        json!({"servers": 63}),
        json!({"servers": 63, "training": {}}),
        json!({"servers": 4, "inference": {}}),
    ] {
        let findings = plan(json).findings;
        assert!(findings.iter().all(|finding| finding.severity == Note), "{findings:?}");
    }
    assert_raised(
        "no_port_for_fabric_manager",
        Warning,
        json!({"servers": 64, "management": {"fabric_manager": "appliance"}}),
        json!({"servers": 63, "management": {"fabric_manager": "appliance"}}),
    );
}

#[test]
fn published_designs_raise_no_error() {
    let designs: Vec<Value> = serde_json::from_str(include_str!("../../../../tests/validation/designs.json")).unwrap();
    let superpods = designs
        .iter()
        .filter(|design| design["id"].as_str().unwrap().starts_with("superpod"));
    let by_id = [
        ("dgx-h100", 127),
        ("dgx-b200", 2048),
        ("dgx-b300", 288),
        ("gb200-nvl72", 288),
        ("gb300-nvl72", 288),
    ];
    let by_id = by_id.map(|(server, servers)| json!({"server": server, "servers": servers}));
    for json in superpods.map(|design| design["scenario"].clone()).chain(by_id) {
        let findings = plan(json.clone()).findings;
        assert!(
            findings.iter().all(|finding| finding.severity != Error),
            "{json}: {findings:?}"
        );
    }
}

#[test]
fn rounding_up_is_noted() {
    assert_raised("rounded_up", Note, json!({"gpus": 500}), json!({"gpus": 504}));
    assert_eq!(plan(json!({"gpus": 73, "server": "gb200-nvl72"})).gpus, 144);
}

#[test]
fn bottlenecks_in_the_server_are_found() {
    assert_raised(
        "nic_slot_limit",
        Warning,
        h100(json!({"pcie_generation": 4})),
        h100(json!({"pcie_generation": 4, "nic_gbps": 200})),
    );
    assert_raised(
        "nic_shared",
        Warning,
        h100(json!({"nics": 4})),
        h100(json!({"nics": 8})),
    );
    assert_raised(
        "nic_other_socket",
        Warning,
        h100(json!({"nic_placement": "other-socket"})),
        h100(json!({"nic_placement": "near"})),
    );
    let mut light_job = h100(json!({"nics": 4}));
    light_job["training"] = json!({"model": "llama-3.1-8b", "global_batch": 8064});
    assert_eq!(severity_of("nic_shared", light_job), Some(Note));
}

#[test]
fn mismatched_parts_are_found() {
    let on = |server: &str, fabric: Value| json!({"server": server, "fabric": fabric});
    assert_raised(
        "generation_mismatch",
        Warning,
        on("dgx-a100", json!({"switch": "qm9700"})),
        on("dgx-a100", json!({"switch": "qm8700"})),
    );
    assert_raised(
        "generation_mismatch",
        Warning,
        on("dgx-b300", json!({"switch": "qm9700"})),
        on("dgx-b300", json!({"switch": "qm9700", "planes": 2})),
    );
    assert_eq!(
        severity_of("nothing_mates", json!({"servers": 16, "fabric": {"planes": 2}})),
        None
    );
    let ethernet_nic = |technology: &str| {
        let mut json = h100(json!({"nic": {"gbps": 400, "technologies": ["roce"]}}));
        json["fabric"] = json!({"technology": technology});
        json
    };
    assert_raised(
        "technology_mismatch",
        Error,
        ethernet_nic("infiniband"),
        ethernet_nic("roce"),
    );
}

#[test]
fn oversubscription_is_weighed_against_the_workload() {
    let job = |model: &str, parallelism: Value, ratio: u32| {
        let fabric = json!({"layout": "top-of-rack", "oversubscription": ratio});
        json!({"gpus": 1024, "fabric": fabric, "training": {"model": model, "parallelism": parallelism}})
    };
    let experts = |ratio| job("deepseek-v3", json!({"tensor": 2, "pipeline": 8, "expert": 64}), ratio);
    let dense = |ratio| job("llama-3.1-70b", json!({"tensor": 8, "pipeline": 4}), ratio);
    assert_raised("oversubscription_costs_more", Warning, experts(3), dense(2));
    assert_raised(
        "fabric_overbuilt",
        Note,
        json!({"gpus": 1024, "training": {}}),
        experts(1),
    );
}

#[test]
fn a_fabric_that_no_workload_uses_is_found() {
    let serving = |gpus: u32| json!({"fabric": {"enabled": true}, "inference": {"gpus_per_replica": gpus}});
    assert_raised("fabric_unused", Warning, serving(8), serving(16));
}

#[test]
fn checkpoints_that_crowd_a_shared_network_are_found() {
    let storage = |network: &str, seconds: u32| {
        let storage = json!({"network": network, "checkpoint_bytes": "6 TB", "checkpoint_write_s": seconds});
        json!({"servers": 4, "storage": storage, "frontend": {"link_gbps": 100}})
    };
    assert_raised(
        "checkpoints_crowd_network",
        Warning,
        storage("frontend", 70),
        storage("frontend", 600),
    );
    assert_raised(
        "checkpoints_crowd_network",
        Warning,
        storage("compute", 4),
        storage("dedicated", 4),
    );
}

#[test]
fn low_goodput_is_found() {
    let restart = |seconds: u32| json!({"gpus": 4096, "training": {}, "reliability": {"restart_s": seconds}});
    assert_raised("low_goodput", Warning, restart(10_000), restart(300));
}

#[test]
fn unsuitable_layouts_are_found() {
    let rail_only = |gpu: &str| json!({"server": {"gpu": gpu, "gpus": 4, "nics": 4, "nic_gbps": 200}, "fabric": {"layout": "rail-only"}});
    assert_raised(
        "rail_only_without_scale_up",
        Warning,
        rail_only("l40s"),
        rail_only("h100-sxm"),
    );
    let top_of_rack = |kw: u32| json!({"fabric": {"layout": "top-of-rack"}, "site": {"rack_kw": kw}});
    assert_raised("leaf_spans_racks", Warning, top_of_rack(25), top_of_rack(45));
    let subnet = |servers: u32| json!({"servers": servers, "management": {"enabled": false}});
    assert_raised("subnet_overfull", Error, subnet(5664), subnet(5632));
    assert_raised(
        "no_room_for_group",
        Note,
        json!({"servers": 256}),
        json!({"servers": 128}),
    );
    assert_raised("no_room_for_group", Note, json!({"servers": 8}), json!({"servers": 4}));
}

#[test]
fn a_tier_cliff_reaches_a_quarter_above_the_limit() {
    assert_raised("tier_cliff", Warning, json!({"servers": 257}), json!({"servers": 256}));
    let racks = |technology: &str| json!({"server": "gb200-nvl72", "gpus": 144, "fabric": {"technology": technology}});
    assert_raised("tier_cliff", Warning, racks("roce"), racks("infiniband"));
    assert_raised("tier_cliff", Warning, json!({"servers": 320}), json!({"servers": 321}));
}

#[test]
fn the_ways_round_a_cliff_are_priced_as_their_own_plans_are() {
    let own = plan(json!({"servers": 300}));
    let ways: Vec<_> = own
        .alternatives
        .iter()
        .map(|way| (way.kind, way.tiers, way.gpus))
        .collect();
    use AlternativeKind::*;
    assert_eq!(
        ways,
        [
            (Oversubscribed, 2, 2400),
            (RailOnly, 2, 2400),
            (LargerSwitch, 2, 2400),
            (SmallerCluster, 2, 2048)
        ]
    );
    let switches = |index: usize| own.alternatives[index].switches;
    assert_eq!((switches(0), switches(1), switches(3)), (90, 144, 96));
    assert!(own.alternatives[0].description.starts_with("1.46:1"));
    for Alternative {
        scenario,
        network_saving,
        switches,
        ..
    } in &own.alternatives
    {
        let other = crate::plan(scenario).unwrap();
        assert_eq!(other.networks.compute.switches, *switches);
        assert_close(network_saving.unwrap(), own.cost.network - other.cost.network, 1e-12);
    }
}

#[test]
fn an_unpriced_alternative_claims_no_saving() {
    let unpriced = plan(json!({"servers": 300, "fabric": {"switch": {"ports": 64, "port_gbps": 400}}}));
    assert!(!unpriced.alternatives.is_empty());
    assert!(unpriced.alternatives.iter().all(|way| way.network_saving.is_none()));
}

#[test]
fn tight_fill_is_priced_where_it_saves_much() {
    assert_raised(
        "part_filled_group",
        Note,
        json!({"servers": 33}),
        json!({"servers": 60}),
    );
    let starved = json!({"servers": 63, "fabric": {"oversubscription": 7}, "training": {}});
    assert_eq!(severity_of("part_filled_group", starved), None);
    assert_eq!(plan(json!({"servers": 33})).alternatives[0].switches, 17);
}

#[test]
fn headroom_is_what_arrives_after_a_pause() {
    // Two frames of 4,198 bytes, an 84-byte pause, 1 µs of cable at 50 GB/s, and 905 quanta of 64 bytes.
    assert_eq!(
        headroom(Bandwidth::gbps(400.0), 100.0, Bytes(4096.0)),
        Bytes(8396.0 + 84.0 + 50_000.0 + 57_920.0)
    );
}

#[test]
fn only_roce_gets_a_lossless_plan_and_it_follows_the_cables() {
    assert_eq!(plan(json!({})).lossless, None);
    let roce = plan(json!({"gpus": 4096, "fabric": {"technology": "roce", "mtu_bytes": 2048}}));
    let lossless = roce.lossless.unwrap();
    let in_compute = roce
        .bom
        .iter()
        .filter(|line| line.network == Some(crate::NetworkKind::Compute));
    let longest = in_compute.filter_map(|line| line.length_m).fold(0.0, f64::max);
    let most = lossless
        .headroom
        .iter()
        .map(|port| port.per_port_bytes)
        .fold(0.0, f64::max);
    assert_eq!(most, headroom(Bandwidth::gbps(400.0), longest, Bytes(2048.0)).0);
    assert!(lossless.headroom_per_switch_bytes <= 128.0 * most && lossless.headroom_per_switch_bytes > 64.0 * most);
}

#[test]
fn ecmp_costs_only_where_traffic_has_a_choice_of_uplinks() {
    let ecmp = |servers: u32, ratio: u32| json!({"servers": servers, "fabric": {"technology": "roce", "routing": "ecmp", "layout": "top-of-rack", "oversubscription": ratio}});
    assert_raised("ecmp_collisions", Warning, ecmp(256, 7), ecmp(16, 7));
    assert_eq!(severity_of("ecmp_collisions", ecmp(256, 1)), Some(Note));
    let mut adaptive = ecmp(256, 7);
    adaptive["fabric"]["routing"] = json!("adaptive");
    let adaptive = plan(adaptive);
    let slowdown = plan(ecmp(256, 7)).all_reduce.unwrap().time_s / adaptive.all_reduce.unwrap().time_s - 1.0;
    assert_close(adaptive.lossless.unwrap().ecmp.all_reduce_slowdown, slowdown, 1e-9);
    assert!(
        adaptive
            .findings
            .iter()
            .all(|finding| finding.code != "ecmp_collisions")
    );
}

#[test]
fn leaves_that_flatter_a_ratio_are_explained() {
    let at = |ratio: u32| json!({"gpus": 512, "fabric": {"oversubscription": ratio}});
    assert_raised("uneven_leaves", Note, at(7), at(1));
}

#[test]
fn a_fabric_is_not_overbuilt_if_its_other_jobs_need_it() {
    let cluster =
        |placement: &str| json!({"gpus": 2048, "training": {}, "jobs": {"mix": "llm-lab", "placement": placement}});
    assert_raised("fabric_overbuilt", Note, cluster("topology"), cluster("random"));
}
