use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::*;
use crate::ExportFormat::*;
use crate::testing::{for_seeds, pick, scenario};
use crate::{Input, PartKind};

pub(super) type Row = BTreeMap<String, String>;

pub(super) fn options(json: Value) -> ExportOptions {
    Input::from_json(&json.to_string()).read().unwrap()
}

pub(super) fn table(scenario: &Scenario, format: ExportFormat, given: Value) -> Vec<Row> {
    let file = export(scenario, format, &options(given)).unwrap();
    ::csv::Reader::from_reader(file.as_bytes())
        .deserialize()
        .map(|row| row.unwrap())
        .collect()
}

fn column<'a>(rows: &'a [Row], name: &str) -> BTreeSet<&'a str> {
    rows.iter().map(|row| row[name].as_str()).collect()
}

fn random_scenario(rng: &mut fastrand::Rng) -> Option<Scenario> {
    let servers = ["dgx-h100", "dgx-a100", "dgx-b300", "gb200-nvl72"];
    let mut given = json!({
        "servers": rng.u32(1..45), "server": pick(rng, &servers), "spares": 0,
        "fabric": {
            "technology": pick(rng, &["infiniband", "roce"]),
            "layout": pick(rng, &["rail-optimized", "top-of-rack", "rail-only"]),
            "oversubscription": pick(rng, &[1, 1, 3]),
            "fill": pick(rng, &["groups", "tight"]),
        },
    });
    if rng.u8(..4) == 0 {
        given["growth"] = json!({"servers": 72});
    }
    Some(scenario(given)).filter(|scenario| Design::new(scenario).is_ok())
}

#[test]
fn the_cable_list_adds_up_to_the_bill_of_materials_and_uses_no_port_twice() {
    for_seeds(24, |rng| {
        let Some(scenario) = random_scenario(rng) else { return };
        let (rows, plan) = (table(&scenario, CablesCsv, json!({})), crate::plan(&scenario).unwrap());
        let mut left: BTreeMap<(String, String), f64> = BTreeMap::new();
        for line in plan
            .bom
            .iter()
            .filter(|line| matches!(line.kind, PartKind::Transceiver | PartKind::Fiber | PartKind::Cable))
        {
            *left
                .entry((
                    line.network.map_or(String::new(), |network| network.to_string()),
                    line.part.clone(),
                ))
                .or_default() += line.quantity as f64;
        }
        let mut ports = BTreeSet::new();
        for row in &rows {
            for (part, quantity) in [
                ("part", "quantity"),
                ("a_module", "a_module_quantity"),
                ("b_module", "b_module_quantity"),
            ] {
                if !row[part].is_empty() {
                    *left.entry((row["network"].clone(), row[part].clone())).or_default() -=
                        row[quantity].parse::<f64>().unwrap();
                }
            }
            assert!(
                ports.insert((&row["a_device"], &row["a_port"])) && ports.insert((&row["b_device"], &row["b_port"])),
                "{row:?}"
            );
            assert!(
                row["length_m"].is_empty()
                    || row["length_m"].parse::<f64>().unwrap() >= row["route_m"].parse().unwrap(),
                "{row:?}"
            );
        }
        assert!(left.values().all(|left| left.abs() < 0.01), "{left:?}");
        assert_eq!(column(&rows, "label").len(), rows.len());
        let compute = &plan.networks.compute;
        let links = compute.host_links + compute.tiers.iter().map(|tier| tier.uplinks).sum::<u64>();
        assert_eq!(
            rows.iter().filter(|row| row["network"] == "compute").count() as u64,
            links
        );
    });
}

#[test]
fn each_netbox_file_names_only_what_the_files_before_it_made() {
    for_seeds(10, |rng| {
        let Some(scenario) = random_scenario(rng) else { return };
        let formats = [
            NetboxManufacturers,
            NetboxRoles,
            NetboxDeviceTypes,
            NetboxRacks,
            NetboxDevices,
            NetboxInterfaces,
            NetboxCables,
        ];
        let [makers, roles, types, racks, devices, interfaces, cables] =
            formats.map(|format| table(&scenario, format, json!({})));
        assert_eq!(column(&devices, "manufacturer"), column(&makers, "name"));
        assert_eq!(column(&devices, "role"), column(&roles, "name"));
        assert_eq!(column(&devices, "device_type"), column(&types, "model"));
        assert_eq!(column(&devices, "rack"), column(&racks, "name"));
        assert_eq!(column(&devices, "name").len(), devices.len());
        assert!(column(&interfaces, "device").is_subset(&column(&devices, "name")));

        let mut taken = BTreeSet::new();
        for device in devices.iter().filter(|device| !device["position"].is_empty()) {
            let kind = types
                .iter()
                .find(|kind| kind["model"] == device["device_type"])
                .unwrap();
            let [lowest, height] = [&device["position"], &kind["u_height"]].map(|cell| cell.parse::<u32>().unwrap());
            assert!(
                (lowest..lowest + height).all(|unit| taken.insert((&device["rack"], unit))),
                "{device:?}"
            );
        }
        let mut free: BTreeSet<_> = interfaces.iter().map(|row| (&row["device"], &row["name"])).collect();
        for cable in &cables {
            assert!(free.remove(&(&cable["side_a_device"], &cable["side_a_name"])));
            assert!(free.remove(&(&cable["side_b_device"], &cable["side_b_name"])));
        }
        assert_eq!((free.len(), interfaces.len()), (0, 2 * cables.len()));
    });
}

#[test]
fn each_rail_of_a_group_goes_to_its_own_leaf() {
    let rows = table(
        &scenario(json!({"servers": 32})),
        CablesCsv,
        json!({"network": "compute"}),
    );
    let far_end = |server: &str, port: &str| {
        let row = rows
            .iter()
            .find(|row| row["a_device"] == server && row["a_port"] == port)
            .unwrap();
        format!("{} {}", row["b_device"], row["b_port"])
    };
    assert_eq!(far_end("gpu001", "ib0"), "compute-leaf01 IB1/1/1");
    assert_eq!(far_end("gpu002", "ib0"), "compute-leaf01 IB1/1/2");
    assert_eq!(far_end("gpu032", "ib7"), "compute-leaf08 IB1/16/2");
    assert_eq!(rows.len(), 512);
}

#[test]
fn patterns_name_everything() {
    let patterns = json!({
        "server_name": "r{rack:2}u{unit:2}", "switch_name": "{role}-{network}-{n0}", "rack_name": "Hall B, {n}",
        "cable_label": "C{n0:4}", "server_port": "mlx5_{n0}", "infiniband_port": "P{cage0}.{lane0}",
    });
    let rows = table(&scenario(json!({"servers": 32})), CablesCsv, patterns);
    let first = ["label", "a_port", "b_device", "b_port"].map(|name| rows[0][name].as_str());
    assert_eq!(first, ["C0000", "mlx5_0", "leaf-compute-0", "P0.0"]);
    let rack: u32 = rows[0]["a_rack"].strip_prefix("Hall B, ").unwrap().parse().unwrap();
    assert_eq!(rows[0]["a_device"], format!("r{rack:02}u{:0>2}", rows[0]["a_unit"]));
}

#[test]
fn a_pattern_that_cannot_work_is_refused_before_anything_is_written() {
    let cases = [
        ("server_name", "gpu", ErrorCode::Conflict),
        ("server_name", "r{rack}", ErrorCode::Conflict),
        ("switch_name", "{role}{n}", ErrorCode::Conflict),
        ("rack_name", "rack", ErrorCode::Conflict),
        ("cable_label", "{network}", ErrorCode::Conflict),
        ("infiniband_port", "p{cage}", ErrorCode::Conflict),
        ("side_port", "ib{n0}", ErrorCode::Conflict),
        ("server_name", "gpu{number}", ErrorCode::UnknownValue),
        ("server_name", "gpu{n", ErrorCode::UnknownValue),
        ("server_name", "gpu{n:99}", ErrorCode::UnknownValue),
        ("server_name", "a'$(date){n}", ErrorCode::OutOfRange),
        ("ethernet_port", "\" -- \"{n}", ErrorCode::OutOfRange),
        ("cable_label", "=1+{n}", ErrorCode::OutOfRange),
        ("netbox_site", "two\nlines", ErrorCode::OutOfRange),
        (
            "server_name",
            &format!("{}{{n}}", "g".repeat(63)),
            ErrorCode::OutOfRange,
        ),
    ];
    for (option, pattern, code) in cases {
        let mut file = String::new();
        let error = export_to(
            &scenario(json!({"servers": 16})),
            Dot,
            &options(json!({option: pattern})),
            &mut file,
        )
        .unwrap_err();
        assert_eq!(
            (error.code, error.path.as_str(), file.as_str()),
            (code, option, ""),
            "{error}"
        );
    }
}

#[test]
fn host_lists_join_only_consecutive_numbers_of_one_width() {
    let list = |names: &str| hostlist::hostlist(&mut names.split(' ').map(String::from));
    assert_eq!(list("a8 a9 a10 a12 b13 b14 login"), "a[8-10],a12,b[13-14],login");
    assert_eq!(list("n098 n099 n100 n0101"), "n[098-100],n0101");
}

#[test]
fn a_file_over_the_limit_is_refused_and_one_at_it_is_not() {
    let (small, usual) = (scenario(json!({"servers": 4})), ExportOptions::default());
    let file = export(&small, CablesCsv, &usual).unwrap();
    assert_eq!(
        export_within(&small, CablesCsv, &usual, Some(file.len())).unwrap(),
        file
    );
    assert_eq!(
        export_within(&small, CablesCsv, &usual, Some(file.len() - 1))
            .unwrap_err()
            .code,
        ErrorCode::LimitExceeded
    );
}

#[test]
fn the_acceptance_sheet_suits_the_design_and_keeps_names_as_text() {
    let sheet = |json| export(&scenario(json), AcceptanceMd, &ExportOptions::default()).unwrap();
    let steps = |sheet: &str| -> Vec<String> {
        sheet
            .lines()
            .filter_map(|line| Some(line.strip_suffix(" GPUs")?.split_once(". ")?.1.into()))
            .collect()
    };
    assert_eq!(
        steps(&sheet(json!({}))),
        ["One server: 8", "One leaf group: 256", "Full size: 512"]
    );
    assert_eq!(steps(&sheet(json!({"servers": 4}))), ["One server: 8", "Full size: 32"]);
    assert_eq!(
        steps(&sheet(json!({"gpus": 72, "server": "gb200-nvl72"}))),
        ["One server: 4", "One NVLink domain: 72"]
    );
    let (infiniband, roce) = (sheet(json!({})), sheet(json!({"fabric": {"technology": "roce"}})));
    assert!(infiniband.contains("port_xmit_wait") && !infiniband.contains("PFC") && roce.contains("PFC"));
    assert!(sheet(json!({"server": {"gpu": "mi300x"}})).contains("rccl-tests"));
    assert!(sheet(json!({"server": {"name": "<b>[x](y)\n# z"}})).contains(r"(\<b\>\[x\](y) \# z)"));
}

#[test]
fn labels_differ_even_where_they_do_not_name_the_network() {
    let all = table(&Scenario::default(), CablesCsv, json!({"cable_label": "C{n:5}"}));
    assert_eq!(column(&all, "label").len(), all.len());
    let storage = table(
        &Scenario::default(),
        CablesCsv,
        json!({"cable_label": "C{n:5}", "network": "storage"}),
    );
    assert!(!storage.is_empty() && storage.iter().all(|row| all.contains(row)));
}

#[test]
fn ids_in_any_script_get_slugs_of_their_own() {
    let long = |last: char| format!("{}{last}", "交".repeat(25));
    for (server, switch) in [
        ("サーバ".into(), "交換機".into()),
        ("a.b".into(), "a_b".into()),
        (long('甲'), long('乙')),
    ] {
        let given = json!({"server": {"id": server}, "fabric": {"switch": {"id": switch}}});
        let types = table(&scenario(given), NetboxDeviceTypes, json!({}));
        let slugs = column(&types, "slug");
        assert_eq!(slugs.len(), types.len());
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        assert!(
            slugs
                .iter()
                .all(|slug| slug.len() <= 100 && slug.bytes().all(is_allowed))
        );
    }
}

#[test]
fn a_stage_keeps_every_earlier_row_and_can_list_only_its_own() {
    for (server, first, second, last) in [("gb200-nvl72", 72, 144, 576), ("dgx-h100", 504, 1008, 4088)] {
        let at = |gpus: u32| scenario(json!({"server": server, "gpus": gpus, "growth": {"gpus": last}}));
        let links = |gpus: u32, given: Value| -> BTreeSet<Vec<String>> {
            let columns = [
                "label", "a_device", "a_rack", "a_unit", "a_port", "b_device", "b_rack", "b_unit", "b_port", "part",
            ];
            table(&at(gpus), CablesCsv, given)
                .iter()
                .map(|row| columns.map(|name| row[name].clone()).into())
                .collect()
        };
        let (before, after) = (links(first, json!({})), links(second, json!({})));
        assert!(before.is_subset(&after));
        assert_eq!(links(second, json!({"since_gpus": first})), &after - &before);
    }
}

#[test]
fn every_slurm_block_holds_the_base_size() {
    let given = options(json!({"slurm_plugin": "block"}));
    let file = export(&scenario(json!({"servers": 70})), SlurmTopology, &given).unwrap();
    // Eight blocks of four make each group of 32, and the last block has the six that are left.
    assert!(file.contains("BlockName=block8 Nodes=gpu[029-032]\n"));
    assert!(file.ends_with("BlockName=block17 Nodes=gpu[065-070]\nBlockSizes=4,32\n"));
}

#[test]
fn elevations_show_every_device_once_at_its_unit() {
    let json = json!({"servers": 9, "scope": "cluster", "server": {"base": "dgx-h100", "id": "<b>&"}});
    let page = export(
        &scenario(json.clone()),
        ExportFormat::ElevationsHtml,
        &options(json!({})),
    )
    .unwrap();
    let devices = table(&scenario(json), ExportFormat::NetboxDevices, json!({}));
    for device in devices.iter().filter(|device| !device["rack"].is_empty()) {
        let rack = page
            .split("<section>")
            .find(|rack| rack.starts_with(&format!("<h2>{}<", device["rack"])))
            .unwrap();
        let rows: Vec<&str> = rack
            .lines()
            .filter(|row| row.contains(&format!("<b>{}</b>", device["name"])))
            .collect();
        assert_eq!(rows.len(), 1, "{device:?}");
        if let Ok(lowest) = device["position"].parse::<u32>() {
            let height: u32 = rows[0].split('"').nth(1).unwrap().parse().unwrap();
            assert!(
                rows[0].starts_with(&format!("<tr><th>{}<", lowest + height - 1)),
                "{device:?}"
            );
        }
    }
    assert!(page.contains("&lt;B&gt;&amp;") && !page.contains("<B>"));
}
