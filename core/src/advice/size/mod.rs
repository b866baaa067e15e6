//! Chooses the server, the count and the fabric from what a cluster must do.

mod count;
mod hardware;
mod need;
mod option;
mod relax;
mod trial;

#[cfg(test)]
mod tests;

pub use need::*;

use self::count::{Candidate, Counter, Record};
use self::trial::Goal;
use crate::advice::plan::plan;
use crate::base::error::Result;
use crate::base::finding::Severity;
use crate::base::message::say;
use crate::base::order;
use crate::input::scenario::{Scenario, SetAside};

/// How many options are offered for their merit. The one that draws least may join them.
const OPTIONS: usize = 3;
/// Another fabric is taken only if it is better by this share: less is within the noise of prices and predictions.
const WORTH_CHANGING: f64 = 0.01;

/// Chooses the server, the count and the fabric.
///
/// With `inference.users` or `max_days`, it finds the cheapest clusters that meet them. With only a budget or a power
/// limit, it finds those that do the most. The scenario's own size is ignored.
///
/// ```
/// let scenario = fabricalc::Scenario::from_json(r#"{"training": {"model": "70B", "tokens": 1e13}}"#)?;
/// let mut need = fabricalc::Need::default();
/// need.max_days = Some(60.0);
/// need.servers = Some(vec!["dgx-h100".into(), "dgx-b200".into()]);
/// let best = &fabricalc::size_cluster(&scenario, &need)?.options[0];
/// assert!(fabricalc::plan(&best.scenario)?.training.unwrap().days <= 60.0);
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn size_cluster(scenario: &Scenario, need: &Need) -> Result<Sizing> {
    let (set_aside, scenario) = SetAside::of(scenario)?;
    let pool = hardware::pool_to_size(&scenario, need)?;
    let portable = hardware::portable(&scenario, pool)?;
    let mut sizing = size_pool(&portable, pool, need, relax::ROUNDS)?;
    set_aside.put_back(&mut sizing.options.iter_mut().map(|option| &mut option.scenario));
    Ok(sizing)
}

fn size_pool(scenario: &Scenario, pool: usize, need: &Need, rounds: u32) -> Result<Sizing> {
    let search = Search {
        goal: Goal::new(scenario, pool, need)?,
        servers: hardware::on_each_server(scenario, pool, need)?,
        scenario,
        need,
        rounds,
        record: Record::default(),
    };
    let (qualified, over_limit): (Vec<_>, Vec<_>) = search
        .finalists()
        .into_iter()
        .partition(|sized| search.keeps_limits(sized));
    let Some(best) = qualified.first() else {
        return search.nothing_qualifies(&over_limit);
    };
    let reason = match search.goal.objective {
        SizeObjective::LeastCost => say::cheapest_cluster(best.trial.name.clone(), search.servers.len()),
        _ => say::ablest_cluster(best.trial.name.clone(), search.servers.len()),
    };
    Ok(Sizing {
        objective: search.goal.objective,
        options: qualified
            .iter()
            .map(|sized| search.option(sized, &qualified))
            .collect::<Result<_>>()?,
        reason: reason.to_string(),
        reason_translatable: reason,
        binding_limit: best.limit,
        relax: Vec::new(),
        designs: search.record.designs.get(),
    })
}

struct Search<'a> {
    scenario: &'a Scenario,
    need: &'a Need,
    /// How many times over a way out may be followed, to see whether it is enough.
    rounds: u32,
    goal: Goal,
    /// The scenario on each server.
    servers: Vec<Scenario>,
    record: Record,
}

impl Search<'_> {
    /// Whether the user listed the servers, and so wants to see each, even two with the same GPU.
    fn is_listed(&self) -> bool {
        self.need.servers.is_some()
    }

    fn counter<'a>(&'a self, scenario: &'a Scenario) -> Option<Counter<'a>> {
        Counter::new(scenario, &self.goal, &self.record)
    }

    fn keeps_limits(&self, sized: &Candidate) -> bool {
        self.goal.exceeded(&sized.trial.figures).is_none()
    }

    /// Best first, with those that break a limit last.
    fn rank(&self, all: &mut Vec<Candidate>) {
        order::sort_by_key(all, |sized| sized.trial.capital());
        order::sort_by_key(all, |sized| -sized.trial.merit(&self.goal));
        order::sort_by_key(all, |sized| f64::from(!self.keeps_limits(sized)));
    }

    /// Each server on the fabric that it gets by default, best first.
    fn on_usual_fabrics(&self) -> Vec<Candidate> {
        let (mut found, mut rival) = (Vec::new(), None);
        let mut counters: Vec<Counter<'_>> = self
            .servers
            .iter()
            .filter_map(|scenario| self.counter(scenario))
            .collect();
        // The fastest first, so that the slowest are soon seen to be outclassed.
        order::sort_by_key(&mut counters, |counter| -counter.gpu_flops);
        for mut counter in counters {
            counter.rival = rival;
            let Some(sized) = counter.size(None) else { continue };
            let is_cheapest = rival.is_none_or(|(capital, _)| sized.trial.capital() < capital);
            if self.goal.objective == SizeObjective::LeastCost
                && !self.is_listed()
                && is_cheapest
                && self.is_buildable(&sized)
            {
                rival = Some((sized.trial.capital(), sized.trial.figures.max_facility_kw));
            }
            found.push(sized);
        }
        self.rank(&mut found);
        found
    }

    /// The best few servers with different GPUs and the one that draws least, each on its best fabric.
    fn finalists(&self) -> Vec<Candidate> {
        let mut servers = self.on_usual_fabrics();
        let (mut finalists, mut runners_up) = (Vec::<Candidate>::new(), Vec::new());
        while !servers.is_empty() {
            if finalists.len() >= OPTIONS {
                servers.retain(|sized| self.draws_less(sized, &finalists));
                order::sort_by_key(&mut servers, |sized| sized.trial.figures.max_facility_kw);
            }
            let Some(server) = (!servers.is_empty()).then(|| servers.remove(0)) else {
                break;
            };
            if self.is_listed() || finalists.iter().all(|other| other.trial.gpu != server.trial.gpu) {
                let mut fabrics = self.on_each_fabric(server).into_iter();
                finalists.extend(fabrics.next());
                runners_up.extend(fabrics);
            }
        }
        // With few servers to choose from, the options differ in their fabric.
        self.rank(&mut runners_up);
        self.rank(&mut finalists);
        let room = OPTIONS.saturating_sub(finalists.len());
        let is_no_better = |sized: &Candidate| !sized.trial.beats(&finalists[0].trial, &self.goal);
        let others: Vec<Candidate> = runners_up.into_iter().filter(is_no_better).take(room).collect();
        finalists.extend(others);
        self.rank(&mut finalists);
        finalists
    }

    /// Whether it meets the same need on less power than all the others, and is as affordable as they are.
    fn draws_less(&self, sized: &Candidate, others: &[Candidate]) -> bool {
        let power = |sized: &Candidate| sized.trial.figures.max_facility_kw;
        let is_in_reach = self.keeps_limits(sized) || !others.iter().any(|other| self.keeps_limits(other));
        self.goal.objective == SizeObjective::LeastCost
            && is_in_reach
            && others.iter().all(|other| power(sized) < power(other))
    }

    /// One server on each fabric that can be built, best first.
    fn on_each_fabric(&self, usual: Candidate) -> Vec<Candidate> {
        let mut fabrics = Vec::new();
        for scenario in hardware::other_fabrics(&usual.trial, &self.goal) {
            fabrics.extend(
                self.counter(&scenario)
                    .and_then(|counter| counter.size(Some(&usual.trial))),
            );
        }
        fabrics.insert(0, usual);
        let mut built: Vec<Candidate> = Vec::new();
        for sized in fabrics {
            let scenario = sized.trial.scenario.clone();
            let Some(sized) = self.counter(&scenario).map(|counter| counter.trim(sized)) else {
                continue;
            };
            if built.iter().any(|other| other.trial.name == sized.trial.name) || !self.is_buildable(&sized) {
                continue;
            }
            let standing =
                |sized: &Candidate, handicap: f64| (self.keeps_limits(sized), sized.trial.merit(&self.goal) * handicap);
            let leads = built
                .first()
                .is_some_and(|best| standing(&sized, 1.0) > standing(best, 1.0 + WORTH_CHANGING));
            built.insert(if leads { 0 } else { built.len() }, sized);
        }
        built
    }

    /// A plan's errors are parts that do not mate, racks that cannot be powered, and the like.
    fn is_buildable(&self, sized: &Candidate) -> bool {
        let fault = if sized.trial.lacks_switch {
            Some(say::no_fabric_on_offer())
        } else {
            let Ok(plan) = plan(&sized.trial.scenario) else {
                return false;
            };
            let mut findings = plan.findings.into_iter();
            let Some(error) = findings.find(|finding| finding.severity == Severity::Error) else {
                return true;
            };
            error.message_translatable
        };
        let mut first = self.record.unbuildable.borrow_mut();
        *first = first.take().or(fault);
        false
    }
}
