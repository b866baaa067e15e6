//! The `fabric` key.

use super::{Balancing, MOST_GPUS, Nic, NicDuty, Ports, Server, Switch, TierSwitches};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::{Message, Worded, say};
use crate::base::table::Overlay;
use crate::input::catalog::{Parts, SwitchSpec, Technology, look_up};
use crate::input::read::{Choice, Ratio, within};

keywords! {
    /// How servers' NICs are spread over leaf switches.
    pub enum Layout {
        /// NIC i of every server in a group goes to leaf i, and spines join all rails.
        RailOptimized = "rail-optimized",
        /// All of a server's NICs go to one leaf.
        TopOfRack = "top-of-rack",
        /// One separate network per rail; traffic changes rail inside a server.
        RailOnly = "rail-only",
        /// Two leaves joined directly, with no spines. Each has half of every server's NICs.
        Pair = "pair",
    }
}

keywords! {
    /// The tier at which traffic can change rail.
    pub enum RailsJoinAt {
        /// Every spine of a pod has links to all rails.
        Spine = "spine",
        /// Each rail of a pod has its own spines, as in NVIDIA's GB200 SuperPOD.
        Core = "core",
    }
}

keywords! {
    /// What is bought for a group of servers that is not full.
    pub enum Fill {
        /// The whole group's switches and uplinks, as vendors build it.
        Groups = "groups",
        /// Only what its servers need.
        Tight = "tight",
    }
}

keywords! {
    /// How traffic is spread over uplinks.
    pub enum Routing {
        /// By load, packet by packet or in short bursts.
        Adaptive = "adaptive",
        /// By a hash of each flow, so that flows can collide.
        Ecmp = "ecmp",
    }
}

keywords! {
    /// Which cables may be chosen.
    pub enum Cabling {
        /// The cheapest that reaches and mates, copper included.
        Cheapest = "cheapest",
        /// Optics throughout.
        Optical = "optical",
    }
}

settings! {
    /// The compute fabric.
    pub struct FabricSpec {
        /// Whether to build one. By default it is left out when nothing in the scenario would use it.
        enabled: bool,
        /// The network technology. Default: the switch's, or else the NIC's.
        technology: Technology,
        /// The leaf switch. Default: one that suits the technology and the NIC.
        switch: Choice<SwitchSpec>,
        /// The spine switch. Default: the leaf's.
        spine_switch: Choice<SwitchSpec>,
        /// The switch above the spines. Default: the spine's.
        core_switch: Choice<SwitchSpec>,
        /// The speed of links between switches. Default: the hosts', but at least 400 where the ports allow.
        uplink_gbps: f64,
        /// How NICs are spread over leaves. Default `rail-optimized`.
        layout: Layout,
        /// The most that a leaf's downlinks may exceed its uplinks: 3 or "3:1". Default 1.
        oversubscription: Ratio,
        /// The same between pods. Default 1.
        core_oversubscription: Ratio,
        /// Whole copies of the fabric, each with its share of every NIC. Default 1, unless the NIC needs more.
        planes: u32,
        /// How many servers a leaf serves. Default: whatever takes the fewest switches.
        servers_per_leaf: u32,
        /// How many servers share their spines. Default: pods only where two tiers cannot reach.
        servers_per_pod: u32,
        /// The spines of one plane of a pod; without pods, of the whole plane. Default: the fewest.
        spines_per_pod: u32,
        /// The tier at which traffic can change rail. Default `spine`.
        rails_join_at: RailsJoinAt,
        /// What is bought for a part-filled group. Default `groups`.
        fill: Fill,
        /// How traffic is spread over uplinks. Default `adaptive` where the switches, NIC and link speed have it.
        routing: Routing,
        /// Whether switches reduce data in flight (SHARP). Default false.
        in_network_reduction: bool,
        /// Which cables may be chosen. Default `cheapest`.
        cabling: Cabling,
        /// The largest packet payload, for RoCE's buffer headroom. Default 4,096.
        mtu_bytes: u32,
    }
}

#[derive(Debug, Clone)]
pub(crate) struct FabricSettings {
    /// True or false where the user decided, by `enabled` or by describing a fabric.
    pub(crate) enabled: Option<bool>,
    pub(crate) technology: Technology,
    pub(crate) switches: TierSwitches,
    pub(crate) uplink_gbps: f64,
    /// The leaves' ports, as this pool's NICs use them.
    pub(crate) ports: Ports,
    pub(crate) planes: u32,
    pub(crate) shape: Shape,
    pub(crate) routing: Routing,
    pub(crate) in_network_reduction: bool,
    pub(crate) cabling: Cabling,
    pub(crate) mtu_bytes: u32,
}

/// The settings that decide how a network's switches are arranged.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub(crate) layout: Layout,
    pub(crate) oversubscription: f64,
    pub(crate) core_oversubscription: f64,
    pub(crate) servers_per_leaf: Option<u32>,
    pub(crate) servers_per_pod: Option<u32>,
    pub(crate) spines_per_pod: Option<u32>,
    pub(crate) rails_join_at: RailsJoinAt,
    pub(crate) fill: Fill,
}

impl Worded for Layout {
    fn phrase(self) -> Message {
        match self {
            Self::RailOptimized => say::rail_optimized_layout(),
            Self::TopOfRack => say::top_of_rack_layout(),
            Self::RailOnly => say::rail_only_layout(),
            Self::Pair => say::pair_layout(),
        }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            layout: Layout::RailOptimized,
            oversubscription: 1.0,
            core_oversubscription: 1.0,
            servers_per_leaf: None,
            servers_per_pod: None,
            spines_per_pod: None,
            rails_join_at: RailsJoinAt::Spine,
            fill: Fill::Groups,
        }
    }
}

impl FabricSpec {
    /// Gives the leaves another switch. Where that changes the technology, what belongs to the old one goes.
    pub(crate) fn change_switch(&mut self, leaf: Choice<SwitchSpec>, technology: Technology, before: Technology) {
        if technology.of_switches() != before.of_switches() {
            self.drop_switches();
        }
        (self.switch, self.technology) = (Some(leaf), Some(technology));
    }

    fn drop_switches(&mut self) {
        (self.switch, self.spine_switch, self.core_switch) = (None, None, None);
        (self.technology, self.uplink_gbps, self.in_network_reduction) = (None, None, None);
    }

    /// These settings with the default's beneath them, less its switches where those are for another technology.
    pub(crate) fn over_default(&self, default: &Self, parts: &Parts) -> Self {
        let technology = |spec: &Self| {
            let of_switch = || {
                look_up(spec.switch.as_ref()?, &parts.catalog().switches, "")
                    .ok()?
                    .technology
            };
            spec.technology.or_else(of_switch).map(Technology::of_switches)
        };
        let mut default = default.clone();
        if technology(self)
            .zip(technology(&default))
            .is_some_and(|(own, other)| own != other)
        {
            default.drop_switches();
        }
        self.over(&default)
    }
}

impl FabricSettings {
    /// `default` is the top-level `fabric` of a scenario with pools.
    pub(super) fn resolve(
        own: Option<&FabricSpec>,
        default: Option<&FabricSpec>,
        server: &Server,
        parts: &Parts,
    ) -> Result<Self> {
        let unset = FabricSpec::default();
        let own = own.unwrap_or(&unset);
        let merged = default.map(|default| own.over_default(default, parts));
        let spec = merged.as_ref().unwrap_or(own);
        let mut settings = Self::new(spec, server, parts).map_err(|error| error.under("fabric"))?;
        // To describe a pool's own fabric is to ask for one. A default describes only those that are needed.
        settings.enabled = spec.enabled.or((*own != unset).then_some(true));
        Ok(settings)
    }

    fn new(spec: &FabricSpec, server: &Server, parts: &Parts) -> Result<Self> {
        let planes = within("planes", spec.planes, 1.0, 8.0)?;
        let (technology, leaf) = Switch::resolve(spec.switch.as_ref(), spec.technology, planes, server, parts)?;
        let (link_gbps, planes) = server.link_gbps(technology, planes);
        let ports = leaf.host_ports(link_gbps, server.nic_lane_gbps());
        let switches = TierSwitches::resolve(leaf, spec, technology, ports, parts)?;
        let in_network_reduction = spec.in_network_reduction.unwrap_or(false);
        if in_network_reduction && technology != Technology::Infiniband {
            let fault = say::switches_do_not_reduce(technology);
            return Err(InputError::new(ErrorCode::Unsupported, "in_network_reduction", fault));
        }
        let mut settings = Self {
            enabled: None,
            uplink_gbps: switches.uplink_gbps(spec.uplink_gbps, ports)?,
            shape: Shape::resolve(spec)?,
            routing: spec.routing.unwrap_or(Routing::Adaptive),
            cabling: spec.cabling.unwrap_or(Cabling::Cheapest),
            mtu_bytes: within("mtu_bytes", spec.mtu_bytes, 256.0, 9216.0)?.unwrap_or(4096),
            technology,
            switches,
            ports,
            planes,
            in_network_reduction,
        };
        if spec.routing.is_none() && !settings.can_adapt(server, parts) {
            settings.routing = Routing::Ecmp;
        }
        Ok(settings)
    }

    /// A server's compute NIC: the one that it names, or else one that suits these switches.
    pub(crate) fn nic_of(&self, server: &Server, parts: &Parts) -> Nic {
        let duty = NicDuty {
            technology: self.technology,
            links: self.planes,
            link_gbps: self.ports.host_gbps,
            lane_gbps: self.switches.leaf.least_host_lane_gbps(self.ports),
            is_sprayed: self.routing == Routing::Adaptive && self.balancing() == Balancing::Spraying,
            is_ocp: false,
        };
        server.nic.clone().unwrap_or_else(|| Nic::suited_to(duty, parts))
    }

    /// Whether the vendor sells the switch of every tier.
    pub(crate) fn is_on_offer(&self, parts: &Parts) -> bool {
        self.switches.each().all(|switch| parts.offers(&switch.id))
    }

    pub(crate) fn balancing(&self) -> Balancing {
        self.switches.balancing(self.uplink_gbps)
    }

    /// Whether a server's traffic can be routed by load.
    pub(crate) fn can_adapt(&self, server: &Server, parts: &Parts) -> bool {
        match (self.technology, self.balancing()) {
            (Technology::Roce, Balancing::Spraying) => self.nic_of(server, parts).reorders,
            (Technology::Roce | Technology::Tcp, balancing) => balancing == Balancing::Flowlets,
            _ => true,
        }
    }

    /// The same fabric, as another pool's servers use it. `owner` is the name of the pool whose it is.
    pub(super) fn joined_by(&self, server: &Server, owner: &str, parts: &Parts) -> Result<Self> {
        let conflict = |fault| Err(InputError::new(ErrorCode::Conflict, "joins", fault));
        if self.enabled == Some(false) {
            return conflict(say::joined_fabric_is_disabled(owner));
        }
        if server.nics == 0 {
            return conflict(say::no_nics_to_join_with(&server.id));
        }
        let (link_gbps, _) = server.link_gbps(self.technology, Some(self.planes));
        let ports = self.switches.leaf.host_ports(link_gbps, server.nic_lane_gbps());
        let mut joined = Self {
            enabled: Some(true),
            ports,
            ..self.clone()
        };
        if self.balancing() == Balancing::Spraying && !joined.can_adapt(server, parts) {
            joined.routing = Routing::Ecmp;
        }
        Ok(joined)
    }

    /// Writes the choices made here into a scenario's `fabric`.
    pub(crate) fn record_choices(&self, spec: &mut FabricSpec) {
        spec.technology = Some(self.technology);
        spec.switch = spec.switch.take().or_else(|| self.switches.leaf.as_choice());
        spec.layout = Some(self.shape.layout);
        spec.oversubscription = Some(Ratio(self.shape.oversubscription));
        spec.core_oversubscription = Some(Ratio(self.shape.core_oversubscription));
        spec.planes = Some(self.planes);
        spec.fill = Some(self.shape.fill);
        spec.routing = Some(self.routing);
        spec.in_network_reduction = Some(self.in_network_reduction);
        spec.cabling = Some(self.cabling);
    }
}

impl Shape {
    fn resolve(spec: &FabricSpec) -> Result<Self> {
        let usual = Self::default();
        let most_servers = f64::from(MOST_GPUS);
        let shape = Self {
            layout: spec.layout.unwrap_or(usual.layout),
            oversubscription: oversubscription("oversubscription", spec.oversubscription)?,
            core_oversubscription: oversubscription("core_oversubscription", spec.core_oversubscription)?,
            servers_per_leaf: within("servers_per_leaf", spec.servers_per_leaf, 1.0, most_servers)?,
            servers_per_pod: within("servers_per_pod", spec.servers_per_pod, 1.0, most_servers)?,
            spines_per_pod: within("spines_per_pod", spec.spines_per_pod, 1.0, 65_536.0)?,
            rails_join_at: spec.rails_join_at.unwrap_or(usual.rails_join_at),
            fill: spec.fill.unwrap_or(usual.fill),
        };
        let conflict = |key, fault| Err(InputError::new(ErrorCode::Conflict, key, fault));
        match shape.layout {
            Layout::Pair if shape.spines_per_pod.is_some() => conflict("spines_per_pod", say::pair_has_no_spines()),
            Layout::Pair if shape.servers_per_pod.is_some() => conflict("servers_per_pod", say::pair_has_no_spines()),
            Layout::RailOptimized => Ok(shape),
            layout if shape.rails_join_at == RailsJoinAt::Core => {
                conflict("rails_join_at", say::no_rails_to_join(layout))
            }
            _ => Ok(shape),
        }
    }
}

pub(super) fn oversubscription(path: &str, ratio: Option<Ratio>) -> Result<f64> {
    if ratio.is_some_and(|ratio| ratio.0 < 1.0) {
        return Err(InputError::new(ErrorCode::OutOfRange, path, say::ratio_below_one()));
    }
    Ok(within(path, ratio, 1.0, 256.0)?.map_or(1.0, f64::from))
}
