//! What `size_cluster` is asked, and what it answers.

use serde::Serialize;

use crate::advice::evaluate::Figures;
use crate::base::message::Message;
use crate::input::scenario::Scenario;

settings! {
    /// What a cluster must do, and the limits that it must keep. A service level comes from the scenario's `inference`.
    pub struct Need {
        /// The most days that training on `training.tokens` may take.
        max_days: f64,
        /// The most that the whole cluster may cost to buy, in the plan's currency: a limit on `net_cost`.
        budget: f64,
        /// The most that it may be able to draw at the meter: a limit on `max_facility_kw`.
        max_power_kw: f64,
        /// The ids of the servers to consider. Default: the scenario's server if it names one, or else all that are on sale.
        servers: Vec<String>,
        /// The pool to size; the limits apply to the whole cluster. Default: the first with the work that is asked for.
        pool: String,
    }
}

keywords! {
    /// What options are ranked by.
    pub enum SizeObjective {
        /// The least capital that meets the users or the deadline.
        LeastCost = "least_cost",
        /// The fewest days to train within the limits.
        FewestDays = "fewest_days",
        /// The most users served within them.
        MostUsers = "most_users",
        /// The most tokens generated, where inference has no service level.
        MostTokens = "most_tokens",
        /// The highest 16-bit peak, where there is no workload.
        MostFlops = "most_flops",
    }
}

keywords! {
    /// What decides a cluster's size, or rules it out.
    pub enum SizeLimit {
        /// The count of users.
        Users = "inference.users",
        /// The least speed of each answer.
        TokenSpeed = "inference.min_tokens_per_s_per_user",
        /// The longest wait for a first token.
        FirstToken = "inference.max_first_token_s",
        /// The deadline.
        Deadline = "max_days",
        /// The budget.
        Budget = "budget",
        /// The power limit.
        Power = "max_power_kw",
        /// GPU memory, for the model or for the caches.
        Memory = "memory",
        /// One server, or one rack, is the least that can be bought.
        SmallestOrder = "smallest_order",
        /// Some part has no price, so no cost can be held to the budget.
        Prices = "prices",
        /// What can be built from the parts on offer, on this site.
        Parts = "parts",
    }
}

/// One cluster that meets the need.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SizeOption {
    /// The cluster in a few words.
    pub name: String,
    /// The same, for `render_messages`.
    pub name_translatable: Message,
    /// The user's scenario with this server, count and fabric. Planning it gives these figures.
    pub scenario: Scenario,
    /// Its headline figures: the whole cluster's size, cost and power, and the sized pool's speed.
    pub figures: Figures,
    /// Why it is offered, what it delivers, what binds, and how sure that is.
    pub reason: String,
    /// The same, for `render_messages`.
    pub reason_translatable: Message,
    /// What stops it from being smaller or, where the most is asked for, larger.
    pub binding_limit: SizeLimit,
    /// The share by which it is predicted to exceed the users or the deadline's pace; null if neither is given.
    pub margin: Option<f64>,
    /// The same at the low and the high end of the model's range. Below 0, it falls short.
    pub margin_range: Option<[f64; 2]>,
    /// The GPUs that meet the need even at the low end; null if no count does.
    pub cautious_gpus: Option<u32>,
    /// The fewest and the most days to train that are likely.
    pub days_to_train_range: Option<[f64; 2]>,
    /// The fewest and the most users that it is likely to serve.
    pub max_users_range: Option<[u64; 2]>,
}

/// A change that lets some cluster qualify.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Relaxation {
    /// The key to change.
    pub key: SizeLimit,
    /// Its new value.
    pub value: f64,
}

/// A few clusters that meet a need.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sizing {
    /// What they are ranked by.
    pub objective: SizeObjective,
    /// Distinct options, best first; empty if nothing qualifies.
    pub options: Vec<SizeOption>,
    /// The answer in a sentence, or why nothing qualifies and what to relax.
    pub reason: String,
    /// The same, for `render_messages`.
    pub reason_translatable: Message,
    /// What binds the best option, or rules out the last.
    pub binding_limit: SizeLimit,
    /// When nothing qualifies, the ways out. Each is a list of changes to make together.
    pub relax: Vec<Vec<Relaxation>>,
    /// How many designs were compared.
    pub designs: u32,
}
