//! What a RoCE fabric needs to be lossless.

use serde::Serialize;

use super::{EcmpCost, Subject};
use crate::base::message::{Message, say};
use crate::base::units::{Bandwidth, Bytes, Seconds};
use crate::design::bom::Installation;
use crate::design::networks::Network;
use crate::design::sizing::TierRole;
use crate::input::catalog::Technology;

/// Signals travel at about two thirds of the speed of light, in fiber and in copper.
const TIME_PER_METER: Seconds = Seconds(5e-9);
/// Ethernet, IP, UDP and RoCE headers and checksums, with the preamble and the gap between frames.
const FRAME_OVERHEAD: Bytes = Bytes(102.0);
const PAUSE_FRAME: Bytes = Bytes(84.0);
const PAUSE_QUANTUM: Bytes = Bytes(64.0);

/// What a RoCE fabric needs in order to drop nothing.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Lossless {
    /// The payload of the largest packet.
    pub mtu_bytes: u32,
    /// The buffer that each port must keep for one lossless priority, by tier of link.
    pub headroom: Vec<Headroom>,
    /// The sum over the ports of the switch that needs the most.
    pub headroom_per_switch_bytes: f64,
    /// What the switch, NIC and software suppliers must agree before the order.
    pub settings: Vec<LosslessSetting>,
    /// What hashed routing costs against adaptive routing.
    pub ecmp: EcmpCost,
}

/// The priority flow control (PFC) headroom of the ports at both ends of one tier's downlinks.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Headroom {
    /// The tier whose downlinks these are.
    pub tier: TierRole,
    /// Their speed.
    pub link_gbps: f64,
    /// The longest of them.
    pub cable_m: f64,
    /// What can still arrive at a port after it asks for a pause. A switch's own pipeline and cell size add to it.
    pub per_port_bytes: f64,
}

/// One setting to agree.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LosslessSetting {
    /// What it is.
    pub name: String,
    /// What to agree, for this fabric.
    pub value: String,
    /// `name`, for `render_messages`.
    pub name_translatable: Message,
    /// The same for `value`.
    pub value_translatable: Message,
}

impl Lossless {
    pub(super) fn of(subject: &Subject<'_>, fabric: &Network) -> Option<Self> {
        let (settings, whole) = (&subject.hardware().fabric, &fabric.present);
        if settings.technology != Technology::Roce {
            return None;
        }
        let headroom = Headroom::of_tiers(&subject.design.installation, fabric, settings.mtu_bytes)?;
        let in_switch = |tier: usize| {
            let down = if tier == 0 {
                whole.most_host_links()
            } else {
                whole.tiers.downlinks_of(tier, 0)
            };
            // The links between the leaves of a pair are counted among their downlinks' lengths.
            let above = headroom.get(tier + 1).unwrap_or(&headroom[tier]);
            f64::from(down) * headroom[tier].per_port_bytes
                + f64::from(whole.tiers.last_links_of(tier)) * above.per_port_bytes
        };
        let per_switch = (0..headroom.len()).map(in_switch).fold(0.0, f64::max);
        let ecmp = EcmpCost::of(subject)?;
        Some(Self {
            mtu_bytes: settings.mtu_bytes,
            settings: to_agree(settings.mtu_bytes, &headroom, Bytes(per_switch), &ecmp),
            headroom_per_switch_bytes: per_switch,
            headroom,
            ecmp,
        })
    }
}

impl Headroom {
    /// Of each of a network's installed tiers, from the leaves up.
    pub(crate) fn of_tiers(installation: &Installation, network: &Network, mtu_bytes: u32) -> Option<Vec<Self>> {
        let whole = &network.present;
        let fastest_hosts = whole
            .seatings
            .iter()
            .map(|seating| seating.ports.host_gbps)
            .fold(0.0, f64::max);
        let of_tier = |tier: usize| {
            let link_gbps = if tier == 0 {
                fastest_hosts
            } else {
                whole.tiers.uplink_gbps
            };
            let cable_m = installation.longest_cable_m(network, tier)?;
            let per_port_bytes = headroom(Bandwidth::gbps(link_gbps), cable_m, Bytes(mtu_bytes.into())).0;
            Some(Self {
                tier: TierRole::of(tier),
                link_gbps,
                cable_m,
                per_port_bytes,
            })
        };
        (0..whole.tiers.len()).map(of_tier).collect()
    }

    /// The least that a port must let pass, for a RoCE payload.
    pub(crate) fn frame_bytes(mtu_bytes: u32) -> u32 {
        mtu_bytes + FRAME_OVERHEAD.0 as u32
    }
}

/// What arrives between a port's decision to pause its peer and the last bit that the peer sends.
///
/// The pause waits behind one full frame and crosses the cable; the peer takes its time to react, and finishes one more frame.
pub(super) fn headroom(link: Bandwidth, cable_m: f64, mtu: Bytes) -> Bytes {
    let in_flight = link * (2.0 * cable_m * TIME_PER_METER);
    Bytes(libm::ceil(
        (2.0 * (mtu + FRAME_OVERHEAD) + PAUSE_FRAME + in_flight + reaction_quanta(link) * PAUSE_QUANTUM).0 - 1e-6,
    ))
}

/// The longest that IEEE 802.3 (31B.3.7) lets a port go on sending. Above 400 Gb/s the time is taken to stay the same.
fn reaction_quanta(link: Bandwidth) -> f64 {
    let limits = [
        (10.0, 67.0),
        (25.0, 80.0),
        (40.0, 118.0),
        (50.0, 147.0),
        (100.0, 394.0),
        (200.0, 453.0),
        (400.0, 905.0),
    ];
    let gbps = link.in_gbps();
    limits
        .into_iter()
        .find(|(up_to, _)| gbps <= *up_to)
        .map_or(905.0 * gbps / 400.0, |(_, quanta)| quanta)
}

fn to_agree(mtu: u32, headroom: &[Headroom], per_switch: Bytes, ecmp: &EcmpCost) -> Vec<LosslessSetting> {
    let each = |of: &Headroom| say::headroom_on_downlinks(Bytes(of.per_port_bytes), of.tier.noun(1), of.cable_m);
    let routing = match ecmp.worst_collective() {
        worst if worst > 0.005 => say::routing_must_adapt(worst),
        _ => say::routing_may_be_either(),
    };
    let settings = [
        (say::traffic_class_label(), say::traffic_class_setting()),
        (say::pfc_label(), say::pfc_setting()),
        (
            say::headroom_label(),
            say::headroom_setting(headroom.iter().map(each), per_switch),
        ),
        (say::congestion_control_label(), say::congestion_control_setting()),
        (
            say::mtu_label(),
            say::mtu_setting(mtu, f64::from(Headroom::frame_bytes(mtu))),
        ),
        (say::routing_label(), routing),
    ];
    let setting = |(name, value): (Message, Message)| LosslessSetting {
        name: name.to_string(),
        value: value.to_string(),
        name_translatable: name,
        value_translatable: value,
    };
    settings.into_iter().map(setting).collect()
}
