//! A design as a ranking sees it.

use super::Objective;
use super::supply::Supply;
use crate::advice::evaluate::{Design, Figures, PoolDesign};
use crate::base::message::{Amount, Message, say};
use crate::base::money::Money;
use crate::design::cost::NotionalCost;
use crate::design::saving::Outlay;
use crate::input::catalog::{Technology, position_of};
use crate::input::scenario::Layout;

/// A design that is slower by less than this share would win if it were a little cheaper.
const NEARLY_AS_FAST: f64 = 0.01;

/// A fabric's shape, and what it is built from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Arrangement {
    layout: Layout,
    leaf_ratio: f64,
    core_ratio: f64,
    nics: u32,
    nic_gbps: f64,
    pub(super) technology: Technology,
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
    pub(super) fn on_switch_of(self, other: Self) -> Self {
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
        let is_known = self.outlay.beyond(other.outlay).is_some();
        is_known.then(|| (Money::new(own) - Money::new(theirs)).amount())
    }

    pub(super) fn score(&self, objective: Objective) -> f64 {
        match objective {
            Objective::CostToTrain => self.cost_to_train().unwrap_or(f64::INFINITY),
            Objective::StepTime => self.time(),
            Objective::CapitalCost => self.capital(),
        }
    }

    /// Whether the two are the same network, built from like switches.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let without_leaf = |design: &Self| design.arrangement.map(|fabric| Arrangement { leaf: None, ..fabric });
        without_leaf(self) == without_leaf(other)
            && self.figures.switches == other.figures.switches
            && self.time() == other.time()
    }

    /// Whether a rival has the same shape on another switch, is as fast, and differs in price only by estimates.
    pub(super) fn ties_with(&self, rival: &Self) -> bool {
        let shapes = self.arrangement.zip(rival.arrangement);
        shapes.is_some_and(|(own, other)| own != other && own.on_switch_of(other) == other)
            && rival.time() <= self.time() * (1.0 + NEARLY_AS_FAST)
            && rival.outlay.ties_with(self.outlay)
    }

    pub(super) fn price_against(&self, other: &Self) -> Option<Message> {
        self.cost_beyond(other).map(|extra| match extra > 0.0 {
            true => say::and_costs_more(self.money(extra)),
            false => say::and_costs_less(self.money(extra.abs())),
        })
    }

    pub(super) fn money(&self, amount: f64) -> Amount<'_> {
        Amount(amount, &self.figures.currency)
    }
}
