//! Reviews a design as an architect would: what limits it, what it wastes, and what the ways round would cost.

mod alternative;
mod bottlenecks;
mod cliffs;
mod ecmp;
mod layout;
mod lossless;
mod value;

#[cfg(test)]
mod tests;

pub use alternative::{Alternative, AlternativeKind};
pub use ecmp::EcmpCost;
pub use lossless::{Headroom, Lossless, LosslessSetting};

pub(crate) use {bottlenecks::crowded_by_checkpoints, layout::one_rack_down};

use crate::advice::evaluate::{Design, PoolDesign};
use crate::base::finding::{Finding, Severity};
use crate::base::money::Money;
use crate::design::bom::Item;
use crate::design::networks::{Network, NetworkKind};
use crate::design::sizing::ComputeNetwork;
use crate::input::scenario::{Pool, Scenario};
use crate::speed::training::Training;

/// One pool of a design, with the parts of its plan that a review reads.
pub(crate) struct Subject<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) design: &'a Design,
    pub(crate) pool: &'a PoolDesign,
    pub(crate) compute: &'a ComputeNetwork,
    pub(crate) training: Option<&'a Training>,
}

type Check = fn(&Subject<'_>, &Network) -> Option<Finding>;
/// A check that adds the alternatives which it proposes.
type PricedCheck = fn(&Subject<'_>, &Network, &mut Vec<Alternative>) -> Option<Finding>;

/// For every pool on a fabric.
const SERVER_CHECKS: [Check; 7] = [
    bottlenecks::wrong_technology,
    bottlenecks::mixed_speeds,
    bottlenecks::capped_by_slot,
    bottlenecks::shared_nics,
    bottlenecks::other_socket,
    layout::rail_only_without_scale_up,
    layout::leaf_spans_racks,
];
/// For the pool whose fabric it is.
const FABRIC_CHECKS: [Check; 4] = [
    layout::uneven_leaves,
    layout::overfull_subnet,
    layout::no_room_for_a_group,
    value::unused_fabric,
];
const PRICED_CHECKS: [PricedCheck; 4] = [
    cliffs::tier_cliff,
    cliffs::part_filled_group,
    value::false_economy,
    value::overbuilt,
];
/// The checks whose remedy is another of the designs that a search tries.
const OBJECTIONS: [Check; 6] = [
    bottlenecks::wrong_technology,
    bottlenecks::mixed_speeds,
    layout::rail_only_without_scale_up,
    layout::leaf_spans_racks,
    layout::overfull_subnet,
    |subject, _| ecmp::collisions(subject, None),
];

/// Whether the review of a pool's own fabric has no warning that would undo its choice.
pub(crate) fn is_sound(scenario: &Scenario, design: &Design, owner: usize) -> bool {
    let Some(fabric) = design.fabric_of(owner) else {
        return true;
    };
    let subject = Subject {
        scenario,
        design,
        pool: &design.pools[owner],
        compute: &ComputeNetwork::default(),
        training: None,
    };
    let warns = |finding: Option<Finding>| finding.is_some_and(|finding| finding.severity != Severity::Note);
    if OBJECTIONS.iter().any(|check| warns(check(&subject, fabric)))
        || cliffs::edge_of_cliff(&subject, fabric).is_some()
    {
        return false;
    }
    // Only this check reads the job's report, which takes a search.
    let is_thin = (0..fabric.present.tiers.len()).any(|tier| fabric.present.oversubscription_at(tier) > 1.0);
    let training = is_thin.then(|| design.training(subject.pool)).flatten();
    let subject = Subject {
        training: training.as_ref(),
        ..subject
    };
    !warns(value::false_economy(&subject, fabric, &mut Vec::new()))
}

#[derive(Default)]
pub(crate) struct Review {
    pub(crate) findings: Vec<Finding>,
    pub(crate) alternatives: Vec<Alternative>,
    pub(crate) lossless: Option<Lossless>,
}

impl Subject<'_> {
    pub(crate) fn review(&self) -> Review {
        let mut review = Review::default();
        if let Some(fabric) = self.design.fabric_of(self.pool.index) {
            self.review_fabric(fabric, &mut review);
        }
        review.findings.extend(value::low_goodput(self));
        review
    }

    fn review_fabric(&self, fabric: &Network, review: &mut Review) {
        review
            .findings
            .extend(SERVER_CHECKS.iter().filter_map(|check| check(self, fabric)));
        if fabric.owner == Some(self.pool.index) {
            review
                .findings
                .extend(FABRIC_CHECKS.iter().filter_map(|check| check(self, fabric)));
            for check in PRICED_CHECKS {
                review.findings.extend(check(self, fabric, &mut review.alternatives));
            }
            review.lossless = Lossless::of(self, fabric);
        }
        let known = review.lossless.as_ref().map(|lossless| &lossless.ecmp);
        review.findings.extend(ecmp::collisions(self, known));
    }

    fn hardware(&self) -> &Pool {
        &self.pool.pool
    }

    fn currency(&self) -> String {
        self.design.cluster.site.currency()
    }

    /// What the priced parts of this pool's fabric cost, if any has a price.
    fn fabric_cost(&self) -> Option<f64> {
        let account = (Some(NetworkKind::Compute), Some(self.hardware().fabric_owner));
        let items = self
            .design
            .installation
            .items
            .iter()
            .filter(|item| (item.network, item.pool) == account);
        Some(items.filter_map(Item::total).sum::<Money>().amount()).filter(|cost| *cost > 0.0)
    }

    /// Whether other pools are on this one's fabric, so that its workloads alone cannot judge it.
    fn shares_fabric(&self) -> bool {
        self.design
            .cluster
            .pools_on_fabric_of(self.hardware().fabric_owner)
            .count()
            > 1
    }

    /// Whether the fabric is laid out for more servers than it has.
    fn has_room_to_grow(&self) -> bool {
        let mut pools = self.design.cluster.pools_on_fabric_of(self.hardware().fabric_owner);
        pools.any(|(_, pool)| pool.planned_servers() > pool.servers)
    }

    /// Whether any workload sends data through the compute NICs; unknown without a workload.
    fn workloads_use_fabric(&self) -> Option<bool> {
        let training = self
            .training
            .map(|training| training.traffic.iter().any(|traffic| traffic.uses_fabric));
        training.max(self.pool.replica.as_ref().map(|replica| replica.needs_fabric))
    }
}
