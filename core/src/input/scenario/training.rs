//! The `training` key.

use super::MOST_GPUS;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Seconds;
use crate::input::catalog::ModelSpec;
use crate::input::read::{Choice, within};

/// The longest sequence or context.
pub(super) const MOST_TOKENS: f64 = 1e8;

keywords! {
    /// The number format of matrix multiplications.
    pub enum Precision {
        /// 16-bit brain floats.
        Bf16 = "bf16",
        /// 16-bit IEEE floats.
        Fp16 = "fp16",
        /// 8-bit floats.
        Fp8 = "fp8",
        /// 4-bit weights, for inference only.
        Fp4 = "fp4",
    }
}

keywords! {
    /// Which activations are dropped in the forward pass and computed again in the backward pass.
    pub enum Recompute {
        /// All are kept.
        None = "none",
        /// Those that are large and cheap: attention scores, norms and activation functions. Then, in as many layers as
        /// it takes to fit, all but the layer's input and attention's output.
        Selective = "selective",
        /// All but each layer's input.
        Full = "full",
    }
}

keywords! {
    /// What is split among the GPUs that would otherwise hold the same weights.
    pub enum Sharding {
        /// Nothing: gradients are all-reduced.
        None = "none",
        /// Optimizer state.
        Zero1 = "zero1",
        /// Optimizer state and gradients.
        Zero2 = "zero2",
        /// Optimizer state, gradients and weights (FSDP).
        Zero3 = "zero3",
        /// As `zero3` within each `shard_group`, with gradients all-reduced between groups (HSDP).
        Hybrid = "hybrid",
    }
}

keywords! {
    /// The generation of the training stack, which decides how fast attention runs and what traffic hides behind compute.
    pub enum Software {
        /// Since mid-2024: attention kernels tuned for the GPU, and tensor traffic cut into the multiplications.
        Current = "current",
        /// From 2023 to mid-2024: FlashAttention 2 or earlier, and tensor traffic hidden only in the backward pass.
        Previous = "previous",
        /// Up to 2022: as `previous`, and neither pipeline traffic nor unsharded gradients hide.
        Legacy = "legacy",
    }
}

keywords! {
    /// Where a job's servers are.
    pub enum Placement {
        /// Side by side, and ranked in cabling order.
        Packed = "packed",
        /// Anywhere in the cluster, and ranked in no order.
        Scattered = "scattered",
    }
}

keywords! {
    /// A part of how a job is split and scheduled.
    pub enum Tunable {
        /// `parallelism.tensor`.
        Tensor = "tensor",
        /// `parallelism.pipeline`.
        Pipeline = "pipeline",
        /// `parallelism.context`.
        Context = "context",
        /// `parallelism.expert`.
        Expert = "expert",
        /// `parallelism.virtual_stages`.
        VirtualStages = "virtual_stages",
        /// `micro_batch`.
        MicroBatch = "micro_batch",
        /// `recompute`.
        Recompute = "recompute",
    }
}

settings! {
    /// How the model is split over GPUs. A degree that is left out is chosen; data parallelism takes the rest.
    pub struct ParallelismSpec {
        /// GPUs that split each layer's matrices.
        tensor: u32,
        /// Stages that split the layers.
        pipeline: u32,
        /// GPUs that split each sequence.
        context: u32,
        /// GPUs that split a layer's experts.
        expert: u32,
        /// GPUs that split each expert's matrices. Default 1.
        expert_tensor: u32,
        /// Interleaved chunks of layers in each pipeline stage.
        virtual_stages: u32,
    }
}

settings! {
    /// A training job.
    pub struct TrainingSpec {
        /// A preset, a parameter count such as "70B", or a shape. Default `llama-3.1-70b`.
        model: Choice<ModelSpec>,
        /// Tokens in a sequence. Default 8,192.
        sequence_length: u32,
        /// Sequences in a step. Default: 4 to 16 million tokens' worth, and more beyond 16,384 GPUs.
        global_batch: u32,
        /// Sequences that a GPU works on at once. Default: the fastest that fits.
        micro_batch: u32,
        /// The number format of matrix multiplications. Default `bf16`.
        precision: Precision,
        /// Whether gradients are kept and reduced in 32 bits rather than 16. Default false.
        fp32_gradients: bool,
        /// Which activations are computed twice. Default: the fastest that fits.
        recompute: Recompute,
        /// What is split among data-parallel GPUs. Default `zero1`.
        sharding: Sharding,
        /// Data-parallel ranks that share a copy of the weights. Default: all under `zero3`, a domain's under `hybrid`.
        shard_group: u32,
        /// The generation of the training stack. Default `current`.
        software: Software,
        /// Whether attention is fused, so that its scores never reach memory. Default true.
        flash_attention: bool,
        /// Whether tensor parallelism also splits norms and residuals. Default true.
        sequence_parallel: bool,
        /// How the model is split over GPUs. Default: the fastest that fits.
        parallelism: ParallelismSpec,
        /// The token budget that days and cost are given for. Default 1e12.
        tokens: f64,
        /// The share of parameters that is trained, such as 0.01 for LoRA. Default 1.
        trainable_share: f64,
        /// The share of its peak FLOPs that a GPU sustains while it computes. Default: from the model's shape.
        compute_efficiency: f64,
        /// A step time measured on this very scenario, from which `compute_efficiency` is derived.
        measured_step_s: f64,
        /// How much slower than on an unlimited fabric the required bandwidth lets a step be. Default 0.05.
        tolerance: f64,
        /// Where the job's servers are. Default `packed`.
        placement: Placement,
        /// Keys that are given, but that the required bandwidth may choose afresh. A plan lists those that it chose.
        tunable: Vec<Tunable>,
    }
}

const TUNABLE: [Tunable; 7] = [
    Tunable::Tensor,
    Tunable::Pipeline,
    Tunable::Context,
    Tunable::Expert,
    Tunable::VirtualStages,
    Tunable::MicroBatch,
    Tunable::Recompute,
];

pub(crate) const LEAST_EFFICIENCY: f64 = 0.001;

impl Precision {
    pub(crate) fn bytes(self) -> f64 {
        match self {
            Self::Bf16 | Self::Fp16 => 2.0,
            Self::Fp8 => 1.0,
            Self::Fp4 => 0.5,
        }
    }
}

/// A job's settings but its model, validated. What is still `None` depends on the hardware.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TrainingSettings {
    pub(crate) sequence_length: u32,
    pub(crate) global_batch: Option<u32>,
    pub(crate) micro_batch: Option<u32>,
    pub(crate) precision: Precision,
    pub(crate) fp32_gradients: bool,
    pub(crate) recompute: Option<Recompute>,
    pub(crate) sharding: Sharding,
    pub(crate) shard_group: Option<u32>,
    pub(crate) software: Software,
    pub(crate) flash_attention: bool,
    pub(crate) sequence_parallel: bool,
    pub(crate) parallelism: ParallelismSpec,
    pub(crate) tokens: f64,
    pub(crate) trainable_share: f64,
    pub(crate) compute_efficiency: Option<f64>,
    pub(crate) measured_step: Option<Seconds>,
    pub(crate) tolerance: f64,
    pub(crate) placement: Placement,
    /// Whether each of `Tunable` is listed.
    tunable: [bool; 7],
}

impl TrainingSpec {
    pub(crate) fn trainable_share(&self) -> Result<f64> {
        Ok(within("training.trainable_share", self.trainable_share, 1e-6, 1.0)?.unwrap_or(1.0))
    }

    fn check_conflicts(&self) -> Result<()> {
        let conflict = |path, fault| Err(InputError::new(ErrorCode::Conflict, path, fault));
        if self.precision == Some(Precision::Fp4) {
            let fault = say::fp4_is_not_for_training();
            return Err(InputError::new(ErrorCode::Unsupported, "training.precision", fault));
        }
        if self.shard_group.is_some() && !matches!(self.sharding, Some(Sharding::Zero3 | Sharding::Hybrid)) {
            return conflict("training.shard_group", say::shard_group_without_sharding());
        }
        if self.compute_efficiency.is_some() && self.measured_step_s.is_some() {
            return conflict("training.measured_step_s", say::measured_step_with_efficiency());
        }
        if self.global_batch.is_some() && self.micro_batch > self.global_batch {
            return conflict("training.micro_batch", say::micro_batch_over_global_batch());
        }
        Ok(())
    }
}

impl TrainingSettings {
    pub(crate) fn resolve(spec: &TrainingSpec) -> Result<Self> {
        let parallelism = spec.parallelism.clone().unwrap_or_default();
        let gpus = f64::from(MOST_GPUS);
        let counts = [
            ("training.sequence_length", spec.sequence_length, MOST_TOKENS),
            ("training.global_batch", spec.global_batch, 2e9),
            ("training.micro_batch", spec.micro_batch, 1e6),
            ("training.shard_group", spec.shard_group, gpus),
            ("training.parallelism.tensor", parallelism.tensor, gpus),
            ("training.parallelism.pipeline", parallelism.pipeline, gpus),
            ("training.parallelism.context", parallelism.context, gpus),
            ("training.parallelism.expert", parallelism.expert, gpus),
            ("training.parallelism.expert_tensor", parallelism.expert_tensor, gpus),
            (
                "training.parallelism.virtual_stages",
                parallelism.virtual_stages,
                1024.0,
            ),
        ];
        for (path, count, most) in counts {
            within(path, count, 1.0, most)?;
        }
        spec.check_conflicts()?;
        Ok(Self {
            sequence_length: spec.sequence_length.unwrap_or(8192),
            global_batch: spec.global_batch,
            micro_batch: spec.micro_batch,
            precision: spec.precision.unwrap_or(Precision::Bf16),
            fp32_gradients: spec.fp32_gradients.unwrap_or(false),
            recompute: spec.recompute,
            sharding: spec.sharding.unwrap_or(Sharding::Zero1),
            shard_group: spec.shard_group,
            software: spec.software.unwrap_or(Software::Current),
            flash_attention: spec.flash_attention.unwrap_or(true),
            sequence_parallel: spec.sequence_parallel.unwrap_or(true),
            parallelism,
            tokens: within("training.tokens", spec.tokens, 1.0, 1e18)?.unwrap_or(1e12),
            trainable_share: spec.trainable_share()?,
            compute_efficiency: within(
                "training.compute_efficiency",
                spec.compute_efficiency,
                LEAST_EFFICIENCY,
                1.0,
            )?,
            measured_step: within("training.measured_step_s", spec.measured_step_s, 1e-6, 1e6)?.map(Seconds),
            tolerance: within("training.tolerance", spec.tolerance, 0.001, 1.0)?.unwrap_or(0.05),
            placement: spec.placement.unwrap_or(Placement::Packed),
            tunable: TUNABLE.map(|key| spec.tunable.iter().flatten().any(|listed| *listed == key)),
        })
    }

    pub(crate) fn has_tunable_keys(&self) -> bool {
        self.tunable != [false; 7]
    }

    /// The same with the `tunable` keys left out.
    pub(crate) fn untuned(&self) -> Self {
        let mut settings = self.clone();
        TUNABLE
            .into_iter()
            .filter(|key| self.tunable[*key as usize])
            .for_each(|key| _ = settings.take(key));
        settings
    }

    /// Leaves a key out, and says whether it was given.
    fn take(&mut self, key: Tunable) -> bool {
        match key {
            Tunable::Tensor => self.parallelism.tensor.take().is_some(),
            Tunable::Pipeline => self.parallelism.pipeline.take().is_some(),
            Tunable::Context => self.parallelism.context.take().is_some(),
            Tunable::Expert => self.parallelism.expert.take().is_some(),
            Tunable::VirtualStages => self.parallelism.virtual_stages.take().is_some(),
            Tunable::MicroBatch => self.micro_batch.take().is_some(),
            Tunable::Recompute => self.recompute.take().is_some(),
        }
    }

    /// Writes the defaults that were taken into a scenario's `training`.
    pub(crate) fn record_choices(&self, spec: &mut TrainingSpec) {
        spec.sequence_length = Some(self.sequence_length);
        spec.precision = Some(self.precision);
        spec.fp32_gradients = Some(self.fp32_gradients);
        spec.sharding = Some(self.sharding);
        spec.software = Some(self.software);
        spec.flash_attention = Some(self.flash_attention);
        spec.sequence_parallel = Some(self.sequence_parallel);
        spec.tokens = Some(self.tokens);
        spec.trainable_share = Some(self.trainable_share);
        spec.tolerance = Some(self.tolerance);
        let mut untuned = self.untuned();
        spec.tunable = Some(TUNABLE.into_iter().filter(|key| !untuned.take(*key)).collect());
    }
}
