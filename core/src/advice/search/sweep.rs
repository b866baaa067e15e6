//! Every combination of some keys' values.

use core::ops::Range;
use std::sync::OnceLock;

use super::axes::{Axis, CHECKPOINT_KEYS};
use super::columns::{self, Field};
use super::{Column, Sweep};
use crate::advice::evaluate::{Design, Figures, PoolDesign, job_decides_fabric};
use crate::base::error::Result;
use crate::input::model::Model;
use crate::input::read::Value;
use crate::input::scenario::{Scenario, TrainingSettings};
use crate::speed::collective::Interconnect;
use crate::speed::machine::{Machine, Upkeep};
use crate::speed::training::{Run, TrainingJob};

const MEASUREMENT_KEYS: [&str; 2] = ["measured_step_s", "measured_tokens_per_s_per_gpu"];
/// More designs than this are not kept for other rows to share: each takes about a kilobyte.
const MOST_SHARED: usize = 65_536;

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

impl Sweeper {
    /// Checks the axes, and evaluates no row.
    pub fn new(scenario: &Scenario, axes: &Value) -> Result<Self> {
        let (axes, rows) = Axis::all_in(axes)?;
        let varies = |path: &str| axes.iter().any(|axis| axis.path.text == path);
        let varies_key = |key: &str| axes.iter().any(|axis| axis.pool_key() == Some(key));
        let varies_measurement = axes
            .iter()
            .any(|axis| axis.path.last_key().is_some_and(|key| MEASUREMENT_KEYS.contains(&key)));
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
            .filter(|axis| axis.changes_hardware())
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
        let mut scenario = self.base.clone();
        // Each row overwrites the last one's keys, but what it does to a list's length would stay.
        let starts_afresh = self.axes.iter().any(|axis| axis.path.enters_a_list());
        for row in range {
            if starts_afresh {
                scenario.clone_from(&self.base);
            }
            let applied = self.axes.iter().try_for_each(|axis| axis.apply(row, &mut scenario));
            let figures = applied.and_then(|()| self.figures(row, &scenario));
            for ((_, cell), (_, column)) in self.fields.iter().zip(&mut columns[self.axes.len()..]) {
                cell.push(column, figures.as_ref().ok());
            }
            errors.push(
                figures
                    .err()
                    .map_or(Value::Null, |error| Value::Text(error.to_string())),
            );
        }
        columns.push(("error".into(), Column::Values(errors)));
        Sweep { axes, columns }
    }

    fn figures(&self, row: usize, scenario: &Value) -> Result<Figures> {
        let hardware_axes = self.axes.iter().filter(|axis| axis.changes_hardware());
        let design = hardware_axes.fold(0, |index, axis| index * axis.values.len() + axis.index_in(row));
        let Some(shared) = self.shared.get(design) else {
            return Ok(Design::new(&scenario.read()?)?.figures());
        };
        let hardware = shared.get_or_init(|| Box::new(Hardware::of(scenario)));
        let Hardware {
            figures,
            upkeep,
            machine,
            interconnect,
            model,
            depends_on_job,
        } = hardware.as_ref().as_ref().map_err(Clone::clone)?;
        if *depends_on_job {
            return Ok(Design::new(&scenario.read()?)?.figures());
        }
        let (Some(training), Some(model)) = (scenario.get("training"), model) else {
            return Ok(figures.clone());
        };
        let settings = TrainingSettings::resolve(&training.read().map_err(|error| error.under("training"))?)?;
        let run = Run::new(TrainingJob::new(&settings, model, machine)?, interconnect)?;
        Ok(figures
            .clone()
            .with_run(&run, upkeep)
            .with_required_bandwidth(&run, interconnect))
    }
}

impl Hardware {
    /// Leaves out the row's other training keys, so that a fault in them stays with that row.
    fn of(scenario: &Value) -> Result<Self> {
        let mut scenario = scenario.clone();
        if let Value::Object(entries) = &mut scenario
            && let Some((_, Value::Object(training))) = entries.iter_mut().find(|(key, _)| key == "training")
        {
            training.retain(|(key, _)| CHECKPOINT_KEYS.contains(&key.as_str()));
        }
        let mut design = Design::before_training(&scenario.read()?)?;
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
