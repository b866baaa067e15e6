//! What to know or to fix about a training job.

use super::Run;
use crate::base::finding::{Finding, FindingCode, Severity};
use crate::base::message::say;
use crate::base::units::{Bytes, Seconds};
use crate::input::scenario::Precision;
use crate::speed::collective::Interconnect;
use crate::speed::training::Training;

/// Waste below this share is not worth a finding.
const NOTICEABLE: f64 = 0.05;
/// A fabric this much slower than an unlimited one is worth a warning, and below it a note.
const SERIOUS_SLOWDOWN: f64 = 0.25;

impl Run {
    pub(crate) fn findings(&self, training: &Training, interconnect: &Interconnect) -> Vec<Finding> {
        let all = [
            self.overflow(training),
            self.idle_gpus(),
            self.uneven_heads(),
            self.uneven_stages(),
            self.uneven_batch(),
            self.missing_fp8(),
            self.derived_efficiency(),
            self.tcp_limit(training)
                .or_else(|| network_limit(training, interconnect)),
        ];
        all.into_iter().flatten().collect()
    }

    fn overflow(&self, training: &Training) -> Option<Finding> {
        let memory = Some(training.memory).filter(|memory| !memory.fits)?;
        let (needed, usable) = (Bytes(memory.total_bytes), Bytes(memory.usable_bytes));
        let (severity, message) = if self.exceeds_physical_memory() {
            (
                Severity::Error,
                say::training_overflows(needed, Bytes(memory.activations_bytes), usable),
            )
        } else {
            (Severity::Warning, say::training_barely_fits(needed, usable))
        };
        Some(Finding::new(
            severity,
            FindingCode::TRAINING_MEMORY_OVERFLOW,
            message,
            say::make_training_fit(),
        ))
    }

    fn idle_gpus(&self) -> Option<Finding> {
        let (machine, split) = (&self.job.machine, &self.split);
        let (used, all) = (split.gpus(), machine.pool_gpus);
        let largest_set = split.experts.stride.max(split.tensor);
        let (message, remedy) = if machine.joined_gpus < all {
            (say::idle_without_fabric(used, all), say::give_servers_a_fabric())
        } else if machine.gpus_in_sets_of(largest_set) < machine.joined_gpus {
            (say::idle_in_racks(used, all), say::divide_the_domain())
        } else if all - used >= used / split.data * split.expert {
            (say::idle_for_small_batch(used, all), say::raise_global_batch())
        } else {
            (say::idle_remainder(used, all), say::divide_the_gpus())
        };
        let idle = f64::from(all - used) / f64::from(all);
        (idle > 0.0).then(|| Finding::new(warning_if(idle > NOTICEABLE), FindingCode::IDLE_GPUS, message, remedy))
    }

    fn uneven_heads(&self) -> Option<Finding> {
        let (heads, tensor) = (self.job.model.heads, self.split.tensor);
        (!heads.is_multiple_of(tensor)).then(|| {
            Finding::warning(
                FindingCode::UNEVEN_HEADS,
                say::uneven_heads(heads, tensor),
                say::divide_the_heads(),
            )
            .unset(&["training.parallelism.tensor"])
        })
    }

    fn uneven_stages(&self) -> Option<Finding> {
        let (layers, stages, fullest) = (self.job.model.layers, self.split.pipeline, self.split.stage_layers);
        let waste = f64::from(fullest * stages) / f64::from(layers) - 1.0;
        (waste > NOTICEABLE && self.job.settings.parallelism.pipeline.is_some()).then(|| {
            let message = say::uneven_stages(layers, stages, waste);
            Finding::note(FindingCode::UNEVEN_STAGES, message, say::divide_the_layers())
                .unset(&["training.parallelism.pipeline"])
        })
    }

    fn uneven_batch(&self) -> Option<Finding> {
        let round = u64::from(self.split.data) * u64::from(self.schedule.micro_batch);
        let padded = round * u64::from(self.schedule.micro_batches);
        (padded as f64 > (1.0 + NOTICEABLE) * f64::from(self.job.global_batch)).then(|| {
            let message = say::uneven_batch(self.job.global_batch, padded);
            Finding::note(FindingCode::UNEVEN_BATCH, message, say::round_global_batch(round))
                .set_number("training.global_batch", padded as f64)
        })
    }

    fn missing_fp8(&self) -> Option<Finding> {
        (self.job.settings.precision == Precision::Fp8 && !self.job.runs_in_fp8()).then(|| {
            Finding::warning(FindingCode::NO_FP8, say::training_lacks_fp8(), say::train_in_bf16())
                .set_word("training.precision", &Precision::Bf16)
        })
    }

    fn tcp_limit(&self, training: &Training) -> Option<Finding> {
        let share = training.exposed_communication_s / training.step_s;
        (self.job.machine.over_tcp && self.uses_fabric() && share > SERIOUS_SLOWDOWN).then(|| {
            Finding::warning(
                FindingCode::TCP_BOUND,
                say::step_is_tcp_bound(share),
                say::train_over_rdma(),
            )
        })
    }

    fn derived_efficiency(&self) -> Option<Finding> {
        let (measured, efficiency) = (self.job.settings.measured_step?, self.compute_efficiency());
        Some(Finding::note(
            FindingCode::EFFICIENCY_FROM_MEASUREMENT,
            say::efficiency_from_measurement(measured, efficiency),
            say::carry_efficiency_over(efficiency),
        ))
    }
}

fn network_limit(training: &Training, interconnect: &Interconnect) -> Option<Finding> {
    let (need, required) = (&training.bandwidth, training.required_gbps_per_gpu);
    if need.latency_bound {
        let message = say::step_is_latency_bound(Seconds(need.latency_s), Seconds(training.step_s));
        return Some(Finding::note(
            FindingCode::LATENCY_BOUND,
            message,
            say::use_larger_collectives(),
        ));
    }
    let provided = need.provided_gbps_per_gpu.filter(|_| need.slowdown > need.tolerance)?;
    let message = say::step_is_bandwidth_bound(provided, need.slowdown, required, need.tolerance);
    let remedy = match interconnect.usable_gbps_per_gpu() {
        Some(usable) if required > usable => say::send_less(usable),
        _ => say::weigh_faster_fabric(),
    };
    let severity = warning_if(need.slowdown > SERIOUS_SLOWDOWN);
    Some(Finding::new(severity, FindingCode::BANDWIDTH_BOUND, message, remedy))
}

fn warning_if(serious: bool) -> Severity {
    if serious { Severity::Warning } else { Severity::Note }
}
