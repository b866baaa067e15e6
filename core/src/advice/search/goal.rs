//! What `recommend` is asked, and what it answers.

use serde::Serialize;

use crate::advice::evaluate::Figures;
use crate::base::message::Message;
use crate::input::scenario::Scenario;

keywords! {
    /// What designs are ranked by, least first.
    pub enum Objective {
        /// The cost of owning and running the cluster until the token budget is trained.
        CostToTrain = "cost_to_train",
        /// The time of a training step.
        StepTime = "step_time",
        /// The cost of buying the cluster.
        CapitalCost = "capital_cost",
    }
}

keywords! {
    /// What a fabric is for.
    pub enum Purpose {
        /// Whatever comes: every GPU keeps its NIC and reaches any other, the leaves are at most 3:1, and neither a mix
        /// of jobs nor one large job on scattered servers slows much.
        General = "general",
        /// The scenario's own workload alone, on servers in order.
        Dedicated = "dedicated",
    }
}

keywords! {
    /// A key that `recommend` varies.
    pub enum SearchKey {
        /// The network technology.
        Technology = "fabric.technology",
        /// The switch.
        Switch = "fabric.switch",
        /// How NICs are spread over leaves.
        Layout = "fabric.layout",
        /// The ratio at the leaves.
        Oversubscription = "fabric.oversubscription",
        /// How many NICs a server has.
        Nics = "server.nics",
    }
}

keywords! {
    /// Something that rules a design out.
    pub enum Limit {
        /// It cannot be built from the parts on offer.
        Parts = "parts",
        /// The workload overflows GPU memory.
        Memory = "memory",
        /// Some part has no price, so its cost cannot be ranked or held to a budget.
        Prices = "prices",
        /// It costs more than `budget`.
        Budget = "budget",
        /// It can draw more than `max_power_kw`.
        Power = "max_power_kw",
        /// It is slower than `max_slowdown` allows.
        Slowdown = "max_slowdown",
    }
}

settings! {
    /// What to rank designs by, and the limits that they must keep.
    pub struct Goal {
        /// What to rank by. Default `cost_to_train`, or `capital_cost` without a training job.
        objective: Objective,
        /// The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`.
        budget: f64,
        /// The most that it may be able to draw at the meter: a limit on `max_facility_kw`.
        max_power_kw: f64,
        /// How much slower than the fastest design it may be: 0.05 is 5%.
        max_slowdown: f64,
        /// Keys that stay as the scenario has them.
        keep: Vec<SearchKey>,
        /// How many designs to rank. Default 10.
        top: u32,
        /// The pool whose fabric to choose. Default: the first that trains, or else that has a fabric.
        pool: String,
        /// What the fabric is for. Default `general`.
        purpose: Purpose,
    }
}

/// One design that the search found.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RankedDesign {
    /// The design in a few words.
    pub name: String,
    /// The same, for `render_messages`.
    pub name_translatable: Message,
    /// The user's scenario with this fabric. Planning it gives these figures.
    pub scenario: Scenario,
    /// Its headline figures.
    pub figures: Figures,
    /// How much slower than the fastest design it is: in step time, or else in all-reduce time. For general use it is
    /// the worst of three: on the mix of jobs, in step time, and for a large job on scattered servers.
    pub slowdown: f64,
}

/// A design that costs less than the winner, but is not fit for general use.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Saving {
    /// The design.
    pub design: RankedDesign,
    /// How much less it costs to buy, after the quote's discount.
    pub saves: f64,
    /// What it gives up for that.
    pub gives_up: String,
    /// The same, for `render_messages`.
    pub gives_up_translatable: Message,
}

/// Designs in order of merit.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Recommendation {
    /// What they are ranked by.
    pub objective: Objective,
    /// What they are for.
    pub purpose: Purpose,
    /// The best designs that keep the limits, best first.
    pub ranked: Vec<RankedDesign>,
    /// The designs that no other beats on both capital cost and speed, cheapest first, whatever the limits.
    pub frontier: Vec<RankedDesign>,
    /// Thinner designs than general use allows: the best, and the best that gives up each one thing.
    pub savings: Vec<Saving>,
    /// Why the winner won, or why nothing qualifies.
    pub reason: String,
    /// The same, for `render_messages`.
    pub reason_translatable: Message,
    /// What rules out the last designs, when nothing qualifies.
    pub binding_limit: Option<Limit>,
    /// How many designs were compared.
    pub designs: u32,
    /// How many step times were estimated in full, communication included.
    pub step_estimates: u64,
}
