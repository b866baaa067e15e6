//! The keys that a sweep varies.

use super::changes::Path;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::text;
use crate::input::content::Json;
use crate::input::read::Value;
use crate::input::scenario::TrainingSpec;

const MOST_ROWS: usize = 1_000_000;
/// The keys of `training` that the hardware depends on, through the size of a checkpoint.
pub(super) const CHECKPOINT_KEYS: [&str; 2] = ["model", "trainable_share"];

/// One key, and the values that it takes.
#[derive(Debug)]
pub(super) struct Axis {
    pub(super) path: Path,
    /// Its place among the axes as they were given.
    pub(super) column: usize,
    pub(super) values: Vec<Value>,
    pub(super) changes_hardware: bool,
    /// For a key of `training`, each value as settings that give that key alone, if it is a plain and valid one.
    pub(super) as_training: Vec<Option<TrainingSpec>>,
    /// The rows between one value and the next.
    stride: usize,
}

impl Axis {
    /// The axes of an object that maps paths to lists, in the order in which to set them, and how many rows they make.
    pub(super) fn all_in(axes: &Value) -> Result<(Vec<Self>, usize)> {
        Self::read(axes.entries()).map_err(|error| error.under("axes"))
    }

    fn read(entries: &[(String, Value)]) -> Result<(Vec<Self>, usize)> {
        if entries.is_empty() {
            return Err(InputError::new(ErrorCode::WrongType, "", say::axes_missing()));
        }
        let values_of = |column: usize| entries[column].1.items().unwrap_or_default();
        let rows_from = |first: usize| {
            let lengths = (first..entries.len()).map(|column| values_of(column).len());
            lengths.fold(1, usize::saturating_mul)
        };
        let mut axes = Vec::new();
        for (column, path) in Path::all_in(entries)? {
            if values_of(column).is_empty() {
                return Err(InputError::new(
                    ErrorCode::WrongType,
                    &text::excerpt(&path.text),
                    say::axis_empty(),
                ));
            }
            // A path that does not exist would fail in every row.
            path.check()?;
            let changes_hardware =
                path.key(0) != Some("training") || path.key(1).is_none_or(|key| CHECKPOINT_KEYS.contains(&key));
            let of_training = values_of(column).iter().filter(|_| !changes_hardware);
            axes.push(Self {
                changes_hardware,
                as_training: of_training.map(|value| as_training(&path, value)).collect(),
                path,
                column,
                values: values_of(column).into(),
                stride: rows_from(column + 1),
            });
        }
        let rows = rows_from(0);
        if rows > MOST_ROWS {
            return Err(InputError::new(
                ErrorCode::LimitExceeded,
                "",
                say::axes_too_many_rows(MOST_ROWS),
            ));
        }
        Ok((axes, rows))
    }

    pub(super) fn index_in(&self, row: usize) -> usize {
        row / self.stride % self.values.len()
    }

    pub(super) fn is_under(&self, key: &str) -> bool {
        self.path.key(0) == Some(key)
    }

    /// The key that it changes in a pool, or at the top level.
    pub(super) fn pool_key(&self) -> Option<&str> {
        self.path.key(if self.is_under("pools") { 2 } else { 0 })
    }
}

fn as_training(path: &Path, value: &Value) -> Option<TrainingSpec> {
    // Anything else may remove a key.
    let is_plain = matches!(value, Value::Bool(_) | Value::Number(_) | Value::Text(_)) && !path.enters_a_list();
    let mut scenario = Value::Object(Vec::new());
    path.set(&mut scenario, value).ok().filter(|()| is_plain)?;
    scenario.get("training")?.read().ok()
}
