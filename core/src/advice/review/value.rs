//! Whether the fabric is worth its price to these workloads.

use super::alternative::Trial;
use super::{Alternative, AlternativeKind, Subject};
use crate::advice::evaluate::{Design, ReferenceJobs, UNFELT};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Amount, say};
use crate::design::networks::{Network, NetworkKind};
use crate::input::read::Ratio;

/// A change in the cost of training that is smaller than this is within the model's noise.
const NOTICEABLE: f64 = 0.005;
/// The ratio that is tried on a non-blocking fabric.
const USUAL_TAPER: f64 = 3.0;
const LOW_GOODPUT: f64 = 0.8;

pub(super) fn unused_fabric(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let carries_storage = subject.design.installation.storage.carrier == Some(NetworkKind::Compute);
    if subject.workloads_use_fabric() != Some(false) || carries_storage || subject.shares_fabric() {
        return None;
    }
    let price = subject
        .fabric_cost()
        .map(|cost| say::and_amount(Amount(cost, &subject.currency())));
    let message = say::fabric_unused(fabric.present.tiers.switches(), price);
    Some(
        Finding::warning(FindingCode::FABRIC_UNUSED, message, say::disable_the_fabric())
            .set_flag("fabric.enabled", false),
    )
}

/// How the cost of the same training changes with an alternative: -0.02 is 2% less.
fn change_in_cost_to_train(subject: &Subject<'_>, trial: &Trial) -> Option<f64> {
    let per_step = |design: &Design| {
        let upkeep = design.upkeep(&design.pools[subject.pool.index]);
        upkeep
            .cost_per_day
            .filter(|cost| *cost > 0.0)
            .map(|cost| cost / upkeep.goodput)
    };
    Some(per_step(&trial.design)? / per_step(subject.design)? * (1.0 + trial.alternative.slowdown?) - 1.0)
}

pub(super) fn false_economy(subject: &Subject<'_>, fabric: &Network, found: &mut Vec<Alternative>) -> Option<Finding> {
    let worst = (0..fabric.present.tiers.len())
        .map(|tier| fabric.present.oversubscription_at(tier))
        .fold(1.0, f64::max);
    let training = subject
        .training
        .filter(|training| worst > 1.0 && training.bandwidth.slowdown > NOTICEABLE)?;
    let scenario = subject.with_fabric(&|spec| {
        (spec.oversubscription, spec.core_oversubscription) = (Some(Ratio(1.0)), None);
        (spec.servers_per_leaf, spec.servers_per_pod, spec.spines_per_pod) = (None, None, None);
    });
    let trial = subject.try_out(AlternativeKind::NonBlocking, say::non_blocking_throughout(), scenario)?;
    let slower = 1.0 / (1.0 + trial.alternative.slowdown?) - 1.0;
    let message = match change_in_cost_to_train(subject, &trial) {
        Some(change) if change < -NOTICEABLE => {
            say::oversubscription_costs_more(worst, slower, 1.0 / (1.0 + change) - 1.0)
        }
        // Without prices, the job's own tolerance has to stand in for what the fabric is worth.
        None if slower > training.bandwidth.tolerance => say::oversubscription_unlikely_to_pay(worst, slower),
        _ => return None,
    };
    let remedy = say::remove_oversubscription(trial.alternative.summary(&subject.currency()));
    found.push(trial.alternative);
    Some(
        Finding::warning(FindingCode::OVERSUBSCRIPTION_COSTS_MORE, message, remedy)
            .set_number("fabric.oversubscription", 1)
            .unset(&[
                "fabric.core_oversubscription",
                "fabric.servers_per_leaf",
                "fabric.servers_per_pod",
                "fabric.spines_per_pod",
            ]),
    )
}

pub(super) fn overbuilt(subject: &Subject<'_>, fabric: &Network, found: &mut Vec<Alternative>) -> Option<Finding> {
    let is_non_blocking = fabric.present.tiers.len() > 1 && subject.hardware().fabric.shape.oversubscription == 1.0;
    let has_other_uses = subject.shares_fabric()
        || subject
            .pool
            .replica
            .as_ref()
            .is_some_and(|replica| replica.needs_fabric);
    if subject.training.is_none() || !is_non_blocking || has_other_uses {
        return None;
    }
    let trial = subject.try_out(
        AlternativeKind::Oversubscribed,
        say::at_the_leaves(USUAL_TAPER),
        subject.at_ratio(USUAL_TAPER),
    )?;
    if trial.alternative.slowdown? > UNFELT || change_in_cost_to_train(subject, &trial)? > -NOTICEABLE {
        return None;
    }
    let reference_jobs = ReferenceJobs::new(subject.scenario, subject.design, subject.pool.index).ok()?;
    let of_mix = reference_jobs.time_on(&trial.design).ok()? / reference_jobs.time_on(subject.design).ok()? - 1.0;
    if of_mix > UNFELT {
        return None;
    }
    let remedy = say::raise_oversubscription(trial.alternative.summary(&subject.currency()));
    found.push(trial.alternative);
    Some(
        Finding::note(
            FindingCode::FABRIC_OVERBUILT,
            say::fabric_overbuilt(UNFELT, USUAL_TAPER),
            remedy,
        )
        .set_number("fabric.oversubscription", USUAL_TAPER)
        .unset(&["fabric.servers_per_leaf", "fabric.spines_per_pod"]),
    )
}

pub(super) fn low_goodput(subject: &Subject<'_>) -> Option<Finding> {
    let goodput = Some(subject.training?.goodput).filter(|goodput| *goodput < LOW_GOODPUT)?;
    Some(Finding::warning(
        FindingCode::LOW_GOODPUT,
        say::low_goodput(goodput),
        say::shorten_pauses(),
    ))
}
