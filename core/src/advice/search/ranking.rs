//! Which of the designs tried are best, and why.

use super::supply::Supply;
use super::{Goal, Limit, Objective};
use crate::advice::evaluate::{Design, Figures, PoolDesign, UNFELT};
use crate::base::message::{Amount, Message, say};
use crate::base::money::Money;
use crate::base::order;
use crate::base::units::Seconds;
use crate::design::cost::NotionalCost;
use crate::design::saving::Outlay;
use crate::input::catalog::{Technology, position_of};
use crate::input::scenario::Layout;

const DEFAULT_TOP: u32 = 10;
/// A dearer design joins the frontier only if it is faster by more than this share.
const NOTICEABLE: f64 = 1e-4;
/// Designs within this share of the fastest are as fast, and the winner is set against the cheapest of them.
const AS_FAST: f64 = 1e-3;
/// A design that is slower by less than this share would win if it were a little cheaper.
const NEARLY_AS_FAST: f64 = 0.01;
const LIMITS: [Limit; 6] = [
    Limit::Parts,
    Limit::Memory,
    Limit::Prices,
    Limit::Budget,
    Limit::Power,
    Limit::Slowdown,
];

/// A fabric's shape, and what it is built from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Arrangement {
    layout: Layout,
    leaf_ratio: f64,
    core_ratio: f64,
    nics: u32,
    nic_gbps: f64,
    technology: Technology,
    /// The leaf switch's place in the catalog.
    leaf: Option<usize>,
}

impl Arrangement {
    pub(super) fn of(design: &Design, own: &PoolDesign) -> Option<Self> {
        let (fabric, pool) = (&design.fabric_of(own.index)?.present, &own.pool);
        Some(Self {
            layout: fabric.layout,
            leaf_ratio: fabric.oversubscription_at(0),
            core_ratio: if fabric.tiers.len() > 2 {
                fabric.oversubscription_at(1)
            } else {
                1.0
            },
            nics: pool.server.nics,
            nic_gbps: pool.nic_line_rate().in_gbps(),
            technology: pool.fabric.technology,
            leaf: position_of(&pool.fabric.switches.leaf.id, &design.cluster.parts.catalog().switches),
        })
    }

    /// The same, built from another's switch.
    fn on_switch_of(self, other: Self) -> Self {
        Self {
            technology: other.technology,
            leaf: other.leaf,
            ..self
        }
    }

    /// `NVIDIA QM9700, rail-optimized, 2:1, 8 × 400G InfiniBand`.
    pub(super) fn name(self, switch: &str) -> Message {
        let between_pods = (self.core_ratio > 1.0).then(|| say::between_pods(self.core_ratio));
        say::design_name(
            switch,
            self.layout,
            self.leaf_ratio,
            between_pods,
            self.nics,
            self.nic_gbps,
            self.technology.title(),
        )
    }
}

#[derive(Clone, Copy)]
pub(super) struct Contender<'a> {
    pub(super) name: &'a Message,
    pub(super) arrangement: Option<Arrangement>,
    pub(super) outlay: &'a Outlay,
    pub(super) figures: &'a Figures,
    pub(super) notional: Option<NotionalCost>,
    pub(super) supply: Supply,
    /// How long a mix of jobs takes on it, where designs are judged for general use.
    pub(super) mix_time: Option<f64>,
    /// How many times longer its uplinks make the step of a large job on servers in no order, likewise.
    pub(super) scattered_stretch: Option<f64>,
}

impl Contender<'_> {
    pub(super) fn time(&self) -> f64 {
        let Figures {
            step_s, all_reduce_s, ..
        } = *self.figures;
        step_s.or(self.mix_time).or(all_reduce_s).unwrap_or(1.0)
    }

    pub(super) fn capital(&self) -> f64 {
        self.figures.capital(self.notional).unwrap_or(f64::INFINITY)
    }

    /// Where prices are hidden it is taken to go with the capital that is tied up, and for how long.
    fn cost_to_train(&self) -> Option<f64> {
        match self.notional {
            Some(cost) => Some(cost.of_pool * self.figures.days_to_train?),
            None => self.figures.cost_to_train,
        }
    }

    /// What it costs beyond another, after the quote's discount.
    pub(super) fn cost_beyond(&self, other: &Self) -> Option<f64> {
        let (own, theirs) = (self.figures.net_cost, other.figures.net_cost);
        (self.outlay.beyond(other.outlay)).map(|_| (Money::new(own) - Money::new(theirs)).amount())
    }

    pub(super) fn score(&self, objective: Objective) -> f64 {
        match objective {
            Objective::CostToTrain => self.cost_to_train().unwrap_or(f64::INFINITY),
            Objective::StepTime => self.time(),
            Objective::CapitalCost => self.capital(),
        }
    }

    /// Whether the two are the same network, built from like switches.
    fn is_like(&self, other: &Self) -> bool {
        let without_leaf = |design: &Self| design.arrangement.map(|fabric| Arrangement { leaf: None, ..fabric });
        without_leaf(self) == without_leaf(other)
            && self.figures.switches == other.figures.switches
            && self.time() == other.time()
    }

    /// Whether a rival has the same shape on another switch, is as fast, and differs in price only by estimates.
    fn ties_with(&self, rival: &Self) -> bool {
        let shapes = self.arrangement.zip(rival.arrangement);
        shapes.is_some_and(|(own, other)| own != other && own.on_switch_of(other) == other)
            && rival.time() <= self.time() * (1.0 + NEARLY_AS_FAST)
            && rival.outlay.ties_with(self.outlay)
    }

    fn price_against(&self, other: &Self) -> Option<Message> {
        self.cost_beyond(other).map(|extra| match extra > 0.0 {
            true => say::and_costs_more(self.money(extra)),
            false => say::and_costs_less(self.money(extra.abs())),
        })
    }

    fn money(&self, amount: f64) -> Amount<'_> {
        Amount(amount, &self.figures.currency)
    }
}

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

    /// Sets the winner against the cheapest design that runs a mix of jobs at full speed.
    fn reason_for_general_use(&self, winner: usize, tied: Option<Message>) -> Message {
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

    /// A design that ties with one on the first one's switch: of another technology if there is one. A large search tries
    /// most switches in one shape alone, which need not be the first one's.
    fn tied_with_first(&self, ranked: &[usize]) -> Option<&Contender<'a>> {
        let (winner, designs) = (self.all[ranked[0]].arrangement?, || {
            ranked.iter().map(|&index| &self.all[index])
        });
        let on_its_switch = designs().filter(|own| own.arrangement.is_some_and(|own| own.on_switch_of(winner) == own));
        let rivals = on_its_switch.flat_map(|own| designs().filter(|rival| own.ties_with(rival)));
        rivals.min_by_key(|rival| {
            rival
                .arrangement
                .is_some_and(|rival| rival.technology == winner.technology)
        })
    }

    fn refusal(&self, closest: usize, limit: Limit) -> Message {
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
    fn reason(&self, winner: usize, cheapest: usize) -> Message {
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
