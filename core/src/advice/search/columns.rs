//! Which figures a sweep has a column for.

use super::Column;
use crate::advice::evaluate::Figures;
use crate::input::read::Value;

/// A column's name, and how its cell is read from a row's figures.
pub(super) type Field = (&'static str, Cell);

#[derive(Debug, Clone, Copy)]
pub(super) enum Cell {
    Number(fn(&Figures) -> Option<f64>),
    Count(fn(&Figures) -> Option<u32>),
    Other(fn(&Figures) -> Option<Value>),
}

use Cell::{Count, Number, Other};

pub(super) const HARDWARE: &[Field] = &[
    ("gpus", Count(|f| Some(f.gpus))),
    ("servers", Count(|f| Some(f.servers))),
    ("tiers", Count(|f| Some(f.tiers))),
    ("switches", Count(|f| f.switches.try_into().ok())),
    ("oversubscription", Number(|f| f.oversubscription)),
    ("gbps_per_gpu", Number(|f| f.gbps_per_gpu)),
    ("all_reduce_s", Number(|f| f.all_reduce_s)),
    ("currency", Other(|f| Some(Value::Text(f.currency.clone())))),
    ("network_cost", Number(|f| Some(f.network_cost))),
    ("total_cost", Number(|f| Some(f.total_cost))),
    ("cost_complete", Other(|f| Some(Value::Bool(f.cost_complete)))),
    ("network_kw", Number(|f| Some(f.network_kw))),
    ("it_kw", Number(|f| Some(f.it_kw))),
    ("facility_kw", Number(|f| Some(f.facility_kw))),
];

pub(super) const MAX_POWER: &[Field] = &[
    ("max_it_kw", Number(|f| Some(f.max_it_kw))),
    ("max_facility_kw", Number(|f| Some(f.max_facility_kw))),
];

/// Beside an axis that takes their name: a size is rounded up to whole servers and racks.
pub(super) const BUILT_GPUS: &[Field] = &[("built_gpus", Count(|f| Some(f.gpus)))];
pub(super) const BUILT_SERVERS: &[Field] = &[("built_servers", Count(|f| Some(f.servers)))];

pub(super) const TRAINING: &[Field] = &[
    ("step_s", Number(|f| f.step_s)),
    ("exposed_communication_s", Number(|f| f.exposed_communication_s)),
    ("required_gbps_per_gpu", Number(|f| f.required_gbps_per_gpu)),
    ("mfu", Number(|f| f.mfu)),
    ("tokens_per_s", Number(|f| f.tokens_per_s)),
    ("days_to_train", Number(|f| f.days_to_train)),
    ("cost_to_train", Number(|f| f.cost_to_train)),
    ("tensor", Count(|f| Some(f.parallelism?.tensor))),
    ("context", Count(|f| Some(f.parallelism?.context))),
    ("data", Count(|f| Some(f.parallelism?.data))),
    ("pipeline", Count(|f| Some(f.parallelism?.pipeline))),
    ("expert", Count(|f| Some(f.parallelism?.expert))),
    ("virtual_stages", Count(|f| Some(f.parallelism?.virtual_stages))),
    ("micro_batch", Count(|f| f.micro_batch)),
    ("recompute", Other(|f| Some(Value::Text(f.recompute?.to_string())))),
];

pub(super) const INFERENCE: &[Field] = &[
    ("gpus_per_replica", Count(|f| f.gpus_per_replica)),
    ("roofline_tokens_per_s", Number(|f| f.roofline_tokens_per_s)),
];

pub(super) const SERVING: &[Field] = &[
    ("served_tokens_per_s", Number(|f| f.served_tokens_per_s)),
    ("max_users", Number(|f| f.max_users.map(|users| users as f64))),
    ("cost_per_million_tokens", Number(|f| f.cost_per_million_tokens)),
];

pub(super) const NET_COST: &[Field] = &[("net_cost", Number(|f| Some(f.net_cost)))];

pub(super) const CALIBRATED: &[Field] = &[("calibrated", Other(|f| Some(Value::Bool(f.calibrated))))];

pub(super) const ANY_WORKLOAD: &[Field] = &[("fits_memory", Other(|f| f.fits_memory.map(Value::Bool)))];

impl Cell {
    pub(super) fn column(self, rows: usize) -> Column {
        match self {
            Number(_) => Column::Numbers(Vec::with_capacity(rows)),
            Count(_) => Column::Counts(Vec::with_capacity(rows)),
            Other(_) => Column::Values(Vec::with_capacity(rows)),
        }
    }
}

/// Adds a row's cells to the columns that [`Cell::column`] made for these fields.
#[inline(never)]
pub(super) fn add_row(fields: &[Field], figures: Option<&Figures>, columns: &mut [(String, Column)]) {
    for ((_, cell), (_, column)) in fields.iter().zip(columns) {
        match (cell, column) {
            (Number(read), Column::Numbers(cells)) => cells.push(figures.and_then(read)),
            (Count(read), Column::Counts(cells)) => cells.push(figures.and_then(read)),
            (Other(read), Column::Values(cells)) => cells.push(figures.and_then(read).unwrap_or_default()),
            _ => {}
        }
    }
}
