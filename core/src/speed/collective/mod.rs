//! How long collectives take on the sized fabric. docs/collectives.md has the formulas.

mod allocation;
mod chance;
mod constants;
mod cost;
mod group;
mod interconnect;
mod link;
mod occupancy;
mod predict;
mod report;
mod route;
mod scalable;
mod scale_out;
mod schedule;
mod spread;
mod terms;
mod trees;
mod uplinks;

#[cfg(test)]
mod tests;

pub use crate::input::scenario::Placement;
pub(crate) use allocation::{Allocation, Demand, Exchange, Exit};
#[cfg(any(test, feature = "fit"))]
pub(crate) use constants::{Constants, FITTED};
pub(crate) use scalable::ScalableGroup;
pub(crate) use {group::Group, interconnect::Interconnect, predict::Prediction, spread::RankLayout};
pub use {report::Collective, terms::*};

use crate::base::units::Bytes;
use crate::base::working::Working;

impl Interconnect {
    /// A 1 GiB all-reduce over all GPUs; `None` for one GPU, and where no fabric joins them.
    pub(crate) fn headline(&self) -> Option<Collective> {
        let gpus = Some(self.gpus).filter(|gpus| *gpus > 1)?;
        let prediction = self.predict(RankLayout::alone(gpus, 1), Operation::AllReduce, Bytes::GIB, None);
        Some(self.report(&prediction.ok()?))
    }

    pub(crate) fn workings(&self) -> Vec<Working> {
        self.headline().map(|headline| headline.working).into_iter().collect()
    }
}
