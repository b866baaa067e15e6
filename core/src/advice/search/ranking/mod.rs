//! Which of the designs tried are best.

mod reason;

use super::contender::Contender;
use super::supply::Supply;
use super::{Goal, Limit, Objective};
use crate::advice::evaluate::UNFELT;
use crate::base::message::{Message, say};
use crate::base::order;

const DEFAULT_TOP: u32 = 10;
/// A dearer design joins the frontier only if it is faster by more than this share.
const NOTICEABLE: f64 = 1e-4;
const LIMITS: [Limit; 6] = [
    Limit::Parts,
    Limit::Memory,
    Limit::Prices,
    Limit::Budget,
    Limit::Power,
    Limit::Slowdown,
];

pub(super) struct Ranking<'a> {
    all: Vec<Contender<'a>>,
    goal: &'a Goal,
    objective: Objective,
    /// Those that can be built, cheapest first, and the faster first where they cost the same.
    by_capital: Vec<usize>,
    fastest: usize,
    fastest_on_mix: usize,
    fastest_scattered: usize,
}

impl<'a> Ranking<'a> {
    /// `all` is never empty.
    pub(super) fn new(all: Vec<Contender<'a>>, goal: &'a Goal, objective: Objective) -> Self {
        let mut by_capital: Vec<usize> = (0..all.len())
            .filter(|&index| all[index].supply.is_buildable())
            .collect();
        sort(&mut by_capital, &|index| all[index].time());
        sort(&mut by_capital, &|index| all[index].capital());
        let fastest = least(&by_capital, &|index| all[index].time());
        Self {
            fastest_on_mix: least(&by_capital, &|index| all[index].mix_time.unwrap_or(0.0)),
            fastest_scattered: least(&by_capital, &|index| {
                all[index].scattered_stretch.unwrap_or(f64::INFINITY)
            }),
            all,
            goal,
            objective,
            by_capital,
            fastest,
        }
    }

    pub(super) fn slowdown(&self, index: usize) -> f64 {
        self.slowdown_of(&self.all[index])
    }

    /// Against the fastest of these, which it need not be among.
    pub(super) fn slowdown_of(&self, design: &Contender<'_>) -> f64 {
        (design.time() / self.all[self.fastest].time() - 1.0).max(self.general_slowdown_of(design))
    }

    fn general_slowdown_of(&self, design: &Contender<'_>) -> f64 {
        self.mix_slowdown_of(design).max(self.scattered_slowdown_of(design))
    }

    pub(super) fn scattered_slowdown_of(&self, design: &Contender<'_>) -> f64 {
        let stretches = design
            .scattered_stretch
            .zip(self.all[self.fastest_scattered].scattered_stretch);
        stretches.map_or(0.0, |(own, fastest)| own / fastest - 1.0)
    }

    pub(super) fn mix_slowdown_of(&self, design: &Contender<'_>) -> f64 {
        let times = design.mix_time.zip(self.all[self.fastest_on_mix].mix_time);
        times.map_or(0.0, |(own, fastest)| own / fastest - 1.0)
    }

    pub(super) fn frontier(&self) -> Vec<usize> {
        let mut frontier: Vec<usize> = Vec::new();
        for &index in self
            .by_capital
            .iter()
            .filter(|&&index| self.all[index].capital().is_finite())
        {
            let time = self.all[index].time() * (1.0 + NOTICEABLE);
            if frontier.last().is_none_or(|&cheaper| time < self.all[cheaper].time()) {
                frontier.push(index);
            }
        }
        frontier
    }

    /// How a design measures up to a limit, and the most that it may.
    fn measure(&self, index: usize, limit: Limit) -> (f64, Option<f64>) {
        let (design, goal) = (&self.all[index], self.goal);
        let fault = |faulty: bool| (f64::from(u8::from(faulty)), Some(0.0));
        match limit {
            Limit::Parts => fault(!design.supply.is_buildable()),
            Limit::Memory => fault(design.figures.fits_memory == Some(false)),
            Limit::Prices => fault(
                design.score(self.objective).is_infinite() || goal.budget.is_some() && !design.figures.cost_complete,
            ),
            Limit::Budget => (design.capital(), goal.budget),
            Limit::Power => (design.figures.max_facility_kw, goal.max_power_kw),
            Limit::Slowdown => (self.slowdown(index), goal.max_slowdown),
        }
    }

    /// The designs within the limits, cheapest first, or else the limit that binds and a sentence on it.
    fn within_limits(&self) -> Result<Vec<usize>, (Limit, Message)> {
        let mut left = self.by_capital.clone();
        for limit in LIMITS {
            let closest = least(&left, &|index| self.measure(index, limit).0);
            left.retain(|&index| {
                let (value, most) = self.measure(index, limit);
                most.is_none_or(|most| value <= most)
            });
            if left.is_empty() {
                return Err((limit, self.refusal(closest, limit)));
            }
        }
        let is_whole = |index: &usize| self.all[*index].supply == Supply::Whole;
        if left.iter().any(is_whole) {
            left.retain(is_whole);
        }
        Ok(left)
    }

    /// The designs within the limits, best first.
    pub(super) fn in_order(&self) -> Vec<usize> {
        let mut left = self.within_limits().unwrap_or_default();
        sort(&mut left, &|index| self.all[index].score(self.objective));
        left
    }

    /// The best designs within the limits, or else the limit that binds; and the reason for either.
    ///
    /// Designs that are not `sound`, or that slow a mix of jobs or a scattered one unasked, are ranked only if there are no others.
    pub(super) fn verdict(&self, sound: &dyn Fn(usize) -> bool) -> (Vec<usize>, Option<Limit>, Message) {
        let cheapest = match self.within_limits() {
            Ok(left) => left[0],
            Err((limit, refusal)) => return (Vec::new(), Some(limit), refusal),
        };
        let left = self.in_order();
        let is_unfelt =
            |index| self.goal.max_slowdown.is_some() || self.general_slowdown_of(&self.all[index]) <= UNFELT;
        let tests: [&dyn Fn(usize) -> bool; 4] = [
            &|index| is_unfelt(index) && sound(index),
            &|index| !is_unfelt(index) && sound(index),
            &is_unfelt,
            &|_| true,
        ];
        let mut attempts = tests.into_iter().map(|test| self.best_of(&left, test));
        let ranked = attempts.find(|ranked| !ranked.is_empty()).unwrap_or_default();
        let winner = ranked[0];
        let mut from_winner: Vec<usize> = left.into_iter().skip_while(|index| *index != winner).collect();
        from_winner.retain(|index| is_unfelt(*index) || !is_unfelt(winner));
        let tied = self.tied_with_first(&from_winner).map(|rival| rival.name.clone());
        if self.all[winner].mix_time.is_some() {
            return (ranked, None, self.reason_for_general_use(winner, tied));
        }
        let mut reason = self.reason(winner, cheapest);
        if self.all[winner].figures.oversubscription > Some(1.0) {
            reason = say::with_caution_on_ratio(reason);
        }
        if let Some(rival) = tied {
            reason = say::with_caution_on_estimates(reason, rival);
        }
        (ranked, None, reason)
    }

    /// The first few that pass a test, without any that is like a better one.
    fn best_of(&self, in_order: &[usize], passes: &dyn Fn(usize) -> bool) -> Vec<usize> {
        let mut ranked: Vec<usize> = Vec::new();
        for &index in in_order {
            let is_wanted = ranked.len() < self.goal.top.unwrap_or(DEFAULT_TOP) as usize;
            if is_wanted && !ranked.iter().any(|&better| self.all[better].is_like(&self.all[index])) && passes(index) {
                ranked.push(index);
            }
        }
        ranked
    }

    /// A design that ties with one on the first one's switch: of another technology if there is one. A large search tries
    /// most switches in one shape alone, which need not be the first one's.
    fn tied_with_first(&self, ranked: &[usize]) -> Option<&Contender<'a>> {
        let winner = self.all[ranked[0]].arrangement?;
        let designs = || ranked.iter().map(|&index| &self.all[index]);
        let on_its_switch = designs().filter(|own| own.arrangement.is_some_and(|own| own.on_switch_of(winner) == own));
        let rivals = on_its_switch.flat_map(|own| designs().filter(|rival| own.ties_with(rival)));
        rivals.min_by_key(|rival| {
            rival
                .arrangement
                .is_some_and(|rival| rival.technology == winner.technology)
        })
    }
}

fn sort(indexes: &mut Vec<usize>, key: &dyn Fn(usize) -> f64) {
    order::sort_by_key(indexes, |&index| key(index));
}

/// The first of `indexes` with the least key; without any, the scenario's own design.
fn least(indexes: &[usize], key: &dyn Fn(usize) -> f64) -> usize {
    indexes
        .iter()
        .copied()
        .reduce(|best, index| if key(index) < key(best) { index } else { best })
        .unwrap_or(0)
}
