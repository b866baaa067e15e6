//! Every combination of some keys' values.

use core::ops::Range;
use std::sync::{Arc, OnceLock};

use super::axes::{Axis, CHECKPOINT_KEYS};
use super::columns::{self, Field};
use super::cursor::Cursor;
use super::{Column, Sweep};
use crate::advice::evaluate::{Design, Figures, PoolDesign, job_decides_fabric};
use crate::base::error::Result;
use crate::input::model::Model;
use crate::input::read::Value;
use crate::input::scenario::{Market, Scenario, TrainingSettings};
use crate::speed::collective::Interconnect;
use crate::speed::machine::{Machine, Upkeep};
use crate::speed::training::{Groups, Run, TrainingJob};

const MEASUREMENT_KEYS: [&str; 2] = ["measured_step_s", "measured_tokens_per_s_per_gpu"];
/// More designs than this are not kept for other rows to share: each takes about a kilobyte.
const MOST_SHARED: usize = 65_536;
/// How many designs are kept at hand while rows are evaluated.
const AT_HAND: usize = 61;

/// Evaluates every combination of `axes`, an object that maps paths to lists of values.
///
/// A combination that makes no sense is a row with its error.
///
/// ```
/// use fabricalc::{Column, Input, Scenario};
///
/// let axes = Input::from_json(r#"{"servers": [32, 64, 0]}"#).read()?;
/// let sweep = fabricalc::sweep(&Scenario::default(), &axes)?;
/// assert!(sweep.columns.contains(&("switches".into(), Column::Counts(vec![Some(12), Some(24), None]))));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn sweep(scenario: &Scenario, axes: &Value) -> Result<Sweep> {
    Sweeper::new(scenario, axes).map(|sweeper| sweeper.rows(0..sweeper.rows))
}

/// A sweep that can be evaluated in parts, from any number of threads. [`Sweep::append`] has an example.
#[derive(Debug)]
pub struct Sweeper {
    base: Value,
    /// Its parts and prices, if every row has the same and they are valid. `base` is then without its prices.
    market: Option<Arc<Market>>,
    axes: Vec<Axis>,
    rows: usize,
    fields: Vec<Field>,
    /// One for each combination of the axes that change hardware, if rows share them.
    shared: Vec<OnceLock<Box<Result<Hardware>>>>,
}

/// What rows have in common when they differ only in how they train.
#[derive(Debug)]
struct Hardware {
    figures: Figures,
    upkeep: Upkeep,
    machine: Machine,
    interconnect: Interconnect,
    model: Option<Model>,
    /// Whether the rest holds only for some jobs, and so cannot be shared.
    depends_on_job: bool,
}

/// A design that rows are being evaluated on.
struct AtHand<'a> {
    design: usize,
    hardware: &'a Hardware,
    groups: Groups<'a>,
    /// The last row's.
    figures: Figures,
}

impl Sweeper {
    /// Checks the axes, and evaluates no row.
    pub fn new(scenario: &Scenario, axes: &Value) -> Result<Self> {
        let (axes, rows) = Axis::all_in(axes)?;
        let varies = |path: &str| axes.iter().any(|axis| axis.path.text == path);
        let varies_key = |key: &str| axes.iter().any(|axis| axis.pool_key() == Some(key));
        let varies_measurement = axes
            .iter()
            .any(|axis| axis.path.last_key().is_some_and(|key| MEASUREMENT_KEYS.contains(&key)));
        let varies_market = axes
            .iter()
            .any(|axis| axis.is_under("prices") || axis.is_under("catalog"));
        let market = (!varies_market).then(|| Market::of(scenario).ok()).flatten();
        let lean = market.as_ref().map(|market| Scenario {
            // An axis may need it to tell which part it changes.
            catalog: scenario.catalog.clone(),
            ..market.lend(scenario)
        });
        let scenario = lean.as_ref().unwrap_or(scenario);
        let base = match scenario.has_measurements() && !varies_measurement {
            true => Design::new(scenario)?.portable(scenario),
            false => scenario.clone(),
        };
        let trains = varies_key("training") || base.any_workloads(|training, _| training.is_some());
        let serves = varies_key("inference") || base.any_workloads(|_, inference| inference.is_some());
        let groups = [
            (columns::BUILT_GPUS, varies("gpus")),
            (columns::BUILT_SERVERS, varies("servers")),
            (columns::HARDWARE, true),
            (columns::TRAINING, trains),
            (columns::INFERENCE, serves),
            (columns::ANY_WORKLOAD, trains || serves),
            (columns::MAX_POWER, true),
            (columns::SERVING, serves),
            (columns::CALIBRATED, true),
            (columns::NET_COST, varies_key("quote") || base.quote.is_some()),
        ];
        let mut fields = Vec::new();
        for (group, wanted) in groups {
            fields.extend(group.iter().filter(|(name, _)| wanted && !varies(name)));
        }

        let designs: usize = axes
            .iter()
            .filter(|axis| axis.changes_hardware)
            .map(|axis| axis.values.len())
            .product();
        // A pool's job is read with the rest of its row.
        let shared = if designs < rows && base.pools.is_none() && designs <= MOST_SHARED {
            designs
        } else {
            0
        };
        let mut base = Value::of(&base);
        axes.iter().for_each(|axis| axis.path.make_room_in(&mut base));
        Ok(Self {
            base,
            market,
            axes,
            rows,
            fields,
            shared: (0..shared).map(|_| OnceLock::new()).collect(),
        })
    }

    /// How many rows the whole sweep has.
    pub fn row_count(&self) -> usize {
        self.rows
    }

    /// Evaluates those of the rows in `range` that exist.
    pub fn rows(&self, range: Range<usize>) -> Sweep {
        let range = range.start..range.end.min(self.rows);
        let mut columns = vec![(String::new(), Column::Values(Vec::new())); self.axes.len()];
        for axis in &self.axes {
            let cells = range.clone().map(|row| axis.values[axis.index_in(row)].clone());
            columns[axis.column] = (axis.path.text.clone(), Column::Values(cells.collect()));
        }
        let axes = columns.iter().map(|(path, _)| path.clone()).collect();
        columns.extend(
            self.fields
                .iter()
                .map(|(name, cell)| (String::from(*name), cell.column(range.len()))),
        );
        let mut errors = Vec::with_capacity(range.len());
        let mut cursor = Cursor::new(&self.base, &self.axes);
        let mut at_hand: Vec<Option<AtHand<'_>>> = (0..AT_HAND).map(|_| None).collect();
        let mut own;
        for row in range {
            let design = cursor.move_to(row);
            let figures = match self.take_in_hand(design, &mut at_hand[design % AT_HAND], &mut cursor) {
                Ok(Some(shared)) => shared.figures(&mut cursor),
                Ok(None) => {
                    own = cursor
                        .scenario()
                        .and_then(|scenario| Ok(Design::new(&self.read(scenario)?)?.figures()));
                    own.as_ref().map_err(Clone::clone)
                }
                Err(error) => Err(error),
            };
            columns::add_row(
                &self.fields,
                figures.as_ref().ok().copied(),
                &mut columns[self.axes.len()..],
            );
            errors.push(
                figures
                    .err()
                    .map_or(Value::Null, |error| Value::Text(error.to_string())),
            );
        }
        columns.push(("error".into(), Column::Values(errors)));
        Sweep { axes, columns }
    }

    fn read(&self, scenario: &Value) -> Result<Scenario> {
        let scenario = scenario.read()?;
        Ok(match &self.market {
            Some(market) => market.lend(&scenario),
            None => scenario,
        })
    }

    /// `None` for a design that rows do not share.
    fn take_in_hand<'a, 'hand>(
        &'a self,
        design: usize,
        hand: &'hand mut Option<AtHand<'a>>,
        cursor: &mut Cursor<'_>,
    ) -> Result<Option<&'hand mut AtHand<'a>>> {
        let Some(shared) = self.shared.get(design) else {
            return Ok(None);
        };
        if hand.as_ref().is_none_or(|held| held.design != design) {
            if shared.get().is_none() {
                let scenario = Hardware::keys_of(cursor.scenario()?);
                shared.get_or_init(|| Box::new(self.read(&scenario).and_then(|scenario| Hardware::of(&scenario))));
            }
            let built = shared.get().map(|hardware| hardware.as_ref().as_ref());
            let hardware = built.transpose().map_err(Clone::clone)?;
            *hand = hardware
                .filter(|hardware| !hardware.depends_on_job)
                .map(|hardware| AtHand {
                    design,
                    hardware,
                    groups: Groups::new(&hardware.interconnect),
                    figures: hardware.figures.clone(),
                });
        }
        Ok(hand.as_mut())
    }
}

impl AtHand<'_> {
    // A WebAssembly host optimizes a function between its calls, so a row's work must not be part of the loop's.
    #[inline(never)]
    fn figures(&mut self, cursor: &mut Cursor<'_>) -> Result<&Figures> {
        let Self {
            hardware,
            groups,
            figures,
            ..
        } = self;
        let (Some(training), Some(model)) = (cursor.training()?, &hardware.model) else {
            return Ok(&hardware.figures);
        };
        let job = TrainingJob::new(&TrainingSettings::resolve(training)?, model, &hardware.machine)?;
        let run = Run::on(job, groups)?;
        figures.fits_memory = hardware.figures.fits_memory;
        figures.add_run(&run, &hardware.upkeep);
        figures.required_gbps_per_gpu = Some(run.required_gbps_per_gpu(groups));
        Ok(figures)
    }
}

impl Hardware {
    /// Leaves out the row's other training keys, so that a fault in them stays with that row.
    fn keys_of(scenario: &Value) -> Value {
        let mut scenario = scenario.clone();
        if let Value::Object(entries) = &mut scenario
            && let Some((_, Value::Object(training))) = entries.iter_mut().find(|(key, _)| key == "training")
        {
            training.retain(|(key, _)| CHECKPOINT_KEYS.contains(&key.as_str()));
        }
        scenario
    }

    fn of(scenario: &Scenario) -> Result<Self> {
        let mut design = Design::before_training(scenario)?;
        let (figures, upkeep) = (design.hardware_figures(design.lead()), design.upkeep(design.lead()));
        let PoolDesign {
            pool,
            machine,
            interconnect,
            trained,
            ..
        } = design.pools.swap_remove(0);
        Ok(Self {
            figures,
            upkeep,
            machine,
            interconnect,
            depends_on_job: trained.is_some() && job_decides_fabric(&pool),
            model: trained.map(|trained| trained.model),
        })
    }
}
