//! A sweep's scenario from row to row. Most rows change only a number in `training`, and then nothing is read again.

use super::axes::Axis;
use crate::base::error::Result;
use crate::base::table::Overlay;
use crate::base::value::Value;
use crate::input::scenario::TrainingSpec;

pub(super) struct Cursor<'a> {
    base: &'a Value,
    axes: &'a [Axis],
    /// Each axis's place among its values.
    places: Vec<usize>,
    /// That of the last row which needed it.
    scenario: Value,
    /// This row's, but for its model, if it is known without reading the scenario.
    training: Option<TrainingSpec>,
    /// Each row overwrites the last one's keys, but what it does to a list's length would stay.
    starts_afresh: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(base: &'a Value, axes: &'a [Axis]) -> Self {
        Self {
            base,
            axes,
            places: vec![usize::MAX; axes.len()],
            scenario: base.clone(),
            training: None,
            starts_afresh: axes.iter().any(|axis| axis.path.enters_a_list()),
        }
    }

    /// Goes to a row, and gives the number of its combination of the axes that change hardware.
    #[inline(never)]
    pub(super) fn move_to(&mut self, row: usize) -> usize {
        let mut design = 0;
        for (axis, place) in self.axes.iter().zip(&mut self.places) {
            let before = core::mem::replace(place, axis.index_in(row));
            if axis.changes_hardware {
                design = design * axis.values.len() + *place;
            }
            if before == *place || !axis.is_under("training") {
                continue;
            }
            match (&mut self.training, axis.as_training.get(*place)) {
                (Some(training), Some(Some(change))) => apply(change, training),
                _ => self.training = None,
            }
        }
        design
    }

    pub(super) fn scenario(&mut self) -> Result<&Value> {
        if self.starts_afresh {
            self.scenario.clone_from(self.base);
        }
        for (axis, place) in self.axes.iter().zip(&self.places) {
            axis.path.set(&mut self.scenario, &axis.values[*place])?;
        }
        Ok(&self.scenario)
    }

    pub(super) fn training(&mut self) -> Result<Option<&TrainingSpec>> {
        if self.training.is_none()
            && let Some(training) = self.scenario()?.get("training")
        {
            let whole: TrainingSpec = training.read().map_err(|error| error.under("training"))?;
            self.training = Some(TrainingSpec { model: None, ..whole });
        }
        Ok(self.training.as_ref())
    }
}

fn apply(change: &TrainingSpec, training: &mut TrainingSpec) {
    match (&change.parallelism, &mut training.parallelism) {
        (Some(degree), Some(degrees)) => *degrees = degree.over(degrees),
        _ => *training = change.over(training),
    }
}
