//! Compute efficiency from one measured step.

use super::{Run, Work};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::input::scenario::LEAST_EFFICIENCY;
use crate::speed::collective::Interconnect;

impl Run {
    /// Keeps the split, and takes the efficiency that makes its step the measured one.
    pub(super) fn match_measurement(&mut self, interconnect: &Interconnect) -> Result<()> {
        let Some(measured) = self.job.settings.measured_step else {
            return Ok(());
        };
        let communication = self.communication_on(interconnect);
        let mut step_at = |efficiency: f64| {
            self.job.settings.compute_efficiency = Some(efficiency);
            self.work = Work::new(&self.job, &self.split, &self.schedule);
            self.breakdown = self.with(&communication);
            self.step()
        };
        let (mut low, mut high) = (LEAST_EFFICIENCY, 1.0);
        let (fastest, slowest) = (step_at(high), step_at(low));
        if measured < fastest || measured > slowest {
            let fault = say::measured_step_impossible(fastest, slowest);
            return Err(InputError::new(ErrorCode::Conflict, "training.measured_step_s", fault));
        }
        for _ in 0..48 {
            let middle = (low + high) / 2.0;
            (low, high) = if step_at(middle) > measured {
                (middle, high)
            } else {
                (low, middle)
            };
        }
        Ok(())
    }
}
