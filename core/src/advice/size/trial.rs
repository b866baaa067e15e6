//! One server and fabric at one size, and how it measures up.

use super::need::{Need, SizeLimit, SizeObjective};
use crate::advice::evaluate::{Design, Figures};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::{Message, say};
use crate::base::text;
use crate::base::units::Seconds;
use crate::design::cost::NotionalCost;
use crate::input::catalog::{Technology, is_stand_in};
use crate::input::read::within;
use crate::input::scenario::{InferenceSettings, Scenario, ServiceLevel};
use crate::speed::serving::ServingLimit;

/// The need, validated.
#[derive(Debug, Clone, Copy)]
pub(super) struct Goal {
    /// The pool to size.
    pub(super) pool: usize,
    pub(super) objective: SizeObjective,
    pub(super) level: Option<ServiceLevel>,
    pub(super) max_days: Option<f64>,
    pub(super) budget: Option<f64>,
    pub(super) max_power_kw: Option<f64>,
}

impl Goal {
    pub(super) fn new(scenario: &Scenario, pool: usize, need: &Need) -> Result<Self> {
        let (training, inference) = scenario.workloads_of(pool);
        let settings = inference
            .map(InferenceSettings::resolve)
            .transpose()
            .map_err(|error| scenario.in_pool(pool, error))?;
        let mut goal = Self {
            pool,
            objective: SizeObjective::LeastCost,
            level: settings.and_then(|settings| settings.level),
            max_days: within("need.max_days", need.max_days, 1e-6, 1e6)?,
            budget: within("need.budget", need.budget, 0.0, 1e18)?,
            max_power_kw: within("need.max_power_kw", need.max_power_kw, 0.0, 1e12)?,
        };
        if goal.max_days.is_some() && training.is_none() {
            return Err(InputError::new(
                ErrorCode::Missing,
                "need.max_days",
                say::deadline_needs_training(),
            ));
        }
        if goal.max_days.is_none() && goal.users().is_none() {
            goal.budget
                .or(goal.max_power_kw)
                .ok_or_else(|| InputError::new(ErrorCode::Missing, "need", say::no_need()))?;
            goal.objective = match (training, settings) {
                (Some(_), _) => SizeObjective::FewestDays,
                (None, Some(_)) if goal.level.is_some() => SizeObjective::MostUsers,
                (None, Some(_)) => SizeObjective::MostTokens,
                (None, None) => SizeObjective::MostFlops,
            };
        }
        Ok(goal)
    }

    pub(super) fn users(&self) -> Option<u32> {
        self.level?.users
    }

    /// The first of the budget and the power limit that these figures break.
    pub(super) fn exceeded(&self, figures: &Figures) -> Option<SizeLimit> {
        match (self.budget, self.max_power_kw) {
            (Some(_), _) if !figures.cost_complete => Some(SizeLimit::Prices),
            (Some(budget), _) if figures.net_cost > budget => Some(SizeLimit::Budget),
            (_, Some(limit)) if figures.max_facility_kw > limit => Some(SizeLimit::Power),
            _ => None,
        }
    }
}

/// Which prediction a trial is judged by.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Outlook {
    Low,
    Expected,
    High,
}

#[derive(Debug, Clone)]
pub(super) struct Trial {
    pub(super) scenario: Scenario,
    pub(super) name: Message,
    pub(super) gpu: String,
    /// Those of the sized pool.
    pub(super) gpus: u32,
    /// Those that its fabric could have instead.
    pub(super) other_technologies: Vec<Technology>,
    /// Whether its fabric's leaf stands in for one that the vendor lacks.
    pub(super) lacks_switch: bool,
    pub(super) notional: Option<NotionalCost>,
    /// Without the required bandwidth, which takes a search.
    pub(super) figures: Figures,
    pub(super) peak_flops: f64,
    pub(super) days_range: Option<[f64; 2]>,
    pub(super) users_range: Option<[u64; 2]>,
    pub(super) keeps_level: bool,
    pub(super) serving_limit: Option<ServingLimit>,
    /// The times to the first token and between tokens.
    pub(super) times: Option<(Seconds, Seconds)>,
}

impl Trial {
    pub(super) fn new(scenario: Scenario, pool: usize) -> Result<Self> {
        let whole = Design::new(&scenario)?;
        let design = &whole.pools[pool];
        let (mut figures, upkeep, gpus) = (whole.hardware_figures(design), whole.upkeep(design), design.pool.gpus());
        let mut days_range = None;
        if let Some(run) = &design.run {
            figures.add_run(run, &upkeep);
            days_range = Some(run.step_range().map(|step| run.days(&upkeep) * step / run.step().0));
        }
        let (server, replica) = (&design.pool.server, design.replica.as_ref());
        let fabric = match figures.oversubscription {
            Some(ratio) => say::sized_fabric(
                ratio,
                design.pool.nic_line_rate().in_gbps(),
                design.pool.fabric.technology.title(),
            ),
            None => say::sized_without_fabric(),
        };
        let (servers, server_name) = (design.pool.servers, text::excerpt(&server.name));
        let name = match server.servers_per_order {
            1 => say::sized_cluster(gpus, servers, server_name, fabric),
            per_rack => say::sized_racks(gpus, servers / per_rack, server_name, fabric),
        };
        let mut other_technologies = whole.cluster.technologies_on_offer(pool);
        other_technologies.retain(|other| *other != design.pool.fabric.technology);
        Ok(Self {
            name,
            gpu: server.gpu.name.clone(),
            other_technologies,
            lacks_switch: figures.tiers > 0 && is_stand_in(&design.pool.fabric.switches.leaf.id),
            notional: whole.notional_cost(pool),
            peak_flops: server.gpu.bf16_flops * f64::from(gpus),
            gpus,
            users_range: replica.map(|replica| replica.max_users_range(&design.interconnect)),
            keeps_level: replica.is_none_or(|replica| replica.keeps_level()),
            serving_limit: replica.and_then(|replica| replica.limit),
            times: replica
                .and_then(|replica| replica.performance())
                .map(|served| (served.first_token, served.token)),
            scenario,
            figures,
            days_range,
        })
    }

    /// Its figures, with the bandwidth that its training job requires.
    pub(super) fn all_figures(&self, pool: usize) -> Result<Figures> {
        Ok(Figures {
            required_gbps_per_gpu: Design::new(&self.scenario)?.pools[pool].required_gbps_per_gpu(),
            ..self.figures.clone()
        })
    }

    /// Whether every workload fits, and a service keeps its level.
    pub(super) fn runs(&self) -> bool {
        self.figures.fits_memory != Some(false) && self.keeps_level
    }

    /// What it delivers over what is needed, for the deadline and for the users.
    fn shares(&self, goal: &Goal, outlook: Outlook) -> [Option<f64>; 2] {
        let (days, users) = match outlook {
            Outlook::Low => (
                self.days_range.map(|[_, most]| most),
                self.users_range.map(|[fewest, _]| fewest),
            ),
            Outlook::Expected => (self.figures.days_to_train, self.figures.max_users),
            Outlook::High => (
                self.days_range.map(|[fewest, _]| fewest),
                self.users_range.map(|[_, most]| most),
            ),
        };
        [
            goal.max_days.zip(days).map(|(deadline, days)| deadline / days),
            goal.users()
                .zip(users)
                .map(|(needed, served)| served as f64 / f64::from(needed)),
        ]
    }

    /// The lesser of those. The need is met from 1 up.
    pub(super) fn progress(&self, goal: &Goal, outlook: Outlook) -> f64 {
        let least = self
            .shares(goal, outlook)
            .into_iter()
            .flatten()
            .fold(f64::INFINITY, f64::min);
        if self.runs() { least } else { 0.0 }
    }

    /// The need that it meets most narrowly, or misses most widely.
    pub(super) fn tightest(&self, goal: &Goal) -> SizeLimit {
        match (self.shares(goal, Outlook::Expected), self.serving_limit) {
            _ if self.figures.fits_memory == Some(false) => SizeLimit::Memory,
            ([Some(pace), users], _) if users.is_none_or(|users| pace < users) => SizeLimit::Deadline,
            (_, Some(ServingLimit::TokenSpeed)) => SizeLimit::TokenSpeed,
            (_, Some(ServingLimit::FirstToken)) => SizeLimit::FirstToken,
            (_, Some(ServingLimit::Memory)) => SizeLimit::Memory,
            _ => SizeLimit::Users,
        }
    }

    pub(super) fn capital(&self) -> f64 {
        self.figures.capital(self.notional).unwrap_or(f64::MAX)
    }

    /// More is better.
    pub(super) fn merit(&self, goal: &Goal) -> f64 {
        let figures = &self.figures;
        match goal.objective {
            SizeObjective::LeastCost => 1.0 / self.capital(),
            SizeObjective::FewestDays => figures.days_to_train.map_or(0.0, |days| 1.0 / days),
            SizeObjective::MostUsers => figures.max_users.unwrap_or(0) as f64,
            SizeObjective::MostTokens => figures.served_tokens_per_s.unwrap_or(0.0),
            SizeObjective::MostFlops => self.peak_flops,
        }
    }

    pub(super) fn beats(&self, other: &Self, goal: &Goal) -> bool {
        (self.merit(goal), other.capital()) > (other.merit(goal), self.capital())
    }
}
