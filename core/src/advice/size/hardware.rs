//! The servers and fabrics that `size_cluster` tries.

use super::need::{Need, SizeObjective};
use super::trial::{Goal, Trial};
use crate::advice::evaluate::Design;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::table::Overlay;
use crate::base::text;
use crate::input::read::{Choice, Ratio, remedy_among};
use crate::input::scenario::{Cluster, FabricSpec, InferenceSpec, Market, Scenario};

/// The one taper that is tried. `recommend` searches the rest.
const TAPER: f64 = 2.0;

/// The pool that the need names, or else the first with the work that it asks for, any work, or GPUs.
pub(super) fn pool_to_size(scenario: &Scenario, need: &Need) -> Result<usize> {
    if scenario.pools.is_none() && need.pool.is_none() {
        return Ok(0);
    }
    let cluster = Cluster::resolve(scenario)?;
    if let Some(name) = &need.pool {
        return cluster.pool_named(name, "need.pool");
    }
    let rank = |pool: &usize| {
        let (training, inference) = scenario.workloads_of(*pool);
        let has_users = inference.is_some_and(|service| service.users.is_some());
        let is_asked_for = if need.max_days.is_some() {
            training.is_some()
        } else {
            has_users
        };
        (
            !is_asked_for,
            training.is_none() && inference.is_none(),
            cluster.pools[*pool].gpus() == 0,
        )
    };
    Ok((0..cluster.pools.len()).min_by_key(rank).unwrap_or(0))
}

/// The scenario with what its measurements imply in place of them, since they hold for one design alone.
pub(super) fn portable(scenario: &Scenario, pool: usize) -> Result<Scenario> {
    if !scenario.has_measurements() {
        return Ok(scenario.versioned());
    }
    let mut portable = Design::new(scenario)?.portable(scenario).versioned();
    let is_measured = |service: &InferenceSpec| service.measured_tokens_per_s_per_gpu.is_some();
    if scenario.workloads_of(pool).1.is_some_and(is_measured) {
        // These described the replica that was measured, not the one to buy.
        portable.change_pool(pool, &mut |pool| {
            let service = pool.inference.get_or_insert_default();
            (service.concurrency, service.gpus_per_replica, service.parallelism) = (None, None, None);
            (service.prefill, service.decode) = (None, None);
        });
    }
    Ok(portable)
}

/// The scenario with one pool on each server that the need allows.
pub(super) fn on_each_server(scenario: &Scenario, pool: usize, need: &Need) -> Result<Vec<Scenario>> {
    if need.servers.is_none() && scenario.pool_specs()[pool].server.is_some() {
        if Cluster::resolve(scenario).is_ok_and(|cluster| cluster.pools[pool].gpus() == 0) {
            return Err(scenario.in_pool(
                pool,
                InputError::new(ErrorCode::Conflict, "server", say::nothing_to_size()),
            ));
        }
        return Ok(vec![scenario.clone()]);
    }
    let parts = &Market::of(scenario)?.parts;
    let with_gpus = parts.catalog().servers.iter().filter(|server| server.gpus != Some(0));
    let considered = with_gpus.filter(|server| need.servers.is_some() || server.discontinued != Some(true));
    let mut ids: Vec<&str> = considered.filter_map(|server| server.id.as_deref()).collect();
    match &need.servers {
        None => ids.retain(|id| parts.offers(id)),
        Some(listed) => {
            let is_same = |id: &str, given: &str| id.eq_ignore_ascii_case(given.trim());
            if let Some(index) = listed.iter().position(|given| !ids.iter().any(|id| is_same(id, given))) {
                let fault = say::not_a_gpu_server(text::excerpt(&listed[index]), remedy_among(&listed[index], &ids));
                return Err(InputError::new(
                    ErrorCode::UnknownValue,
                    &format!("need.servers[{index}]"),
                    fault,
                ));
            }
            ids.retain(|id| listed.iter().any(|given| is_same(id, given)));
        }
    }
    if ids.is_empty() {
        return Err(InputError::new(
            ErrorCode::Missing,
            "need.servers",
            say::no_servers_to_consider(),
        ));
    }
    let on = |id: &str| {
        let mut changed = scenario.clone();
        changed.change_pool(pool, &mut |pool| pool.server = Some(Choice::Id(id.into())));
        changed
    };
    Ok(ids.into_iter().map(on).collect())
}

/// The trial's scenario on other fabrics, varying only what the user left open.
pub(super) fn other_fabrics(trial: &Trial, goal: &Goal) -> Vec<Scenario> {
    let (scenario, tiers) = (&trial.scenario, trial.figures.tiers);
    let pool = scenario.pool_specs().swap_remove(goal.pool);
    if pool.joins.is_some() {
        return Vec::new();
    }
    let own = pool.fabric.unwrap_or_default();
    let given = own.over(&scenario.fabric.clone().unwrap_or_default());
    let mut fabrics = vec![own.clone()];
    if tiers > 0 && given.technology.is_none() && given.switch.is_none() {
        fabrics.extend(trial.other_technologies.iter().map(|other| FabricSpec {
            technology: Some(*other),
            ..own.clone()
        }));
    }
    // Without a workload, nothing would show what a taper costs.
    let is_shaped = given.oversubscription.is_some() || given.servers_per_leaf.or(given.spines_per_pod).is_some();
    if tiers > 1 && goal.objective != SizeObjective::MostFlops && !is_shaped {
        let tapered = |fabric: FabricSpec| FabricSpec {
            oversubscription: Some(Ratio(TAPER)),
            ..fabric
        };
        fabrics.extend(fabrics.clone().into_iter().map(tapered));
    }
    // Left open, a service gets a fabric at some counts and not at others.
    let may_get_fabric = tiers > 0 || goal.objective != SizeObjective::LeastCost;
    if may_get_fabric && given.keys().is_empty() && pool.inference.is_some() && pool.training.is_none() {
        fabrics.push(FabricSpec {
            enabled: Some(false),
            ..own
        });
    }
    let on = |fabric: FabricSpec| scenario.with_fabric(goal.pool, &|spec| *spec = fabric.clone());
    fabrics.into_iter().skip(1).map(on).collect()
}
