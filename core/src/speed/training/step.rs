//! The time of one step.

use super::compute::weight_update;
use super::groups::Ranks;
use super::overlap::Overlap;
use super::traffic::{Channel, rounds};
use super::{Schedule, Split, TrainingJob, Work};
use crate::base::units::{Bytes, Seconds};
use crate::speed::training::{StepBreakdown, TrafficKind};

/// GPUs up to this many are taken to keep pace with each other.
const GPUS_IN_STEP: f64 = 8.0;

/// A step's communication, hidden or not, by [`TrafficKind`].
pub(super) type Communication = [Seconds; 5];

pub(super) fn communication(
    job: &TrainingJob,
    split: &Split,
    schedule: &Schedule,
    channels: &[Channel],
    time: &mut dyn FnMut(&Ranks, Bytes) -> Seconds,
) -> Communication {
    let mut times = Communication::default();
    for channel in channels {
        let flow = channel.flow(job, split, schedule);
        add(&mut times, channel.kind, flow.calls * time(&channel.ranks, flow.size));
    }
    times
}

/// Tokens move within domains while others cross the fabric. Other kinds' collectives take turns.
#[inline(always)]
pub(super) fn add(communication: &mut Communication, kind: TrafficKind, time: Seconds) {
    let total = &mut communication[kind as usize];
    *total = if kind == TrafficKind::Expert {
        total.max(time)
    } else {
        *total + time
    };
}

/// The share by which waiting for the slowest GPU lengthens a step.
pub(super) fn straggling(job: &TrainingJob, split: &Split) -> f64 {
    job.constants.straggling * libm::log2(f64::from(split.gpus()) / GPUS_IN_STEP).max(0.0)
}

/// How many micro-batches' time a stage stands idle while the pipeline fills and drains.
pub(super) fn bubble(split: &Split, schedule: &Schedule) -> f64 {
    let (stages, micro_batches) = (f64::from(split.pipeline), f64::from(schedule.micro_batches));
    let chunks = split.chunks(schedule);
    // With fewer micro-batches than stages, each one's journey through every chunk sets the pace.
    if micro_batches < stages {
        stages + (micro_batches - 1.0) / chunks - micro_batches
    } else {
        (stages - 1.0) / chunks
    }
}

/// Puts compute and communication together. With no communication, this is a floor under the step on any network.
pub(super) fn step(
    job: &TrainingJob,
    split: &Split,
    schedule: &Schedule,
    work: &Work,
    straggling: f64,
    communication: &Communication,
) -> StepBreakdown {
    let (micro_batches, layers) = (f64::from(schedule.micro_batches), f64::from(split.stage_layers));
    let layer_runs = micro_batches * layers;
    let stage = work.stage(split);
    let compute = micro_batches * stage;

    // Only part of the traffic can hide, and only for as long as there is work to run beside it.
    let exposed = |kind: TrafficKind, overlap: f64, beside: Seconds| {
        let time = communication[kind as usize];
        time - (overlap * time).min(beside)
    };
    let overlap = Overlap::new(job, split, schedule);
    let beside_data = (rounds(job, split, schedule) * split.pipeline).min(schedule.micro_batches);
    let tensor = exposed(TrafficKind::Tensor, overlap.tensor, layer_runs * work.matmuls);
    let context = exposed(TrafficKind::Context, overlap.context, layer_runs * work.attention);
    let expert = exposed(TrafficKind::Expert, overlap.expert, compute);
    let exchanges = exposed(TrafficKind::Pipeline, overlap.pipeline, compute);
    // The last stage has one exchange fewer than the others, which have time for it if its output layer sets the pace.
    let one_exchange = exchanges / (2.0 * split.chunks(schedule));
    let slack = compute - layer_runs * work.layer();
    let pipeline = exchanges - one_exchange.min(slack).max(Seconds(0.0));
    let data = exposed(TrafficKind::Data, overlap.data, f64::from(beside_data) * stage);

    let within_pipeline = tensor + context + expert + pipeline;
    let mean_layers = f64::from(job.model.layers) / f64::from(split.pipeline);
    let bubble = bubble(split, schedule) * (mean_layers * work.layer() + within_pipeline / micro_batches);
    let optimizer = weight_update(job, split);
    StepBreakdown {
        compute_s: compute.0,
        bubble_s: bubble.0,
        tensor_s: tensor.0,
        context_s: context.0,
        expert_s: expert.0,
        pipeline_s: pipeline.0,
        data_s: data.0,
        optimizer_s: optimizer.0,
        straggler_s: straggling * (compute + bubble + within_pipeline + data + optimizer).0,
    }
}

impl StepBreakdown {
    pub(super) fn communication(&self) -> Seconds {
        Seconds(self.tensor_s + self.context_s + self.expert_s + self.pipeline_s + self.data_s)
    }

    pub(super) fn total(&self) -> Seconds {
        Seconds(self.compute_s + self.bubble_s + self.optimizer_s + self.straggler_s) + self.communication()
    }
}
