use std::collections::{BTreeMap, BTreeSet};
use std::net::Ipv4Addr;

use serde_json::{Value, json};

use crate::ExportFormat::{self, *};
use crate::handover::export::archive::archive_within;
use crate::handover::export::tests::{Row, options, table};
use crate::testing::{for_seeds, pick, scenario};
use crate::{ErrorCode, InputError, export};

fn file(given: Value, format: ExportFormat, chosen: Value) -> Result<String, InputError> {
    export(&scenario(given), format, &options(chosen))
}

fn addresses(given: Value) -> Vec<Row> {
    table(&scenario(given), AddressesCsv, json!({}))
}

/// The first and last address of a prefix, and the address as it is written.
fn span(prefix: &str) -> [u32; 3] {
    let (address, length) = prefix.split_once('/').unwrap();
    let address = u32::from(address.parse::<Ipv4Addr>().unwrap());
    let host_bits = ((1_u64 << (32 - length.parse::<u32>().unwrap())) - 1) as u32;
    [address & !host_bits, address | host_bits, address]
}

fn holds(outer: &str, inner: &str) -> bool {
    let ([first, last, _], [from, to, _]) = (span(outer), span(inner));
    first <= from && to <= last
}

fn random_roce(rng: &mut fastrand::Rng) -> Value {
    let mut fabric = json!({
        "switch": pick(rng, &[json!("sn5610"), json!("dcs-7060x6-32pe"), json!({"ports": 16, "port_gbps": 400})]),
        "technology": "roce", "planes": pick(rng, &[1, 1, 2]), "fill": pick(rng, &["groups", "tight"]),
        "layout": pick(rng, &["rail-optimized", "rail-optimized", "top-of-rack", "rail-only", "pair"]),
    });
    if fabric["layout"] == "rail-optimized" && rng.bool() {
        fabric["rails_join_at"] = json!("core");
    }
    let second = match rng.bool() {
        true => json!({"servers": rng.u32(1..9), "server": {"base": "hgx-h100", "nics": 4}, "joins": "a"}),
        false => json!({"servers": rng.u32(2..9), "server": "hgx-h100"}),
    };
    let first = json!({"name": "a", "servers": rng.u32(2..30), "server": "hgx-h100", "isolated": rng.bool()});
    json!({"pools": [first, second], "fabric": fabric, "scope": pick(rng, &["network", "cluster"])})
}

#[test]
fn every_ethernet_link_has_addresses_of_its_own_within_its_leafs_and_its_rails_prefix() {
    let planned = std::cell::Cell::new(0);
    for_seeds(16, |rng| {
        let given = random_roce(rng);
        if crate::plan(&scenario(given.clone())).is_err() {
            return;
        }
        planned.set(planned.get() + 1);
        let (rows, cables) = (addresses(given.clone()), table(&scenario(given), CablesCsv, json!({})));
        assert_eq!(rows.len(), 2 * cables.len());
        let (mut taken, mut announcers) = (BTreeMap::new(), BTreeMap::new());
        for (ends, cable) in rows.chunks(2).zip(&cables) {
            let (lower, upper) = (&ends[0], &ends[1]);
            assert_eq!(
                [&lower["device"], &lower["port"]],
                [&cable["a_device"], &cable["a_port"]]
            );
            assert_eq!(
                [&upper["device"], &upper["port"]],
                [&cable["b_device"], &cable["b_port"]]
            );
            assert_ne!(lower["asn"], upper["asn"]);
            if !upper["address"].is_empty() {
                assert!(holds(&lower["address"], &upper["address"]), "{ends:?}");
            }
            for end in ends {
                for (address, port) in [(&end["address"], &end["port"][..]), (&end["loopback"], "lo")] {
                    let owner = (&end["device"], port);
                    assert!(
                        address.is_empty() || *taken.entry(span(address)[2]).or_insert(owner) == owner,
                        "{end:?}"
                    );
                }
            }
            if !lower["leaf_prefix"].is_empty() {
                assert!(holds(&lower["leaf_prefix"], &lower["address"]), "{lower:?}");
                let leaf = announcers
                    .entry(span(&lower["leaf_prefix"]))
                    .or_insert(&upper["device"]);
                assert_eq!(*leaf, &upper["device"]);
            }
            if !lower["rail_prefix"].is_empty() {
                assert!(holds(&lower["rail_prefix"], &lower["leaf_prefix"]), "{lower:?}");
            }
        }
        let announced: Vec<_> = announcers.keys().collect();
        assert!(announced.windows(2).all(|pair| pair[0][1] < pair[1][0]));
        let mut ports_by_rail = BTreeMap::new();
        for row in rows
            .iter()
            .filter(|row| !row["rail_prefix"].is_empty() && row["asn"].is_empty())
        {
            assert_eq!(
                *ports_by_rail.entry(&row["rail_prefix"]).or_insert(&row["port"]),
                &row["port"]
            );
        }
    });
    assert!(planned.get() >= 8);
}

#[test]
fn growth_changes_no_address_and_no_as_number() {
    for (server, sizes) in [("hgx-h100", [8, 40, 130]), ("gb200-nvl72", [18, 36, 144])] {
        let at = |servers: u32| -> BTreeSet<Row> {
            let fabric = json!({"switch": "sn4700"});
            let growth = json!({"servers": sizes[2]});
            let given =
                json!({"server": server, "servers": servers, "growth": growth, "fabric": fabric, "scope": "cluster"});
            addresses(given).into_iter().collect()
        };
        let [first, second, last] = sizes.map(at);
        assert!(first.is_subset(&second) && second.is_subset(&last) && first.len() < second.len());
    }
}

#[test]
fn leaves_have_their_own_as_and_the_spines_of_a_pod_share_one() {
    let fabric = json!({"technology": "roce", "switch": {"ports": 4, "port_gbps": 400}});
    let rows = addresses(json!({"servers": 8, "server": {"base": "hgx-h100", "nics": 2}, "fabric": fabric}));
    let count = |role: &str, column: &str| {
        let own = rows.iter().filter(|row| row["device"].starts_with(role));
        own.map(|row| &row[column]).collect::<BTreeSet<_>>().len()
    };
    let counts =
        ["compute-leaf", "compute-spine", "compute-core"].map(|role| [count(role, "device"), count(role, "asn")]);
    assert_eq!(counts, [[8, 8], [8, 4], [4, 1]]);
}

#[test]
fn a_prefix_that_is_too_small_is_told_the_very_size_that_fits() {
    for key in [
        "compute",
        "storage",
        "frontend",
        "management",
        "loopbacks",
        "switch_links",
    ] {
        let with = |length: u32| {
            let addressing = json!({key: format!("172.16.0.0/{length}")});
            let given = json!({"servers": 64, "fabric": {"technology": "roce"}, "addressing": addressing});
            file(given, AddressesCsv, json!({}))
        };
        let error = with(31).unwrap_err();
        assert_eq!(
            (error.code, &error.path),
            (ErrorCode::OutOfRange, &format!("addressing.{key}"))
        );
        let needed: u32 = error.message.rsplit('/').next().unwrap()[..2].parse().unwrap();
        assert!(with(needed + 1).is_err());
        let fitted = with(needed).unwrap();
        let cells = fitted
            .split(',')
            .filter(|cell| cell.starts_with("172.") && cell.contains('/'));
        assert!(cells.map(|cell| holds(&format!("172.16.0.0/{needed}"), cell)).min() == Some(true));
        // 512 NICs with two addresses each.
        assert!(key != "compute" || needed == 22);
    }
}

#[test]
fn addressing_that_cannot_work_is_refused_at_its_key() {
    let cases = [
        ("compute", json!("10.64.0.0"), ErrorCode::WrongType),
        ("compute", json!("10.64.0.256/24"), ErrorCode::WrongType),
        ("compute", json!("10.0.0.0.0/8"), ErrorCode::WrongType),
        ("compute", json!("fd00::/48"), ErrorCode::WrongType),
        ("compute", json!("10.64.0.1/16"), ErrorCode::OutOfRange),
        ("compute", json!("0.0.0.0/0"), ErrorCode::OutOfRange),
        ("storage", json!("224.0.0.0/8"), ErrorCode::OutOfRange),
        ("frontend", json!("10.64.0.0/16"), ErrorCode::Conflict),
        ("first_asn", json!(3356), ErrorCode::OutOfRange),
        ("first_asn", json!(65_530), ErrorCode::OutOfRange),
        ("first_asn", json!(u32::MAX), ErrorCode::OutOfRange),
    ];
    for (key, value, code) in cases {
        let given = json!({"fabric": {"technology": "roce"}, "addressing": {key: value}});
        let error = file(given, AddressesCsv, json!({})).unwrap_err();
        assert_eq!(
            (error.code, &error.path),
            (code, &format!("addressing.{key}")),
            "{error}"
        );
    }
}

#[test]
fn a_wrong_or_missing_option_is_told_what_would_do() {
    let cases = [
        (Frr, json!({}), ErrorCode::Missing, "such as storage-leaf01"),
        (
            Eos,
            json!({"device": "storage-laef02"}),
            ErrorCode::UnknownValue,
            "storage-leaf02",
        ),
        (
            Nvue,
            json!({"device": "compute-leaf01"}),
            ErrorCode::Unsupported,
            "opensm-conf",
        ),
        (Junos, json!({"device": "gpu001"}), ErrorCode::Unsupported, "netplan"),
        (
            Netplan,
            json!({"device": "storage-leaf01"}),
            ErrorCode::Unsupported,
            "gpu001",
        ),
        (
            Netplan,
            json!({"device": "gpu001", "side_port": "{network} {n}"}),
            ErrorCode::OutOfRange,
            "side_port",
        ),
        (
            Nvue,
            json!({"device": "storage-leaf01", "cumulus_version": "4.4"}),
            ErrorCode::UnknownValue,
            "5.12",
        ),
        (
            AddressesCsv,
            json!({"network": "compute"}),
            ErrorCode::Unsupported,
            "no Ethernet",
        ),
        (
            OpensmConf,
            json!({"network": "storage"}),
            ErrorCode::Unsupported,
            "addresses-csv",
        ),
        (OpensmRootGuids, json!({}), ErrorCode::Missing, "ibnetdiscover"),
        (
            OpensmNodeNames,
            json!({"dump": "no fabric"}),
            ErrorCode::Conflict,
            "ibnetdiscover",
        ),
    ];
    for (format, chosen, code, remedy) in cases {
        let error = file(json!({}), format, chosen).unwrap_err();
        assert!(error.code == code && error.message.contains(remedy), "{error}");
    }
}

#[test]
fn tenants_take_their_partitions_and_a_pool_the_rest_of_its_servers() {
    let with = |tenants: Value| {
        let pools = json!([{"name": "a", "servers": 6, "isolated": true}, {"name": "b", "servers": 1, "joins": "a"}]);
        json!({"pools": pools, "fabric": {"technology": "roce"}, "jobs": {"tenants": tenants}})
    };
    let rows = addresses(with(
        json!([{"servers": 2}, {"name": "Ünïcode & a long name", "servers": 3, "isolated": true}]),
    ));
    let of_servers = rows.iter().filter(|row| row["port"] == "eth0");
    let vrfs: Vec<&str> = of_servers.map(|row| row["vrf"].as_str()).collect();
    let own = "t1-n-code-a-lon";
    assert_eq!(vrfs, ["t2-a", "t2-a", own, own, own, "t2-a", "t3-others"]);
    for (tenant, code) in [
        (json!({"isolated": true}), ErrorCode::Missing),
        (json!({"isolated": true, "servers": 7}), ErrorCode::Conflict),
    ] {
        let error = file(with(json!([tenant])), AddressesCsv, json!({})).unwrap_err();
        assert_eq!((error.code, error.path.as_str()), (code, "jobs.tenants[0].servers"));
    }
}

#[test]
fn hosts_keep_to_the_planned_payload_and_to_the_rails_that_they_reach() {
    let netplan = |fabric: Value| {
        file(
            json!({"servers": 8, "fabric": fabric}),
            Netplan,
            json!({"device": "gpu002"}),
        )
    };
    let small = netplan(json!({"technology": "roce", "mtu_bytes": 2048})).unwrap();
    assert!(small.contains("mtu: 2150\n      addresses: [10.64.0.2/31]") && small.contains("to: 10.64.0.0/11"));
    assert!(
        !netplan(json!({"technology": "roce", "layout": "rail-only"}))
            .unwrap()
            .contains("/11")
    );
    assert_eq!(
        netplan(json!({"technology": "roce", "mtu_bytes": 9216}))
            .unwrap_err()
            .path,
        "fabric.mtu_bytes"
    );
}

#[test]
fn storage_traffic_leaves_from_a_nics_own_address_and_the_front_ends_from_the_hosts() {
    let netplan = file(json!({"servers": 64}), Netplan, json!({"device": "gpu001"})).unwrap();
    let (storage, frontend) = netplan.split_once("\"frontend0\"").unwrap();
    let route_source = "\n          from: ";
    assert!(storage.contains("to: 10.112.0.0/14") && !storage.contains(route_source));
    assert!(frontend.contains(&format!("{route_source}10.116.0.1\n")));
}

#[test]
fn a_switch_with_more_uplinks_than_equal_paths_says_so() {
    let eos = |device: &str| {
        let given = json!({"servers": 80, "server": "hgx-h100", "fabric": {"switch": "dcs-7804r4"}});
        file(given, Eos, json!({"device": device})).unwrap()
    };
    let leaf = eos("compute-leaf01");
    let uplinks = leaf.matches("description compute-spine").count();
    assert!(uplinks > 128 && leaf.contains(&format!("WARNING: it has {uplinks} uplinks")));
    assert!(!eos("compute-spine01").contains("WARNING"));
}

#[test]
fn the_options_that_the_manual_gives_bring_back_the_older_port_names() {
    let second_port = |given: Value, chosen| table(&scenario(given), CablesCsv, chosen)[1]["b_port"].clone();
    for switch in ["dcs-7804r4", "qfx5240-64od", "n9364e-sg2-o", "z9864f-on", "ais800-64o"] {
        let given = json!({"servers": 2, "fabric": {"switch": switch}});
        assert_eq!(second_port(given, json!({"switch_os": "cumulus"})), "swp1s1");
    }
    let xdr = json!({"servers": 2, "server": "dgx-b300"});
    let pattern = json!({"infiniband_port": "IB1/{cage}/{lane}"});
    assert_eq!(second_port(xdr, pattern), "IB1/1/2");
}

#[test]
fn ports_have_their_systems_names_in_every_format() {
    let cases = [
        ("sn5610", json!({}), "swp1s1"),
        ("dcs-7060x6-64pe", json!({}), "Ethernet1/5"),
        ("dcs-7804r4", json!({}), "Ethernet3/1/5"),
        ("qfx5240-64od", json!({}), "et-0/0/0:1"),
        ("n9364e-sg2-o", json!({}), "Ethernet1/1/2"),
        ("z9864f-on", json!({}), "Eth1/1/2"),
        ("ds5000", json!({}), "Ethernet4"),
        ("dcs-7060x6-64pe", json!({"switch_os": "cumulus"}), "swp1s1"),
        ("qfx5240-64od", json!({"ethernet_port": "p{n}"}), "p2"),
    ];
    for (switch, chosen, second_port) in cases {
        let given = scenario(json!({"servers": 2, "fabric": {"switch": switch}}));
        assert_eq!(table(&given, CablesCsv, chosen.clone())[1]["b_port"], second_port);
        assert_eq!(table(&given, AddressesCsv, chosen.clone())[2]["peer_port"], second_port);
        assert_eq!(table(&given, NetboxCables, chosen)[1]["side_b_name"], second_port);
    }
    let xdr = table(
        &scenario(json!({"servers": 2, "server": "dgx-b300"})),
        CablesCsv,
        json!({}),
    );
    assert_eq!(xdr[1]["b_port"], "sw1p2");
}

#[test]
fn a_file_for_another_system_than_the_switchs_says_so() {
    let eos = |chosen: Value| file(json!({"servers": 2, "fabric": {"switch": "sn5610"}}), Eos, chosen).unwrap();
    let unasked = eos(json!({"device": "compute-leaf01"}));
    assert!(unasked.contains("interface Ethernet1/5\n") && unasked.contains("WARNING"));
    assert!(!eos(json!({"device": "compute-leaf01", "switch_os": "eos"})).contains("WARNING"));
}

#[test]
fn an_archive_over_the_limit_is_refused() {
    let error = archive_within(&scenario(json!({"servers": 4})), &Default::default(), 10_000).unwrap_err();
    assert_eq!(error.code, ErrorCode::LimitExceeded);
}
