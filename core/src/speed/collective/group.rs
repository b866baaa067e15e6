//! A group of ranks, prepared so that timing a collective on it takes a few multiplications.

use super::cost::{Cost, Paths};
use super::interconnect::Interconnect;
use super::schedule::Schedule;
use super::spread::{RankLayout, Spread};
use super::{Algorithm, Operation};
use crate::base::units::{Bytes, Seconds};

/// A way to send data that trades latency against bandwidth. Each figure multiplies a schedule's own.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Protocol {
    pub(super) latency: f64,
    pub(super) transfer: f64,
}

/// Time against size, as `latency + size * seconds_per_byte`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Line {
    pub(super) latency: Seconds,
    pub(super) seconds_per_byte: f64,
}

impl Line {
    /// For an algorithm that the hardware lacks.
    const NEVER: Self = Self {
        latency: Seconds(f64::INFINITY),
        seconds_per_byte: 0.0,
    };

    pub(super) fn of(cost: &Cost) -> Self {
        Self {
            latency: cost.latency,
            seconds_per_byte: cost.seconds_per_byte(),
        }
    }

    #[inline(always)]
    pub(super) fn time(self, protocol: Protocol, size: Bytes) -> Seconds {
        self.latency * protocol.latency + Seconds(size.0 * self.seconds_per_byte * protocol.transfer)
    }

    #[inline(always)]
    pub(super) fn best_time(self, [eager, medium, bulk]: &[Protocol; 3], size: Bytes) -> Seconds {
        self.time(*eager, size)
            .min(self.time(*medium, size))
            .min(self.time(*bulk, size))
    }
}

/// The collectives of one group. The default is a group of one rank, on which all take no time.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Group {
    start: Seconds,
    pipelined: [Protocol; 3],
    direct: [Protocol; 3],
    /// By `Schedule`.
    lines: [Line; 8],
}

impl Group {
    /// The time of the fastest algorithm and protocol, for `size` as nccl-tests counts it.
    pub(crate) fn time(&self, operation: Operation, size: Bytes) -> Seconds {
        let pipelined = |schedule: Schedule| self.lines[schedule as usize].best_time(&self.pipelined, size);
        let direct = |schedule: Schedule| self.lines[schedule as usize].best_time(&self.direct, size);
        self.start
            + match operation {
                Operation::AllReduce => pipelined(Schedule::RingAllReduce)
                    .min(pipelined(Schedule::Tree))
                    .min(pipelined(Schedule::Nvls))
                    .min(pipelined(Schedule::InNetwork)),
                Operation::AllGather | Operation::ReduceScatter => pipelined(Schedule::RingPass),
                Operation::Broadcast | Operation::Reduce => pipelined(Schedule::Chain),
                Operation::AllToAll => direct(Schedule::AllToAll),
                Operation::SendRecv => direct(Schedule::SendRecv),
            }
    }
}

impl Interconnect {
    /// A group of `ranks` GPUs, `stride` apart, in a packed job of `job_gpus` whose like groups all run at once.
    pub(crate) fn group_for(&self, operation: Operation, ranks: u32, stride: u32, job_gpus: u32) -> Option<Group> {
        self.group_running(operation, RankLayout::packed(ranks, stride, job_gpus))
    }

    /// It is prepared for one operation, and any other takes for ever on it. `None` if no fabric joins its domains.
    pub(crate) fn group_running(&self, operation: Operation, layout: RankLayout) -> Option<Group> {
        self.prepare(layout, Schedule::choices(operation))
    }

    pub(crate) fn group_in(&self, layout: RankLayout) -> Option<Group> {
        self.prepare(layout, &Schedule::ALL)
    }

    fn prepare(&self, layout: RankLayout, schedules: &[Schedule]) -> Option<Group> {
        if layout.ranks <= 1 {
            return Some(Group::default());
        }
        let spread = Spread::new(self, layout);
        if spread.leaves_domain() && self.scale_out.is_none() {
            return None;
        }
        let mut lines = [Line::NEVER; 8];
        let (mut routed, mut route) = (None, None);
        for &schedule in schedules {
            if schedule == Schedule::InNetwork && !self.reduces_in_network() {
                continue;
            }
            if routed != Some(schedule.pattern()) {
                routed = Some(schedule.pattern());
                route = self.route(&spread, schedule.pattern());
            }
            if let Some(cost) = Paths::new(self, &spread, route.as_ref()).cost(schedule) {
                lines[schedule as usize] = Line::of(&cost);
            }
        }
        let (pipelined, direct) = (self.protocols(Algorithm::Ring), self.protocols(Algorithm::Direct));
        Some(Group {
            start: self.start(&spread),
            pipelined,
            direct,
            lines,
        })
    }

    /// What every collective pays once.
    pub(super) fn start(&self, spread: &Spread) -> Seconds {
        let network_start = if spread.leaves_domain() {
            self.constants.network_start_us
        } else {
            0.0
        };
        Seconds::micros(self.constants.launch_us + network_start) * self.latency_calibration
    }

    /// From least latency to most bandwidth.
    pub(super) fn protocols(&self, algorithm: Algorithm) -> [Protocol; 3] {
        let c = &self.constants;
        let protocol = |latency: f64, efficiency: f64| Protocol {
            latency: latency * self.latency_calibration,
            transfer: 1.0 / efficiency,
        };
        if algorithm == Algorithm::Direct {
            // With no pipeline to fill, each level of bandwidth comes one level of latency sooner.
            let bulk = protocol(c.medium_latency, 1.0);
            return [protocol(1.0, c.medium_efficiency), bulk, bulk];
        }
        [
            protocol(1.0, c.eager_efficiency),
            protocol(c.medium_latency, c.medium_efficiency),
            protocol(c.bulk_latency, 1.0),
        ]
    }
}
