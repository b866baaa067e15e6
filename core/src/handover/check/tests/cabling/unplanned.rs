use super::*;

fn size(scenario: &Scenario) -> (Vec<u64>, u64, u64) {
    let network = crate::plan(scenario).unwrap().networks.compute;
    let tiers = network.tiers.iter().map(|tier| tier.switches).collect();
    (
        tiers,
        network.host_links,
        network.tiers.iter().map(|tier| tier.uplinks).sum(),
    )
}

#[test]
fn the_nearest_scenario_rebuilds_the_fabric() {
    let designs = [
        dgx(4, json!({})),
        dgx(15, json!({})),
        dgx(63, json!({})),
        dgx(96, json!({"oversubscription": 3})),
        dgx(40, json!({"servers_per_leaf": 20})),
        dgx(40, json!({"fill": "tight"})),
        dgx(12, json!({"layout": "top-of-rack"})),
        dgx(12, json!({"layout": "rail-only"})),
        dgx(8, json!({"layout": "pair"})),
        dgx(288, json!({})),
        scenario(json!({"servers": 8, "server": "dgx-h100", "growth": {"servers": 32}})),
        scenario(json!({"servers": 40, "server": "dgx-h100", "growth": {"servers": 256}})),
        scenario(json!({"servers": 40, "server": {"base": "dgx-h100", "nics": 4}})),
    ];
    for (index, design) in designs.iter().enumerate() {
        let check = read(&print(
            &nodes(&cables(design), Naming::Factory, Naming::Own),
            Tool::Stanzas,
        ));
        let fabric = &check.fabrics[0];
        assert_eq!(
            (check.verdict, complaints(&check)),
            (Verdict::Inconclusive, vec![]),
            "{index}\n{}",
            said(&check)
        );
        assert_eq!(codes(&check)[..2], ["fabric_found", "nearest_scenario"]);
        assert_eq!(
            said(&check).contains("keeps the spines"),
            design.growth.is_some(),
            "{index}"
        );
        assert_eq!(
            fabric
                .tier_switches
                .iter()
                .map(|&count| count.into())
                .collect::<Vec<u64>>(),
            size(design).0
        );
        let nearest = fabric.nearest_scenario.as_ref().unwrap();
        assert_eq!(
            (nearest.servers, size(nearest)),
            (design.servers, size(design)),
            "{index} {nearest:?}"
        );
    }
}

#[test]
fn an_owner_can_ask_what_16_more_servers_need() {
    let mut cables = cables(&dgx(56, json!({})));
    cables.remove(at(&cables, "gpu009", "ib3"));
    cables.remove(at(&cables, "compute-leaf02", "IB1/20/1"));
    for hosts in [Naming::Own, Naming::Factory] {
        let mut check = read(&print(&nodes(&cables, Naming::Own, hosts), Tool::Sections));
        let mut nearest = check.fabrics.remove(0).nearest_scenario.unwrap();
        nearest.servers = nearest.servers.map(|servers| servers + 16);
        assert_eq!(size(&nearest), size(&dgx(72, json!({}))));
    }
}

#[test]
fn what_departs_from_the_pattern_is_flagged() {
    let sound = cables(&dgx(64, json!({})));
    let uplink = |leaf: &str, spine: &str| {
        let joins = |cable: &Cable| cable.plugs[0].device == leaf && cable.plugs[1].device == spine;
        sound.iter().position(joins).unwrap()
    };
    let flagged = |change: &dyn Fn(&mut Vec<Cable>)| {
        let mut cables = sound.clone();
        change(&mut cables);
        let check = read(&dump(&cables));
        assert!(complaints(&check).iter().all(|code| *code == "fabric_irregular"));
        said(&check)
    };
    let said = flagged(&|cables| drop(cables.remove(uplink("compute-leaf03", "compute-spine02"))));
    assert!(
        said.starts_with("compute-leaf03 has 31 uplinks, and others of its tier have 32."),
        "{said}"
    );
    let said = flagged(&|cables| drop(cables.remove(at(&sound, "gpu050", "ib7"))));
    assert!(said.starts_with("gpu050 has 7 links"), "{said}");
    let said = flagged(&|cables| swap(cables, at(&sound, "gpu050", "ib0"), at(&sound, "gpu050", "ib1")));
    assert!(
        said.contains("gpu050 port mlx5_3 goes to compute-leaf09 port 18, where most servers have their mlx5_0."),
        "{said}"
    );
    let crossed = [
        uplink("compute-leaf01", "compute-spine01"),
        uplink("compute-leaf02", "compute-spine02"),
    ];
    let said = flagged(&|cables| swap(cables, crossed[0], crossed[1]));
    assert!(
        said.contains("compute-leaf01 has 5 links to compute-spine02, and 4 to most others."),
        "{said}"
    );
    let said = flagged(&|cables| cables[crossed[0]].plugs[1] = cables.remove(crossed[1]).plugs[0].clone());
    assert!(said.contains("joins two switches of one tier"), "{said}");
}

#[test]
fn a_slow_link_is_told_from_another_kind_of_host() {
    let mut cables = cables(&dgx(64, json!({})));
    let slow = at(&cables, "gpu005", "ib2");
    cables[slow].lanes = 2;
    let older = cables
        .iter_mut()
        .filter(|cable| cable.plugs[0].device.starts_with("gpu05"));
    older.for_each(|cable| cable.lanes = 2);
    assert_eq!(
        faults(&read(&dump(&cables))),
        [(LinkFaultKind::Degraded, "gpu005", "mlx5_4")]
    );
}

#[test]
fn adapters_without_names_among_the_named_change_nothing() {
    let design = dgx(56, json!({}));
    let mut nodes = nodes(&cables(&design), Naming::Own, Naming::Own);
    for adapter in nodes.iter_mut().filter(|node| !node.is_switch).step_by(6) {
        adapter.description = "MT4129 ConnectX7   Mellanox Technologies".into();
    }
    let check = read(&print(&nodes, Tool::Stanzas));
    let nearest = check.fabrics[0].nearest_scenario.as_ref().unwrap();
    assert_eq!((nearest.servers, &nearest.server), (design.servers, &design.server));
    assert_eq!(complaints(&check), [""; 0]);
}

#[test]
fn a_layout_is_found_without_any_names() {
    for (servers, layout) in [(20, "top-of-rack"), (40, "rail-only")] {
        let design = dgx(servers, json!({"layout": layout}));
        let check = read(&print(
            &nodes(&cables(&design), Naming::Factory, Naming::Factory),
            Tool::Stanzas,
        ));
        let mut nearest = check.fabrics[0].nearest_scenario.clone().unwrap();
        nearest.servers = nearest.servers.map(|servers| servers + 16);
        assert_eq!(size(&nearest), size(&dgx(servers + 16, json!({"layout": layout}))));
    }
}

#[test]
fn a_storage_network_in_the_same_paste_is_not_held_to_the_fabrics_pattern() {
    let design = dgx(40, json!({}));
    let mut all = cables(&design);
    for server in 0..40 {
        let port = format!("IB1/{}/{}", server / 2 + 1, server % 2 + 1);
        all.push(Cable {
            plugs: [
                plug(&format!("gpu{:03}", server + 1), "ib8"),
                plug("storage-leaf01", &port),
            ],
            lanes: 4,
        });
    }
    let check = read(&dump(&all));
    assert_eq!(complaints(&check), ["fabric_irregular"]);
    assert!(said(&check).contains("1 switch that nothing joins"), "{}", said(&check));
    let nearest = check.fabrics[0].nearest_scenario.as_ref().unwrap();
    assert_eq!((size(nearest), &nearest.server), (size(&design), &design.server));
}
