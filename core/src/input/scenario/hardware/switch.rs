//! A switch, and the compute fabric's choice of one.

use super::{Cage, Server};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Watts;
use crate::input::catalog::{Connector, Part, Parts, Sold, SwitchSpec, Technology, find, is_stand_in, look_up};
use crate::input::read::Choice;

const SINGLE_LANE_GBPS: f64 = 100.0;

#[derive(Debug, Clone)]
pub(crate) struct Switch {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) part: Part,
    pub(crate) ports: u32,
    pub(crate) port_gbps: f64,
    /// With one link for each port at full speed.
    pub(crate) cage: Cage,
    pub(crate) connector_assumed: bool,
    /// The most links that one port splits into.
    pub(crate) breakout: u32,
    /// A management switch's further 100G ports.
    pub(crate) uplinks: u32,
    pub(crate) subnet_manager: bool,
    pub(crate) manager_port: bool,
    flowlets: bool,
    spray_gbps: Vec<f64>,
    /// What a modular chassis is filled with.
    pub(crate) line_card: Option<Box<LineCard>>,
}

#[derive(Debug, Clone)]
pub(crate) struct LineCard {
    pub(crate) part: Part,
    pub(crate) cages: u32,
}

/// How Ethernet switches can spread traffic over links, from the least that they can promise to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Balancing {
    Hashing,
    /// By load, for NICs that reorder.
    Spraying,
    /// By load, for any NIC.
    Flowlets,
}

impl Switch {
    /// A switch for hosts of `link_gbps`, which is its ports' speed unless it says otherwise.
    pub(crate) fn new(spec: &SwitchSpec, technology: Technology, link_gbps: f64, parts: &Parts) -> Result<Self> {
        let (ports, port_gbps) = (spec.ports.unwrap_or(64), spec.port_gbps.unwrap_or(link_gbps));
        // From 400G up, InfiniBand's cages are twin-port, and so are Ethernet's where 64 would not hold the ports.
        // An 800G port that serves slower links is taken to be a whole cage, which splits.
        let is_twin_infiniband = technology == Technology::Infiniband && port_gbps <= link_gbps.max(400.0);
        let twin = port_gbps > 200.0 && (is_twin_infiniband || ports > 64);
        let fast = if twin || port_gbps > 400.0 {
            Connector::Osfp
        } else {
            Connector::QsfpDd
        };
        let connector = spec.connector.unwrap_or(Connector::usual_at(port_gbps, fast));
        let links = spec
            .ports_per_cage
            .unwrap_or(if twin && connector == Connector::Osfp { 2 } else { 1 });
        let lane_gbps = spec
            .lane_gbps
            .unwrap_or(connector.usual_lane_gbps().max(port_gbps * f64::from(links) / 8.0));

        // Switches draw about 25 W for each Tb/s, and as much again with optics in every cage.
        let by_capacity = Watts(100.0 + f64::from(ports) * port_gbps / 40.0);
        let part = spec
            .listing()
            .part("switch", spec.max_w.map_or(by_capacity, |max| Watts(max / 2.0)));
        let part = Part {
            max: spec
                .max_w
                .map_or(part.typical + by_capacity * 1.2, Watts)
                .max(part.typical),
            rack_units: spec.rack_units.unwrap_or(ports.div_ceil(36 * links).min(32)),
            per_order: spec.switches_per_order.unwrap_or(1),
            ..part
        };
        Ok(Self {
            line_card: LineCard::of(spec, links, parts)?.map(Box::new),
            id: part.id.clone(),
            name: part.name.clone(),
            part,
            ports,
            port_gbps,
            cage: Cage {
                connector,
                lane_gbps,
                links,
                maker: spec.maker,
            },
            connector_assumed: spec.connector.is_none(),
            breakout: spec.breakout.unwrap_or(4),
            uplinks: spec.uplinks.unwrap_or(4),
            subnet_manager: spec.subnet_manager.unwrap_or(true),
            manager_port: spec.manager_port.unwrap_or(false),
            flowlets: spec.flowlets.unwrap_or(false),
            spray_gbps: spec.spray_gbps.clone().unwrap_or_default(),
        })
    }

    /// A switch that the plan chose for itself, or a stand-in for it if the vendor does not sell it.
    pub(crate) fn unasked(spec: &SwitchSpec, technology: Technology, link_gbps: f64, parts: &Parts) -> Result<Self> {
        let mut switch = Self::new(spec, technology, link_gbps, parts)?;
        if spec.id.as_ref().is_some_and(|id| !parts.offers(id)) {
            switch.part = switch
                .part
                .stand_in("switch", technology, switch.ports, switch.port_gbps);
            (switch.id, switch.name) = (switch.part.id.clone(), switch.part.name.clone());
        }
        Ok(switch)
    }

    /// The compute fabric's technology and switch, each defaulting from the other and the NIC.
    pub(in crate::input::scenario) fn resolve(
        choice: Option<&Choice<SwitchSpec>>,
        technology: Option<Technology>,
        planes: Option<u32>,
        server: &Server,
        parts: &Parts,
    ) -> Result<(Technology, Self)> {
        let switches = &parts.catalog().switches;
        let chosen = choice.map(|choice| look_up(choice, switches, "switch")).transpose()?;
        let technology = agreed_technology(technology, chosen.as_ref(), "technology")?
            .unwrap_or_else(|| server.usual_technology(parts));
        let link_gbps = server.link_gbps(technology, planes).0;
        // Planes do not make a NIC's lanes slower, so up to 400G it still needs a switch of its own generation.
        let generation_gbps = server
            .nic
            .as_ref()
            .map_or(0.0, |_| server.link_gbps(technology, None).0.min(400.0));
        let wanted_gbps = link_gbps.max(generation_gbps);
        // The catalog's first that is fast enough, or else its fastest.
        let shortfall = |switch: &SwitchSpec| {
            let suits = switch.technology == Some(technology) && is_usual_leaf(switch);
            let port_gbps = switch.port_gbps.unwrap_or(wanted_gbps);
            // Where planes leave each link a single lane, a switch must have such lanes, and split its ports down to them.
            let splits_far_enough =
                link_gbps * f64::from(switch.breakout.unwrap_or(4)) >= port_gbps && switch.lane_gbps >= Some(link_gbps);
            let splits_too_little =
                link_gbps <= SINGLE_LANE_GBPS && wanted_gbps >= 4.0 * SINGLE_LANE_GBPS && !splits_far_enough;
            suits.then(|| (wanted_gbps - port_gbps).max(0.0) + f64::from(u8::from(splits_too_little)))
        };
        let generic = SwitchSpec::default();
        let usual = || parts.best(switches, &shortfall).unwrap_or(&generic);
        let switch = match &chosen {
            Some(spec) => Self::new(spec, technology, link_gbps, parts),
            None => Self::unasked(usual(), technology, link_gbps, parts),
        };
        Ok((technology, switch.map_err(|error| error.under("switch"))?))
    }

    /// How `plan.resolved` names a switch that was chosen by default. A stand-in has no name to give.
    pub(crate) fn as_choice(&self) -> Option<Choice<SwitchSpec>> {
        match self.id.as_str() {
            "custom-switch" => Some(Choice::Custom(Box::new(SwitchSpec {
                ports: Some(self.ports),
                port_gbps: Some(self.port_gbps),
                ..SwitchSpec::default()
            }))),
            id => (!is_stand_in(id)).then(|| Choice::Id(id.into())),
        }
    }

    /// How it can spread Ethernet traffic over links of this speed.
    pub(super) fn balancing(&self, gbps: f64) -> Balancing {
        match self.flowlets {
            true => Balancing::Flowlets,
            false if self.spray_gbps.contains(&gbps) => Balancing::Spraying,
            false => Balancing::Hashing,
        }
    }

    pub(crate) fn cages(&self) -> u32 {
        self.ports.div_ceil(self.cage.links)
    }
}

impl LineCard {
    fn of(chassis: &SwitchSpec, ports_per_cage: u32, parts: &Parts) -> Result<Option<Self>> {
        let Some(id) = &chassis.line_card else { return Ok(None) };
        let card = find(id, &parts.catalog().equipment, "line_card")?;
        let Some(ports) = chassis.line_card_ports else {
            return Err(InputError::new(
                ErrorCode::Missing,
                "line_card_ports",
                say::line_card_ports_missing(),
            ));
        };
        // The chassis has the height, and its maximum covers its cards.
        let part = Part {
            rack_units: 0,
            max: Watts(0.0),
            ..card.part()
        };
        Ok(Some(Self {
            part,
            cages: ports.div_ceil(ports_per_cage),
        }))
    }
}

/// Whether a switch may be chosen unasked for servers to plug into.
pub(crate) fn is_usual_leaf(switch: &SwitchSpec) -> bool {
    !is_for_management(switch) && switch.line_card.is_none()
}

pub(crate) fn is_for_management(switch: &SwitchSpec) -> bool {
    switch.connector == Some(Connector::Rj45) || switch.port_gbps.is_some_and(|gbps| gbps <= 10.0)
}

/// The technology that the user gave, or else the switch's. It is an error for them to differ.
pub(crate) fn agreed_technology(
    given: Option<Technology>,
    switch: Option<&SwitchSpec>,
    path: &str,
) -> Result<Option<Technology>> {
    match (given, switch.and_then(|switch| switch.technology)) {
        (Some(given), Some(own)) if given.of_switches() != own.of_switches() => {
            let id = switch.and_then(|switch| switch.id.as_deref()).unwrap_or("given");
            let fault = say::switch_for_other_technology(id, own, given);
            Err(InputError::new(ErrorCode::Conflict, path, fault))
        }
        (given, own) => Ok(given.or(own)),
    }
}
