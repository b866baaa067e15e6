//! Judges a perftest transfer between two NICs against the rate of one port.

mod read;

use read::Transfer;

use super::remarks::Remarks;
use super::{CheckedTransfer, Verdict, paste};
use crate::base::finding::FindingCode;
use crate::base::message::{Message, say};
use crate::base::units::Bytes;
use crate::input::catalog::Technology;
use crate::input::scenario::Pool;

/// Estimates. Headers cost a healthy link under a tenth of its rate, and one at half speed cannot pass a half.
const PASS_SHARE: f64 = 0.8;
const FAIL_SHARE: f64 = 0.6;
/// perftest's default size, which fills a link.
const LARGE_ENOUGH: Bytes = Bytes(65_536.0);

pub(super) fn check(text: &str, pool: Option<&Pool>, remarks: &mut Remarks) -> Vec<CheckedTransfer> {
    read::read(text)
        .into_iter()
        .map(|transfer| judge(transfer, pool, remarks))
        .collect()
}

fn judge(transfer: Transfer, pool: Option<&Pool>, remarks: &mut Remarks) -> CheckedTransfer {
    let place = paste::place(transfer.source.as_deref(), transfer.line);
    let subject = match &transfer.device {
        Some(device) => say::the_transfer_on(device, place),
        None => say::the_transfer(place),
    };
    let flows = f64::from((1 + u8::from(transfer.is_bidirectional)) * (1 + u8::from(transfer.uses_two_ports)));
    let result = transfer.result.map(|(size, gbps)| (size, gbps / flows));
    let mut share_of_line_rate = None;
    match (&transfer.failure, result, pool) {
        (Some(failure), ..) => remarks.error(
            FindingCode::RUN_ABORTED,
            say::run_aborted(subject, failure),
            say::check_both_ports(),
        ),
        (None, None, _) => remarks.warning(
            FindingCode::NO_RESULTS,
            say::run_without_results(subject),
            say::check_both_ports(),
        ),
        (None, Some(result), Some(pool)) => share_of_line_rate = compare(&transfer, result, pool, subject, remarks),
        (None, Some(_), None) => {}
    }
    CheckedTransfer {
        line: transfer.line,
        verdict: remarks.take_verdict().max(Verdict::at_best(pool.is_some())),
        device: transfer.device,
        gpu_memory: transfer.uses_gpu_memory,
        size_bytes: result.map(|(size, _)| size.0 as u64),
        gbps: result.map(|(_, gbps)| gbps),
        share_of_line_rate,
    }
}

/// Returns its share of what the port and its slot can carry, if that says anything.
fn compare(
    transfer: &Transfer,
    (size, gbps): (Bytes, f64),
    pool: &Pool,
    subject: Message,
    remarks: &mut Remarks,
) -> Option<f64> {
    let technology = pool.fabric.technology;
    let is_planned_kind = match technology {
        Technology::Infiniband => transfer.is_ethernet != Some(true),
        Technology::Roce => transfer.is_ethernet != Some(false),
        _ => technology == Technology::Efa,
    };
    if !is_planned_kind {
        let message = say::transfer_on_other_network(subject, technology.title());
        remarks.warning(FindingCode::SCENARIO_MISMATCH, message, say::test_compute_nic());
        return None;
    }
    let line_gbps = pool.fabric.ports.host_gbps.min(pool.nic_bandwidth().in_gbps());
    let share = gbps / line_gbps;
    let figures = say::gbps_against_line_rate(gbps, share, line_gbps);
    if gbps > pool.nic_line_rate().in_gbps() {
        remarks.warning(
            FindingCode::TOO_FAST,
            say::too_fast(subject, figures),
            say::test_between_servers(),
        );
    } else if share >= PASS_SHARE {
        if !transfer.uses_gpu_memory {
            remarks.note(
                FindingCode::HOST_MEMORY_ONLY,
                say::host_memory_only(subject),
                say::test_gpu_memory(),
            );
        }
    } else if size < LARGE_ENOUGH {
        let message = say::small_messages_only(subject, size);
        remarks.warning(FindingCode::SMALL_MESSAGES_ONLY, message, say::transfer_more());
        return None;
    } else if share < FAIL_SHARE {
        let remedy = if transfer.uses_gpu_memory {
            say::mend_gpu_transfer()
        } else {
            say::mend_transfer()
        };
        remarks.error(
            FindingCode::TOO_SLOW,
            say::transfer_too_slow(subject, figures, PASS_SHARE * line_gbps),
            remedy,
        );
    } else {
        remarks.warning(
            FindingCode::SPEED_DOUBTFUL,
            say::transfer_doubtful(subject, figures),
            say::transfer_more(),
        );
    }
    Some(share)
}
