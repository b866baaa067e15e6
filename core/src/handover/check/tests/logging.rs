//! NCCL's own log lines, with or without a table.

use super::*;
use crate::Verdict::{Fail, Inconclusive, Pass};

fn warned(warning: &str) -> String {
    log(32, 365.0).replace(
        HEADINGS,
        &format!("gpu001:9:9 [0] net.cc:7 NCCL WARN {warning}\n{HEADINGS}"),
    )
}

#[test]
fn warnings_count_by_what_they_say() {
    let sharp = scenario(json!({"servers": 4, "fabric": {"in_network_reduction": true}}));
    let no_sharp = warned("NET/IB : SHARP coll init error: No resource(-6)");
    assert!(codes(&judge(&no_sharp, &sharp)).contains(&"sharp_failed"));
    assert_eq!(
        judge(&no_sharp, &dgx(4)).verdict,
        Pass,
        "the scenario does not count on it"
    );
    for warning in [
        "NET/IB : Got completion from peer 192.0.2.7<4000> with error 12, opcode 0, len 0, vendor err 129",
        "NET/IB : mlx5_3:1 Got async event : port error",
        "NET/IB : mlx5_3:1 async fatal event on QP",
    ] {
        let check = judge(&warned(warning), &dgx(4));
        assert_eq!((check.verdict, codes(&check)), (Inconclusive, vec!["rdma_errors"]));
        assert!(said(&check).contains("gpu001") && said(&check).contains(warning));
    }
    let other = judge(
        &warned("Could not find real path of /sys/class/pci_bus/fffffff"),
        &dgx(4),
    );
    assert_eq!((other.verdict, codes(&other)), (Pass, vec!["nccl_warning"]));
}

#[test]
fn a_training_jobs_log_can_fail_but_never_pass() {
    let using = |network: &str| format!("step 1\ngpu000:9:9 [0] NCCL INFO Using network {network}\nloss 2.5\n");
    let sockets = judge(&using("Socket"), &dgx(4));
    assert_eq!(
        (sockets.verdict, codes(&sockets), sockets.runs.len()),
        (Fail, vec!["tcp_fallback", "log_only"], 0)
    );
    assert_eq!(codes(&read(&using("Socket")))[0], "tcp_fallback");
    let sound = judge(&using("IB"), &dgx(4));
    assert_eq!((sound.verdict, codes(&sound)), (Inconclusive, vec!["log_only"]));

    let one_server = using("Socket") + "gpu000:9:9 [0] NCCL INFO comm 0x1 rank 0 nranks 2 cudaDev 0 - Init COMPLETE\n";
    assert_eq!(codes(&judge(&one_server, &dgx(4))), ["log_only"]);
    let two_servers = one_server + "gpu001:9:9 [0] NCCL INFO Using network Socket\n";
    assert_eq!(judge(&two_servers, &dgx(4)).verdict, Fail);
}

#[test]
fn lines_after_a_footer_or_before_a_crash_still_count() {
    let late = |line: &str| judge(&format!("{}gpu002:9:9 [0] NCCL INFO {line}\n", log(32, 365.0)), &dgx(4));
    assert_eq!(
        ["Using network IB", "Using network Socket"].map(|line| late(line).verdict),
        [Pass, Fail]
    );
    let crashed =
        banner(32, 8) + "gpu001:9:9 [0] NCCL INFO Using network Socket\ngpu001: Test NCCL failure common.cu:1";
    assert_eq!(codes(&judge(&crashed, &dgx(4))), ["run_aborted", "tcp_fallback"]);
}
