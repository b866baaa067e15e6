//! Why nothing qualifies, and what would let something.

use super::count::{Candidate, Counter};
use super::need::{Need, Relaxation, SizeLimit, SizeObjective, Sizing};
use super::trial::{Goal, Outlook, Trial};
use super::{Search, size_pool};
use crate::advice::evaluate::Figures;
use crate::base::error::Result;
use crate::base::message::{Amount, Message, say};
use crate::base::order;
use crate::base::units::Seconds;
use crate::input::scenario::{Cluster, InferenceSpec, Scenario};

/// Changes to make together.
type Way = Vec<Relaxation>;

/// Behind one obstacle may stand two more: a service level, then the users, then the limits.
pub(super) const ROUNDS: u32 = 2;

impl Search<'_> {
    /// The way, with whatever else it turns out to take on these servers; `None` if it leads nowhere.
    fn completed(&self, mut way: Way, scenario: &Scenario, servers: Option<Vec<String>>) -> Option<Way> {
        let Some(rounds) = self.rounds.checked_sub(1) else {
            return Some(way);
        };
        let (mut scenario, mut need) = (
            scenario.clone(),
            Need {
                servers,
                ..self.need.clone()
            },
        );
        for change in &way {
            scenario.change_pool(self.goal.pool, &mut |pool| {
                change.apply(pool.inference.as_mut(), &mut need)
            });
        }
        let found = size_pool(&scenario, self.goal.pool, &need, rounds).ok()?;
        if found.options.is_empty() {
            let further = found.relax.into_iter().next()?;
            way.retain(|change| further.iter().all(|other| other.key != change.key));
            way.extend(further);
        }
        Some(way)
    }

    /// `over_limit` meet the users and the deadline, but not the budget or the power limit.
    pub(super) fn nothing_qualifies(&self, over_limit: &[Candidate]) -> Result<Sizing> {
        let (goal, record) = (&self.goal, &self.record);
        let least_that_run = self.least_that_run();
        let too_large: Vec<&Figures> = over_limit
            .iter()
            .chain(&least_that_run)
            .map(|sized| &sized.trial.figures)
            .collect();
        let exceeded = too_large.iter().find_map(|figures| goal.exceeded(figures));
        let complete = |way| self.completed(way, self.scenario, self.need.servers.clone());
        let (limit, mut ways) = match (exceeded, record.nearest.take(), record.first_error.take()) {
            (Some(limit), ..) => {
                let raised = raised_limits(goal, &too_large).into_iter();
                // The finalists are known to be buildable, so admitting one is enough.
                let raised = raised.filter_map(|way| {
                    if over_limit.is_empty() {
                        complete(way)
                    } else {
                        Some(way)
                    }
                });
                (limit, raised.chain(self.most_within_limits()).collect())
            }
            _ if record.unbuildable.borrow().is_some() => (SizeLimit::Parts, Vec::new()),
            (None, Some((nearest, _)), _) => (
                nearest.tightest(goal),
                Vec::from_iter(lowered_need(goal, &nearest).and_then(complete)),
            ),
            // Every server refused the scenario, so the fault is in that.
            (None, None, Some(error)) => return Err(error),
            (None, None, None) => (SizeLimit::Parts, Vec::new()),
        };
        ways.dedup();
        let currency = &Cluster::resolve(&self.servers[0])
            .map(|cluster| cluster.site.currency())
            .unwrap_or_default();
        let described = |way: &Way| say::changes_together(way.iter().map(|change| change.described(currency)));
        let reason = match limit {
            _ if !ways.is_empty() => say::nothing_qualifies(limit.described(), ways.iter().map(described)),
            SizeLimit::Memory => say::nothing_holds_the_model(),
            SizeLimit::Prices => say::nothing_is_priced(),
            SizeLimit::Parts => say::nothing_can_be_built(record.unbuildable.take()),
            _ => say::nothing_qualifies_nearby(limit.described()),
        };
        Ok(Sizing {
            objective: goal.objective,
            options: Vec::new(),
            reason: reason.to_string(),
            reason_translatable: reason,
            binding_limit: limit,
            relax: ways,
            designs: self.record.designs.get(),
        })
    }

    fn on_each_server(&self, goal: &Goal, size: fn(&Counter<'_>) -> Option<Candidate>) -> Vec<Candidate> {
        let sized = |scenario| size(&Counter::new(scenario, goal, &self.record)?);
        self.servers.iter().filter_map(sized).collect()
    }

    /// Where the most is asked for: the smallest clusters that do anything at all.
    fn least_that_run(&self) -> Vec<Candidate> {
        match self.goal.objective {
            SizeObjective::LeastCost => Vec::new(),
            _ => self.on_each_server(&self.goal, |counter| counter.fewest(Outlook::Expected, None)),
        }
    }

    /// The users or the deadline that the limits do allow.
    fn most_within_limits(&self) -> Option<Way> {
        let objective = match (self.goal.max_days, self.goal.users()) {
            (Some(_), _) => SizeObjective::FewestDays,
            (None, Some(_)) => SizeObjective::MostUsers,
            (None, None) => return None,
        };
        let goal = Goal { objective, ..self.goal };
        let mut allowed = self.on_each_server(&goal, |counter| counter.most());
        order::sort_by_key(&mut allowed, |sized| -sized.trial.merit(&goal));
        let best = allowed.into_iter().find(|sized| self.is_buildable(sized))?.trial;
        self.completed(lowered_need(&self.goal, &best)?, &best.scenario, None)
    }
}

/// The least rise of each limit alone that admits one of these clusters, or else of both.
fn raised_limits(goal: &Goal, clusters: &[&Figures]) -> Vec<Way> {
    let to_admit = |figures: &Figures| -> Way {
        let limits = [
            (SizeLimit::Budget, goal.budget, figures.net_cost),
            (SizeLimit::Power, goal.max_power_kw, figures.max_facility_kw),
        ];
        let broken = limits
            .into_iter()
            .filter(|(_, limit, needed)| limit.is_some_and(|limit| *needed > limit));
        broken
            .map(|(key, _, needed)| Relaxation {
                key,
                value: rounded(needed, libm::ceil),
            })
            .collect()
    };
    let priced = clusters
        .iter()
        .filter(|figures| figures.cost_complete || goal.budget.is_none());
    let ways: Vec<Way> = priced.map(|figures| to_admit(figures)).collect();
    let least = |keys: &[SizeLimit]| {
        let alike = ways.iter().filter(|way| way.iter().map(|change| &change.key).eq(keys));
        alike
            .min_by(|one, other| one[0].value.total_cmp(&other[0].value))
            .cloned()
    };
    match [least(&[SizeLimit::Budget]), least(&[SizeLimit::Power])] {
        [None, None] => least(&[SizeLimit::Budget, SizeLimit::Power]).into_iter().collect(),
        alone => alone.into_iter().flatten().collect(),
    }
}

/// The need, lowered to what this trial delivers. Where it cannot keep the service level, to the level that it can.
fn lowered_need(goal: &Goal, trial: &Trial) -> Option<Way> {
    let mut way = Vec::new();
    let mut relax = |key, value| way.push(Relaxation { key, value });
    let figures = Some(&trial.figures).filter(|figures| figures.fits_memory != Some(false))?;
    if let Some(days) = figures
        .days_to_train
        .filter(|days| goal.max_days.is_some_and(|deadline| *days > deadline))
    {
        relax(SizeLimit::Deadline, rounded(days, libm::ceil));
    }
    match (goal.level.zip(trial.times), figures.max_users) {
        (Some((level, (first_token, token))), _) if !trial.keeps_level => {
            if token.0 * level.tokens_per_s > 1.0 {
                relax(SizeLimit::TokenSpeed, rounded(1.0 / token.0, libm::floor));
            }
            if level.first_token.is_some_and(|limit| first_token > limit) {
                relax(SizeLimit::FirstToken, rounded(first_token.0, libm::ceil));
            }
        }
        (_, Some(users)) if goal.users().is_some_and(|needed| users < needed.into()) => {
            relax(SizeLimit::Users, rounded(users as f64, libm::floor));
        }
        _ => {}
    }
    (!way.is_empty()).then_some(way)
}

/// To three significant digits, in the direction that keeps the change sufficient.
fn rounded(value: f64, direction: fn(f64) -> f64) -> f64 {
    match libm::floor(libm::log10(value)) - 2.0 {
        power @ 0.0.. => direction(value / libm::pow(10.0, power)) * libm::pow(10.0, power),
        power => direction(value * libm::pow(10.0, -power)) / libm::pow(10.0, -power),
    }
}

impl Relaxation {
    fn apply(&self, service: Option<&mut InferenceSpec>, need: &mut Need) {
        let value = Some(self.value);
        match (self.key, service) {
            (SizeLimit::Budget, _) => need.budget = value,
            (SizeLimit::Power, _) => need.max_power_kw = value,
            (SizeLimit::Deadline, _) => need.max_days = value,
            (SizeLimit::TokenSpeed, Some(service)) => service.min_tokens_per_s_per_user = value,
            (SizeLimit::FirstToken, Some(service)) => service.max_first_token_s = value,
            (SizeLimit::Users, Some(service)) => service.users = Some(self.value as u32),
            _ => {}
        }
    }

    fn described(&self, currency: &str) -> Message {
        match self.key {
            SizeLimit::Budget => say::raise_budget(Amount(self.value, currency)),
            SizeLimit::Power => say::raise_power_limit(self.value),
            SizeLimit::Deadline => say::allow_days(self.value),
            SizeLimit::TokenSpeed => say::accept_token_speed(self.value),
            SizeLimit::FirstToken => say::accept_first_token(Seconds(self.value)),
            _ => say::serve_fewer_users(self.value as u64),
        }
    }
}
