//! Sizes just past a point where the fabric jumps, and the ways round them.

use super::{Alternative, AlternativeKind, Subject};
use crate::advice::evaluate::UNFELT;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Message, say};
use crate::design::networks::Network;
use crate::design::sizing::{Demand, Tiers, most_servers_in};
use crate::input::read::{Choice, Ratio};
use crate::input::scenario::{Cluster, Fill, Layout, RailsJoinAt, Scenario, Shape, is_usual_leaf};

/// How far above a tier's limit a cluster still counts as on the cliff.
const NEAR: f64 = 1.25;
/// The share of the compute fabric's cost, or else of its switches, that is worth a finding.
const MUCH: f64 = 0.1;

/// A change to try: its kind, its description and the scenario with it.
type Way = (AlternativeKind, Message, Scenario);

/// The most servers that fit in one tier fewer, if the pool has only a few more.
pub(super) fn edge_of_cliff(subject: &Subject<'_>, fabric: &Network) -> Option<u32> {
    let (cluster, index, pool) = (&subject.design.cluster, subject.pool.index, subject.hardware());
    let (demand, tiers) = (Demand::compute(cluster, index), fabric.present.tiers.len());
    let shape = demand.shape;
    let is_asked_for =
        shape.servers_per_pod.or(shape.spines_per_pod).is_some() || shape.rails_join_at == RailsJoinAt::Core;
    if tiers < 2 || is_asked_for || subject.has_room_to_grow() {
        return None;
    }
    let (servers, fewer_tiers) = (fabric.present.servers(), tiers - 1);
    let beyond = servers - libm::ceil(f64::from(servers) / NEAR) as u32;
    if !demand
        .with_servers(index, pool.servers.saturating_sub(beyond).max(1))
        .fits_in(fewer_tiers)
    {
        return None;
    }
    Some(most_servers_in(cluster, index, fewer_tiers)).filter(|most| *most > 0)
}

pub(super) fn tier_cliff(subject: &Subject<'_>, fabric: &Network, found: &mut Vec<Alternative>) -> Option<Finding> {
    let most = edge_of_cliff(subject, fabric)?;
    let (index, pool) = (subject.pool.index, subject.hardware());
    let demand = Demand::compute(&subject.design.cluster, index);
    let tiers = fabric.present.tiers.len();
    let fewer_tiers = tiers - 1;
    let mut smaller = subject.variable_scenario().with_servers(index, most);
    smaller.change_pool(index, &mut |pool| pool.growth = None);
    let ways = [
        oversubscribed(subject, &demand, fewer_tiers),
        rail_only(subject, &demand, fewer_tiers),
        larger_switch(subject, fewer_tiers),
        Some((
            AlternativeKind::SmallerCluster,
            say::so_many_servers(most, most * pool.server.gpus),
            smaller,
        )),
    ];
    let first = found.len();
    let tried = ways
        .into_iter()
        .flatten()
        .filter_map(|(kind, name, scenario)| subject.try_out(kind, name, scenario));
    found.extend(tried.map(|trial| trial.alternative));
    let summaries = found[first..].iter().map(|way| way.summary(&subject.currency()));
    let message = say::tier_cliff(pool.servers, fewer_tiers, most, tiers, fabric.present.tiers.switches());
    Some(Finding::warning(
        FindingCode::TIER_CLIFF,
        message,
        say::ways_round_the_tier(summaries),
    ))
}

fn oversubscribed(subject: &Subject<'_>, demand: &Demand, tiers: usize) -> Option<Way> {
    let least = demand.least_oversubscription_for(tiers)?;
    Some((
        AlternativeKind::Oversubscribed,
        say::at_the_leaves(least),
        subject.at_ratio(least),
    ))
}

fn rail_only(subject: &Subject<'_>, demand: &Demand, tiers: usize) -> Option<Way> {
    let mut pools = subject.design.cluster.pools_on_fabric_of(subject.pool.index);
    let can_change_rail = pools.all(|(_, pool)| pool.server.scale_up_domain >= pool.server.gpus);
    (can_change_rail
        && demand
            .with_shape(Shape {
                layout: Layout::RailOnly,
                ..demand.shape
            })
            .fits_in(tiers))
    .then(|| {
        let scenario = subject.with_fabric(&|spec| spec.layout = Some(Layout::RailOnly));
        (AlternativeKind::RailOnly, say::rail_only(), scenario)
    })
}

/// The switch on offer that avoids the tier without slowing the NICs: of the same technology and maker if there is one.
fn larger_switch(subject: &Subject<'_>, tiers: usize) -> Option<Way> {
    let (own, index, parts) = (subject.hardware(), subject.pool.index, &subject.design.cluster.parts);
    let own_capacity = f64::from(own.fabric.switches.leaf.ports) * own.fabric.switches.leaf.port_gbps;
    let mut best: Option<((bool, bool, u64), Way)> = None;
    for switch in parts.catalog().switches.iter().filter(|switch| is_usual_leaf(switch)) {
        let (Some(id), Some(technology)) = (&switch.id, switch.technology) else {
            continue;
        };
        let capacity = f64::from(switch.ports.unwrap_or(0)) * switch.port_gbps.unwrap_or(0.0);
        let mut pools = subject.design.cluster.pools_on_fabric_of(index);
        let is_spoken = pools.all(|(_, pool)| pool.server.nic_technologies.contains(&technology));
        let is_other = technology != own.fabric.technology;
        let rank = (
            is_other,
            switch.maker != own.fabric.switches.leaf.cage.maker,
            capacity as u64,
        );
        if capacity <= own_capacity
            || !parts.offers(id)
            || switch.discontinued == Some(true)
            || !is_spoken
            || best.as_ref().is_some_and(|(least, _)| rank >= *least)
        {
            continue;
        }
        let scenario = subject.with_fabric(&|spec| {
            spec.change_switch(Choice::Id(id.clone()), technology, own.fabric.technology);
            spec.servers_per_leaf = None;
        });
        let Ok(cluster) = Cluster::resolve(&scenario) else {
            continue;
        };
        let changed = &cluster.pools[index];
        if changed.nic_line_rate() >= own.nic_line_rate() && Demand::compute(&cluster, index).fits_in(tiers) {
            let name = &changed.fabric.switches.leaf.name;
            let name = if is_other {
                say::switch_on_technology(name, technology.title())
            } else {
                say::verbatim(name)
            };
            best = Some((rank, (AlternativeKind::LargerSwitch, name, scenario)));
        }
    }
    best.map(|(_, way)| way)
}

pub(super) fn part_filled_group(
    subject: &Subject<'_>,
    fabric: &Network,
    found: &mut Vec<Alternative>,
) -> Option<Finding> {
    let (demand, whole) = (
        Demand::compute(&subject.design.cluster, subject.pool.index),
        &fabric.present,
    );
    if demand.shape.fill == Fill::Tight || whole.tiers.len() < 2 || subject.has_room_to_grow() {
        return None;
    }
    let tight = demand
        .with_shape(Shape {
            fill: Fill::Tight,
            ..demand.shape
        })
        .best()?;
    let share_saved = |count: &dyn Fn(&Tiers) -> u64| 1.0 - count(&tight.tiers) as f64 / count(&whole.tiers) as f64;
    let fewer_switches = share_saved(&Tiers::switches);
    if fewer_switches.max(share_saved(&|tiers| tiers.uplinks_from(0))) < MUCH {
        return None;
    }
    let scenario = subject.with_fabric(&|spec| spec.fill = Some(Fill::Tight));
    let way = subject
        .try_out(AlternativeKind::TightFill, say::tight_fill(), scenario)?
        .alternative;
    let share_of_cost = way
        .network_saving
        .zip(subject.fabric_cost())
        .map(|(saving, cost)| saving / cost);
    if share_of_cost.unwrap_or(fewer_switches) < MUCH || way.slowdown > Some(UNFELT) {
        return None;
    }
    let last = whole.seatings.last()?;
    let message = say::part_filled_group(
        last.servers_in(last.groups() - 1),
        last.servers_per_group,
        whole.tiers.switches(),
    );
    let remedy = say::fill_tightly(way.summary(&subject.currency()));
    found.push(way);
    Some(Finding::note(FindingCode::PART_FILLED_GROUP, message, remedy).set_word("fabric.fill", &Fill::Tight))
}

impl Subject<'_> {
    pub(super) fn at_ratio(&self, ratio: f64) -> Scenario {
        self.with_fabric(&|spec| {
            spec.oversubscription = Some(Ratio(ratio));
            (spec.servers_per_leaf, spec.spines_per_pod) = (None, None);
        })
    }
}
