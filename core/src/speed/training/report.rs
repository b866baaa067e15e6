//! A run, as a plan shows it.

use super::constants::{COMMUNICATION_RANGE, DENSE_RANGE, MOE_RANGE};
use super::memory::memory;
use super::traffic::Channel;
use super::{Groups, Run};
use crate::base::units::Seconds;
use crate::input::scenario::{ParallelismSpec, Recompute, TrainingSpec};
use crate::speed::collective::Interconnect;
use crate::speed::machine::Upkeep;
use crate::speed::training::{Memory, Parallelism, Traffic, Training};

impl Run {
    pub(crate) fn report(&self, model: String, interconnect: &Interconnect, upkeep: &Upkeep) -> Training {
        let Self {
            job, split, schedule, ..
        } = self;
        let requirement = self.requirement(&mut Groups::new(interconnect));
        let likely = |figure: f64| self.step_range().map(|step_s| figure * step_s / self.step().0);
        Training {
            model,
            parameters: job.model.parameters() as u64,
            active_parameters: job.model.active_parameters() as u64,
            sequence_length: job.settings.sequence_length,
            global_batch: job.global_batch,
            micro_batch: schedule.micro_batch,
            micro_batches: schedule.micro_batches,
            recompute: schedule.recompute,
            recomputed_layer_share: schedule.recomputed_layer_share(),
            sharding: job.settings.sharding,
            parallelism: self.parallelism(),
            gpus: split.gpus(),
            step_s: self.step().0,
            step_range_s: self.step_range(),
            breakdown: self.breakdown,
            exposed_communication_s: self.exposed_communication().0,
            traffic: self
                .channels
                .iter()
                .map(|channel| self.traffic(channel, interconnect))
                .collect(),
            gradient_bytes: job.model.parameters() * job.gradient_bytes(),
            gradient_bytes_per_gpu: split.parameters() * job.gradient_bytes(),
            memory: self.memory(),
            mfu: self.mfu(),
            compute_efficiency: self.compute_efficiency(),
            tokens_per_s: self.tokens_per_s(),
            tokens_per_kwh: upkeep.per_kwh(self.tokens_per_s() * upkeep.goodput),
            tokens: job.settings.tokens,
            goodput: upkeep.goodput,
            days: self.days(upkeep),
            cost: self.cost(upkeep),
            days_range: likely(self.days(upkeep)),
            cost_range: self.cost(upkeep).map(likely),
            required_gbps_per_gpu: requirement.gbps_per_gpu,
            bandwidth: self.bandwidth_need(interconnect, &requirement),
        }
    }

    fn traffic(&self, channel: &Channel, interconnect: &Interconnect) -> Traffic {
        let flow = channel.flow(&self.job, &self.split, &self.schedule);
        Traffic {
            kind: channel.kind,
            operation: channel.ranks.operation,
            ranks: channel.ranks.count,
            size_bytes: flow.size.0,
            calls: flow.calls,
            time_s: channel.time(&flow, interconnect).0,
            uses_fabric: channel.uses_fabric,
        }
    }

    pub(crate) fn step_range(&self) -> [f64; 2] {
        let (uncertain, [fastest, slowest]) = match (self.job.settings.compute_efficiency, self.job.model.experts) {
            (Some(_), _) => (self.exposed_communication(), COMMUNICATION_RANGE),
            (None, 0) => (self.step(), DENSE_RANGE),
            (None, _) => (self.step(), MOE_RANGE),
        };
        let certain = self.step() - uncertain;
        [(certain + fastest * uncertain).0, (certain + slowest * uncertain).0]
    }

    pub(crate) fn parallelism(&self) -> Parallelism {
        self.split.parallelism(&self.schedule)
    }

    pub(crate) fn micro_batch(&self) -> u32 {
        self.schedule.micro_batch
    }

    pub(crate) fn recompute(&self) -> Recompute {
        self.schedule.recompute
    }

    pub(crate) fn memory(&self) -> Memory {
        memory(&self.job, &self.split, &self.schedule)
    }

    /// Whether no tuning of the runtime could make it fit.
    pub(crate) fn exceeds_physical_memory(&self) -> bool {
        self.memory().total_bytes > self.job.machine.physical_memory().0
    }

    pub(crate) fn exposed_communication(&self) -> Seconds {
        self.breakdown.communication()
    }

    pub(super) fn compute_efficiency(&self) -> f64 {
        self.job
            .settings
            .compute_efficiency
            .unwrap_or_else(|| self.work.efficiency(&self.job))
    }

    pub(crate) fn tokens_per_s(&self) -> f64 {
        self.job.tokens_per_step() / self.step().0
    }

    pub(crate) fn mfu(&self) -> f64 {
        let peak = self.job.peak_flops() * f64::from(self.job.machine.pool_gpus);
        self.tokens_per_s() * self.job.flops_per_token() / peak
    }

    pub(crate) fn days(&self, upkeep: &Upkeep) -> f64 {
        Seconds(self.job.settings.tokens / self.tokens_per_s() / upkeep.goodput) / Seconds::DAY
    }

    pub(crate) fn cost(&self, upkeep: &Upkeep) -> Option<f64> {
        upkeep.cost_per_day.map(|per_day| per_day * self.days(upkeep))
    }

    /// Swaps a measured step, which holds for one design only, for the efficiency that it implies.
    pub(crate) fn record_efficiency(&self, spec: &mut TrainingSpec) {
        if spec.measured_step_s.take().is_some() {
            spec.compute_efficiency = self.job.settings.compute_efficiency;
        }
    }

    /// Writes every choice into a scenario's `training`.
    pub(crate) fn record_choices(&self, spec: &mut TrainingSpec) {
        let chosen = self.parallelism();
        self.job.settings.record_choices(spec);
        self.record_efficiency(spec);
        spec.global_batch = Some(self.job.global_batch);
        spec.micro_batch = Some(self.micro_batch());
        spec.recompute = Some(self.recompute());
        spec.parallelism = Some(ParallelismSpec {
            tensor: Some(chosen.tensor),
            pipeline: Some(chosen.pipeline),
            context: Some(chosen.context),
            expert: Some(chosen.expert),
            expert_tensor: Some(chosen.expert_tensor),
            virtual_stages: Some(chosen.virtual_stages),
        });
    }
}
