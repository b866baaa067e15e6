//! The search for the best fabric.

mod conclude;

use std::sync::OnceLock;

use super::contender::{Arrangement, Contender};
use super::general::{GeneralUse, serves_without_fabric};
use super::options::{Equipment, Target, most_nics, reshape, shapes};
use super::ration::Ration;
use super::supply::Supply;
use super::{Goal, Objective, Purpose, Recommendation, SearchKey};
use crate::advice::evaluate::{Design, Figures, ReferenceJobs, Sacrifices, named_or_lead};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::{Message, say};
use crate::design::cost::NotionalCost;
use crate::design::saving::Outlay;
use crate::input::read::within;
use crate::input::scenario::{Cluster, FabricSpec, Scenario, SetAside, Shape};
use crate::speed::collective::Interconnect;
use crate::speed::training::{Choices, Groups, Run};

/// Up to this size every switch is tried in every shape. Above it, a bill takes too long to work out for that.
const EXHAUSTIVE_GPUS: u32 = 512;

/// Searches technology, switch, layout, oversubscription and NIC count, each with its best parallelism.
///
/// ```
/// let scenario = fabricalc::Scenario::from_json(r#"{"gpus": 256, "training": {}}"#)?;
/// let found = fabricalc::recommend(&scenario, &fabricalc::Goal::default())?;
/// let best = fabricalc::plan(&found.ranked[0].scenario)?;
/// assert!(best.training.unwrap().cost <= fabricalc::plan(&scenario)?.training.unwrap().cost);
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn recommend(scenario: &Scenario, goal: &Goal) -> Result<Recommendation> {
    Recommender::new(scenario, goal)?.finish()
}

/// [`recommend`] in slices, so that a page stays responsive without a worker.
///
/// ```
/// let mut search = fabricalc::Recommender::new(&fabricalc::Scenario::default(), &fabricalc::Goal::default())?;
/// while search.step(10) < 1.0 {}
/// assert!(!search.finish()?.frontier.is_empty());
/// # Ok::<(), fabricalc::InputError>(())
/// ```
#[derive(Debug)]
pub struct Recommender {
    scenario: Scenario,
    set_aside: SetAside,
    target: Target,
    /// Whether the scenario has a calibration, which the search leaves out.
    ignores_calibration: bool,
    goal: Goal,
    objective: Objective,
    /// `None` for a dedicated fabric, and where there is none to choose.
    general: Option<GeneralUse>,
    /// The ways to run the training job, which every design shares.
    choices: Option<Choices>,
    equipment: Vec<Equipment>,
    /// The search passes over `equipment` twice: for its first shape, and then for the rest if it is promising.
    /// This counts through both passes.
    started: usize,
    /// The shapes of the equipment in hand that are still to try, last first.
    waiting: Vec<Shape>,
    tried: Vec<Tried>,
    /// How many of `tried` the first pass added, with the scenario's own design.
    first_pass: usize,
    estimates: u64,
}

#[derive(Debug)]
struct Tried {
    /// Its equipment and shape; `None` for the scenario as it stands, or without its fabric.
    change: Option<(usize, Shape)>,
    name: Message,
    arrangement: Option<Arrangement>,
    outlay: Outlay,
    figures: Figures,
    notional: Option<NotionalCost>,
    supply: Supply,
    sacrifices: Sacrifices,
    /// Only for those that are fit for general use.
    mix_time: Option<f64>,
    scattered_stretch: Option<f64>,
    run: Option<(Run, Interconnect)>,
    /// Worked out only for the designs that the result needs.
    is_sound: OnceLock<bool>,
    mix_time_as_saving: OnceLock<Option<f64>>,
    required_gbps_per_gpu: OnceLock<f64>,
}

impl Tried {
    fn contender(&self) -> Contender<'_> {
        Contender {
            name: &self.name,
            arrangement: self.arrangement,
            outlay: &self.outlay,
            figures: &self.figures,
            notional: self.notional,
            supply: self.supply,
            mix_time: None,
            scattered_stretch: None,
        }
    }

    fn with_mix_time(&self, mix_time: Option<f64>) -> Contender<'_> {
        Contender {
            mix_time,
            scattered_stretch: mix_time.and(self.scattered_stretch),
            ..self.contender()
        }
    }
}

impl Recommender {
    /// Checks the goal, and evaluates the scenario as it stands.
    pub fn new(scenario: &Scenario, goal: &Goal) -> Result<Self> {
        within("goal.budget", goal.budget, 0.0, 1e18)?;
        within("goal.max_power_kw", goal.max_power_kw, 0.0, 1e12)?;
        within("goal.max_slowdown", goal.max_slowdown, 0.0, 1000.0)?;
        within("goal.top", goal.top, 1.0, 10_000.0)?;
        let (set_aside, lean) = SetAside::of(scenario)?;
        let scenario = &lean;
        let mut own = Design::before_training(scenario)?;
        let index = named_or_lead(&own.cluster, &own.pools, goal.pool.as_deref(), "goal.pool")?;
        let (training, _) = scenario.workloads_of(index);
        let objective = goal
            .objective
            .unwrap_or(training.map_or(Objective::CapitalCost, |_| Objective::CostToTrain));
        if training.is_none() && objective != Objective::CapitalCost {
            return Err(InputError::new(
                ErrorCode::Missing,
                "goal.objective",
                say::objective_needs_training(objective),
            ));
        }
        let portable = match scenario.has_measurements() {
            true => Design::new(scenario)?.portable(scenario),
            false => scenario.clone(),
        };
        let mut scenario = own.with_own_fabrics(&portable).versioned();
        // A calibration that holds for one kind of hardware would favour, or count against, only the designs that keep it.
        let calibration = &own.pools[index].pool.calibration;
        let ignores_calibration = calibration.measured_on.is_some() && calibration.factors().is_some();
        if ignores_calibration {
            scenario.change_pool(index, &mut |pool| pool.calibration = None);
            own = Design::before_training(&scenario)?;
        }
        let (keep, target) = (
            goal.keep.as_deref().unwrap_or_default(),
            Target::new(&own.cluster, index),
        );
        let mut search = Self {
            choices: own.pools[index]
                .job(&scenario)?
                .as_ref()
                .map(Choices::new)
                .transpose()
                .map_err(|error| scenario.in_pool(index, error))?,
            equipment: match own.pools[index].fabric {
                Some(_) => Equipment::all(&scenario, &own.cluster, &target, keep),
                None => Vec::new(),
            },
            target,
            ignores_calibration,
            goal: goal.clone(),
            objective,
            general: None,
            scenario,
            set_aside,
            started: 0,
            waiting: Vec::new(),
            tried: Vec::new(),
            first_pass: 0,
            estimates: 0,
        };
        let has_choice = own.pools[index].fabric.is_some() && own.pools[index].pool.server.gpus > 0;
        let reference_jobs = has_choice
            .then(|| ReferenceJobs::new(&search.scenario, &own, index))
            .transpose()?;
        let needs_none = keep.is_empty()
            && reference_jobs
                .as_ref()
                .is_some_and(|jobs| serves_without_fabric(&own, index, jobs));
        let nics = most_nics(&search.equipment, own.pools[index].pool.server.nics);
        let general = reference_jobs.filter(|_| goal.purpose != Some(Purpose::Dedicated));
        search.general =
            general.map(|reference_jobs| GeneralUse::new(&search.scenario, (&own, index), reference_jobs, nics, keep));
        search.weigh(own, None)?;
        if needs_none {
            // Storage may need the fabric all the same.
            let _ = Design::before_training(&search.without_fabric()).and_then(|design| search.weigh(design, None));
        }
        Ok(search)
    }

    /// Evaluates up to `designs` more designs, and returns the share of the search that is done: 1 at its end.
    pub fn step(&mut self, designs: u32) -> f64 {
        let left = self.search(designs);
        let (finished, end) = (
            self.started - usize::from(!self.waiting.is_empty()),
            2 * self.equipment.len(),
        );
        if finished == end {
            // Vetting the best designs takes slices too: each draft of the result keeps what it works out.
            let ration = Ration::of(left);
            self.conclude(&ration);
            if ration.sufficed() {
                return 1.0;
            }
        }
        finished as f64 / (end + 1) as f64
    }

    /// Returns how many of `designs` were not needed.
    fn search(&mut self, designs: u32) -> u32 {
        let (kinds, end) = (self.equipment.len(), 2 * self.equipment.len());
        for done in 0..designs {
            if let Some(shape) = self.waiting.pop() {
                let change = Some(((self.started - 1) % kinds, shape));
                // A design that cannot be built is not among the answers.
                let _ =
                    Design::before_training(&self.scenario_of(change)).and_then(|design| self.weigh(design, change));
            } else if self.started < end {
                self.waiting = self.shapes_to_try(self.started % kinds, self.started < kinds);
                self.started += 1;
            } else {
                return designs - done;
            }
        }
        0
    }

    fn shapes_to_try(&self, equipment: usize, first_pass: bool) -> Vec<Shape> {
        if !first_pass && !self.is_promising(&self.equipment[equipment]) {
            return Vec::new();
        }

        let keep = self.goal.keep.as_deref().unwrap_or_default();
        let cluster = Cluster::resolve(&self.equipment[equipment].apply(&self.scenario, &self.target));
        let mut shapes = cluster
            .map(|cluster| shapes(&cluster, &self.target, keep))
            .unwrap_or_default();
        shapes.reverse();
        let first = shapes.pop();
        if first_pass { Vec::from_iter(first) } else { shapes }
    }

    /// Whether its switch led its technology in the first pass, at some NIC count, by the objective or by value for money.
    fn is_promising(&self, candidate: &Equipment) -> bool {
        let first_pass = || {
            self.tried[..self.first_pass]
                .iter()
                .filter(|tried| tried.supply.is_buildable())
                .filter_map(|tried| Some((&self.equipment[tried.change?.0], tried.contender())))
        };
        let leads = |(equipment, design): (&Equipment, Contender)| {
            let rivals = || {
                first_pass()
                    .filter(|(other, _)| other.nics == equipment.nics && other.technology == equipment.technology)
            };
            let merit = |design: &Contender| (design.score(self.objective), design.capital());
            rivals().all(|(_, rival)| merit(&design) <= merit(&rival))
                || rivals().all(|(_, rival)| design.capital() * design.time() <= rival.capital() * rival.time())
        };
        self.tried[0].figures.gpus <= EXHAUSTIVE_GPUS
            || candidate.switch.is_none()
            || first_pass()
                .filter(|(equipment, _)| equipment.switch == candidate.switch)
                .any(leads)
    }

    /// Evaluates whatever is left, and ranks the designs.
    pub fn finish(mut self) -> Result<Recommendation> {
        self.search(u32::MAX);
        let mut found = self.conclude(&Ration::of(u32::MAX));
        let savings = found.savings.iter_mut().map(|saving| &mut saving.design);
        let designs = found.ranked.iter_mut().chain(&mut found.frontier).chain(savings);
        self.set_aside.put_back(&mut designs.map(|design| &mut design.scenario));
        Ok(found)
    }

    fn without_fabric(&self) -> Scenario {
        self.scenario.with_fabric(self.target.owner, &|fabric| {
            *fabric = FabricSpec {
                enabled: Some(false),
                ..FabricSpec::default()
            }
        })
    }

    fn scenario_with(&self, tried: &Tried) -> Scenario {
        match tried.arrangement.is_none() && self.tried[0].arrangement.is_some() {
            true => self.without_fabric(),
            false => self.scenario_of(tried.change),
        }
    }

    fn scenario_of(&self, change: Option<(usize, Shape)>) -> Scenario {
        let Some((equipment, shape)) = change else {
            return self.scenario.clone();
        };
        let mut changed = self.equipment[equipment].apply(&self.scenario, &self.target);
        changed.change_pool(self.target.owner, &mut |pool| reshape(pool, &shape));
        changed
    }

    fn weigh(&mut self, mut design: Design, change: Option<(usize, Shape)>) -> Result<()> {
        let pool = &design.pools[self.target.pool];
        let (mut figures, upkeep) = (design.hardware_figures(pool), design.upkeep(pool));
        let (arrangement, job) = (Arrangement::of(&design, pool), pool.job(&self.scenario)?);
        let name = arrangement.map_or_else(say::no_compute_fabric, |arrangement| {
            arrangement.name(&pool.pool.fabric.switches.leaf.name)
        });
        let keeps_switch = self.goal.keep.iter().flatten().any(|key| *key == SearchKey::Switch);
        let supply = Supply::of(&design, self.target.pool, keeps_switch);
        let outlay = Outlay::of_everything(&design.installation);
        let notional = design.notional_cost(self.target.pool);
        let (mut sacrifices, mut mix_time, mut run) = (Sacrifices::default(), None, None);
        if let Some(general) = &self.general {
            sacrifices = general.sacrifices(&design, self.target.pool);
            mix_time = sacrifices
                .is_empty()
                .then(|| general.reference_jobs.time_on(&design))
                .transpose()?;
        }
        let interconnect = design.pools.swap_remove(self.target.pool).interconnect;
        if let (Some(choices), Some(job)) = (&self.choices, job) {
            let fastest = Run::among(choices, job, &mut Groups::new(&interconnect), &mut self.estimates);
            figures.add_run(&fastest, &upkeep);
            run = Some(fastest);
        }
        let general = self.general.as_ref().filter(|_| arrangement.is_some());
        let scattered_stretch = general.and_then(|general| general.scattered_stretch(run.as_ref(), &interconnect));
        self.tried.push(Tried {
            change,
            name,
            arrangement,
            outlay,
            figures,
            notional,
            supply,
            sacrifices,
            mix_time,
            scattered_stretch,
            run: run.map(|run| (run, interconnect)),
            is_sound: OnceLock::new(),
            mix_time_as_saving: OnceLock::new(),
            required_gbps_per_gpu: OnceLock::new(),
        });
        if self.started <= self.equipment.len() {
            self.first_pass = self.tried.len();
        }
        Ok(())
    }
}
