//! Finds how many of one server, on one fabric, to buy.

use core::cell::{Cell, RefCell};

use super::need::{SizeLimit, SizeObjective};
use super::trial::{Goal, Outlook, Trial};
use crate::advice::evaluate::{Design, Figures};
use crate::base::error::{InputError, Result};
use crate::base::message::Message;
use crate::input::scenario::{MOST_GPUS, Scenario};
use crate::speed::serving::largest;

/// Counts are tried with this many leading bits: all to 32, then about 4% apart. Round counts split and cable better.
const COUNT_BITS: u32 = 5;
/// The search starts near this size.
const FIRST_GPUS: u32 = 64;
/// A workload that does not run on this many GPUs is taken not to run on more.
const HOPELESS_GPUS: u32 = 16_384;
/// Proportional guesses land in a few tries. After this many, the search halves what is left.
const GUESSES: u32 = 5;
/// A few counts below the one found are tried too, since an awkward count can do worse than a smaller round one.
const NEIGHBOURS: u32 = 3;

/// A server that would cost and draw this many times what another does is not sized to the end.
const OUTCLASSED: f64 = 3.0;

/// The best count of one server on one fabric.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub(super) trial: Trial,
    pub(super) limit: SizeLimit,
}

/// What all the searches of one call have seen.
#[derive(Default)]
pub(super) struct Record {
    pub(super) designs: Cell<u32>,
    pub(super) first_error: RefCell<Option<InputError>>,
    /// The trial that came nearest to a need that it missed, and how near.
    pub(super) nearest: RefCell<Option<(Trial, f64)>>,
    /// What is wrong with the first cluster that met the need but could not be built.
    pub(super) unbuildable: RefCell<Option<Message>>,
}

impl Record {
    fn note<T>(&self, result: Result<T>) -> Option<T> {
        self.designs.set(self.designs.get() + 1);
        result
            .map_err(|error| _ = self.first_error.borrow_mut().get_or_insert(error))
            .ok()
    }

    fn note_miss(&self, trial: &Trial, goal: &Goal) {
        // Whatever runs is nearer than whatever does not, and of those the least late is nearest.
        let lateness = goal
            .level
            .zip(trial.times)
            .map_or(f64::INFINITY, |(level, (first_token, token))| {
                (token.0 * level.tokens_per_s).max(level.first_token.map_or(0.0, |limit| first_token / limit))
            });
        let nearness = if trial.runs() {
            trial.progress(goal, Outlook::Expected)
        } else {
            -lateness
        };
        let mut nearest = self.nearest.borrow_mut();
        if nearest.as_ref().is_none_or(|(_, best)| nearness > *best) {
            *nearest = Some((trial.clone(), nearness));
        }
    }
}

/// A scenario whose size is open. Counts are in orders: servers, or racks where those come whole.
pub(super) struct Counter<'a> {
    scenario: &'a Scenario,
    goal: &'a Goal,
    record: &'a Record,
    gpus_per_order: u32,
    /// The 16-bit peak of one GPU.
    pub(super) gpu_flops: f64,
    /// The capital and the most power of a cluster that is known to meet the need.
    pub(super) rival: Option<(f64, f64)>,
}

impl<'a> Counter<'a> {
    pub(super) fn new(scenario: &'a Scenario, goal: &'a Goal, record: &'a Record) -> Option<Self> {
        let mut counter = Self {
            scenario,
            goal,
            record,
            gpus_per_order: 1,
            gpu_flops: 0.0,
            rival: None,
        };
        let smallest = counter.design(1)?.pools.swap_remove(goal.pool).pool;
        (counter.gpus_per_order, counter.gpu_flops) = (smallest.gpus().max(1), smallest.server.gpu.bf16_flops);
        Some(counter)
    }

    fn scenario(&self, orders: u32) -> Scenario {
        let mut scenario = self.scenario.clone();
        let gpus = u64::from(orders) * u64::from(self.gpus_per_order);
        scenario.change_pool(self.goal.pool, &mut |pool| {
            (pool.gpus, pool.servers, pool.racks) = (Some(gpus), None, None)
        });
        scenario
    }

    fn design(&self, orders: u32) -> Option<Design> {
        self.record.note(Design::before_training(&self.scenario(orders)))
    }

    fn hardware(&self, orders: u32) -> Option<Figures> {
        self.design(orders)
            .map(|design| design.hardware_figures(&design.pools[self.goal.pool]))
    }

    fn trial(&self, orders: u32) -> Option<Trial> {
        let trial = self.record.note(Trial::new(self.scenario(orders), self.goal.pool))?;
        if trial.progress(self.goal, Outlook::Expected) < 1.0 {
            self.record.note_miss(&trial, self.goal);
        }
        Some(trial)
    }

    fn orders(&self, trial: &Trial) -> u32 {
        trial.gpus / self.gpus_per_order
    }

    /// The count that the goal asks for. `near` is a like design's, if one is known.
    pub(super) fn size(&self, near: Option<&Trial>) -> Option<Candidate> {
        match self.goal.objective {
            SizeObjective::LeastCost => self.fewest(Outlook::Expected, near),
            _ => self.most(),
        }
    }

    /// The fewest that meet the users and the deadline, whatever they cost and draw.
    pub(super) fn fewest(&self, outlook: Outlook, near: Option<&Trial>) -> Option<Candidate> {
        let mut most = MOST_GPUS / self.gpus_per_order;
        let mut orders = near.map_or(round_up(FIRST_GPUS.div_ceil(self.gpus_per_order)), |near| {
            self.orders(near)
        });
        let (mut too_few, mut progress_there, mut overflowed) = (0, 0.0, false);
        let mut enough: Option<Trial> = None;
        for tries in 1.. {
            let trial = self.trial(orders);
            let progress = trial.as_ref().map_or(0.0, |trial| trial.progress(self.goal, outlook));
            if progress >= 1.0 {
                enough = trial;
            } else if trial.is_none() && enough.is_none() && progress_there > 0.0 {
                // Fewer could be built, so this is past the largest that can.
                most = round_down(orders - 1);
            } else {
                let has_stalled = progress > 0.0 && orders / 2 >= too_few && progress < 1.05 * progress_there;
                let never_runs = progress == 0.0 && orders * self.gpus_per_order >= HOPELESS_GPUS;
                let is_outclassed = trial.as_ref().is_some_and(|trial| self.is_outclassed(trial, progress));
                if enough.is_none() && (has_stalled || never_runs || is_outclassed || orders == most) {
                    return None;
                }
                overflowed = trial.is_some_and(|trial| trial.figures.fits_memory == Some(false));
                (too_few, progress_there) = (orders, progress);
            }

            let ceiling = enough
                .as_ref()
                .map_or(most, |enough| round_down(self.orders(enough) - 1));
            let floor = round_up(too_few + 1).min(most);
            if floor > ceiling || floor <= too_few {
                break;
            }
            let is_bounded = enough.is_some() || most < MOST_GPUS / self.gpus_per_order;
            let guess = match progress {
                _ if is_bounded && (tries > GUESSES || progress == 0.0) => floor.midpoint(ceiling),
                0.0 => orders.saturating_mul(8),
                _ if tries > GUESSES => orders.saturating_mul(2),
                _ => libm::ceil(f64::from(orders) / progress) as u32,
            };
            orders = round_up(guess.min(most)).clamp(floor, ceiling);
        }
        let trial = enough?;
        Some(self.candidate(trial, overflowed))
    }

    /// Whether growing this trial to the need would both cost and draw far more than the rival.
    fn is_outclassed(&self, trial: &Trial, progress: f64) -> bool {
        let is_far_above = |figure: f64, rivals: f64| progress > 0.0 && figure / progress > OUTCLASSED * rivals;
        self.rival.is_some_and(|(capital, kw)| {
            is_far_above(trial.capital(), capital) && is_far_above(trial.figures.max_facility_kw, kw)
        })
    }

    /// `overflowed` is whether a smaller count was found not to fit in memory.
    fn candidate(&self, trial: Trial, overflowed: bool) -> Candidate {
        let limit = match self.orders(&trial) {
            1 => SizeLimit::SmallestOrder,
            _ if overflowed => SizeLimit::Memory,
            _ => trial.tightest(self.goal),
        };
        Candidate { trial, limit }
    }

    /// Looks below a count that meets the need, until neither its neighbours nor a fifth fewer do.
    pub(super) fn trim(&self, mut sized: Candidate) -> Candidate {
        if self.goal.objective != SizeObjective::LeastCost {
            return sized;
        }
        loop {
            let orders = self.orders(&sized.trial);
            let neighbours = (0..NEIGHBOURS).scan(orders, |count, _| {
                *count = round_down(count.saturating_sub(1));
                Some(*count)
            });
            let fewer = [orders * 4 / 5, (orders * 4).div_ceil(5)].into_iter().chain(neighbours);
            let mut trials = fewer
                .filter(|count| (1..orders).contains(count))
                .filter_map(|count| self.trial(count));
            let Some(trial) = trials.find(|trial| trial.progress(self.goal, Outlook::Expected) >= 1.0) else {
                return self.squeezed(&sized.trial).unwrap_or(sized);
            };
            sized = self.candidate(trial, false);
        }
    }

    /// A round count that just breaks a limit may have a less round one below it that keeps the limits and the need.
    fn squeezed(&self, over: &Trial) -> Option<Candidate> {
        self.goal.exceeded(&over.figures)?;
        let orders = self.orders(over);
        let allowed = self.scaled_to_limits(orders);
        let skipped = (allowed.saturating_sub(1)..=allowed + 1)
            .filter(|count| (round_down(orders - 1) + 1..orders).contains(count));
        let keeps_all = |trial: &Trial| {
            self.goal.exceeded(&trial.figures).is_none() && trial.progress(self.goal, Outlook::Expected) >= 1.0
        };
        let trial = skipped.filter_map(|count| self.trial(count)).find(keeps_all)?;
        Some(self.candidate(trial, false))
    }

    /// The count that the limits would allow, if cost and power were in proportion to it.
    fn scaled_to_limits(&self, orders: u32) -> u32 {
        let Some(figures) = self.hardware(orders) else {
            return orders;
        };
        let by_cost = self
            .goal
            .budget
            .map_or(f64::INFINITY, |budget| budget / figures.net_cost);
        let by_power = self
            .goal
            .max_power_kw
            .map_or(f64::INFINITY, |limit| limit / figures.max_facility_kw);
        ((f64::from(orders) * by_cost.min(by_power)) as u32).clamp(1, MOST_GPUS / self.gpus_per_order)
    }

    /// The count that does the most within the budget and the power limit.
    pub(super) fn most(&self) -> Option<Candidate> {
        let exceeded = |orders| {
            self.hardware(orders)
                .map_or(Some(SizeLimit::Parts), |figures| self.goal.exceeded(&figures))
        };
        let is_allowed = |orders| exceeded(orders).is_none();
        let guess = (0..3).fold(1, |orders, _| self.scaled_to_limits(orders));
        let allowed = match largest(0, &|more| is_allowed(guess + more)) {
            Some(more) => guess + more,
            None => guess - 1 - largest(0, &|fewer| fewer < guess && !is_allowed(guess - fewer))?,
        };
        // A round count a little lower may do more, or as much for less.
        let mut counts: Vec<u32> = (0..=allowed.checked_ilog2()?)
            .map(|bits| allowed >> bits << bits)
            .collect();
        counts.dedup();
        let trials = counts
            .into_iter()
            .take_while(|count| *count >= allowed - allowed / 8)
            .filter_map(|count| self.trial(count));
        let qualified = trials.filter(|trial| trial.runs() && self.goal.exceeded(&trial.figures).is_none());
        let trial = qualified.reduce(|best, next| if next.beats(&best, self.goal) { next } else { best })?;
        Some(Candidate {
            trial,
            limit: exceeded(allowed + 1)?,
        })
    }
}

fn step_at(count: u32) -> u32 {
    1 << (count.max(1).ilog2() + 1).saturating_sub(COUNT_BITS)
}

fn round_up(count: u32) -> u32 {
    count.next_multiple_of(step_at(count))
}

fn round_down(count: u32) -> u32 {
    count - count % step_at(count)
}
