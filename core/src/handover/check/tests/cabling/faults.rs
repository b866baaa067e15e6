use super::*;
use crate::Coverage;
use crate::LinkFaultKind::{Degraded, Extra, Missing, Miswired};
use crate::testing::{for_seeds, pick};

/// With switches of 16 ports, three tiers are small.
fn three_tiers() -> Scenario {
    let switch = json!({"base": "qm9700", "ports": 16});
    dgx(24, json!({"switch": switch}))
}

fn designs() -> Vec<Scenario> {
    let pools = json!({"pools": [
        {"name": "new", "servers": 12, "server": "dgx-b200", "fabric": {"enabled": true}},
        {"name": "old", "servers": 5, "server": "dgx-h100", "joins": "new"},
    ]});
    vec![
        dgx(4, json!({})),
        dgx(15, json!({})),
        dgx(40, json!({"oversubscription": 3})),
        dgx(12, json!({"layout": "top-of-rack"})),
        dgx(12, json!({"layout": "rail-only"})),
        dgx(8, json!({"layout": "pair"})),
        three_tiers(),
        scenario(json!({"servers": 20, "server": "dgx-h100", "growth": {"servers": 96}})),
        scenario(
            json!({"servers": 10, "server": {"base": "dgx-h100", "nics": 4, "nic_gbps": 800}, "fabric": {"switch": "qm9700", "planes": 2}}),
        ),
        scenario(pools),
    ]
}

#[test]
fn a_fabric_built_to_plan_passes_whatever_its_names() {
    let namings = [Naming::Planned, Naming::Own, Naming::Factory];
    for (index, design) in designs().iter().enumerate() {
        let cables = cables(design);
        for (switches, hosts) in namings.into_iter().flat_map(|one| namings.map(|other| (one, other))) {
            let check = judge(&print(&nodes(&cables, switches, hosts), Tool::Stanzas), design);
            let (fabric, case) = (
                &check.fabrics[0],
                format!("{index} {switches:?} {hosts:?}\n{}", said(&check)),
            );
            assert_eq!(
                (check.verdict, check.coverage),
                (Verdict::Pass, Coverage::Cabling),
                "{case}"
            );
            assert_eq!(fabric.compared_links, Some(cables.len() as u32), "{case}");
            let is_all_named = (switches, hosts) == (Naming::Planned, Naming::Planned);
            assert_eq!(codes(&check).contains(&"matched_by_position"), !is_all_named, "{case}");
            assert!(codes(&check).contains(&"cabling_compared"));
        }
    }
}

#[test]
fn faults_planted_at_random_are_each_named_and_no_others() {
    let designs = [
        dgx(15, json!({})),
        dgx(40, json!({"oversubscription": 3})),
        three_tiers(),
    ];
    let plans = designs.each_ref().map(cables);
    for_seeds(40, |rng| {
        let design = rng.usize(..designs.len());
        let mut cables = plans[design].clone();
        let mut order: Vec<usize> = (0..cables.len()).collect();
        rng.shuffle(&mut order);
        let [one, other, slow, also_slow, missing] = [0, 1, 2, 3, 4].map(|index| order[index]);
        let planted = [
            (Miswired, one),
            (Miswired, other),
            (Degraded, slow),
            (Degraded, also_slow),
            (Missing, missing),
        ];
        let lower = |cable: usize| &plans[design][cable].plugs[0];
        let mut expected: Vec<_> = planted
            .map(|(kind, cable)| (kind, &*lower(cable).device, &*lower(cable).port))
            .into();
        expected.sort();
        swap(&mut cables, one, other);
        if [one, other]
            .iter()
            .any(|&cable| cables[cable].plugs[0].device == cables[cable].plugs[1].device)
        {
            return;
        }
        (cables[slow].lanes, cables[also_slow].lanes) = (2, 1);
        cables.remove(missing);
        let (switches, tool) = (
            pick(rng, &[Naming::Planned, Naming::Own, Naming::Factory]),
            pick(rng, &TOOLS),
        );
        let hosts = pick(rng, &[Naming::Planned, Naming::Own]);
        let check = judge(&print(&nodes(&cables, switches, hosts), tool), &designs[design]);
        assert_eq!(
            faults(&check),
            expected,
            "{design} {switches:?} {hosts:?} {tool:?}\n{}",
            said(&check)
        );
        assert_eq!(check.verdict, Verdict::Fail);
    });
}

#[test]
fn a_cable_into_another_rail_or_pod_does_not_confuse_switches_without_names() {
    let switch = json!({"base": "qm9700", "ports": 16});
    let designs = [
        dgx(20, json!({"switch": switch, "layout": "rail-only"})),
        dgx(24, json!({"switch": switch, "rails_join_at": "core"})),
    ];
    for design in &designs {
        let planned = cables(design);
        let uplinks: Vec<usize> = (0..planned.len())
            .filter(|&cable| planned[cable].plugs[0].is_switch())
            .collect();
        for_seeds(12, |rng| {
            let (mut cables, swapped) = (planned.clone(), rng.choose_multiple(uplinks.iter().copied(), 2));
            swap(&mut cables, swapped[0], swapped[1]);
            let check = judge(
                &print(&nodes(&cables, Naming::Factory, Naming::Own), Tool::Stanzas),
                design,
            );
            let lower = |cable: usize| &planned[cable].plugs[0];
            let mut expected: Vec<_> = swapped
                .iter()
                .map(|&cable| (Miswired, &*lower(cable).device, &*lower(cable).port))
                .collect();
            expected.sort();
            assert_eq!(faults(&check), expected, "{}", said(&check));
            assert!(check.findings[0].remedy.contains("; 0x0200"));
        });
    }
}

#[test]
fn a_swap_is_two_faults_and_one_instruction() {
    let design = dgx(15, json!({}));
    let mut cables = cables(&design);
    let (one, other) = (at(&cables, "gpu003", "ib0"), at(&cables, "gpu009", "ib0"));
    let [right, wrong] = [one, other].map(|cable| cables[cable].plugs[1].clone());
    swap(&mut cables, one, other);
    let check = judge(&dump(&cables), &design);
    assert_eq!(
        faults(&check),
        [(Miswired, "gpu003", "ib0"), (Miswired, "gpu009", "ib0")]
    );
    assert_eq!(complaints(&check), ["link_miswired"]);
    let list = crate::export(&design, ExportFormat::CablesCsv, &ExportOptions::default()).unwrap();
    let row: Vec<&str> = list.lines().nth(one + 1).unwrap().split(',').collect();
    let fault = &check.fabrics[0].faults[0];
    assert_eq!(
        (fault.cable.as_deref(), fault.rack.as_deref()),
        (Some(row[0]), Some(row[3]))
    );
    assert_eq!(
        (fault.unit, &*fault.peer_device, &*fault.peer_port),
        (row[4].parse().ok(), row[6], row[9])
    );
    let place = |plug: Plug| format!("{} port {} ({}, unit {})", plug.device, plug.port, row[7], row[8]);
    assert_eq!(
        fault.remedy,
        format!("Swap the plugs in {} and {}.", place(right), place(wrong))
    );
}

#[test]
fn rails_swapped_on_one_of_two_servers_are_mended_at_the_server() {
    let design = dgx(2, json!({}));
    let mut cables = cables(&design);
    let (one, other) = (at(&cables, "gpu001", "ib1"), at(&cables, "gpu001", "ib6"));
    swap(&mut cables, one, other);
    let check = judge(&dump(&cables), &design);
    assert_eq!(
        faults(&check),
        [(Miswired, "gpu001", "ib1"), (Miswired, "gpu001", "ib6")]
    );
    assert!(
        check.findings[0]
            .remedy
            .starts_with("Swap the plugs in gpu001 port ib1")
    );
}

#[test]
fn uplinks_swapped_on_one_leaf_are_mended_at_the_leaf() {
    let design = dgx(40, json!({}));
    let mut cables = cables(&design);
    let [one, other] = ["IB1/17/1", "IB1/32/2"].map(|port| at(&cables, "compute-leaf01", port));
    assert_ne!(cables[one].plugs[1].device, cables[other].plugs[1].device);
    swap(&mut cables, one, other);
    let check = judge(&dump(&cables), &design);
    let remedy = &check.findings[0].remedy;
    assert_eq!(remedy.matches("compute-leaf01 port").count(), 2, "{remedy}");
}

#[test]
fn a_cable_in_a_servers_storage_adapter_does_not_pass() {
    let design = dgx(4, json!({}));
    let check = judge(
        &dump(&cables(&design)).replace("gpu003 mlx5_3", "gpu003 mlx5_1"),
        &design,
    );
    assert_eq!(complaints(&check), ["fabric_irregular"]);
    let message = &check.findings[0].message;
    assert!(
        message.contains("gpu003 port ib1") && message.contains("mlx5_1"),
        "{message}"
    );
}

#[test]
fn a_list_that_ends_inside_the_last_switch_shows_no_fault() {
    let design = dgx(15, json!({}));
    let nodes = nodes(&cables(&design), Naming::Planned, Naming::Planned);
    let text = print(&nodes, Tool::SwitchesOnly);
    let sections: Vec<&str> = text.split("Switch: ").skip(1).collect();
    for last in &sections {
        let others = sections.iter().filter(|section| *section != last).copied();
        let cut: String = others
            .chain([&last[..last.len() / 8]])
            .flat_map(|section| ["Switch: ", section])
            .collect();
        assert_eq!(faults(&judge(&cut, &design)), []);
    }
}

#[test]
fn a_plug_in_a_spare_port_is_one_fault_even_without_names() {
    let design = dgx(15, json!({}));
    let mut cables = cables(&design);
    let moved = at(&cables, "gpu004", "ib2");
    let planned = std::mem::replace(&mut cables[moved].plugs[1].port, "IB1/16/2".into());
    for hosts in [Naming::Planned, Naming::Factory] {
        let check = judge(&print(&nodes(&cables, hosts, hosts), Tool::Stanzas), &design);
        assert_eq!(faults(&check), [(Miswired, "gpu004", "ib2")]);
        let remedy = &check.findings[0].remedy;
        assert!(
            remedy.starts_with("Move the plug") && remedy.find("IB1/16/2") < remedy.find(&planned),
            "{remedy}"
        );
    }
}

#[test]
fn an_adapter_without_a_name_that_is_swapped_with_an_uplink_is_miswired() {
    let design = dgx(15, json!({}));
    let mut cables = cables(&design);
    let (one, other) = (at(&cables, "gpu004", "ib0"), at(&cables, "compute-leaf04", "IB1/20/1"));
    swap(&mut cables, one, other);
    let check = judge(
        &print(&nodes(&cables, Naming::Planned, Naming::Factory), Tool::Stanzas),
        &design,
    );
    assert_eq!(
        faults(&check),
        [(Miswired, "compute-leaf04", "IB1/20/1"), (Miswired, "gpu004", "ib0")]
    );
}

#[test]
fn servers_that_lack_an_adapter_do_not_shift_separate_rails() {
    let design = dgx(12, json!({"layout": "rail-only"}));
    let mut cables = cables(&design);
    cables.remove(at(&cables, "gpu012", "ib5"));
    let mut text = print(&nodes(&cables, Naming::Factory, Naming::Planned), Tool::Stanzas);
    for server in 1..=8 {
        text = text.replace(
            &format!("gpu00{server} mlx5_0"),
            "MT4129 ConnectX7   Mellanox Technologies",
        );
    }
    assert_eq!(faults(&judge(&text, &design)), [(Missing, "gpu012", "ib5")]);
}

#[test]
fn unplanned_links_are_extra() {
    let design = dgx(15, json!({}));
    let mut cables = cables(&design);
    let spare = |leaf: &str| plug(leaf, "IB1/16/2");
    cables.push(Cable {
        plugs: [plug("nas7", "ib0"), spare("compute-leaf01")],
        lanes: 4,
    });
    let check = judge(&dump(&cables), &design);
    assert_eq!(
        (check.verdict, faults(&check)),
        (Verdict::Inconclusive, vec![(Extra, "nas7", "mlx5_0")])
    );
    cables.last_mut().unwrap().plugs[0] = spare("compute-leaf02");
    let check = judge(&dump(&cables), &design);
    assert_eq!(faults(&check), [(Extra, "compute-leaf01", "IB1/16/2")]);
    assert_eq!((check.verdict, complaints(&check)), (Verdict::Fail, vec!["link_extra"]));
}

#[test]
fn a_dead_device_is_one_finding() {
    for layout in ["rail-optimized", "top-of-rack"] {
        let design = dgx(40, json!({"layout": layout}));
        for dead in ["gpu007", "compute-leaf02", "compute-spine02"] {
            let (lost, left): (Vec<_>, Vec<_>) = cables(&design)
                .into_iter()
                .partition(|cable| cable.plugs.iter().any(|plug| plug.device == dead));
            for naming in [Naming::Planned, Naming::Factory] {
                let check = judge(&print(&nodes(&left, naming, naming), Tool::Stanzas), &design);
                assert_eq!(complaints(&check), ["device_absent"], "{}", said(&check));
                assert!(check.findings[0].message.starts_with(dead), "{}", said(&check));
                assert_eq!(faults(&check).len(), lost.len());
                assert!(faults(&check).iter().all(|fault| fault.0 == Missing));
            }
        }
    }
}

#[test]
fn devices_with_each_others_names_are_told_so() {
    let design = dgx(40, json!({}));
    for (one, other) in [("gpu003", "gpu004"), ("compute-leaf01", "compute-leaf02")] {
        let text = dump(&cables(&design))
            .replace(one, "\0")
            .replace(other, one)
            .replace('\0', other);
        let check = judge(&text, &design);
        assert_eq!(complaints(&check), ["device_misplaced"; 2], "{}", said(&check));
    }
}

#[test]
fn adapters_that_are_renumbered_after_a_dead_one_are_not_miswired() {
    let design = dgx(4, json!({}));
    let mut cables = cables(&design);
    cables.remove(at(&cables, "gpu002", "ib5"));
    let text = dump(&cables)
        .replace("gpu002 mlx5_10", "gpu002 mlx5_9")
        .replace("gpu002 mlx5_11", "gpu002 mlx5_10");
    let check = judge(&text, &design);
    assert_eq!(
        (faults(&check), complaints(&check)),
        (vec![(Missing, "gpu002", "ib5")], vec!["link_missing"])
    );
}

#[test]
fn mixed_and_repeated_names_are_no_faults() {
    let design = dgx(15, json!({}));
    let text = dump(&cables(&design))
        .replace("gpu001 mlx5_", "localhost HCA-")
        .replace("gpu002 mlx5_", "localhost HCA-")
        .replace("gpu003 mlx5_4", "MT4129 ConnectX7   Mellanox Technologies")
        .replace("gpu004 mlx5_", "GPU004.hall-b.example HCA-")
        .replace("gpu005 ", "image7 ")
        .replace("gpu006 ", "image7 ")
        .replace("compute-leaf02", "switch-7a")
        .replace("compute-leaf03", "switch-7a");
    assert_sound(&judge(&text, &design));
}

#[test]
fn a_dump_that_is_cut_anywhere_shows_no_fault_and_does_not_pass_for_the_whole() {
    let design = dgx(15, json!({}));
    let nodes = nodes(&cables(&design), Naming::Planned, Naming::Planned);
    for tool in TOOLS {
        let text = print(&nodes, tool);
        let switches = text
            .find("CA")
            .or(text.find("Ca\t"))
            .unwrap_or(text.len())
            .min(text.len() / 3);
        for length in [switches / 7, switches / 3, switches / 2] {
            let check = judge(&text[..length], &design);
            assert_eq!(faults(&check), [], "{tool:?} {length}");
            assert_eq!(complaints(&check), ["cabling_partial"], "{tool:?} {length}");
            assert_eq!(check.coverage, Coverage::Components);
        }
    }
}

#[test]
fn one_rail_of_several_is_sound_but_partial() {
    let design = dgx(12, json!({"layout": "rail-only"}));
    let mut cables = cables(&design);
    cables.retain(|cable| cable.plugs[1].device == "compute-leaf03");
    let check = judge(&dump(&cables), &design);
    assert_sound(&check);
    assert_eq!(
        (check.fabrics[0].compared_links, check.fabrics[0].planned_links),
        (Some(12), Some(96))
    );
}

#[test]
fn managers_may_all_be_absent_but_not_some() {
    let design = dgx(63, json!({}));
    let mut cables = cables(&design);
    cables.retain(|cable| cable.plugs[0].device != "fabric-manager01");
    assert_eq!(faults(&judge(&dump(&cables), &design)).len(), 1);
    cables.retain(|cable| cable.plugs[0].device != "fabric-manager02");
    let check = judge(&dump(&cables), &design);
    assert_sound(&check);
    assert!(codes(&check).contains(&"managers_absent") && check.coverage == Coverage::Cabling);
}

#[test]
fn the_options_of_the_export_name_the_faults() {
    let design = dgx(15, json!({}));
    let options = ExportOptions {
        server_name: Some("r{rack}u{unit}".into()),
        switch_name: Some("{role}-{network}-{n}".into()),
        cable_label: Some("C{n}".into()),
        ..ExportOptions::default()
    };
    let mut cables = cables_with(&design, &options, NetworkKind::Compute);
    let lost = cables.remove(9);
    let check = crate::check_with(dump(&cables).as_bytes(), Some(&design), &options).unwrap();
    assert_eq!(
        faults(&check),
        [(Missing, &*lost.plugs[0].device, &*lost.plugs[0].port)]
    );
    assert_eq!(check.fabrics[0].faults[0].cable.as_deref(), Some("C10"));
    assert!(!codes(&check).contains(&"matched_by_position"));
}

#[test]
fn another_clusters_dump_is_described_instead() {
    let built = cables(&dgx(40, json!({"layout": "top-of-rack"})));
    let check = judge(&dump(&built), &dgx(40, json!({})));
    assert!(codes(&check)[0] == "cabling_differs" && check.fabrics[0].nearest_scenario.is_some());
    let check = judge(&dump(&built), &dgx(40, json!({"technology": "roce"})));
    assert_eq!((complaints(&check), faults(&check)), (vec!["fabric_unmatched"], vec![]));
    assert_eq!(
        (check.verdict, check.fabrics[0].compared_links),
        (Verdict::Inconclusive, None)
    );
}

#[test]
fn only_a_simulator_may_be_slow_throughout() {
    let design = dgx(4, json!({}));
    let slow = dump(&cables(&design)).replace("NDR", "SDR");
    let check = judge(&slow, &design);
    assert_eq!(
        (faults(&check).len(), &complaints(&check)[..2]),
        (32, &["cabling_differs", "link_degraded"][..])
    );
    let mut nodes = nodes(&cables(&design), Naming::Planned, Naming::Planned);
    nodes.iter_mut().for_each(|node| node.guid &= 0xff_ffff);
    let check = judge(&print(&nodes, Tool::Stanzas).replace("NDR", "SDR"), &design);
    assert_sound(&check);
    assert!(codes(&check).contains(&"fabric_simulated"));
}

#[test]
fn links_that_no_manager_made_active_do_not_pass() {
    let design = dgx(4, json!({}));
    let text = print(
        &nodes(&cables(&design), Naming::Planned, Naming::Planned),
        Tool::Sections,
    );
    let check = judge(&text.replace("Active/", "Initialize/"), &design);
    assert_eq!((complaints(&check), faults(&check)), (vec!["subnet_unmanaged"], vec![]));
    let check = judge(&text.replacen("Active/", "Armed/", 1), &design);
    assert_eq!(faults(&check), [(Degraded, "gpu001", "ib0")]);
}

#[test]
fn a_switch_in_split_mode_numbers_each_port_twice() {
    let design = dgx(15, json!({}));
    let mut nodes = nodes(&cables(&design), Naming::Planned, Naming::Planned);
    let switches = nodes.iter().filter(|node| node.is_switch).count();
    let split = |node: usize, port: u32| if node < switches { 2 * port - 1 } else { port };
    for (index, node) in nodes.iter_mut().enumerate() {
        let links = node.links.iter();
        node.links = links
            .map(|(&port, &(far, far_port, lanes))| (split(index, port), (far, split(far, far_port), lanes)))
            .collect();
        node.ports = split(index, node.ports + u32::from(node.is_switch));
    }
    for tool in TOOLS {
        assert_sound(&judge(&print(&nodes, tool), &design));
    }
}
