//! Why a design wins, or why none does.

use super::Ranking;
use crate::advice::search::supply::Supply;
use crate::advice::search::{Limit, Objective};
use crate::base::message::{Message, say};
use crate::base::units::Seconds;

/// Designs within this share of the fastest are as fast, and the winner is set against the cheapest of them.
const AS_FAST: f64 = 1e-3;

impl Ranking<'_> {
    /// Sets the winner against the cheapest design that runs a mix of jobs at full speed.
    pub(super) fn reason_for_general_use(&self, winner: usize, tied: Option<Message>) -> Message {
        let (design, slower) = (&self.all[winner], self.mix_slowdown_of(&self.all[winner]));
        let mut by_capital = self.by_capital.iter().map(|&index| &self.all[index]);
        let comparison = match by_capital.find(|rival| self.mix_slowdown_of(rival) <= AS_FAST) {
            _ if design.arrangement.is_none() => say::no_jobs_need_a_fabric(),
            Some(fast) if slower > AS_FAST => say::mix_runs_slower(slower, design.price_against(fast)),
            _ => say::mix_runs_at_full_speed(),
        };
        let wins = say::wins_for_general_use(design.name.clone(), self.merit(winner));
        match tied {
            Some(rival) => say::with_caution_on_estimates(wins, rival),
            None => say::with_comparison(wins, comparison),
        }
    }

    pub(super) fn refusal(&self, closest: usize, limit: Limit) -> Message {
        let (design, (value, most)) = (&self.all[closest], self.measure(closest, limit));
        let (name, most) = (design.name.clone(), most.unwrap_or_default());
        match limit {
            Limit::Parts if self.all.iter().all(|design| design.supply == Supply::NoSwitch) => {
                say::no_switch_on_offer()
            }
            Limit::Parts => say::none_mates(),
            Limit::Memory => say::none_fits_memory(),
            Limit::Prices => say::none_is_priced(),
            Limit::Budget => say::none_within_budget(design.money(most), name, design.money(value)),
            Limit::Power => say::none_within_power(most, name, value),
            Limit::Slowdown => say::none_within_slowdown(most, name, value),
        }
    }

    /// Sets the winner against the cheapest design at full speed, or if it is that one, against the cheapest.
    pub(super) fn reason(&self, winner: usize, cheapest: usize) -> Message {
        let (design, merit) = (&self.all[winner], self.merit(winner));
        let is_fast = |index: &usize| self.slowdown(*index) <= AS_FAST;
        let (rival, title) = match self.by_capital.iter().copied().find(is_fast) {
            Some(fast) if fast != winner => (fast, say::cheapest_at_full_speed()),
            _ => (cheapest, say::cheapest_design()),
        };
        let (other, name) = (&self.all[rival], design.name.clone());
        if self.all.len() == 1 && design.figures.tiers == 0 {
            return say::nothing_to_choose(name);
        }
        if rival == winner {
            return say::wins_outright(name, merit);
        }
        let change = design.time() / other.time() - 1.0;
        let speed = match (design.figures.step_s, change > 0.0) {
            (Some(_), true) => say::its_step_is_longer(change),
            (Some(_), false) => say::its_step_is_shorter(change.abs()),
            (None, true) => say::its_all_reduce_is_longer(change),
            (None, false) => say::its_all_reduce_is_shorter(change.abs()),
        };
        let price = design.price_against(other);
        say::wins_against(name, merit, title, other.name.clone(), speed, price)
    }

    fn merit(&self, winner: usize) -> Message {
        let (design, score) = (&self.all[winner], self.all[winner].score(self.objective));
        let merit = match self.objective {
            Objective::CostToTrain if design.notional.is_some() => say::likely_least_to_train(),
            Objective::CapitalCost if design.notional.is_some() => say::likely_least_to_buy(),
            Objective::CostToTrain => say::costs_least_to_train(design.money(score)),
            Objective::StepTime => say::has_shortest_step(Seconds(score)),
            Objective::CapitalCost => say::costs_least_to_buy(design.money(score)),
        };
        let is_limited = self
            .by_capital
            .iter()
            .any(|&other| self.all[other].score(self.objective) < score);
        // For general use, a design can also lose to no limit of the user's.
        let has_limits = self
            .goal
            .budget
            .or(self.goal.max_power_kw)
            .or(self.goal.max_slowdown)
            .is_some();
        if is_limited && (has_limits || design.mix_time.is_none()) {
            say::within_the_limits(merit)
        } else {
            merit
        }
    }
}
