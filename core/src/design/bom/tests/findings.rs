//! Each finding, with a scenario that raises it and one that just does not; and what is refused.

use serde_json::{Value, json};

use super::{planned, raises, refusal};

fn cases() -> Vec<(&'static str, Value, Value)> {
    let on_hdr = |nic| json!({"server": {"base": "xe9680", "nic": nic}, "fabric": {"switch": "qm8700"}});
    let leaf =
        |servers, ratio| json!({"servers": 200, "fabric": {"servers_per_leaf": servers, "oversubscription": ratio}});
    let ports = |more: Value| json!({"fabric": {"switch": {"ports": 64, "port_gbps": 400, "connector": more}}});
    let managed_by = |switch| json!({"fabric": {"switch": switch}, "management": {"fabric_manager": "switch"}});
    let on_the_switch = |servers| json!({"servers": servers, "management": {"fabric_manager": "switch"}});
    let checkpoint = |seconds| json!({"storage": {"checkpoint_bytes": "60 TB", "checkpoint_write_s": seconds}});
    let over_compute = |servers| json!({"servers": servers, "storage": {"network": "compute"}});
    let site = |site: Value| json!({"site": site});
    let only = |ids: &[&str]| json!({"servers": 4, "catalog": {"only": ids}});
    let row = |part, price: Value| json!({"prices": {"items": [{"part": part, "unit_price": price}]}});
    vec![
        ("nothing_mates", on_hdr("mcx75310aas-neat"), on_hdr("mcx653105a-hdat")),
        ("cage_shared", leaf(43, 2.05), leaf(42, 2.0)),
        ("connector_assumed", ports(Value::Null), ports(json!("osfp"))),
        (
            "no_parts_list",
            json!({"fabric": {"technology": "efa"}}),
            json!({"fabric": {"technology": "roce"}}),
        ),
        (
            "no_port_for_fabric_manager",
            json!({"servers": 64, "management": {"fabric_manager": "appliance"}}),
            json!({"servers": 63, "management": {"fabric_manager": "appliance"}}),
        ),
        ("no_subnet_manager", managed_by("qm9790"), managed_by("qm9700")),
        ("no_subnet_manager", on_the_switch(257), on_the_switch(256)),
        ("storage_too_slow", checkpoint(5), checkpoint(30)),
        ("no_port_for_storage", over_compute(64), over_compute(63)),
        (
            "rack_over_power",
            site(json!({"servers_per_rack": 5})),
            site(json!({"servers_per_rack": 4})),
        ),
        (
            "rack_over_space",
            site(json!({"servers_per_rack": 4, "rack_units": 32})),
            site(json!({"rack_units": 32})),
        ),
        (
            "air_cooling_exceeded",
            site(json!({"rack_kw": 52})),
            site(json!({"rack_kw": 45})),
        ),
        (
            "cooling_insufficient",
            site(json!({"rack_kw": 52, "cooling": "air"})),
            site(json!({"rack_kw": 52, "cooling": "rear-door"})),
        ),
        (
            "part_not_offered",
            only(&["qm9700", "sn5600"]),
            only(&["qm9700", "sn5600", "sn2201"]),
        ),
        ("unpriced_parts", row("qm9700", Value::Null), row("qm8700", Value::Null)),
        ("prices_unmatched", row("qm9701", json!(1)), row("qm8700", json!(1))),
    ]
}

#[test]
fn each_finding_is_raised_and_nearly_raised() {
    for (code, hit, miss) in cases() {
        assert!(raises(&planned(hit), code), "{code} was not raised");
        assert!(!raises(&planned(miss), code), "{code} was raised");
    }
}

#[test]
fn what_does_not_mate_is_named_at_both_ends_and_not_replaced() {
    let plan = planned(cases().remove(0).1);
    let message = &plan
        .findings
        .iter()
        .find(|finding| finding.code == "nothing_mates")
        .unwrap()
        .message;
    assert!(
        ["ConnectX-7", "osfp-flat", "QM8700", "qsfp56"]
            .iter()
            .all(|word| message.contains(word)),
        "{message}"
    );
    let unmated = plan.bom.iter().find(|line| line.part == "unmated-200g-link").unwrap();
    assert_eq!(
        (unmated.quantity, unmated.unit_price, plan.cost.complete),
        (512, None, false)
    );
}

#[test]
fn nonsense_is_refused_by_its_path() {
    let cases = [
        (
            json!({"fabric": {"switch": "qm9700", "technology": "roce"}}),
            "fabric.technology: the switch qm9700 is for",
        ),
        (
            json!({"frontend": {"switch": "qm9700"}}),
            "frontend.switch: the switch qm9700 is for",
        ),
        (
            json!({"server": {"nic": "mcx653105a-hdat", "nic_gbps": 400}}),
            "server.nic_gbps: mcx653105a-hdat carries",
        ),
        (
            json!({"server": {"gpu": {"memory_gbyte": 0}}}),
            "server.gpu.memory_gbyte: 0 is out of range",
        ),
        (json!({"server": {"max_w": 10.2}}), "server.max_w: 10.2 is out of range"),
        (
            json!({"site": {"rack_kw": 45000}}),
            "site.rack_kw: 45000 is out of range",
        ),
        (
            json!({"gpus": 400_000, "server": {"gpus": 1, "nics": 64}, "fabric": {"layout": "rail-only"}}),
            "fabric: 25,600,000 server links and",
        ),
        (json!({"spares": 2}), "spares: 2 is out of range"),
        (
            json!({"servers": 1, "storage": {"network": "compute"}}),
            "storage.network: this cluster has no compute",
        ),
        (
            json!({"storage": {"network": "frontend", "link_gbps": 400}}),
            "storage.network: storage.technology, storage.switch",
        ),
        (
            json!({"management": {"switch": "sn5600"}}),
            "management.switch: management ports are RJ45",
        ),
    ];
    for (json, start) in cases {
        let message = refusal(json);
        assert!(message.starts_with(start), "{message}");
    }
}
