//! Compares like runs with each other, which shows a loss far smaller than the model's error.

use super::nccl::Transcript;
use super::remarks::Remarks;
use super::yardstick::LARGE;
use super::{CheckedRun, Verdict, paste, run};
use crate::base::finding::FindingCode;
use crate::base::message::{Message, say};
use crate::base::order;
use crate::speed::collective::Operation;

const FEWEST_PEERS: usize = 3;
/// Estimates of how far healthy servers fall below their peers. Direct sends depend more on where the servers stand.
const TOLERANCE: f64 = 0.05;
const DIRECT_TOLERANCE: f64 = 0.1;
/// Where the good runs differ among themselves, the tolerance is this many times their spread, up to a limit.
const SPREADS: f64 = 3.0;
const WIDEST_TOLERANCE: f64 = 0.15;
const MOST_NAMED: usize = 16;

struct Entry<'a> {
    /// Its place among the runs.
    index: usize,
    /// A fingerprint of all that should decide its speed.
    kind: u64,
    operation: Operation,
    busbw: f64,
    hosts: Vec<&'a str>,
}

pub(super) fn compare(transcripts: &[Transcript], runs: &mut [CheckedRun], remarks: &mut Remarks) {
    let entry = |(index, (transcript, run))| Entry::new(index, transcript, run);
    let mut entries: Vec<Entry> = transcripts.iter().zip(&*runs).enumerate().filter_map(entry).collect();
    order::sort_by_key(&mut entries, |entry| entry.kind as f64);
    for like in entries
        .chunk_by(|a, b| a.kind == b.kind)
        .filter(|like| like.len() >= FEWEST_PEERS)
    {
        let (usual, least) = usual_and_least(like);
        let (slow, healthy): (Vec<&Entry>, Vec<&Entry>) = like.iter().partition(|entry| entry.busbw < least);
        let (in_slow, in_healthy) = (Appearances::of(&slow), Appearances::of(&healthy));
        let mut named = Vec::new();
        for entry in slow {
            let (transcript, run) = (&transcripts[entry.index], &mut runs[entry.index]);
            let subject = run::subject(transcript, run.operation);
            let lag = say::slower_than_peers(subject, entry.busbw, entry.busbw / usual, usual, healthy.len());
            let (suspects, slow_runs) = entry.suspects(&in_slow, &in_healthy);
            let Some(&first) = suspects.first() else {
                remarks.note(
                    FindingCode::SLOWER_THAN_PEERS,
                    say::servers_cleared(lag),
                    say::repeat_or_trace_path(),
                );
                continue;
            };
            run.verdict = run.verdict.max(Verdict::Inconclusive);
            let message = match slow_runs {
                1 => say::servers_of_slow_run(lag, listed(&suspects)),
                _ if named.contains(&first) => continue,
                _ => say::servers_common_to_slow_runs(lag, listed(&suspects), slow_runs),
            };
            if slow_runs > 1 && named.len() < MOST_NAMED {
                named.push(first);
            }
            remarks.warning(FindingCode::SLOWER_THAN_PEERS, message, say::pair_with_good_server());
        }
    }
}

/// What a good run gives, and the least that is still like it. The upper quartile holds even if most runs are slow.
fn usual_and_least(like: &[Entry]) -> (f64, f64) {
    let mut speeds: Vec<f64> = like.iter().map(|entry| entry.busbw).collect();
    order::sort_by_key(&mut speeds, |speed| -speed);
    let (best, usual) = (speeds[0], speeds[(speeds.len() - 1) / 4]);
    let tolerance = match like[0].operation {
        Operation::AllToAll | Operation::SendRecv => DIRECT_TOLERANCE,
        _ => TOLERANCE,
    };
    let spread = best / usual - 1.0;
    (
        usual,
        usual * (1.0 - (SPREADS * spread).clamp(tolerance, WIDEST_TOLERANCE)),
    )
}

impl<'a> Entry<'a> {
    fn new(index: usize, transcript: &'a Transcript, run: &CheckedRun) -> Option<Self> {
        let largest = transcript.timed_rows().max_by_key(|row| row.bytes)?;
        let (operation, mut hosts) = (run.operation?, transcript.host_names());
        // Without its rank list, a run is known by the host that `pdsh` names, or by its file.
        if hosts.is_empty() {
            hosts.extend(transcript.source.as_deref());
        }
        let settings = [
            operation as u64,
            run.ranks?.into(),
            hosts.len() as u64,
            transcript.devices.groups(),
            transcript.signs.algorithm.map_or(0, |algorithm| algorithm as u64 + 1),
            largest.bytes,
            largest.variant,
        ];
        let gpu = run.gpu.as_deref().unwrap_or("");
        let kind = settings
            .iter()
            .fold(String::from(gpu), |kind, setting| format!("{kind} {setting}"));
        let busbw = run.peak_busbw_gbyte_s.filter(|&busbw| busbw > 0.0)?;
        (largest.bytes as f64 >= LARGE.0 && !hosts.is_empty()).then(|| Self {
            index,
            kind: paste::fingerprint(&kind),
            operation,
            busbw,
            hosts,
        })
    }

    /// Of its hosts that are in no healthy run, those that are in the most slow ones, and in how many.
    fn suspects(&self, in_slow: &Appearances, in_healthy: &Appearances) -> (Vec<&'a str>, usize) {
        let uncleared = || self.hosts.iter().copied().filter(|host| in_healthy.count(host) == 0);
        let most = uncleared().map(|host| in_slow.count(host)).max().unwrap_or(0);
        (uncleared().filter(|host| in_slow.count(host) == most).collect(), most)
    }
}

/// The sorted fingerprints of some runs' hosts.
struct Appearances(Vec<u64>);

impl Appearances {
    fn of(entries: &[&Entry]) -> Self {
        let hosts = entries.iter().flat_map(|entry| &entry.hosts);
        let mut hosts: Vec<u64> = hosts.map(|host| paste::fingerprint(host)).collect();
        order::sort_by_key(&mut hosts, |&host| host as f64);
        Self(hosts)
    }

    fn count(&self, host: &str) -> usize {
        let host = paste::fingerprint(host);
        self.0.partition_point(|&other| other <= host) - self.0.partition_point(|&other| other < host)
    }
}

fn listed(hosts: &[&str]) -> Message {
    match hosts.split_at_checked(MOST_NAMED) {
        Some((first, others)) if !others.is_empty() => say::names_and_others(first, others.len()),
        _ => say::names_in_full(hosts),
    }
}
