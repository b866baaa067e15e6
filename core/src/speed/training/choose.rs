//! The fastest way to split a job that fits in memory.

use core::ops::Range;
use std::sync::Arc;

use super::groups::Groups;
use super::memory::memory;
use super::step::{Communication, communication, step, straggling};
use super::traffic::{Channel, connect};
use super::{Schedule, Split, TrainingJob, Work};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::order;
use crate::base::units::Seconds;
use crate::input::scenario::Recompute;
use crate::speed::collective::Interconnect;

/// Context parallelism is not tried below this many tokens of a sequence for each GPU.
const SHORTEST_PIECE: u32 = 4096;
/// Larger micro-batches than this many tokens for each GPU gain nothing.
const MOST_TOKENS: f64 = 65_536.0;
const MOST_VIRTUAL_STAGES: u32 = 12;
const MOST_STAGES: u32 = 128;
const MOST_TENSOR: u32 = 64;
const MOST_EXPERT: u32 = 512;

type Visit<'a> = &'a mut dyn FnMut(Schedule);

/// Every way to run a job that fits in memory. None of it depends on the network, so many designs can share one.
#[derive(Debug, Clone)]
pub(crate) struct Choices(Arc<Table>);

#[derive(Debug)]
struct Table {
    /// The most promising first.
    splits: Vec<SplitChoice>,
    schedules: Vec<ScheduleChoice>,
    channels: Vec<Channel>,
}

#[derive(Debug, Clone)]
struct SplitChoice {
    split: Split,
    straggling: f64,
    schedules: Range<usize>,
    channels: Range<usize>,
    /// The least of its schedules' floors.
    floor: Seconds,
}

#[derive(Debug, Clone, Copy)]
struct ScheduleChoice {
    schedule: Schedule,
    work: Work,
    /// The step if communication were free.
    floor: Seconds,
}

impl Choices {
    pub(crate) fn new(job: &TrainingJob) -> Result<Self> {
        Table::new(job).map(|table| Self(Arc::new(table)))
    }

    pub(super) fn fastest(&self, job: &TrainingJob, groups: &mut Groups<'_>, estimates: &mut u64) -> (Split, Schedule) {
        let (table, first) = (&self.0, &self.0.splits[0]);
        let only = (first.split, table.schedules[first.schedules.start].schedule);
        if self.is_one() {
            return only;
        }
        let fastest = table.fastest_under(Seconds(f64::INFINITY), job, groups, estimates);
        fastest.unwrap_or(only)
    }

    /// The fastest, if its step is shorter than `bound`.
    pub(super) fn fastest_under(
        &self,
        bound: Seconds,
        job: &TrainingJob,
        interconnect: &Interconnect,
    ) -> Option<(Split, Schedule)> {
        self.0.fastest_under(bound, job, &mut Groups::new(interconnect), &mut 0)
    }

    pub(super) fn is_one(&self) -> bool {
        self.0.schedules.len() == 1
    }
}

impl Table {
    /// Where nothing fits, the split, micro-batch and recomputation are those that overflow least.
    fn new(job: &TrainingJob) -> Result<Self> {
        let mut choices = Self {
            splits: Vec::new(),
            schedules: Vec::new(),
            channels: Vec::new(),
        };
        let mut leanest: Option<(f64, Split, Schedule)> = None;
        let settings = &job.settings;
        for_each_split(job, &mut |split| {
            let (micro_batch, virtual_stages) = (settings.micro_batch, settings.parallelism.virtual_stages);
            let recompute = settings.recompute.unwrap_or(Recompute::Full);
            let lean = split.schedule(job, micro_batch.unwrap_or(1), virtual_stages.unwrap_or(1), recompute);
            let least = memory(job, split, &lean);
            if least.fits {
                choices.add(job, split, &|add| fitting_schedules(job, split, add));
            } else if leanest.is_none_or(|(bytes, ..)| least.total_bytes < bytes) {
                leanest = Some((least.total_bytes, *split, lean));
            }
        });
        if choices.splits.is_empty() {
            let (_, split, schedule) = leanest.ok_or_else(|| no_room(job))?;
            choices.add(job, &split, &|add| {
                for virtual_stages in interleavings(job, &split, &schedule) {
                    add(split.schedule(job, schedule.micro_batch, virtual_stages, schedule.recompute));
                }
            });
        }
        if choices.splits.len() > 1 {
            order::sort_by_key(&mut choices.splits, |choice| choice.floor.0);
        }
        Ok(choices)
    }

    fn add(&mut self, job: &TrainingJob, split: &Split, schedules: &dyn Fn(Visit<'_>)) {
        let (first, straggling) = (self.schedules.len(), straggling(job, split));
        let mut least = Seconds(f64::INFINITY);
        schedules(&mut |schedule| {
            let work = Work::new(job, split, &schedule);
            let floor = step(job, split, &schedule, &work, straggling, &Communication::default()).total();
            least = least.min(floor);
            self.schedules.push(ScheduleChoice { schedule, work, floor });
        });
        let first_channel = self.channels.len();
        connect(job, split, &mut self.channels);
        self.splits.push(SplitChoice {
            channels: first_channel..self.channels.len(),
            split: *split,
            straggling,
            schedules: first..self.schedules.len(),
            floor: least,
        });
    }

    /// Branch and bound: a choice whose floor is above the best step so far needs no estimate.
    fn fastest_under(
        &self,
        bound: Seconds,
        job: &TrainingJob,
        groups: &mut Groups<'_>,
        estimates: &mut u64,
    ) -> Option<(Split, Schedule)> {
        let (mut best, mut best_time) = (None, bound);
        for SplitChoice {
            split,
            straggling,
            schedules,
            channels,
            floor,
        } in &self.splits
        {
            if floor.0 >= best_time.0 {
                break;
            }
            let channels = &self.channels[channels.clone()];
            for ScheduleChoice { schedule, work, floor } in &self.schedules[schedules.clone()] {
                if floor.0 < best_time.0 {
                    *estimates += 1;
                    let communication = communication(job, split, schedule, channels, &mut |ranks, size| {
                        groups.time(ranks, size)
                    });
                    let time = step(job, split, schedule, work, *straggling, &communication).total();
                    if time.0 < best_time.0 {
                        (best, best_time) = (Some((split, schedule)), time);
                    }
                }
            }
        }
        best.map(|(split, schedule)| (*split, *schedule))
    }
}

/// The split and schedule of a job whose settings leave nothing to choose.
pub(super) fn only_way(job: &TrainingJob) -> Option<(Split, Schedule)> {
    let (settings, given) = (&job.settings, &job.settings.parallelism);
    let (tensor, pipeline) = (given.tensor?, given.pipeline?);
    let one_if = |is_forced: bool| is_forced.then_some(1);
    let context = given
        .context
        .or(one_if(settings.sequence_length < 2 * SHORTEST_PIECE))?;
    let expert = given.expert.or(one_if(job.model.experts == 0))?;
    let virtual_stages = given.virtual_stages.or(one_if(pipeline == 1))?;
    let split = Split::new(job, tensor, context, pipeline, expert)?;
    Some((
        split,
        split.schedule(job, settings.micro_batch?, virtual_stages, settings.recompute?),
    ))
}

/// The degree that the user gave, or else every one up to `most` that `suits`.
fn degrees(given: Option<u32>, most: u32, suits: &dyn Fn(u32) -> bool) -> Vec<u32> {
    given.map_or_else(
        || {
            (1..=most.max(1))
                .filter(|&degree| degree == 1 || suits(degree))
                .collect()
        },
        |given| vec![given],
    )
}

fn for_each_split(job: &TrainingJob, visit: &mut dyn FnMut(&Split)) {
    let (model, given, machine) = (&job.model, &job.settings.parallelism, &job.machine);
    let (gpus, sequence) = (machine.joined_gpus, job.settings.sequence_length);
    let tensors = degrees(given.tensor, machine.domain.min(MOST_TENSOR), &|tensor| {
        machine.domain.is_multiple_of(tensor) && model.heads.is_multiple_of(tensor)
    });
    let contexts = degrees(
        given.context,
        (sequence / SHORTEST_PIECE).min(gpus),
        &u32::is_power_of_two,
    );
    let pipelines = degrees(given.pipeline, model.layers.min(MOST_STAGES), &|stages| {
        stages.is_power_of_two() || model.layers.is_multiple_of(stages) || gpus.is_multiple_of(stages)
    });
    let experts = degrees(given.expert, model.experts.min(MOST_EXPERT), &|expert| {
        // Sets that fit in a server but do not divide it would lie across two, which the collective model does not see.
        let (set, server) = (expert * job.expert_tensor(), machine.server_gpus);
        let straddles = machine.domain == server && gpus > server && set < server && !server.is_multiple_of(set);
        model.experts.is_multiple_of(expert) && !straddles
    });
    for &tensor in &tensors {
        for &context in &contexts {
            for &pipeline in &pipelines {
                for &expert in &experts {
                    if let Some(split) = Split::new(job, tensor, context, pipeline, expert) {
                        visit(&split);
                    }
                }
            }
        }
    }
}

/// The virtual stages worth trying: whole layers in each chunk, and enough micro-batches to fill the pipeline.
fn interleavings(job: &TrainingJob, split: &Split, schedule: &Schedule) -> impl Iterator<Item = u32> + use<> {
    let (given, layers) = (job.settings.parallelism.virtual_stages, split.stage_layers);
    let can_interleave = split.pipeline > 1 && schedule.micro_batches >= split.pipeline;
    let most = given.unwrap_or(if can_interleave {
        layers.min(MOST_VIRTUAL_STAGES)
    } else {
        1
    });
    (given.unwrap_or(1)..most + 1).filter(move |chunks| given.is_some() || layers.is_multiple_of(*chunks))
}

/// Each micro-batch and interleaving, with the least recomputation that fits: more is never faster.
fn fitting_schedules(job: &TrainingJob, split: &Split, visit: Visit<'_>) {
    let settings = &job.settings;
    let recomputes = match &settings.recompute {
        Some(given) => core::slice::from_ref(given),
        None => &[Recompute::None, Recompute::Selective, Recompute::Full],
    };
    let mut micro_batch = settings.micro_batch.unwrap_or(1);
    loop {
        let schedule = split.schedule(job, micro_batch, 1, Recompute::None);
        let mut any_fits = false;
        for virtual_stages in interleavings(job, split, &schedule) {
            for &recompute in recomputes {
                let schedule = split.schedule(job, micro_batch, virtual_stages, recompute);
                if memory(job, split, &schedule).fits {
                    any_fits = true;
                    visit(schedule);
                    break;
                }
            }
        }
        let can_double = micro_batch <= job.global_batch / split.data / 2;
        if settings.micro_batch.is_some()
            || !any_fits
            || !can_double
            || 2.0 * split.tokens(job, &schedule) > MOST_TOKENS
        {
            return;
        }
        micro_batch *= 2;
    }
}

fn no_room(job: &TrainingJob) -> InputError {
    let (given, machine) = (&job.settings.parallelism, &job.machine);
    let degree = |given: Option<u32>| f64::from(given.unwrap_or(1));
    let dense = degree(given.tensor) * degree(given.context);
    let needed = degree(given.pipeline) * dense.max(degree(given.expert) * f64::from(job.expert_tensor()));
    let fault = if needed <= machine.joined_gpus.into() {
        say::degrees_leave_no_sets()
    } else if machine.joined_gpus < machine.pool_gpus {
        say::degrees_need_fabric(needed, machine.joined_gpus)
    } else {
        say::degrees_need_gpus(needed, machine.joined_gpus)
    };
    InputError::new(ErrorCode::Conflict, "training.parallelism", fault)
}
