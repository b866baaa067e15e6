//! A training job on given GPUs, before it is decided how to split it.

use super::StepConstants;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Bytes;
use crate::input::model::Model;
use crate::input::scenario::{Precision, Sharding, TrainingSettings};
use crate::speed::machine::Machine;

/// Activations, and the weights that the passes read, are 16 bits wide.
pub(super) const VALUE_BYTES: f64 = 2.0;
/// A 32-bit master weight and Adam's two moments.
pub(super) const OPTIMIZER_BYTES: f64 = 12.0;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct TrainingJob {
    pub(super) settings: TrainingSettings,
    pub(super) model: Model,
    pub(super) layer: MeanLayer,
    pub(super) machine: Machine,
    pub(super) global_batch: u32,
    pub(super) constants: StepConstants,
}

/// The model's layers averaged into one, so that stages differ only in how many they hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct MeanLayer {
    /// The share of layers that have experts.
    pub(super) moe_share: f64,
    /// Parameters that every token meets, which tensor parallelism splits.
    pub(super) dense_parameters: f64,
    /// Parameters of all routed experts.
    pub(super) expert_parameters: f64,
    /// Those of them that one token meets.
    pub(super) routed_parameters: f64,
    /// Elements of a token's copies that go to experts.
    pub(super) routed_width: f64,
    /// Elements of a token's activations inside MLPs and experts.
    pub(super) mlp_width: f64,
    /// Elements of a token's keys and values.
    pub(super) kv_width: f64,
    /// Earlier tokens that the average token attends to.
    pub(super) attended: f64,
}

impl MeanLayer {
    fn of(model: &Model, sequence_length: f64) -> Self {
        let layers = f64::from(model.layers);
        let moe_share = f64::from(model.moe_layers) / layers;
        let mix = |dense: f64, moe: f64| (1.0 - moe_share) * dense + moe_share * moe;
        let chosen = f64::from(model.experts_per_token);
        let expert_width = chosen * f64::from(model.ffn_hidden) + f64::from(model.shared_ffn_hidden);
        Self {
            moe_share,
            dense_parameters: model.attention_parameters
                + mix(
                    model.dense_mlp_parameters(),
                    model.shared_expert_parameters() + model.router_parameters(),
                ),
            expert_parameters: moe_share * f64::from(model.experts) * model.expert_parameters(),
            routed_parameters: moe_share * chosen * model.expert_parameters(),
            routed_width: moe_share * chosen * f64::from(model.hidden),
            mlp_width: mix(model.dense_ffn_hidden.into(), expert_width),
            kv_width: if model.latent_attention {
                model.query_width + model.value_width
            } else {
                model.kv_width
            },
            attended: model.attended_tokens(sequence_length / 2.0) / layers,
        }
    }
}

impl TrainingJob {
    pub(crate) fn new(settings: &TrainingSettings, model: &Model, machine: &Machine) -> Result<Self> {
        let micro_batch = settings.micro_batch.unwrap_or(1);
        let usual = || usual_batch(machine.joined_gpus, settings.sequence_length).next_multiple_of(micro_batch);
        let global_batch = settings.global_batch.unwrap_or_else(usual);
        let most = model.experts.max(1);
        if settings.parallelism.expert > Some(most) {
            let fault = say::expert_degree_too_high(model.experts, most);
            return Err(InputError::new(
                ErrorCode::Conflict,
                "training.parallelism.expert",
                fault,
            ));
        }
        Ok(Self {
            settings: settings.clone(),
            model: *model,
            layer: MeanLayer::of(model, settings.sequence_length.into()),
            machine: *machine,
            global_batch,
            constants: StepConstants::FITTED,
        })
    }

    #[cfg(any(test, feature = "fit"))]
    pub(crate) fn with_constants(&self, constants: StepConstants) -> Self {
        Self {
            constants,
            ..self.clone()
        }
    }

    /// Megatron's settings carry this degree for dense models too, where it has nothing to split.
    pub(super) fn expert_tensor(&self) -> u32 {
        self.settings
            .parallelism
            .expert_tensor
            .filter(|_| self.model.experts > 0)
            .unwrap_or(1)
    }

    pub(super) fn tokens_per_step(&self) -> f64 {
        f64::from(self.global_batch) * f64::from(self.settings.sequence_length)
    }

    pub(super) fn peak_flops(&self) -> f64 {
        self.machine.peak_flops(self.settings.precision)
    }

    pub(super) fn runs_in_fp8(&self) -> bool {
        self.settings.precision == Precision::Fp8 && self.machine.fp8_flops.is_some()
    }

    pub(super) fn shards_weights(&self) -> bool {
        matches!(self.settings.sharding, Sharding::Zero3 | Sharding::Hybrid)
    }

    /// Bytes of gradient for each parameter, trained or not.
    pub(super) fn gradient_bytes(&self) -> f64 {
        self.settings.trainable_share * if self.settings.fp32_gradients { 4.0 } else { VALUE_BYTES }
    }

    /// How often each weight is multiplied: forward, for its input's gradient, and for its own if it is trained.
    pub(super) fn weight_passes(&self) -> f64 {
        2.0 + self.settings.trainable_share
    }

    /// The useful FLOPs of one token: no recomputation, and attention only to earlier tokens.
    pub(super) fn flops_per_token(&self) -> f64 {
        let (model, layer) = (&self.model, &self.layer);
        let layers = f64::from(model.layers);
        let weights = layers * (layer.dense_parameters + layer.routed_parameters) + model.embedding_parameters();
        let attention = layers * layer.attended * (model.query_width + model.value_width);
        2.0 * (self.weight_passes() * weights + 3.0 * attention)
    }
}

/// The trained weights and their optimizer state.
pub(crate) fn checkpoint_size(model: &Model, trainable_share: f64) -> Bytes {
    Bytes(model.parameters() * trainable_share * (VALUE_BYTES + OPTIMIZER_BYTES))
}

/// A batch as large runs use, and a power of two of sequences for each GPU so that it splits evenly.
fn usual_batch(gpus: u32, sequence_length: u32) -> u32 {
    const MILLION: f64 = 1_048_576.0;
    let gpus = f64::from(gpus);
    let tokens = (8192.0 * gpus).clamp(4.0 * MILLION, 16.0 * MILLION).max(1024.0 * gpus);
    let per_gpu = libm::pow(2.0, libm::round(libm::log2(tokens / f64::from(sequence_length) / gpus)));
    libm::ceil(per_gpu * gpus).min(1e9) as u32
}
