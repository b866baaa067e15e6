use serde_json::json;

use super::*;
use crate::testing::{for_seeds, pick, scenario};

fn at_width(width_px: u32) -> DiagramOptions {
    DiagramOptions {
        width_px: Some(width_px),
        ..DiagramOptions::default()
    }
}

fn topology(json: serde_json::Value, width_px: u32) -> String {
    diagram(&scenario(json), DiagramKind::Topology, &at_width(width_px)).unwrap()
}

fn captions(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

fn assert_says(svg: &str, expected: &[&str]) {
    let all = captions(svg);
    for caption in expected {
        assert!(all.iter().any(|said| said == caption), "{caption:?} is not in {all:?}");
    }
}

fn mixed() -> serde_json::Value {
    json!({"pools": [
        {"name": "train", "servers": 48, "server": "dgx-b200"},
        {"name": "serve", "racks": 2, "server": "gb200-nvl72"},
        {"name": "old", "servers": 16, "server": "dgx-h100", "joins": "train"},
        {"name": "login", "servers": 4, "server": "cpu-server"},
    ]})
}

fn count(svg: &str, tag: &str, class: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    let has_class = |node: &roxmltree::Node| {
        node.attribute("class")
            .is_some_and(|all| all.split(' ').any(|c| c == class))
    };
    document
        .descendants()
        .filter(|node| node.has_tag_name(tag) && has_class(node))
        .count()
}

fn strokes(svg: &str, class: &str) -> usize {
    let document = roxmltree::Document::parse(svg).unwrap();
    let paths = document
        .descendants()
        .filter(|node| node.attribute("class").is_some_and(|all| all.starts_with(class)));
    paths
        .map(|path| path.attribute("d").unwrap_or_default().matches('M').count())
        .sum()
}

fn assert_fits(svg: &str, width: u32) {
    assert!(svg.len() < 120_000 && !svg.contains("style"));
    for rect in roxmltree::Document::parse(svg)
        .unwrap()
        .descendants()
        .filter(|node| node.has_tag_name("rect"))
    {
        let number = |name| rect.attribute(name).unwrap().parse::<u32>().unwrap();
        assert!(number("x") + number("width") <= width);
    }
}

#[test]
fn a_superpod_shows_every_switch_and_joins_each_leaf_to_each_spine() {
    let svg = topology(json!({"gpus": 512}), 880);
    assert_eq!((count(&svg, "rect", "leaf"), count(&svg, "rect", "spine")), (16, 8));
    assert_eq!(strokes(&svg, "cable trunk"), 16 * 8);
    assert_eq!(strokes(&svg, "cable rail"), 8 * count(&svg, "rect", "server"));
}

#[test]
fn rails_of_a_rail_only_fabric_share_no_spine() {
    let svg = topology(json!({"gpus": 1024, "fabric": {"layout": "rail-only"}}), 880);
    assert!(count(&svg, "rect", "spine") >= 8);
    assert_eq!(count(&svg, "rect", "trunk"), 0);
}

#[test]
fn one_server_is_drawn_without_a_fabric() {
    let svg = topology(json!({"gpus": 8}), 880);
    assert!(svg.contains("No compute fabric"));
    assert_eq!(strokes(&svg, "gpu"), 8);
}

#[test]
fn markup_in_a_name_stays_text() {
    let name = "</title><script>&\u{1}";
    let svg = topology(json!({"server": {"base": "dgx-h100", "name": name}}), 880);
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert!(
        document
            .root_element()
            .first_child()
            .unwrap()
            .text()
            .unwrap()
            .contains("</title><script>&")
    );
}

#[test]
fn a_width_that_cannot_be_drawn_is_refused() {
    let error = diagram(&Scenario::default(), DiagramKind::Topology, &at_width(10));
    assert_eq!(error.unwrap_err().path, "width_px");
}

#[test]
fn any_design_is_small_well_formed_unstyled_and_within_its_frame() {
    let drawn = std::cell::Cell::new(0);
    for_seeds(150, |rng| {
        let (gpus, magnitude) = (pick(rng, &[1, 4, 8]), rng.u32(1..18));
        let json = json!({
            "gpus": rng.u32(1..=1 << magnitude),
            "server": {"gpus": gpus, "nics": pick(rng, &[1, 2, 4, 6, 8, 32]), "scale_up_domain": pick(rng, &[gpus, 72])},
            "fabric": {
                "switch": {"ports": pick(rng, &[8, 32, 64, 144])},
                "layout": pick(rng, &["rail-optimized", "rail-only", "top-of-rack"]),
                "oversubscription": pick(rng, &[1, 3]),
                "planes": pick(rng, &[1, 2]),
                "fill": pick(rng, &["groups", "tight"]),
            },
        });
        let width = pick(rng, &[240, 330, 880, 1400]);
        let options = at_width(width);
        let Ok(svg) = diagram(&scenario(json), DiagramKind::Topology, &options) else {
            return;
        };
        drawn.set(drawn.get() + 1);
        assert_fits(&svg, width);
    });
    assert!(drawn.get() > 75);
}

#[test]
fn racks_show_their_servers_and_every_place_on_a_small_floor() {
    let given = scenario(json!({"gpus": 512}));
    let racks = crate::plan(&given).unwrap().racks;
    let svg = diagram(&given, DiagramKind::Racks, &at_width(1400)).unwrap();
    assert_eq!(count(&svg, "rect", "rack"), racks.kinds.len());
    let items = racks.kinds.iter().flat_map(|kind| &kind.contents);
    let in_elevations: u32 = items
        .filter(|item| item.part == "dgx-h100")
        .map(|item| item.quantity)
        .sum();
    let in_legend = 1;
    assert_eq!(count(&svg, "rect", "use-servers"), in_legend + in_elevations as usize);
    assert_eq!(strokes(&svg, "place use-servers"), 64 / racks.servers_per_rack as usize);
    assert_eq!(strokes(&svg, "place"), racks.count as usize);
}

#[test]
fn racks_stay_small_and_within_their_frame_at_any_size() {
    for (gpus, server) in [
        (1, "dgx-h100"),
        (72, "gb200-nvl72"),
        (4096, "r760xa"),
        (200_000, "dgx-b200"),
    ] {
        for width in [240, 880] {
            let given = scenario(json!({"gpus": gpus, "server": server}));
            assert_fits(&diagram(&given, DiagramKind::Racks, &at_width(width)).unwrap(), width);
        }
    }
}

#[test]
fn pools_that_share_a_fabric_are_drawn_under_the_same_spines() {
    let options = DiagramOptions {
        pool: Some("old".into()),
        ..DiagramOptions::default()
    };
    let svg = diagram(&scenario(mixed()), DiagramKind::Topology, &options).unwrap();
    // Together they are the 64 servers of two scalable units.
    assert_eq!((count(&svg, "rect", "leaf"), count(&svg, "rect", "spine")), (16, 8));
    assert_eq!(strokes(&svg, "cable trunk"), 16 * 8);
    assert_eq!(strokes(&svg, "cable rail"), 8 * count(&svg, "rect", "server"));
    assert_says(&svg, &["train", "old", "32 servers", "16 servers", "64", "512 ×"]);
    assert!(!svg.contains("serve:") && !svg.contains("login"));
}

#[test]
fn every_pool_is_drawn_under_its_name() {
    let headings = [
        "train: 48 × NVIDIA DGX B200, 384 GPUs",
        "old: 16 × NVIDIA DGX H100, 128 GPUs",
        "serve: 2 × NVIDIA GB200 NVL72, 144 GPUs",
    ];
    let svg = topology(mixed(), 880);
    assert_says(&svg, &headings);
    assert_eq!(strokes(&svg, "vents"), 4);

    let options = DiagramOptions {
        pool: Some("trian".into()),
        ..DiagramOptions::default()
    };
    let error = diagram(&scenario(mixed()), DiagramKind::Racks, &options).unwrap_err();
    assert_eq!(error.path, "pool");
}

#[test]
fn a_cluster_without_gpus_is_drawn() {
    let given = json!({"servers": 3, "server": "cpu-server"});
    assert_eq!(strokes(&topology(given.clone(), 880), "vents"), 3);
    assert_says(
        &diagram(&scenario(given), DiagramKind::Racks, &at_width(880)).unwrap(),
        &["CPU servers"],
    );
}

#[test]
fn a_pair_has_peer_links_and_no_spine() {
    let svg = topology(json!({"servers": 8, "fabric": {"layout": "pair"}}), 880);
    assert_eq!((count(&svg, "rect", "leaf"), count(&svg, "rect", "spine")), (2, 0));
    assert_eq!(strokes(&svg, "cable trunk peer"), 1);
    assert_eq!(strokes(&topology(json!({"servers": 8}), 880), "cable trunk peer"), 0);
}

#[test]
fn where_rails_join_at_the_core_a_leaf_reaches_only_its_own_spines() {
    let fabric = json!({"switch": {"ports": 8, "port_gbps": 400}, "servers_per_pod": 8, "rails_join_at": "core"});
    let svg = topology(
        json!({"servers": 16, "server": {"gpus": 2, "nics": 2}, "fabric": fabric}),
        1400,
    );
    // Four groups have two leaves each. A rail of a pod has two leaves, which two spines join.
    assert_eq!(count(&svg, "rect", "leaf"), 8);
    assert_eq!(count(&svg, "rect", "spine") - count(&svg, "rect", "trunk"), 8);
    assert_eq!(strokes(&svg, "cable rail"), 2 * count(&svg, "rect", "server") + 8 * 2);
}

#[test]
fn each_tier_names_its_switch_where_they_differ() {
    let svg = topology(
        json!({"gpus": 512, "fabric": {"spine_switch": "qm9790", "switch": "qm9700"}}),
        880,
    );
    assert_says(&svg, &["8 spines: NVIDIA QM9790", "16 leaves: NVIDIA QM9700"]);
    assert!(!topology(json!({"gpus": 512}), 880).contains("QM97"));
}

#[test]
fn captions_follow_the_language_and_leave_names_alone() {
    let language = Language {
        templates: Some([("drawn_group".into(), "Gruppe {number} <".into())].into()),
        group_separator: Some(".".into()),
        ..Language::default()
    };
    let options = DiagramOptions {
        language: Some(language),
        ..DiagramOptions::default()
    };
    let given = scenario(json!({"pools": [{"name": "hall 2025", "gpus": 2048}, {"gpus": 8}]}));
    let svg = diagram(&given, DiagramKind::Topology, &options).unwrap();
    assert_says(&svg, &["Gruppe 1 <", "hall 2025: 256 × NVIDIA DGX H100, 2.048 GPUs"]);
}

#[test]
fn racks_tell_pools_apart_and_give_each_kind_its_limit() {
    let given = scenario(mixed());
    let svg = diagram(&given, DiagramKind::Racks, &at_width(2000)).unwrap();
    assert_says(
        &svg,
        &["train: Servers", "old: Servers", "login: CPU servers", "Power shelves"],
    );
    let limits = captions(&svg)
        .into_iter()
        .filter(|caption| caption.starts_with("limit"));
    assert_eq!(limits.count(), count(&svg, "rect", "rack"));

    let options = DiagramOptions {
        pool: Some("login".into()),
        ..at_width(2000)
    };
    let svg = diagram(&given, DiagramKind::Racks, &options).unwrap();
    assert_eq!(count(&svg, "rect", "rack"), 1);
}

#[test]
fn a_coolant_unit_has_no_limit_of_its_own() {
    let given = scenario(json!({"racks": 2, "server": "gb200-nvl72", "scope": "cluster", "site": {"rack_kw": 150}}));
    let svg = diagram(&given, DiagramKind::Racks, &at_width(2000)).unwrap();
    let captions = captions(&svg);
    let limits = captions.iter().filter(|caption| caption.starts_with("limit"));
    assert_eq!(limits.count(), count(&svg, "rect", "rack") - 1, "{captions:?}");
}

#[test]
fn an_overloaded_rack_is_marked_and_shows_its_limit() {
    let drawn = |site| diagram(&scenario(json!({"site": site})), DiagramKind::Racks, &at_width(240)).unwrap();
    assert!(!drawn(json!({})).contains("overloaded"));
    let too_hot = drawn(json!({"rack_kw": 20, "servers_per_rack": 4}));
    assert!(too_hot.contains("overloaded"));
    assert_says(&too_hot, &["limit 20 kW"]);
    assert!(drawn(json!({"rack_units": 24, "servers_per_rack": 4})).contains("overloaded"));
}

#[test]
fn any_mix_of_pools_is_drawn_within_its_frame() {
    let drawn = std::cell::Cell::new(0);
    for_seeds(100, |rng| {
        let mut pools = vec![json!({
            "name": "first",
            "servers": rng.u32(1..400),
            "growth": pick(rng, &[None, Some(4096)]).map(|gpus| json!({"gpus": gpus})),
            "fabric": {
                "layout": pick(rng, &["rail-optimized", "rail-optimized", "rail-only", "top-of-rack", "pair"]),
                "rails_join_at": pick(rng, &["spine", "spine", "core"]),
                "fill": pick(rng, &["groups", "tight"]),
            },
        })];
        for _ in 0..rng.u32(1..6) {
            let with_a_nic = json!({"base": "cpu-server", "nics": 1, "nic_gbps": 400});
            let (server, joins) = match rng.u32(..4) {
                0 => (json!("cpu-server"), None),
                1 => (with_a_nic, Some("first")),
                _ => (
                    json!(pick(rng, &["dgx-b200", "gb200-nvl72"])),
                    pick(rng, &[None, Some("first")]),
                ),
            };
            pools.push(json!({
                "servers": rng.u32(1..80),
                "server": server,
                "joins": joins,
            }));
        }
        let (given, width) = (scenario(json!({"pools": pools})), pick(rng, &[240, 880]));
        for kind in [DiagramKind::Topology, DiagramKind::Racks] {
            let Ok(svg) = diagram(&given, kind, &at_width(width)) else {
                return;
            };
            drawn.set(drawn.get() + 1);
            assert_fits(&svg, width);
        }
    });
    assert!(drawn.get() > 40);
}
