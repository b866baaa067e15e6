//! How much of the cluster a verdict speaks for.

use super::benchmark::Benchmark;
use super::remarks::Remarks;
use super::yardstick::Yardstick;
use super::{CheckedFabric, Coverage};
use crate::base::finding::FindingCode;
use crate::base::message::say;
use crate::speed::collective::Operation;

pub(super) fn of(benchmarks: &[Benchmark], fabrics: &[CheckedFabric], yardstick: &Yardstick) -> Coverage {
    let is_whole =
        |fabric: &CheckedFabric| fabric.planned_links > Some(0) && fabric.compared_links == fabric.planned_links;
    if benchmarks.is_empty() && fabrics.iter().any(is_whole) {
        Coverage::Cabling
    } else if benchmarks.is_empty() {
        Coverage::Components
    } else if yardstick.fabric.is_some() && !benchmarks.iter().any(|benchmark| yardstick.uses_nics(benchmark)) {
        Coverage::ScaleUp
    } else if most_gpus(benchmarks) < joined_gpus(yardstick) {
        Coverage::Part
    } else if yardstick.fabric.is_none() && yardstick.pool.spans_domains() {
        Coverage::ScaleUp
    } else {
        Coverage::Cluster
    }
}

/// Says what a pass leaves untested.
pub(super) fn remark(coverage: Coverage, benchmarks: &[Benchmark], yardstick: &Yardstick, remarks: &mut Remarks) {
    let (used, gpus) = (most_gpus(benchmarks), yardstick.pool.gpus());
    let whole_cluster = Benchmark::packed(Operation::AllToAll, gpus);
    let misses_spines = || {
        let as_all_to_all = |benchmark: &Benchmark| Benchmark::packed(Operation::AllToAll, benchmark.span());
        let widest = benchmarks.iter().max_by_key(|benchmark| benchmark.span());
        yardstick.crosses_leaves(&whole_cluster)
            && widest.is_some_and(|widest| !yardstick.crosses_leaves(&as_all_to_all(widest)))
    };
    let run_on_all = say::run_on_all_gpus(joined_gpus(yardstick));
    let (message, remedy) = match coverage {
        Coverage::Cluster => return,
        Coverage::Components | Coverage::Cabling => (say::covers_no_collective(), run_on_all),
        Coverage::ScaleUp if yardstick.fabric.is_none() => {
            (say::covers_some_gpus(used, gpus), say::repeat_on_every_domain())
        }
        Coverage::ScaleUp => (say::covers_no_fabric(used, gpus), say::run_on_all_gpus_with_mpi(gpus)),
        Coverage::Part if misses_spines() => (say::covers_one_leaf_group(used, gpus), run_on_all),
        Coverage::Part => (say::covers_some_gpus(used, gpus), run_on_all),
    };
    remarks.note(FindingCode::PARTLY_COVERED, message, remedy);
}

fn most_gpus(benchmarks: &[Benchmark]) -> u32 {
    benchmarks.iter().map(Benchmark::gpus).max().unwrap_or(0)
}

/// The most GPUs that one run can use.
fn joined_gpus(yardstick: &Yardstick) -> u32 {
    match yardstick.fabric {
        Some(_) => yardstick.pool.gpus(),
        None => yardstick.pool.gpus().min(yardstick.interconnect.domain()),
    }
}
