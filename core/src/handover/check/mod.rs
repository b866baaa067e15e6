//! Judges a real cluster's output.

mod benchmark;
mod cabling;
mod calibrate;
mod causes;
mod coverage;
mod faults;
mod integrity;
mod matrix;
mod nccl;
mod paste;
mod peers;
mod pool;
mod ports;
mod remarks;
mod report;
mod run;
mod speed;
mod transfers;
mod yardstick;

#[cfg(test)]
mod tests;

pub use report::*;
pub(crate) use {
    benchmark::Benchmark,
    cabling::{Identity, identities},
    faults::NCCL_LOGGING,
    paste::fingerprint,
    yardstick::{LARGE, Yardstick},
};

use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::finding::FindingCode;
use crate::base::message::say;
use crate::handover::export::ExportOptions;
use crate::input::content;
use crate::input::scenario::Scenario;
use nccl::Transcript;
use remarks::Remarks;

/// Each run or matrix takes far more memory than its text.
const MOST_ITEMS: usize = 1_000_000;

/// Judges pasted output of nccl-tests, rccl-tests, perftest, `ibstat`, `ibstatus`, `nvidia-smi topo -m` or
/// `rocm-smi --showtopo`, NCCL's own log lines, and the links that `ibnetdiscover`, `iblinkinfo` or LLDP list.
///
/// Without a scenario, runs are read and can fail, but cannot pass.
///
/// ```
/// let log = "1073741824 268435456 float sum -1 98000 10.96 20.54 0 98000 10.96 20.54 0";
/// let scenario = fabricalc::Scenario::from_json(r#"{"servers": 2}"#)?;
/// let check = fabricalc::check(log.as_bytes(), Some(&scenario))?;
/// assert_eq!(check.verdict, fabricalc::Verdict::Fail);
/// assert_eq!(check.runs[0].ranks, Some(16));
/// assert_eq!(check.runs[0].causes[0].code, "tcp_fallback");
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn check(content: &[u8], scenario: Option<&Scenario>) -> Result<Check> {
    check_with(content, scenario, &ExportOptions::default())
}

/// The same as [`check`], for a cluster whose devices and ports were named with these options of `export`.
///
/// `network` says which network a list of links is of, and `pool` which pool was tested.
pub fn check_with(content: &[u8], scenario: Option<&Scenario>, options: &ExportOptions) -> Result<Check> {
    let text = content::text(content)?;
    let whole = paste::plain(&text);
    let dumps = cabling::Dumps::read(&whole);
    let plain = dumps.rest_of(&whole);
    let (transcripts, logs): (Vec<_>, Vec<_>) = nccl::read(&text, &plain).into_iter().partition(Transcript::is_test);
    let tested = scenario
        .map(|scenario| pool::tested(scenario, &transcripts, options.pool.as_deref()))
        .transpose()?;
    let (design, on_pool) = tested.unzip();
    let pool_name = design.as_ref().map(|design| design.pool.name.clone());
    let yardstick = design.map(|design| Yardstick::new(design.pool, design.fabric));
    let mut remarks = Remarks::new();
    let pool = yardstick.as_ref().map(|yardstick| &yardstick.pool);
    let matrices = matrix::check(&plain, pool, &mut remarks);
    let port_lists = ports::check(&plain, yardstick.as_ref(), &mut remarks);
    let transfers = transfers::check(&plain, pool, &mut remarks);
    let needing_scenario = transcripts.len() + port_lists.len() + transfers.len();
    let fabrics = cabling::check(dumps, &plain, scenario, options, &mut remarks)?;
    let items = needing_scenario + matrices.len() + fabrics.len();
    // A list of links is of every pool at once.
    let on_pool = on_pool.flatten().filter(|_| items == 0 || items > fabrics.len());
    if items + logs.len() > MOST_ITEMS {
        let fault = say::too_many_items(MOST_ITEMS);
        return Err(InputError::new(ErrorCode::LimitExceeded, "content", fault));
    }
    let (mut runs, benchmarks): (Vec<_>, Vec<_>) = transcripts
        .iter()
        .map(|run| run::judge(run, yardstick.as_ref(), &mut remarks))
        .unzip();
    peers::compare(&transcripts, &mut runs, &mut remarks);
    for log in &logs {
        run::judge_log(log, yardstick.as_ref(), &mut remarks);
    }

    if runs.is_empty() && !logs.is_empty() {
        remarks.warning(FindingCode::LOG_ONLY, say::log_only(), say::time_a_collective());
    } else if items == 0 {
        remarks.warning(
            FindingCode::NOTHING_TO_CHECK,
            say::nothing_to_check(),
            say::paste_test_output(),
        );
    }
    let can_pass = scenario.is_some() || needing_scenario == 0;
    if !can_pass {
        remarks.note(FindingCode::NO_SCENARIO, say::speed_not_judged(), say::give_scenario());
    }
    let of_fabrics = fabrics.iter().map(|fabric| fabric.verdict);
    let verdict = of_fabrics
        .fold(remarks.worst(), Verdict::max)
        .max(Verdict::at_best(can_pass));
    let (mut coverage, mut calibration, mut on_calibration) = (Coverage::Components, None, None);
    if let Some(yardstick) = yardstick {
        let compared: Vec<Benchmark> = benchmarks.iter().flatten().copied().collect();
        coverage = coverage::of(&compared, &fabrics, &yardstick);
        on_calibration = yardstick.calibration_finding.clone().filter(|_| !compared.is_empty());
        if verdict == Verdict::Pass {
            coverage::remark(coverage, &compared, &yardstick, &mut remarks);
            calibration = calibrate::calibrate(yardstick, &runs, &benchmarks, &mut remarks);
        }
    }
    Ok(Check {
        verdict,
        coverage,
        pool: pool_name,
        runs,
        matrices,
        port_lists,
        transfers,
        fabrics,
        findings: remarks
            .into_findings(on_calibration)
            .into_iter()
            .chain(on_pool)
            .collect(),
        calibration,
    })
}
