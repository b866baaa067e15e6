//! A training job's step, and the bandwidth that it needs.

mod bandwidth;
mod choose;
mod compute;
mod constants;
mod findings;
mod groups;
mod job;
mod measured;
mod memory;
mod overlap;
mod report;
mod results;
mod split;
mod step;
mod traffic;
mod workings;

#[cfg(test)]
mod tests;

pub(crate) use choose::Choices;
pub(crate) use constants::StepConstants;
pub(crate) use groups::Groups;
pub(crate) use job::{TrainingJob, checkpoint_size};
pub use results::*;

use crate::base::error::Result;
use crate::base::units::{Bytes, Seconds};
use crate::speed::collective::{Interconnect, Operation, Placement, RankLayout};
use compute::Work;
use groups::Ranks;
use split::{Schedule, Split};
use step::Communication;
use traffic::Channel;

/// A job, split over a cluster.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    job: TrainingJob,
    /// Those that it was chosen among, unless its settings left none.
    choices: Option<Choices>,
    split: Split,
    schedule: Schedule,
    work: Work,
    channels: Vec<Channel>,
    straggling: f64,
    breakdown: StepBreakdown,
}

impl Run {
    /// The fastest way to run `job` that fits in memory.
    pub(crate) fn new(job: TrainingJob, interconnect: &Interconnect) -> Result<Self> {
        Self::on(job, &mut Groups::new(interconnect))
    }

    /// The same, on a network whose groups are kept from run to run.
    pub(crate) fn on(job: TrainingJob, groups: &mut Groups<'_>) -> Result<Self> {
        let mut run = match choose::only_way(&job) {
            Some(way) => Self::as_split(None, job, way, groups),
            None => Self::among(&Choices::new(&job)?, job, groups, &mut 0),
        };
        run.match_measurement(groups.interconnect)?;
        Ok(run)
    }

    /// The fastest of `choices`, adding the steps that it estimates to `estimates`.
    pub(crate) fn among(choices: &Choices, job: TrainingJob, groups: &mut Groups<'_>, estimates: &mut u64) -> Self {
        let way = choices.fastest(&job, groups, estimates);
        Self::as_split(Some(choices.clone()), job, way, groups)
    }

    fn as_split(
        choices: Option<Choices>,
        job: TrainingJob,
        (split, schedule): (Split, Schedule),
        groups: &mut Groups<'_>,
    ) -> Self {
        let (work, straggling) = (Work::new(&job, &split, &schedule), step::straggling(&job, &split));
        let mut channels = Vec::new();
        traffic::connect(&job, &split, &mut channels);
        let mut time = |ranks: &_, size| groups.time(ranks, size);
        let communication = step::communication(&job, &split, &schedule, &channels, &mut time);
        Self {
            breakdown: step::step(&job, &split, &schedule, &work, straggling, &communication),
            job,
            choices,
            split,
            schedule,
            work,
            channels,
            straggling,
        }
    }

    pub(crate) fn step(&self) -> Seconds {
        self.breakdown.total()
    }

    /// The step on another network, with the job split as it is.
    pub(crate) fn step_on(&self, interconnect: &Interconnect) -> Seconds {
        self.with(&self.communication_on(interconnect)).total()
    }

    /// The step on another network, with the job split as suits that one.
    pub(crate) fn best_step_on(&self, interconnect: &Interconnect) -> Seconds {
        let own = self.step_on(interconnect);
        let choices = self.open_choices();
        let faster = choices.and_then(|choices| self.split_faster_than(own, &choices, interconnect));
        faster.map_or(own, |run| run.step())
    }

    /// The step with the job split as it is, on servers that are anywhere in the cluster.
    pub(crate) fn scattered_step_on(&self, interconnect: &Interconnect) -> Seconds {
        let mut time = |ranks: &Ranks, size| {
            let placement = Placement::Scattered;
            Ranks { placement, ..*ranks }.time(interconnect, size)
        };
        let communication = step::communication(&self.job, &self.split, &self.schedule, &self.channels, &mut time);
        self.with(&communication).total()
    }

    /// The ways to run the job that its owner has left open, if there are several.
    fn open_choices(&self) -> Option<Choices> {
        let settings = &self.job.settings;
        // A measured step changes the efficiency that the choices were timed with.
        let is_same =
            settings.measured_step.is_none() && (!settings.has_tunable_keys() || settings.untuned() == *settings);
        let other = || {
            let job = TrainingJob {
                settings: settings.untuned(),
                ..self.job.clone()
            };
            Choices::new(&job).ok()
        };
        let choices = (!is_same).then(other).flatten().or_else(|| self.choices.clone());
        choices.filter(|choices| !choices.is_one())
    }

    fn split_faster_than(&self, bound: Seconds, choices: &Choices, interconnect: &Interconnect) -> Option<Self> {
        let fastest = choices.fastest_under(bound, &self.job, interconnect)?;
        let groups = &mut Groups::new(interconnect);
        Some(Self::as_split(Some(choices.clone()), self.job.clone(), fastest, groups))
    }

    /// Each collective of a step: its ranks, its operation, its size and how often it is called.
    pub(crate) fn collectives(&self) -> impl Iterator<Item = (RankLayout, Operation, Bytes, f64)> {
        self.channels.iter().map(|channel| {
            let flow = channel.flow(&self.job, &self.split, &self.schedule);
            (channel.ranks.layout(), channel.ranks.operation, flow.size, flow.calls)
        })
    }

    /// The step if one call of each of those collectives, in turn, takes these times.
    pub(crate) fn step_given(&self, times: &mut dyn Iterator<Item = Seconds>) -> Seconds {
        let mut time = |_: &_, _| times.next().unwrap_or_default();
        let communication = step::communication(&self.job, &self.split, &self.schedule, &self.channels, &mut time);
        self.with(&communication).total()
    }

    fn communication_on(&self, interconnect: &Interconnect) -> Communication {
        let Self {
            job,
            split,
            schedule,
            channels,
            ..
        } = self;
        step::communication(job, split, schedule, channels, &mut |ranks, size| {
            ranks.time(interconnect, size)
        })
    }

    fn with(&self, communication: &Communication) -> StepBreakdown {
        step::step(
            &self.job,
            &self.split,
            &self.schedule,
            &self.work,
            self.straggling,
            communication,
        )
    }
}
