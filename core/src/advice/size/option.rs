//! An option as the user sees it.

use super::Search;
use super::count::Candidate;
use super::need::{SizeLimit, SizeObjective, SizeOption};
use super::trial::{Outlook, Trial};
use crate::base::error::Result;
use crate::base::message::{Amount, Message, say};

impl SizeLimit {
    pub(super) fn described(self) -> Message {
        match self {
            Self::Users => say::bound_by_users(),
            Self::TokenSpeed => say::limited_by_token_speed(),
            Self::FirstToken => say::limited_by_first_token(),
            Self::Deadline => say::bound_by_deadline(),
            Self::Budget => say::bound_by_budget(),
            Self::Power => say::bound_by_power(),
            Self::Memory => say::bound_by_memory(),
            Self::SmallestOrder => say::bound_by_smallest_order(),
            Self::Prices => say::bound_by_prices(),
            Self::Parts => say::bound_by_parts(),
        }
    }
}

impl Search<'_> {
    /// `all` are the options, best first.
    pub(super) fn option(&self, sized: &Candidate, all: &[Candidate]) -> Result<SizeOption> {
        let (trial, has_target) = (&sized.trial, self.goal.objective == SizeObjective::LeastCost);
        let margin = |outlook| trial.progress(&self.goal, outlook) - 1.0;
        let cautious_gpus = has_target.then(|| self.cautious_gpus(trial)).flatten();
        let caution = has_target.then(|| match cautious_gpus {
            Some(gpus) if gpus == trial.gpus => say::met_at_low_end(),
            Some(gpus) => say::more_at_low_end(gpus),
            None => say::missed_at_low_end(),
        });
        let sentences = [
            self.standing(trial, all),
            self.delivered(trial),
            say::size_set_by(sized.limit.described()),
        ];
        let reason = say::size_sentences(sentences.into_iter().chain(caution));
        Ok(SizeOption {
            name: trial.name.to_string(),
            name_translatable: trial.name.clone(),
            scenario: trial.scenario.clone(),
            figures: trial.all_figures(self.goal.pool)?,
            reason: reason.to_string(),
            reason_translatable: reason,
            binding_limit: sized.limit,
            margin: has_target.then(|| margin(Outlook::Expected)),
            margin_range: has_target.then(|| [Outlook::Low, Outlook::High].map(margin)),
            cautious_gpus,
            days_to_train_range: trial.days_range,
            max_users_range: trial.users_range,
        })
    }

    fn cautious_gpus(&self, trial: &Trial) -> Option<u32> {
        if trial.progress(&self.goal, Outlook::Low) >= 1.0 {
            return Some(trial.gpus);
        }
        Some(
            self.counter(&trial.scenario)?
                .fewest(Outlook::Low, Some(trial))?
                .trial
                .gpus,
        )
    }

    /// Why it is among the options.
    fn standing(&self, trial: &Trial, all: &[Candidate]) -> Message {
        let (best, figures) = (&all[0].trial, &trial.figures);
        let (cost, kw) = (Amount(figures.net_cost, &figures.currency), figures.max_facility_kw);
        let draws_least = all.iter().all(|other| kw <= other.trial.figures.max_facility_kw);
        let (is_best, ratio) = (
            core::ptr::eq(trial, best),
            trial.merit(&self.goal) / best.merit(&self.goal),
        );
        match self.goal.objective {
            _ if trial.notional.is_some() => say::option_without_prices(kw),
            _ if !figures.cost_complete => say::option_unpriced(kw),
            SizeObjective::LeastCost if is_best => say::option_cheapest(cost, kw),
            SizeObjective::LeastCost if draws_least => say::option_draws_least(kw, cost, 1.0 / ratio - 1.0),
            SizeObjective::LeastCost => say::option_dearer(cost, 1.0 / ratio - 1.0, kw),
            _ if is_best => say::option_does_most(cost, kw),
            _ => say::option_does_less(ratio, cost, kw),
        }
    }

    fn delivered(&self, trial: &Trial) -> Message {
        let figures = &trial.figures;
        let trains = figures.days_to_train.zip(trial.days_range);
        let trains = trains.map(|(days, [fewest, most])| say::option_trains(days, fewest, most));
        let serves = match self.goal.level.and(figures.max_users.zip(trial.users_range)) {
            Some((users, [fewest, most])) => Some(say::option_serves(users, fewest, most)),
            None => trial
                .users_range
                .and(figures.served_tokens_per_s)
                .map(say::option_generates),
        };
        match (&trains, &serves) {
            (None, None) => say::option_peaks(trial.peak_flops / 1e15),
            (Some(trains), Some(serves)) => say::option_does_either(trains.clone(), serves.clone()),
            _ => say::option_does(trains.or(serves)),
        }
    }
}
