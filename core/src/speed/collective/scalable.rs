//! A group of ranks, prepared so that it can be timed with NICs of any speed.

use super::Operation;
use super::cost::{Channels, Paths};
use super::group::{Line, Protocol};
use super::interconnect::Interconnect;
use super::link::Load;
use super::schedule::Schedule;
use super::spread::{RankLayout, Spread};
use crate::base::units::{Bandwidth, Bytes, Seconds};

/// One operation on a group, as it runs on [`Interconnect::with_nic_speed`].
#[derive(Debug)]
pub(crate) struct ScalableGroup {
    start: Seconds,
    protocols: [Protocol; 3],
    schedules: Vec<Loads>,
}

/// A schedule's seconds for each byte on each kind of link, at the NICs' own speed.
#[derive(Debug)]
struct Loads {
    latency: Seconds,
    local: f64,
    nics: f64,
    uplink: f64,
    /// The channels that hold its NICs back, the bytes that they carry for each byte, and those NICs' line rate.
    channels: Option<(Channels, f64, Bandwidth)>,
}

/// How many times longer data takes at another speed than at the NICs' own.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Slowing {
    of_links: f64,
    /// Under TCP the hosts set a limit of their own.
    of_nics: f64,
}

impl Interconnect {
    pub(crate) fn slowing_at(&self, nic: Bandwidth) -> Slowing {
        let (of_links, of_nics) = self.scale_out.as_ref().map_or((1.0, 1.0), |scale_out| {
            let rate = |nic| scale_out.pipe_through(nic, None).rate();
            (scale_out.nic / nic, rate(scale_out.nic) / rate(nic))
        });
        Slowing { of_links, of_nics }
    }

    pub(crate) fn scalable_group(&self, operation: Operation, layout: RankLayout) -> ScalableGroup {
        let own_speed = self
            .scale_out
            .as_ref()
            .map_or(Bandwidth(0.0), |scale_out| scale_out.nic);
        let (uncapped, schedules) = (&self.with_nic_speed(own_speed), Schedule::choices(operation));
        let spread = Spread::new(uncapped, layout);
        let calibration = self.scale_out.as_ref().map_or(1.0, |scale_out| scale_out.calibration);
        let loads = |schedule: &Schedule| {
            let route = uncapped.route(&spread, schedule.pattern());
            let paths = Paths::new(uncapped, &spread, route.as_ref());
            let cost = paths.cost_on_links(*schedule)?;
            let time = |load: Option<Load>| load.map_or(0.0, |load| load.seconds_per_byte());
            let held = paths.channels(*schedule).zip(cost.nics);
            Some(Loads {
                latency: cost.latency,
                local: cost.local.seconds_per_byte(),
                nics: time(cost.nics),
                uplink: time(cost.uplink),
                channels: held.map(|(channels, nics)| (channels, nics.bytes / calibration, nics.pipe.line_rate)),
            })
        };
        ScalableGroup {
            start: self.start(&spread),
            protocols: self.protocols(schedules[0].algorithm()),
            schedules: schedules.iter().filter_map(loads).collect(),
        }
    }
}

impl ScalableGroup {
    /// The time of the fastest algorithm and protocol.
    pub(crate) fn time(&self, size: Bytes, slowing: Slowing) -> Seconds {
        let mut fastest = Seconds(f64::INFINITY);
        for loads in &self.schedules {
            let mut slowest = Seconds(loads.local)
                .max(Seconds(loads.nics * slowing.of_nics))
                .max(Seconds(loads.uplink * slowing.of_links));
            if let Some((channels, bytes, line_rate)) = loads.channels {
                slowest = slowest.max(Bytes(bytes) / channels.rate(line_rate / slowing.of_links));
            }
            let line = Line {
                latency: loads.latency,
                seconds_per_byte: slowest.0,
            };
            fastest = fastest.min(line.best_time(&self.protocols, size));
        }
        self.start + fastest
    }
}
