//! A change to the design, priced.

use serde::Serialize;

use super::Subject;
use crate::advice::evaluate::Design;
use crate::base::message::{Amount, Message, say};
use crate::design::power::Power;
use crate::design::saving::Outlay;
use crate::input::scenario::{FabricSpec, Scenario};

keywords! {
    /// What an alternative changes.
    pub enum AlternativeKind {
        /// More oversubscription at the leaves.
        Oversubscribed = "oversubscribed",
        /// No oversubscription.
        NonBlocking = "non-blocking",
        /// One network for each rail.
        RailOnly = "rail-only",
        /// A switch with more ports.
        LargerSwitch = "larger-switch",
        /// Fewer servers.
        SmallerCluster = "smaller-cluster",
        /// Only what the last group's servers need.
        TightFill = "tight-fill",
    }
}

/// A change that a finding proposes, with what it would save and what it would cost in speed.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Alternative {
    /// What it changes.
    pub kind: AlternativeKind,
    /// The same in words, with its numbers.
    pub description: String,
    /// The same, for `render_messages`.
    pub description_translatable: Message,
    /// The pool that it changes, where the scenario lists its pools.
    pub pool: Option<String>,
    /// The scenario with the change made.
    pub scenario: Scenario,
    /// Its GPUs.
    pub gpus: u32,
    /// The tiers of that pool's compute fabric.
    pub tiers: u32,
    /// Their switches.
    pub switches: u64,
    /// The networks' capital cost that it saves; negative if it costs more, and null if that depends on a part without a price.
    pub network_saving: Option<f64>,
    /// Whether that saving is within the error of estimated prices, so that either design may be the cheaper.
    pub within_estimates: bool,
    /// The networks' power that it saves.
    pub network_saving_kw: f64,
    /// How much longer a training step takes with the job split as it is: 0.03 is 3%. Null without a job, or with fewer GPUs.
    pub slowdown: Option<f64>,
    /// What it gives up that a general-purpose fabric keeps, if anything.
    pub gives_up: Option<String>,
    /// The same, for `render_messages`.
    pub gives_up_translatable: Option<Message>,
}

/// An alternative, with the design behind it.
pub(super) struct Trial {
    pub(super) alternative: Alternative,
    pub(super) design: Design,
}

impl Subject<'_> {
    /// The scenario, ready for this pool's keys to be changed.
    pub(super) fn variable_scenario(&self) -> Scenario {
        self.design.with_own_fabrics(&self.design.portable(self.scenario))
    }

    pub(super) fn with_fabric(&self, change: &dyn Fn(&mut FabricSpec)) -> Scenario {
        self.variable_scenario().with_fabric(self.pool.index, change)
    }

    /// Prices a changed scenario, unless it cannot be built.
    pub(super) fn try_out(&self, kind: AlternativeKind, description: Message, scenario: Scenario) -> Option<Trial> {
        let (own, design, index) = (self.design, Design::before_training(&scenario).ok()?, self.pool.index);
        let network_kw = |design: &Design| Power::of(&design.cluster, &design.installation).network_kw;
        let changed = &design.pools[index];
        let run = self
            .pool
            .run
            .as_ref()
            .filter(|_| changed.pool.servers == self.hardware().servers);
        let [before, after] = [own, &design].map(|design| Outlay::of_networks(&design.installation));
        let lost = design.sacrifices(index, 0).but_for(own.sacrifices(index, 0).kinds());
        let gives_up = (!lost.is_empty()).then(|| say::what_it_gives_up(lost.phrases()));
        let alternative = Alternative {
            gives_up: gives_up.as_ref().map(Message::to_string),
            gives_up_translatable: gives_up,
            kind,
            description: description.to_string(),
            description_translatable: description,
            pool: own.cluster.listed_name(index).map(String::from),
            scenario: scenario.versioned(),
            gpus: design.cluster.gpus(),
            tiers: design.tiers_of(index),
            switches: design
                .fabric_of(index)
                .map_or(0, |fabric| fabric.present.tiers.switches()),
            network_saving: before.beyond(&after),
            within_estimates: before.ties_with(&after),
            network_saving_kw: network_kw(own) - network_kw(&design),
            slowdown: run.map(|run| run.step_on(&changed.interconnect) / run.step() - 1.0),
        };
        Some(Trial { alternative, design })
    }
}

impl Alternative {
    /// `1.46:1 at the leaves: 90 switches, saves 9,100,000 USD, steps 0.4% slower`.
    pub(super) fn summary(&self, currency: &str) -> Message {
        // A fabric without a parts list saves nothing that can be priced.
        let money = self
            .network_saving
            .filter(|saving| *saving != 0.0)
            .map(|saving| match saving {
                _ if self.within_estimates => say::ties_on_estimates(Amount(saving.abs(), currency)),
                ..0.0 => say::adds_network_cost(Amount(-saving, currency)),
                _ => say::saves_network_cost(Amount(saving, currency)),
            });
        let speed = self.slowdown.map(|change| match change {
            _ if change.abs() < 0.0005 => say::same_step_time(),
            ..0.0 => say::steps_shorter(-change),
            _ => say::steps_longer(change),
        });
        let summary = say::alternative_summary(self.description_translatable.clone(), self.switches, money, speed);
        match self.gives_up_translatable.clone() {
            Some(gives_up) => say::summary_with_sacrifice(summary, gives_up),
            None => summary,
        }
    }
}
