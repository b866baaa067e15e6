use super::*;
use crate::Verdict::{Inconclusive, Pass};

/// A ring all-reduce on these servers.
fn on(servers: &[u32], busbw: f64) -> String {
    let mut text = format!(
        "$ NCCL_ALGO=Ring all_reduce_perf\n{}",
        log(8 * servers.len() as u64, busbw)
    );
    for (index, server) in servers.iter().enumerate() {
        text = text.replace(&format!("gpu{index:03}"), &format!("dgx{server}"));
    }
    text
}

#[test]
fn a_group_a_little_slower_than_its_peers_is_named() {
    let groups = |speeds: [f64; 4]| -> String {
        let group = |(group, busbw): (u32, f64)| on(&[2 * group, 2 * group + 1], busbw);
        (0..).zip(speeds).map(group).collect()
    };
    assert_eq!(judge(&groups([380.0, 372.0, 377.0, 368.0]), &dgx(8)).verdict, Pass);
    let text = groups([380.0, 378.0, 352.0, 379.0]);
    let check = judge(&text, &dgx(8));
    assert_eq!((codes(&check), &check.calibration), (vec!["slower_than_peers"], &None));
    assert_eq!(
        check.runs.iter().map(|run| run.verdict).collect::<Vec<_>>(),
        [Pass, Pass, Inconclusive, Pass]
    );
    for check in [check, read(&text)] {
        assert!(said(&check).contains("dgx4 and dgx5"), "{}", said(&check));
    }
}

#[test]
fn the_server_common_to_slow_pairs_is_named_once_and_alone() {
    for servers in [3, 6] {
        let pairs = (0..servers).flat_map(|a| (0..a).map(move |b| [a, b]));
        let text: String = pairs
            .map(|pair| on(&pair, if pair.contains(&1) { 330.0 } else { 380.0 }))
            .collect();
        let check = judge(&text, &dgx(8));
        assert_eq!(codes(&check), ["slower_than_peers"]);
        assert!(
            said(&check).contains(&format!("dgx1 took part in {} slow runs", servers - 1)),
            "{}",
            said(&check)
        );
        assert_eq!(said(&check).matches("dgx").count(), 1);
    }
}

#[test]
fn unlike_runs_and_servers_that_do_well_elsewhere_are_not_blamed() {
    let unlike = [
        on(&[0], 470.0),
        on(&[1], 470.0),
        on(&[2, 3], 380.0),
        on(&[4, 5, 6, 7], 350.0),
    ];
    assert_eq!(codes(&judge(&unlike.concat(), &dgx(8))), ["partly_covered"]);
    let repeated = [380.0, 350.0, 380.0].map(|busbw| on(&[0, 1], busbw));
    let check = judge(&repeated.concat(), &dgx(2));
    assert_eq!((check.verdict, codes(&check)), (Pass, vec!["slower_than_peers"]));
}

#[test]
fn rows_alone_are_known_by_the_host_that_printed_them() {
    let from = |host: u32| -> String {
        let rows = rows(8, if host == 2 { 430.0 } else { 478.0 });
        rows.lines().map(|row| format!("dgx{host}: {row}\n")).collect()
    };
    let check = judge(&(0..5).map(from).collect::<String>(), &dgx(8));
    assert_eq!(check.verdict, Inconclusive);
    assert!(said(&check).contains("Suspect dgx2."), "{}", said(&check));
}
