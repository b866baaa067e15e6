//! The lossless plan, as the numbers that a configuration needs.

use super::AddressPlan;
use crate::advice::review::Headroom;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::bom::Device;
use crate::design::cabling::CabledLink;
use crate::design::networks::{Network, NetworkKind};
use crate::input::scenario::Routing;

/// What every system here allows on a port. It leaves room for a host's largest packet in VXLAN.
pub(super) const SWITCH_MTU: u32 = 9214;
const MOST_HOST_MTU: u32 = 9100;
pub(super) const PLAIN_MTU: u32 = 1500;
const JUMBO_MTU: u32 = 9000;
const LARGEST_ROCE_PAYLOAD: u32 = 4096;

/// The marks that NICs give RoCE and its congestion notifications, and the priority that is paused.
pub(super) const ROCE_DSCP: u32 = 26;
pub(super) const CNP_DSCP: u32 = 48;
pub(super) const ROCE_PRIORITY: u32 = 3;
pub(super) const CNP_PRIORITY: u32 = 6;

/// What one switch needs, to drop no RoCE.
pub(super) struct Lossless {
    /// Its longest cable, and the most headroom that one of its ports needs.
    pub cable_m: u32,
    pub headroom_bytes: u32,
    pub frame_bytes: u32,
    pub is_adaptive: bool,
}

impl Lossless {
    /// For a compute fabric, and for a storage network of its own.
    pub(super) fn of(plan: &AddressPlan, switch: &Device) -> Option<Self> {
        let (network, tier) = plan.tier_of(switch).filter(|(network, _)| carries_roce(network.kind))?;
        let (design, payload) = (plan.names.design, payload_on(plan, network));
        let of_tiers = Headroom::of_tiers(&design.installation, network, payload).unwrap_or_default();
        let (mut cable_m, mut headroom_bytes) = (0.0_f64, 0.0_f64);
        // Its downlinks, and its uplinks.
        for links in of_tiers.iter().skip(tier).take(2) {
            (cable_m, headroom_bytes) = (cable_m.max(links.cable_m), headroom_bytes.max(links.per_port_bytes));
        }
        let routing = network.owner.map(|pool| design.cluster.pools[pool].fabric.routing);
        Some(Self {
            cable_m: (libm::ceil(cable_m) as u32).max(1),
            headroom_bytes: headroom_bytes as u32,
            frame_bytes: Headroom::frame_bytes(payload),
            is_adaptive: routing == Some(Routing::Adaptive),
        })
    }
}

pub(super) fn carries_roce(kind: NetworkKind) -> bool {
    matches!(kind, NetworkKind::Compute | NetworkKind::Storage)
}

fn payload_on(plan: &AddressPlan, network: &Network) -> u32 {
    let pools = &plan.names.design.cluster.pools;
    network
        .owner
        .map_or(LARGEST_ROCE_PAYLOAD, |pool| pools[pool].fabric.mtu_bytes)
}

/// A NIC takes the largest RoCE payload that its MTU holds, so a smaller planned payload needs a smaller MTU.
pub(super) fn host_mtu(plan: &AddressPlan, link: &CabledLink) -> Result<u32> {
    let leaf = plan.names.design.installation.device(link.upper.device);
    let Some((network, _)) = plan.tier_of(&leaf) else {
        return Ok(PLAIN_MTU);
    };
    let payload = payload_on(plan, network);
    let least = if payload < LARGEST_ROCE_PAYLOAD {
        PLAIN_MTU
    } else {
        JUMBO_MTU
    };
    match Headroom::frame_bytes(payload).max(least) {
        mtu @ ..=MOST_HOST_MTU => Ok(mtu),
        _ => {
            let fault = say::payload_too_large(payload, MOST_HOST_MTU - Headroom::frame_bytes(0));
            Err(InputError::new(ErrorCode::OutOfRange, "fabric.mtu_bytes", fault))
        }
    }
}
