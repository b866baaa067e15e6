//! Every sample here is written for these tests, in the layouts that the real programs print.

mod cabling;
mod calibration;
mod components;
mod coverage;
mod endings;
mod logging;
mod matrices;
mod peers;
mod properties;
mod reading;
mod verdicts;

use serde_json::json;

use crate::testing::scenario;
use crate::{Check, Scenario};

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

const HEADINGS: &str = "\
#                                                              out-of-place                       in-place
#       size         count      type   redop    root     time   algbw   busbw #wrong     time   algbw   busbw #wrong
#        (B)    (elements)                               (us)  (GB/s)  (GB/s)            (us)  (GB/s)  (GB/s)
";
const FOOTER: &str = "# Out of bounds values : 0 OK\n# Avg bus bandwidth    : 101.5\n#\n";

fn banner(ranks: u64, per_host: u64) -> String {
    let mut text = String::from(
        "# nThread 1 nGpus 1 minBytes 8 maxBytes 8589934592 step: 2(factor) validation: 1\n#\n# Using devices\n",
    );
    for rank in 0..ranks {
        let (host, device) = (rank / per_host, rank % per_host);
        text += &format!(
            "#  Rank {rank:2} Group  0 Pid {:6} on    gpu{host:03} device {device:2} [0x18] NVIDIA H100 80GB HBM3\n",
            900 + rank
        );
    }
    text
}

/// An all-reduce row with this bus bandwidth.
fn row(ranks: u64, bytes: u64, busbw: f64) -> String {
    let algbw = busbw * ranks as f64 / (2 * (ranks - 1)) as f64;
    let half = format!("  {:7.1}  {algbw:6.2}  {busbw:6.2}       0", bytes as f64 / algbw / 1e3);
    format!("{bytes:12}  {:12}     float     sum      -1{half}{half}\n", bytes / 4)
}

fn rows(ranks: u64, busbw: f64) -> String {
    [2 * GIB, 4 * GIB, 8 * GIB]
        .map(|bytes| row(ranks, bytes, busbw))
        .concat()
}

/// A whole all-reduce log from 8-GPU servers, with `info` lines before the table.
fn log_with(ranks: u64, busbw: f64, info: &[&str]) -> String {
    let info: String = info
        .iter()
        .map(|line| format!("gpu000:900:941 [0] NCCL INFO {line}\n"))
        .collect();
    format!("{}{info}{HEADINGS}{}{FOOTER}", banner(ranks, 8), rows(ranks, busbw))
}

fn log(ranks: u64, busbw: f64) -> String {
    log_with(ranks, busbw, &[])
}

/// DGX H100s, whose eight 400G NICs give a ring about 380 GB/s.
fn dgx(servers: u32) -> Scenario {
    scenario(json!({"servers": servers, "server": "dgx-h100"}))
}

fn read(text: &str) -> Check {
    crate::check(text.as_bytes(), None).unwrap()
}

fn judge(text: &str, scenario: &Scenario) -> Check {
    crate::check(text.as_bytes(), Some(scenario)).unwrap()
}

fn codes(check: &Check) -> Vec<&str> {
    check.findings.iter().map(|finding| finding.code.as_str()).collect()
}

fn said(check: &Check) -> String {
    check
        .findings
        .iter()
        .map(|finding| finding.message.clone() + "\n")
        .collect()
}

/// Each run's rank count and peak.
fn summary(check: &Check) -> Vec<(Option<u32>, Option<f64>)> {
    check
        .runs
        .iter()
        .map(|run| (run.ranks, run.peak_busbw_gbyte_s))
        .collect()
}

/// A matrix of `gpus` GPUs and `nics` NICs, given each cell between a GPU and another device.
fn matrix(gpus: usize, nics: usize, cell: impl Fn(usize, usize) -> &'static str) -> String {
    let label = |device: usize| {
        if device < gpus {
            format!("GPU{device}")
        } else {
            format!("NIC{}", device - gpus)
        }
    };
    let mut text: String = (0..gpus + nics).map(|device| format!("\t{}", label(device))).collect();
    text += "\tCPU Affinity\tNUMA Affinity\tGPU NUMA ID\n";
    for a in 0..gpus + nics {
        text += &label(a);
        for b in 0..gpus + nics {
            text += "\t";
            text += if a == b {
                " X "
            } else if a.min(b) >= gpus {
                "SYS"
            } else {
                cell(a.min(b), a.max(b))
            };
        }
        text += if a < gpus { "\t0-55,112-167\t0\t\tN/A\n" } else { "\n" };
    }
    text + "\nLegend:\n\n  X    = Self\n  SYS  = Between NUMA nodes\n  NV#  = A bonded set of # NVLinks\n"
}

/// The cells of a healthy 8-GPU server with a NIC beside each GPU.
fn hgx(gpu: usize, other: usize) -> &'static str {
    match other.checked_sub(8) {
        None => "NV18",
        Some(nic) if nic == gpu => "PIX",
        Some(nic) if nic / 4 == gpu / 4 => "NODE",
        Some(_) => "SYS",
    }
}

#[test]
fn output_is_judged_as_that_of_the_pool_with_its_gpu() {
    let pools = json!({"pools": [
        {"name": "new", "servers": 4, "server": "dgx-b200", "training": {}},
        {"name": "old", "servers": 4, "server": "dgx-h100"},
    ]});
    let check = judge(&log(32, 360.0), &scenario(pools));
    assert_eq!(check.verdict, crate::Verdict::Pass, "{}", said(&check));
    assert!(codes(&check).contains(&"pool_chosen") && check.pool.as_deref() == Some("old"));
}
