//! Arrangements of switches that do not suit the servers, the racks or the future.

use super::Subject;
use crate::base::finding::{Finding, FindingCode, Severity};
use crate::base::message::say;
use crate::design::networks::Network;
use crate::design::racks::Racks;
use crate::design::reliability::{FailedPart, FailureDomain, Reliability};
use crate::design::sizing::Demand;
use crate::input::catalog::Technology;
use crate::input::scenario::{Cluster, Layout, SMALL_CLUSTER_SERVERS};

/// InfiniBand's unicast addresses, for NICs and switches together.
const SUBNET_ADDRESSES: u64 = 49_151;

pub(super) fn rail_only_without_scale_up(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let server = &subject.hardware().server;
    (fabric.present.layout == Layout::RailOnly && server.nics > 1 && server.scale_up_domain < server.gpus).then(|| {
        let message = say::rail_only_without_scale_up(server.nics, server.gpus);
        Finding::warning(
            FindingCode::RAIL_ONLY_WITHOUT_SCALE_UP,
            message,
            say::use_rail_optimized(),
        )
        .set_word("fabric.layout", &Layout::RailOptimized)
    })
}

pub(super) fn leaf_spans_racks(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let on_leaf = subject.pool.fabric.as_ref()?.servers_in(0);
    let in_rack = subject.design.installation.floor.servers_per_rack[subject.pool.index];
    (fabric.present.layout == Layout::TopOfRack && fabric.present.tiers.len() > 1 && on_leaf > in_rack).then(|| {
        let message = say::leaf_spans_racks(on_leaf, in_rack, on_leaf.div_ceil(in_rack));
        Finding::warning(
            FindingCode::LEAF_SPANS_RACKS,
            message,
            say::one_leaf_for_each_rack(in_rack),
        )
        .set_number("fabric.servers_per_leaf", in_rack)
    })
}

/// With few leaf groups, where the last servers go decides how much traffic crosses the spines.
pub(super) fn uneven_leaves(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let seen = subject.pool.fabric.as_ref().filter(|_| !subject.shares_fabric())?;
    let (groups, full) = (seen.groups(), seen.servers_per_group);
    let last = seen.servers_in(groups - 1);
    (groups == 2 && 2 * last < full && fabric.present.oversubscription_at(0) > 1.0).then(|| {
        let even = seen.servers.div_ceil(groups);
        Finding::note(
            FindingCode::UNEVEN_LEAVES,
            say::leaves_are_uneven(full, last),
            say::even_out_leaves(even),
        )
        .set_number("fabric.servers_per_leaf", even)
    })
}

pub(super) fn overfull_subnet(_: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let (tiers, nics) = (&fabric.present.tiers, fabric.present.host_links_per_copy());
    let switches = tiers.switches() / u64::from(tiers.copies);
    (fabric.technology == Technology::Infiniband && nics + switches > SUBNET_ADDRESSES).then(|| {
        let message = say::subnet_overfull(nics, switches, nics + switches, SUBNET_ADDRESSES);
        Finding::error(FindingCode::SUBNET_OVERFULL, message, say::split_the_subnet())
    })
}

/// A fabric that is as large as its tiers allow. Any smaller one needs recabling to grow too, which is no news.
pub(super) fn no_room_for_a_group(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let (tiers, group) = (&fabric.present.tiers, subject.pool.fabric.as_ref()?.servers_per_group);
    let room = fabric.present.room_in_last_group();
    let is_nearly_full = if tiers.len() == 1 { room == 0 } else { 2 * room < group };
    if subject.has_room_to_grow() || !is_nearly_full || fabric.present.layout == Layout::Pair {
        return None;
    }
    let (index, most) = (subject.pool.index, subject.hardware().servers + room);
    let demand = Demand::compute(&subject.design.cluster, index);
    if demand.with_servers(index, most + 1).fits_in(tiers.len()) || demand.shape.servers_per_pod.is_some() {
        return None;
    }
    let message = match tiers.len() {
        1 => say::switch_is_full(tiers[0].radix.ports),
        count => say::tier_is_full(count, most),
    };
    Some(Finding::note(
        FindingCode::NO_ROOM_FOR_GROUP,
        message,
        say::give_the_final_size(),
    ))
}

/// A rack whose loss cuts off over half of the GPUs, in a cluster that has more than that one.
pub(crate) fn one_rack_down(cluster: &Cluster, racks: &Racks, reliability: &Reliability) -> Option<Finding> {
    let is_rack = |domain: &&FailureDomain| matches!(domain.part, FailedPart::ServerRack | FailedPart::NetworkRack);
    let worst = reliability
        .domains
        .iter()
        .filter(is_rack)
        .max_by_key(|domain| domain.gpus_cut_off)?;
    let (cut_off, gpus) = (worst.gpus_cut_off, cluster.gpus());
    let is_one_rack = racks.count == 1 || (worst.part == FailedPart::ServerRack && cut_off == gpus);
    if 2 * cut_off <= gpus || is_one_rack {
        return None;
    }
    let (message, remedy) = match worst.part {
        FailedPart::NetworkRack => (say::switch_rack_cuts_off(cut_off, gpus), say::use_two_leaves()),
        _ => (
            say::server_rack_cuts_off(cut_off, gpus),
            say::give_that_rack_two_feeds(),
        ),
    };
    // A few racks of servers cannot avoid it.
    let is_avoidable = worst.part == FailedPart::NetworkRack && cluster.servers() > SMALL_CLUSTER_SERVERS;
    let severity = if is_avoidable {
        Severity::Warning
    } else {
        Severity::Note
    };
    Some(Finding::new(severity, FindingCode::ONE_RACK_DOWN, message, remedy))
}
