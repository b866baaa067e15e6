//! How much NIC bandwidth a job needs, with the topology held fixed and the job split as suits each bandwidth.

use std::rc::Rc;

use super::step::{self, Communication};
use super::traffic::Flow;
use super::{Groups, Run, TrafficKind};
use crate::base::units::{Bandwidth, Bytes, Seconds};
use crate::speed::collective::{Interconnect, ScalableGroup};
use crate::speed::training::{BandwidthNeed, BandwidthPoint};

const UNLIMITED_GBPS: f64 = 1e9;
/// The answer is looked for above this.
const LEAST_GBPS: f64 = 1e-3;
/// The share of the allowed slowdown within which the search may stop.
const ACCURACY: f64 = 1e-3;
/// Each round of the search finds a split that needs less than the last. Two or three are usual.
const MOST_SPLITS: usize = 12;

/// The yardstick, and the least bandwidth that meets it.
pub(super) struct Requirement {
    pub(super) gbps_per_gpu: f64,
    /// The step of the best split on an unlimited fabric.
    unlimited: Seconds,
    /// The splits that the search met.
    rivals: Vec<Run>,
}

/// One run's step against the NIC bandwidth of each GPU.
struct StepCurve<'a> {
    run: &'a Run,
    interconnect: &'a Interconnect,
    flows: Vec<(TrafficKind, Flow, Rc<ScalableGroup>)>,
}

impl<'a> StepCurve<'a> {
    fn new<'network: 'a>(run: &'a Run, groups: &mut Groups<'network>) -> Self {
        let mut flows = Vec::with_capacity(run.channels.len());
        for channel in &run.channels {
            let flow = channel.flow(&run.job, &run.split, &run.schedule);
            flows.push((channel.kind, flow, groups.scalable(&channel.ranks)));
        }
        Self {
            run,
            interconnect: groups.interconnect,
            flows,
        }
    }

    fn at(&self, gbps_per_gpu: f64) -> Seconds {
        let slowing = self.interconnect.slowing_at(self.run.nic_speed(gbps_per_gpu));
        let mut communication = Communication::default();
        for (kind, flow, group) in &self.flows {
            step::add(&mut communication, *kind, flow.calls * group.time(flow.size, slowing));
        }
        self.run.with(&communication).total()
    }

    /// The least bandwidth at which this split's step is within the tolerance of `unlimited`. `own_unlimited` is its
    /// own step on an unlimited fabric, if that is known.
    fn least_gbps(&self, provided: f64, unlimited: Seconds, own_unlimited: Option<Seconds>) -> f64 {
        let allowed = unlimited * self.run.job.settings.tolerance;
        // Step time is piecewise linear in the inverse of bandwidth, so secants on that land in a few tries.
        let excess = |step: Seconds| (step - unlimited) / allowed - (1.0 - ACCURACY / 2.0);
        let (mut enough, mut too_little) = (1.0 / UNLIMITED_GBPS, 1.0 / LEAST_GBPS);
        let point = |inverse: f64| (inverse, excess(self.at(1.0 / inverse)));
        let mut previous = own_unlimited.map_or_else(|| point(enough), |step| (enough, excess(step)));
        let mut latest = point(1.0 / provided);
        for _ in 0..60 {
            let secant = latest.0 - latest.1 * (latest.0 - previous.0) / (latest.1 - previous.1);
            let next = if secant > enough && secant < too_little {
                secant
            } else {
                libm::sqrt(enough.max((1e-3 / provided).min(too_little / 2.0)) * too_little)
            };
            (previous, latest) = (latest, point(next));
            if latest.1 > ACCURACY / 2.0 {
                too_little = next;
            } else {
                enough = next;
            }
            if latest.1.abs() <= ACCURACY / 2.0 || too_little < enough * (1.0 + ACCURACY) {
                break;
            }
        }
        1.0 / enough
    }
}

impl Run {
    pub(super) fn uses_fabric(&self) -> bool {
        self.split.gpus() > self.job.machine.domain
    }

    fn nic_speed(&self, gbps_per_gpu: f64) -> Bandwidth {
        Bandwidth::gbps(gbps_per_gpu / self.job.machine.nics_per_gpu)
    }

    fn interconnect_at(&self, interconnect: &Interconnect, gbps_per_gpu: f64) -> Interconnect {
        interconnect.with_nic_speed(self.nic_speed(gbps_per_gpu))
    }

    fn step_at(&self, interconnect: &Interconnect, gbps_per_gpu: f64) -> Seconds {
        self.step_on(&self.interconnect_at(interconnect, gbps_per_gpu))
    }

    /// The least bandwidth at which any split is within the tolerance of the best one on an unlimited fabric.
    pub(crate) fn required_gbps_per_gpu(&self, groups: &mut Groups<'_>) -> f64 {
        self.requirement(groups).gbps_per_gpu
    }

    pub(super) fn requirement(&self, groups: &mut Groups<'_>) -> Requirement {
        let Some(provided) = self.job.machine.gbps_per_gpu.filter(|_| self.uses_fabric()) else {
            return Requirement {
                gbps_per_gpu: 0.0,
                unlimited: self.step(),
                rivals: Vec::new(),
            };
        };
        let Some(choices) = self.open_choices() else {
            let own = StepCurve::new(self, groups);
            let unlimited = own.at(UNLIMITED_GBPS);
            return Requirement {
                gbps_per_gpu: rounded_up(own.least_gbps(provided, unlimited, Some(unlimited))),
                unlimited: unlimited.min(self.step()),
                rivals: Vec::new(),
            };
        };
        let interconnect = groups.interconnect;
        let faster_at =
            |gbps, bound| self.split_faster_than(bound, &choices, &self.interconnect_at(interconnect, gbps));
        let mut least_for = |run: &Self, unlimited| StepCurve::new(run, groups).least_gbps(provided, unlimited, None);
        let own = self.step_at(interconnect, UNLIMITED_GBPS);
        let mut rivals = Vec::from_iter(faster_at(UNLIMITED_GBPS, own));
        let unlimited = rivals.last().map_or(own, Self::step);
        let within_tolerance = unlimited * (1.0 + self.job.settings.tolerance * (1.0 - ACCURACY));
        let mut least = least_for(rivals.last().unwrap_or(self), unlimited);
        while let Some(thriftier) = faster_at(least * (1.0 - ACCURACY), within_tolerance) {
            least = least.min(least_for(&thriftier, unlimited));
            rivals.push(thriftier);
            if rivals.len() == MOST_SPLITS {
                break;
            }
        }
        Requirement {
            gbps_per_gpu: rounded_up(least),
            unlimited: unlimited.min(self.step()),
            rivals,
        }
    }

    pub(super) fn bandwidth_need(&self, interconnect: &Interconnect, requirement: &Requirement) -> BandwidthNeed {
        let (required, unlimited) = (requirement.gbps_per_gpu, requirement.unlimited);
        let (provided_gbps_per_gpu, tolerance) = (self.job.machine.gbps_per_gpu, self.job.settings.tolerance);
        let (mut latency, mut curve) = (Seconds(0.0), Vec::new());
        if let Some(provided) = provided_gbps_per_gpu.filter(|_| self.uses_fabric()) {
            latency = self.latency_cost(&self.interconnect_at(interconnect, UNLIMITED_GBPS));
            let mut gbps_per_gpu = provided;
            while gbps_per_gpu > required.min(provided) / 4.0 {
                gbps_per_gpu /= 2.0;
            }
            while gbps_per_gpu < 4.0 * required.max(provided) {
                let step = if gbps_per_gpu == provided {
                    self.step()
                } else {
                    let step_of = |run: &Self| run.step_at(interconnect, gbps_per_gpu);
                    requirement.rivals.iter().map(step_of).fold(step_of(self), Seconds::min)
                };
                curve.push(BandwidthPoint {
                    gbps_per_gpu,
                    step_s: step.0,
                });
                gbps_per_gpu *= 2.0;
            }
        }
        BandwidthNeed {
            provided_gbps_per_gpu,
            tolerance,
            unlimited_step_s: unlimited.0,
            slowdown: self.step() / unlimited - 1.0,
            latency_s: latency.0,
            latency_bound: latency > (tolerance * unlimited).max(self.step() - unlimited),
            rule_of_thumb_gbps_per_gpu: rule_of_thumb(self.job.model.parameters()),
            curve,
        }
    }

    /// What the step would save if collectives over the fabric did not take the time that an empty one takes.
    fn latency_cost(&self, interconnect: &Interconnect) -> Seconds {
        let mut communication = self.communication_on(interconnect);
        let before = self.with(&communication).total();
        for channel in self.channels.iter().filter(|channel| channel.uses_fabric) {
            let empty = Flow {
                size: Bytes(0.0),
                ..channel.flow(&self.job, &self.split, &self.schedule)
            };
            let time = &mut communication[channel.kind as usize];
            *time = (*time - channel.time(&empty, interconnect)).max(Seconds(0.0));
        }
        before - self.with(&communication).total()
    }
}

fn rounded_up(value: f64) -> f64 {
    let mut scale = 1.0;
    while value * scale < 100.0 {
        scale *= 10.0;
    }
    libm::ceil(value * scale) / scale
}

/// Buyers' guides give a row each for 70B, 175B, 405B and 1T parameters. This takes the nearest.
fn rule_of_thumb(parameters: f64) -> [f64; 2] {
    match parameters {
        ..110e9 => [50.0, 50.0],
        ..265e9 => [100.0, 100.0],
        ..635e9 => [200.0, 400.0],
        _ => [400.0, 800.0],
    }
}
