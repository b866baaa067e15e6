//! Parts that their makers support, and that can be bought.

use serde_json::{Value, json};

use super::random::{any_scenario, design_of};
use super::{in_service, planned, quantity, raises};
use crate::advice::plan::Plan;
use crate::design::bom::PartKind;
use crate::design::networks::Network;
use crate::design::networks::NetworkKind::{Compute, Frontend, Management};
use crate::input::catalog::{Medium, Sold};
use crate::testing::for_seeds;

fn on(switch: &str) -> Value {
    json!({"gpus": 1024, "server": "hgx-b200", "fabric": {"switch": switch}})
}

fn message<'a>(plan: &'a Plan, code: &str) -> &'a str {
    let finding = plan.findings.iter().find(|finding| finding.code == code);
    finding.map_or("", |finding| &finding.message)
}

/// Goes by the names of the devices and of the plugs, not by the makers that mating goes by.
#[test]
fn no_part_is_in_a_cage_whose_maker_does_not_take_it() {
    let brand = |name: &str| match name {
        _ if name.contains("ConnectX") || name.contains("anagement switch") => "NVIDIA".to_owned(),
        _ => name.split(' ').next().unwrap().to_owned(),
    };
    for_seeds(200, |rng| {
        let json = any_scenario(rng);
        let Some(design) = design_of(&json) else { return };
        let (installation, catalog) = (&design.installation, design.cluster.parts.catalog());
        for run in &installation.cables.runs {
            let (route, sets) = (run.route, &installation.floor.sets);
            let network = installation
                .networks
                .iter()
                .find(|network| network.leaf_set == Some(route.upper_set));
            let of_guests = |network: &Network| {
                let guests = network.guests.iter().find(|guests| guests.set == route.lower_set)?;
                Some(network.guest_end(guests, &design.cluster.parts).0)
            };
            let nic =
                network.and_then(|network| of_guests(network).or_else(|| network.end_of(route.lower_set)?.nic.clone()));
            let devices = [
                nic.as_ref().map_or(&sets[route.lower_set].part, |nic| &nic.part),
                &sets[route.upper_set].part,
            ];
            for harness in run.tallies.iter().filter_map(|tally| tally.selection.harness) {
                let cable = &catalog.cables[harness.cable];
                assert_eq!(harness.modules.is_some(), cable.medium == Some(Medium::Fiber));
                let plugs = harness.modules.map_or([cable.listing().name; 2], |both| {
                    both.map(|module| catalog.transceivers[module].listing().name)
                });
                for (plug, device) in plugs.into_iter().zip(devices) {
                    let is_taken = brand(plug) == "Generic" || brand(plug) == brand(&device.name);
                    assert!(
                        is_taken || device.name.starts_with("Custom"),
                        "{plug} in {} of {json}",
                        device.name
                    );
                }
            }
        }
    });
}

#[test]
fn each_makers_cluster_has_its_switches_and_optics_coded_for_them() {
    for (switch, maker) in [
        ("dcs-7060x6-64pe", "Arista"),
        ("qfx5240-64od", "Juniper"),
        ("n9364e-sg2-o", "Cisco"),
        ("z9864f-on", "Dell"),
        ("sn5610", "NVIDIA"),
    ] {
        let plan = planned(on(switch));
        let mut switches = plan.bom.iter().filter(|line| line.kind == PartKind::Switch);
        assert!(switches.all(|line| line.name.starts_with(maker)), "{switch}");
        let modules = in_service(&plan, Compute).filter(|line| line.kind == PartKind::Transceiver);
        for line in modules.filter(|line| line.name.contains("finned")) {
            assert!(line.name.starts_with(maker) || line.name.ends_with(&format!("coded for {maker}")));
        }
        assert_eq!(
            quantity(&plan, Compute, "mma1z00-ns400-t") + quantity(&plan, Compute, "mma4z00-ns400-t"),
            1024
        );
        assert!(plan.cost.complete && !raises(&plan, "nothing_mates"), "{switch}");
    }
}

#[test]
fn a_maker_without_slower_switches_gets_anothers() {
    let plan = planned(on("ds5000"));
    assert_eq!(plan.networks.management.switch.as_deref(), Some("sn2201"));
    assert!(plan.cost.complete && quantity(&plan, Management, "ds5000") == 0);
}

#[test]
fn a_quoted_part_is_not_undercut_by_a_like_parts_placeholder() {
    let mut json = on("sn5610");
    json["prices"] = json!({"items": [{"part": "mma4z00-ns", "unit_price": 900}]});
    let plan = planned(json);
    assert!(quantity(&plan, Compute, "mma4z00-ns") > 1024);
    assert!(in_service(&plan, Compute).all(|line| line.part != "mma4z00-ns-t" && !line.part.contains("2x400g-sr4")));
}

#[test]
fn discontinued_parts_are_a_last_resort_and_are_flagged() {
    assert!(!raises(&planned(json!({"gpus": 1016})), "parts_discontinued"));
    assert!(message(&planned(on("sn5600")), "parts_discontinued").ends_with(": sn5600."));
    let plan = planned(json!({"gpus": 1016, "prices": {"items": [{"part": "mfa1a00-c", "unit_price": 200}]}}));
    assert!(quantity(&plan, Frontend, "mfa1a00-c") > 0 && message(&plan, "parts_discontinued").contains("mfa1a00-c"));
}

#[test]
fn what_only_does_not_name_is_never_bought_silently() {
    let plan = planned(json!({"gpus": 1024, "catalog": {"only": ["xe9680", "z9864f-on", "s3248t-on"]}}));
    assert_eq!(quantity(&plan, Management, "z9864f-on"), 0);
    assert!(message(&plan, "part_not_offered").contains("any-maker-ethernet-switch-32x100g"));
    assert!(message(&plan, "kinds_left_open").contains("generic-rack"));
    let storage = json!({"technology": "infiniband", "link_gbps": 10});
    let odd_speed = json!({"storage": storage, "catalog": {"only": ["qm9700", "sn5610", "sn2201"]}});
    assert!(message(&planned(odd_speed), "part_not_offered").contains("custom-switch"));
}
