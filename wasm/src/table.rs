//! A sweep's rows as arrays of numbers: writing them as JSON and parsing that would take longer than working them out.

use fabricalc::{Column, Sweeper, Value};
use js_sys::{Float64Array, Function};
use wasm_bindgen::JsValue;

use crate::host::{Outcome, answer};

/// So many rows stay in the processor's cache.
const ROWS_AT_ONCE: usize = 1024;
/// A value that is among a column's last few is not listed again.
const RECENT: usize = 8;

/// Calls `take` for each part of the table, as `js/table.ts` describes.
pub(crate) fn hand_over(sweeper: &Sweeper, take: &Function) -> Outcome<()> {
    let mut cells = Vec::new();
    for first in (0..sweeper.row_count()).step_by(ROWS_AT_ONCE) {
        let part = sweeper.rows(first..first + ROWS_AT_ONCE);
        cells.clear();
        let mut columns = Vec::new();
        for (name, column) in part.columns {
            columns.push(Value::List(vec![Value::Text(name), encode(column, &mut cells)]));
        }
        let heading = [
            Value::List(part.axes.into_iter().map(Value::Text).collect()),
            Value::List(columns),
        ];
        let heading = answer(Ok(Value::List(heading.into())))?;
        take.call2(&JsValue::NULL, &heading, &Float64Array::from(&cells[..]))?;
    }
    Ok(())
}

/// Adds a column's numbers to `cells`. If it has other values, it gives them, and adds each row's place among those.
#[inline(never)]
fn encode(column: Column, cells: &mut Vec<f64>) -> Value {
    let number = |cell: &Value| {
        if let Value::Number(number) = cell {
            *number
        } else {
            f64::NAN
        }
    };
    match column {
        Column::Numbers(own) => cells.extend(own.iter().map(|cell| cell.unwrap_or(f64::NAN))),
        Column::Counts(own) => cells.extend(own.iter().map(|cell| cell.map_or(f64::NAN, f64::from))),
        Column::Values(own) if own.iter().all(|cell| matches!(cell, Value::Number(_) | Value::Null)) => {
            cells.extend(own.iter().map(number));
        }
        Column::Values(own) => {
            let mut values = Vec::new();
            for cell in own {
                let mut recent = (0..values.len()).rev().take(RECENT);
                let place = recent.find(|place| values[*place] == cell).unwrap_or(values.len());
                if place == values.len() {
                    values.push(cell);
                }
                cells.push(place as f64);
            }
            return Value::List(values);
        }
    }
    Value::Null
}
