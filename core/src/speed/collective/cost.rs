//! Each algorithm's steps, and the bytes that it puts on each kind of link.

use super::constants::{FASTEST_SINGLE_NIC, MESSAGES_PER_PEER, MOST_HEADS, PEER_CHANNELS, TREE_CEILING};
use super::interconnect::Interconnect;
use super::link::{Load, Pipe, TIE};
use super::route::Route;
use super::schedule::Schedule;
use super::spread::Spread;
use crate::base::units::{Bandwidth, Bytes, Seconds};
use crate::input::scenario::Layout;

/// What a schedule costs. Its loads flow at the same time, so the slowest decides.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cost {
    /// Of its steps, under the protocol with least.
    pub(super) latency: Seconds,
    /// On one GPU's links within its domain.
    pub(super) local: Load,
    /// On a group's share of one domain's NICs.
    pub(super) nics: Option<Load>,
    /// On the busiest uplink.
    pub(super) uplink: Option<Load>,
}

impl Cost {
    fn loads(&self) -> impl Iterator<Item = &Load> {
        [Some(&self.local), self.nics.as_ref(), self.uplink.as_ref()]
            .into_iter()
            .flatten()
    }

    /// The load that decides. Of equals, the one nearest to the GPU.
    pub(super) fn slowest(&self) -> &Load {
        let mut slowest = &self.local;
        for load in self.loads() {
            if load.seconds_per_byte() > slowest.seconds_per_byte() * TIE {
                slowest = load;
            }
        }
        slowest
    }

    /// What no software can beat: the time with every link at its line rate.
    pub(super) fn time_at_line_rate(&self, size: Bytes) -> Seconds {
        let times = self.loads().map(|load| size.0 * load.bytes / load.pipe.line_rate.0);
        Seconds(times.fold(0.0, f64::max))
    }

    pub(super) fn seconds_per_byte(&self) -> f64 {
        let time = |load: &Option<Load>| load.as_ref().map_or(0.0, Load::seconds_per_byte);
        self.local
            .seconds_per_byte()
            .max(time(&self.nics))
            .max(time(&self.uplink))
    }
}

/// The thread blocks and connections that move a group's data through its NICs in one domain.
#[derive(Debug, Clone, Copy)]
pub(super) struct Channels {
    each: Bandwidth,
    count: f64,
    /// Whether the fastest NICs get more in proportion.
    grow_with_speed: bool,
}

impl Channels {
    /// What they move, through NICs that have this line rate together.
    #[inline(always)]
    pub(super) fn rate(self, line_rate: Bandwidth) -> Bandwidth {
        match self.grow_with_speed {
            true => self.each * self.count.max(line_rate / FASTEST_SINGLE_NIC),
            false => self.each * self.count,
        }
    }
}

/// A group on its links.
pub(super) struct Paths<'a> {
    interconnect: &'a Interconnect,
    spread: &'a Spread,
    /// `None` for a group within one domain.
    route: Option<&'a Route>,
}

/// What a domain does with its own data, before and after it meets the others'.
struct LocalReduction {
    latency: Seconds,
    load: Load,
}

impl<'a> Paths<'a> {
    pub(super) fn new(interconnect: &'a Interconnect, spread: &'a Spread, route: Option<&'a Route>) -> Self {
        Self {
            interconnect,
            spread,
            route,
        }
    }

    /// `None` where the hardware lacks the algorithm.
    pub(super) fn cost(&self, schedule: Schedule) -> Option<Cost> {
        let mut cost = self.cost_on_links(schedule)?;
        let held = self.channels(schedule).zip(self.interconnect.scale_out.as_ref());
        if let (Some(load), Some((channels, scale_out))) = (&mut cost.nics, held) {
            load.pipe = scale_out.through_channels(load.pipe, channels.rate(load.pipe.line_rate));
        }
        Some(cost)
    }

    /// Those that drive the group's NICs, for a schedule that has too few to fill them.
    pub(super) fn channels(&self, schedule: Schedule) -> Option<Channels> {
        let nics = self.route?.nic_count.max(1.0);
        match schedule {
            // A tree's small chunks make each channel a limit.
            Schedule::Tree => Some(Channels {
                each: TREE_CEILING,
                count: nics,
                grow_with_speed: true,
            }),
            // NCCL halves a peer's channels until all peers fit, but leaves one for each NIC.
            Schedule::SendRecv => Some(Channels {
                each: Bandwidth::gbyte_s(self.interconnect.constants.channel_gbyte_s),
                count: f64::from(1 << ((PEER_CHANNELS / self.spread.ranks) as u32).max(1).ilog2()).max(nics),
                grow_with_speed: false,
            }),
            _ => None,
        }
    }

    /// The cost if channels limited nothing.
    pub(super) fn cost_on_links(&self, schedule: Schedule) -> Option<Cost> {
        Some(match schedule {
            Schedule::RingPass => self.ring(1.0),
            Schedule::RingAllReduce => self.ring(2.0),
            Schedule::Chain => self.chain(),
            Schedule::Tree => self.tree(),
            Schedule::Nvls => self.nvls()?,
            Schedule::InNetwork => self.in_network()?,
            Schedule::AllToAll => self.all_to_all(),
            Schedule::SendRecv => self.send_recv(),
        })
    }

    /// Each of a pass's `n - 1` steps moves one `n`-th of the message over every link at once.
    fn ring(&self, passes: f64) -> Cost {
        let ranks = self.spread.ranks;
        let sent = passes * (ranks - 1.0) / ranks;
        let local = self.with_own_share(self.on_local_links(sent * self.local_ring_share()));
        self.sending(sent, 1.0, passes * self.ring_latency(), local)
    }

    /// The whole message passes each link once. nccl-tests averages over ranks, and the average rank is half way along.
    fn chain(&self) -> Cost {
        let latency = self.ring_latency() / 2.0 + self.hop() / 2.0;
        self.sending(1.0, 1.0, latency, self.on_local_links(self.local_ring_share()))
    }

    /// Once round. No step is quicker than the NICs can take another message.
    fn ring_latency(&self) -> Seconds {
        let Spread { ranks, domains, .. } = *self.spread;
        let local_step = self.spread.local.hop.max(self.message());
        (ranks - domains) * local_step + (domains - 1.0) * self.hop()
    }

    /// Rings through a domain each leave by another GPU, which spares its scale-up link but not its PCIe link.
    fn local_ring_share(&self) -> f64 {
        if self.route.is_some() && self.spread.on_scale_up {
            self.spread.others_share()
        } else {
            self.spread.one_neighbour()
        }
    }

    /// Each of two trees carries half of the data up and down, and a domain has at most four edges in them.
    fn trees(&self, within: LocalReduction) -> Cost {
        let domains = self.spread.domains;
        let sent = domains.min(4.0) / 2.0;
        let latency = within.latency + 2.0 * libm::log2(domains) * self.hop();
        let efficiency = if domains > 2.0 {
            self.interconnect.constants.tree_efficiency
        } else {
            1.0
        };
        self.sending(sent, efficiency, latency, within.load)
    }

    /// Chains within the domains, and trees between them.
    fn tree(&self) -> Cost {
        self.trees(self.reduction_by_chain())
    }

    /// The scale-up switches reduce within each domain, and trees join the domains.
    fn nvls(&self) -> Option<Cost> {
        let constants = &self.interconnect.constants;
        let efficiency = match self.spread.domains {
            1.0 => 1.0,
            2.0 => constants.nvls_pair_efficiency,
            _ => constants.tree_efficiency,
        };
        Some(self.trees(self.reduction_by_switch(efficiency)?))
    }

    /// Each domain sends its sum up to the fabric's switches once, and gets the total back.
    fn in_network(&self) -> Option<Cost> {
        if self.route.is_none() || !self.interconnect.reduces_in_network() {
            return None;
        }
        let efficiency = self.interconnect.constants.tree_efficiency;
        let by_switch = self.reduction_by_switch(efficiency);
        let within = by_switch.unwrap_or_else(|| self.reduction_by_chain());
        Some(self.sending(1.0, efficiency, within.latency + 2.0 * self.hop(), within.load))
    }

    /// The data is summed along a chain of the domain's GPUs, and handed back along it.
    fn reduction_by_chain(&self) -> LocalReduction {
        let efficiency = self.interconnect.constants.tree_efficiency;
        LocalReduction {
            latency: self.there_and_back(),
            load: Load {
                bytes: 2.0 * self.spread.others_share(),
                pipe: self.local_links().derated(efficiency),
            },
        }
    }

    /// Each GPU gives the switches all of its data, and each head sends its slice of the sum out again.
    fn reduction_by_switch(&self, efficiency: f64) -> Option<LocalReduction> {
        let per_domain = self.spread.per_domain;
        let pipe = self.spread.local.reduction.filter(|_| per_domain > 2.0)?;
        Some(LocalReduction {
            latency: Seconds::micros(self.interconnect.constants.nvls_us) + self.there_and_back(),
            load: Load {
                bytes: 1.0 + 1.0 / per_domain.min(MOST_HEADS),
                pipe: pipe.derated(efficiency),
            },
        })
    }

    /// A signal from each GPU of the domain in turn, and one back to each.
    fn there_and_back(&self) -> Seconds {
        2.0 * (self.spread.per_domain - 1.0) * self.spread.local.hop
    }

    /// Each rank sends one `n`-th of its message to every other.
    fn all_to_all(&self) -> Cost {
        let (spread, constants) = (self.spread, &self.interconnect.constants);
        let near_peers = spread.per_domain - 1.0;
        let far_peers = spread.ranks - spread.per_domain;
        let posting = far_peers * MESSAGES_PER_PEER * self.message();
        let latency = near_peers * spread.local.hop + self.hop() + posting;

        // On rails, data for another rail first moves to the GPU on that rail.
        let keeps_rail = self.interconnect.has_leaf_layout(Layout::TopOfRack) && spread.on_scale_up;
        let local_bytes = if keeps_rail {
            near_peers / spread.ranks
        } else {
            spread.others_share()
        };
        let sent = spread.per_domain * (spread.ranks - spread.fewest) / spread.ranks;
        self.sending(
            sent,
            constants.direct_efficiency,
            latency,
            self.with_own_share(self.on_local_links(local_bytes)),
        )
    }

    /// Each rank sends its message to the next, which in a mesh is one link away.
    fn send_recv(&self) -> Cost {
        let (local, constants) = (&self.spread.local, &self.interconnect.constants);
        let latency = local.hop + self.hop() + MESSAGES_PER_PEER * self.message();
        let to_neighbour = Load {
            bytes: self.spread.one_neighbour(),
            pipe: local.pipe.times(1.0 / local.mesh_peers.unwrap_or(1.0)),
        };
        self.sending(1.0, constants.direct_efficiency, latency, to_neighbour)
    }

    /// A rank's own `n`-th of the message crosses no link, but the link idles while the rank copies it.
    ///
    /// That is half of an all-gather between two GPUs, which is why they do not fill their link.
    fn with_own_share(&self, load: Load) -> Load {
        if load.bytes == 0.0 {
            return load;
        }
        let sending = load.seconds_per_byte();
        let copying = 1.0 / self.spread.ranks / self.interconnect.copy_rate.0;
        Load {
            pipe: load.pipe.derated(sending / (sending + copying)),
            ..load
        }
    }

    /// A schedule in which `sent` bytes leave a domain for each byte of the message, at this `efficiency`.
    fn sending(&self, sent: f64, efficiency: f64, latency: Seconds, local: Load) -> Cost {
        let load = |bytes: f64, pipe: Pipe| Load {
            bytes: bytes * sent,
            pipe: pipe.derated(efficiency),
        };
        let uplink = self.route.and_then(|route| route.uplink);
        Cost {
            latency,
            local,
            nics: self.route.map(|route| load(1.0, route.nics)),
            uplink: uplink.map(|uplink| load(uplink.bytes, uplink.pipe)),
        }
    }

    fn on_local_links(&self, bytes: f64) -> Load {
        Load {
            bytes,
            pipe: self.local_links(),
        }
    }

    /// One GPU's links to the rest of the group in its domain. A mesh's links to other GPUs stand idle.
    fn local_links(&self) -> Pipe {
        let (local, others) = (&self.spread.local, self.spread.per_domain - 1.0);
        let in_use = |peers: f64| (others / peers).clamp(1.0 / peers, 1.0);
        local.pipe.times(local.mesh_peers.map_or(1.0, in_use))
    }

    fn hop(&self) -> Seconds {
        self.route.map_or(Seconds(0.0), |route| route.hop)
    }

    fn message(&self) -> Seconds {
        self.route.map_or(Seconds(0.0), |route| route.message)
    }
}
