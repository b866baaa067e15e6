//! The `jobs` key.

use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::TrainingSpec;
use crate::base::finding::Finding;
use crate::base::message::say;
use crate::input::read::Carried;

keywords! {
    /// The order in which waiting jobs start.
    pub enum Scheduler {
        /// In order of arrival, but a later job may start first if that does not delay the earliest.
        Backfill = "backfill",
        /// Strictly in order of arrival.
        Fifo = "fifo",
    }
}

keywords! {
    /// How a scheduler chooses among free servers.
    pub enum JobPlacement {
        /// Under as few leaves as it can find at once, as Slurm's tree plugin does.
        Topology = "topology",
        /// In the smallest aligned block of leaves that could hold the job, waiting for one as Slurm's block plugin does.
        Block = "block",
        /// The free servers with the lowest numbers.
        FirstFit = "first-fit",
        /// Any free servers, ranked in no order.
        Random = "random",
    }
}

settings! {
    /// Jobs of one size.
    pub struct JobClassSpec {
        /// The GPUs of each job.
        gpus: u32,
        /// Their share of all GPU time. Shares are scaled to add up to 1. Default 1.
        share: f64,
        /// Their mean run time on uplinks that limit nothing. Run times are exponentially distributed. Default 4.
        hours: f64,
        /// What each job runs. Default: `jobs.training`.
        training: TrainingSpec,
    }
}

settings! {
    /// One job of a trace.
    pub struct TracedJob {
        /// When it joins the queue.
        submit_s: f64,
        /// Its GPUs.
        gpus: u32,
        /// Its run time on uplinks that limit nothing.
        duration_s: f64,
        /// The time limit that backfill plans with. Default: its run time.
        limit_s: f64,
        /// Whose it is. A name that `jobs.tenants` lacks has no quota, and runs on the shared servers.
        tenant: String,
    }
}

settings! {
    /// A group of users.
    pub struct TenantSpec {
        /// Its name, as a trace gives it.
        name: String,
        /// Its share of a mix's jobs. Shares are scaled to add up to 1. Default 1.
        share: f64,
        /// The most GPUs that its jobs may hold at once.
        quota_gpus: u32,
        /// The servers of a partition of its own. Its jobs run only there, and no others do.
        servers: u32,
        /// Whether exports give those servers a VRF, or an InfiniBand partition, on the compute fabric. Default false.
        isolated: bool,
    }
}

settings! {
    /// The jobs that share a cluster, and how they are scheduled. `{}` is a research cluster's month.
    pub struct JobsSpec {
        /// Job sizes and their shares, or a preset: `research`, `llm-lab` or `gpu-cloud`. Default `research`.
        mix: JobMix,
        /// Jobs one by one, in place of a mix, as `read_jobs` gives them.
        trace: Vec<TracedJob>,
        /// What a job runs unless its class says. Default: a dense model that suits its size.
        training: TrainingSpec,
        /// The GPU time that is asked for, as a share of what there is. Default 0.85, or a trace's own.
        load: f64,
        /// How long a mix is measured for, after a warm-up. Default 30.
        days: f64,
        /// The order in which jobs start. Default `backfill`.
        scheduler: Scheduler,
        /// How servers are chosen. Default `topology`.
        placement: JobPlacement,
        /// The same seed gives the same jobs and failures. Default 1.
        seed: u32,
        /// Whether servers fail, at the rates under `reliability`. Default false.
        failures: bool,
        /// How long a failed server is out. Default 24, an estimate.
        repair_hours: f64,
        /// Servers that are held back until a shared one fails. Default 0.
        spare_servers: u32,
        /// The time between a job's checkpoints. Default 3,600, an estimate.
        checkpoint_interval_s: f64,
        /// Groups of users, each with a quota or a partition if it has one.
        tenants: Vec<TenantSpec>,
        /// The pool that the jobs run on. Default: the first that trains, or else that has a fabric.
        pool: String,
        /// Whether the result lists when and where each job ran. Default false.
        list_jobs: bool,
        /// What `read_jobs` left out or assumed.
        findings: Vec<Finding>,
    }
}

/// A preset's id, or jobs by size.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
pub enum JobMix {
    /// A preset's id.
    Preset(String),
    /// Jobs by size.
    Classes(Vec<JobClassSpec>),
}

impl<'de> Deserialize<'de> for JobMix {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(IdOrList)
    }
}

struct IdOrList;

impl<'de> Visitor<'de> for IdOrList {
    type Value = JobMix;

    fn expecting(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        core::fmt::Display::fmt(&Carried(say::wanted_preset_or_list()), f)
    }

    fn visit_str<E>(self, id: &str) -> Result<JobMix, E> {
        Ok(JobMix::Preset(id.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<JobMix, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(JobMix::Classes)
    }
}
