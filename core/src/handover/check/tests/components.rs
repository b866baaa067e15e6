//! The tools that look at one server or one link: `ibstat`, `ibstatus`, perftest and `rocm-smi`.

use super::*;
use crate::Verdict::{Fail, Inconclusive, Pass};
use crate::testing::assert_close;

/// Whether a port is up, its rate and its link layer.
type Port = (bool, u32, &'static str);

const SOUND: Port = (true, 400, "InfiniBand");
const DOWN: Port = (false, 10, "InfiniBand");
const HALVED: Port = (true, 200, "InfiniBand");
const ETHERNET: Port = (true, 400, "Ethernet");

/// These ports as `ibstat`, `ibstatus` and `grep` print them.
fn listings(ports: &[Port]) -> [String; 3] {
    let mut texts = [const { String::new() }; 3];
    let mut rates = String::new();
    for (nic, &(up, rate, layer)) in ports.iter().enumerate() {
        let (word, code, physical) = if up {
            ("Active", "4: ACTIVE", "LinkUp")
        } else {
            ("Down", "1: DOWN", "Polling")
        };
        texts[0] += &format!(
            "CA 'mlx5_{nic}'\n\tCA type: MT4129\n\tNumber of ports: 1\n\tPort 1:\n\t\tState: {word}\n\
             \t\tPhysical state: {physical}\n\t\tRate: {rate}\n\t\tPort GUID: 0x01\n\t\tLink layer: {layer}\n"
        );
        texts[1] += &format!(
            "Infiniband device 'mlx5_{nic}' port 1 status:\n\tstate:\t\t {code}\n\tphys state:\t 5: {physical}\n\
             \trate:\t\t {rate} Gb/sec (4X NDR)\n\tlink_layer:\t {layer}\n\n"
        );
        let folder = format!("/sys/class/infiniband/mlx5_{nic}/ports/1");
        texts[2] += &format!("{folder}/state:{code}\n");
        rates += &format!("{folder}/rate:{rate} Gb/sec (4X NDR)\n{folder}/link_layer:{layer}\n");
    }
    texts[2] += &rates;
    texts
}

fn sound_and(sound: usize, others: &[Port]) -> Vec<Port> {
    [&vec![SOUND; sound], others].concat()
}

#[test]
fn a_server_needs_all_of_its_compute_ports_up_at_full_speed() {
    let cases = [
        (sound_and(8, &[(false, 40, "Ethernet")]), Pass, vec!["partly_covered"]),
        (sound_and(8, &[HALVED]), Pass, vec!["link_speed", "partly_covered"]),
        (sound_and(7, &[DOWN, ETHERNET]), Fail, vec!["nics_missing", "port_down"]),
        (sound_and(7, &[HALVED]), Fail, vec!["nics_missing", "link_speed"]),
        (sound_and(7, &[ETHERNET]), Inconclusive, vec!["nics_missing"]),
        (sound_and(9, &[]), Inconclusive, vec!["nics_missing"]),
        (sound_and(10, &[]), Pass, vec!["partly_covered"]),
        (sound_and(9, &[DOWN]), Inconclusive, vec!["port_down"]),
        (sound_and(9, &[HALVED]), Inconclusive, vec!["link_speed"]),
    ];
    for (ports, verdict, expected) in cases {
        for text in listings(&ports) {
            let check = judge(&text, &dgx(4));
            assert_eq!((check.verdict, &codes(&check)), (verdict, &expected), "{text}");
        }
    }
    let roce = scenario(json!({"servers": 4, "fabric": {"technology": "roce"}}));
    assert_eq!(judge(&listings(&[ETHERNET; 8])[0], &roce).verdict, Pass);
}

#[test]
fn ports_are_named_by_server_with_or_without_a_scenario() {
    for (good, bad) in listings(&[SOUND; 8]).into_iter().zip(listings(&sound_and(7, &[DOWN]))) {
        let at_once: String = good
            .lines()
            .zip(bad.lines())
            .map(|(a, b)| format!("gpu1: {a}\ngpu2: {b}\n"))
            .collect();
        for text in [&at_once, &format!("{good}{bad}")] {
            let verdicts: Vec<_> = judge(text, &dgx(4))
                .port_lists
                .iter()
                .map(|list| list.verdict)
                .collect();
            assert_eq!(verdicts, [Pass, Fail], "{text}");
        }
        let said = said(&read(&at_once));
        assert!(
            said.contains("of gpu2") && said.contains("mlx5_7 is not active"),
            "{said}"
        );
        assert_eq!(read(&good).verdict, Inconclusive);
    }
}

fn perftest(title: &str, unit: &str, rows: &str) -> String {
    let rule = "-".repeat(60);
    format!(
        "{rule}\n   {title} BW Test\n Dual-port : OFF\t\tDevice : mlx5_4\n Number of qps : 2\t\tTransport type : IB\n \
         Link type : IB\n{rule}\n #bytes #iterations BW peak[{unit}/sec] BW average[{unit}/sec] MsgRate[Mpps]\n{rows}\n{rule}\n"
    )
}

#[test]
fn perftest_is_read_in_its_own_units_and_for_one_direction() {
    let cases = [
        perftest(
            "RDMA_Write",
            "Gb",
            " 2 5000 0.10 0.09 5.6\n 1048576 5000 0.00 390.00 0.046",
        ),
        perftest("RDMA_Read", "MB", " 1048576 5000 46500.00 46491.62 0.046"),
        perftest("Send Bidirectional", "Gb", " 1048576 5000 781.00 780.00 0.093"),
        perftest("RDMA_Write", "Gb", " 1048576 5000 0.00 390.00 0.046").repeat(2),
    ];
    for text in cases {
        let check = judge(&text, &dgx(4));
        assert_eq!((check.verdict, check.transfers.len()), (Pass, 1), "{text}");
        assert_eq!(check.transfers[0].device.as_deref(), Some("mlx5_4"));
        assert_close(check.transfers[0].gbps.unwrap(), 390.0, 1e-4);
    }
}

#[test]
fn a_transfer_is_held_to_its_port() {
    let at = |bytes: u64, gbps: f64| perftest("RDMA_Write", "Gb", &format!(" {bytes} 5000 0.00 {gbps:.2} 0.04"));
    let cases = [
        (at(MIB, 390.0), Pass, "host_memory_only"),
        (format!("initializing CUDA\n{}", at(MIB, 390.0)), Pass, "partly_covered"),
        (at(MIB, 290.0), Inconclusive, "speed_doubtful"),
        (at(MIB, 196.0), Fail, "too_slow"),
        (at(512, 30.0), Inconclusive, "small_messages_only"),
        (at(MIB, 780.0), Inconclusive, "too_fast"),
        (
            at(MIB, 98.0).replace("Link type : IB", "Link type : Ethernet"),
            Inconclusive,
            "scenario_mismatch",
        ),
        (
            at(MIB, 390.0) + &perftest("RDMA_Write", "Gb", ""),
            Inconclusive,
            "no_results",
        ),
        (
            at(MIB, 390.0) + " Unable to init the socket connection",
            Fail,
            "run_aborted",
        ),
    ];
    for (text, verdict, code) in cases {
        let check = judge(&text, &dgx(4));
        assert_eq!((check.verdict, codes(&check)[0]), (verdict, code), "{text}");
    }
    assert!(said(&judge(&at(MIB, 196.0), &dgx(4))).contains("The pass mark is 320 Gb/s."));
}

fn showtopo(link: impl Fn(usize, usize) -> &'static str) -> String {
    let table = |title: &str, cell: &dyn Fn(usize, usize) -> &'static str| {
        let mut text = format!("===== {title} between two GPUs =====\n");
        text.extend((0..8).map(|gpu| format!("   GPU{gpu}")));
        for gpu in 0..8 {
            text += &format!("\nGPU{gpu}");
            text.extend((0..8).map(|peer| format!("   {}", if peer == gpu { "0" } else { cell(gpu, peer) })));
        }
        text + "\n\n"
    };
    table("Weight", &|_, _| "15") + &table("Hops", &|_, _| "1") + &table("Link Type", &link)
}

#[test]
fn amd_gpus_need_their_xgmi_links() {
    let mi300x = scenario(json!({"servers": 2, "server": {"gpu": "mi300x", "gpus": 8}}));
    let healthy = showtopo(|_, _| "XGMI");
    for text in [healthy.clone(), healthy.replace('\n', " ")] {
        let check = judge(&text, &mi300x);
        assert_eq!(
            (check.verdict, check.matrices.len(), check.matrices[0].gpus),
            (Pass, 1, Some(8))
        );
    }
    let one_link_lost = read(&showtopo(|a, b| if a * b == 10 { "PCIE" } else { "XGMI" }));
    assert_eq!(
        (
            one_link_lost.verdict,
            &one_link_lost.matrices[0].gpus_missing_nvlinks[..]
        ),
        (Fail, &[2, 5][..])
    );
    assert_eq!(codes(&one_link_lost), ["xgmi_missing"]);
    let none = showtopo(|_, _| "PCIE");
    assert_eq!(
        [judge(&none, &mi300x).verdict, read(&none).verdict],
        [Fail, Inconclusive]
    );
    assert_eq!(
        codes(&judge(&healthy[..healthy.len() - 80], &mi300x)),
        ["matrix_incomplete"]
    );
}

#[test]
fn ports_are_not_judged_where_no_fabric_is_planned() {
    let check = judge(
        &listings(&[DOWN; 8])[0],
        &scenario(json!({"servers": 4, "fabric": {"enabled": false}})),
    );
    assert!(check.verdict != Fail && codes(&check).contains(&"ports_unplanned"));
}
