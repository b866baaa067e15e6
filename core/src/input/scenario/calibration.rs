//! The `calibration` key.

use super::{FabricSettings, Pool, Server};
use crate::base::error::Result;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Message, say};
use crate::base::table::Overlay;
use crate::input::catalog::Technology;
use crate::input::read::within;

settings! {
    /// Corrections measured on a real cluster, each as measured over predicted. `check` derives them from a log.
    pub struct Calibration {
        /// Scales the bandwidth that NICs and uplinks deliver, up to their line rate: 0.1 to 2. Default 1.
        fabric_bandwidth: f64,
        /// Scales the bandwidth between GPUs that need no NIC, up to their link's rate: 0.1 to 2. Default 1.
        scale_up_bandwidth: f64,
        /// Scales every latency: 0.1 to 10. Default 1.
        latency: f64,
        /// The hardware that was measured. On any other, the factors are left out. Default: any hardware.
        measured_on: MeasuredHardware,
        /// Whether `check` and the acceptance sheet use the factors too, which moves their pass marks. Default false.
        sets_pass_marks: bool,
    }
}

settings! {
    /// What a calibration holds for. A key that is left out fits any value.
    pub struct MeasuredHardware {
        /// The GPU's name.
        gpu: String,
        /// GPUs in a server.
        gpus: u32,
        /// GPUs that share a scale-up link.
        scale_up_domain: u32,
        /// Compute NICs in a server.
        nics: u32,
        /// The speed at which one of them links, over all planes.
        nic_gbps: f64,
        /// The compute fabric's technology.
        technology: Technology,
    }
}

impl MeasuredHardware {
    pub(crate) fn of(server: &Server, fabric: &FabricSettings) -> Self {
        Self {
            gpu: Some(server.gpu.name.clone()),
            gpus: Some(server.gpus),
            scale_up_domain: Some(server.scale_up_domain),
            nics: Some(server.nics),
            nic_gbps: Some(fabric.ports.host_gbps * f64::from(fabric.planes)),
            technology: Some(fabric.technology),
        }
    }

    /// What was measured, if that is not this hardware.
    fn unlike(&self, server: &Server, fabric: &FabricSettings) -> Option<Message> {
        let planned = Self::of(server, fabric);
        let measured = Some(self.over(&planned)).filter(|measured| *measured != planned)?;
        Some(say::measured_hardware(
            measured.gpus?,
            crate::base::text::excerpt(&measured.gpu?),
            measured.scale_up_domain?,
            measured.nics?,
            measured.nic_gbps?,
            measured.technology?.title(),
        ))
    }
}

impl Calibration {
    /// Without its factors, if it was measured on other hardware.
    pub(super) fn resolve(given: Option<&Self>, server: &Server, fabric: &FabricSettings) -> Result<Self> {
        let given = given.cloned().unwrap_or_default();
        within("calibration.fabric_bandwidth", given.fabric_bandwidth, 0.1, 2.0)?;
        within("calibration.scale_up_bandwidth", given.scale_up_bandwidth, 0.1, 2.0)?;
        within("calibration.latency", given.latency, 0.1, 10.0)?;
        Ok(match &given.measured_on {
            Some(measured) if measured.unlike(server, fabric).is_some() => Self {
                measured_on: given.measured_on,
                ..Self::default()
            },
            _ => given,
        })
    }

    /// The factors in words, if there are any.
    pub(crate) fn factors(&self) -> Option<Message> {
        let factors = [
            self.fabric_bandwidth.map(say::fabric_bandwidth_factor),
            self.scale_up_bandwidth.map(say::scale_up_bandwidth_factor),
            self.latency.map(say::latency_factor),
        ];
        let is_any = factors.iter().any(Option::is_some);
        is_any.then(|| say::calibration_factors(factors.into_iter().flatten()))
    }
}

impl Pool {
    /// That predictions are calibrated, or why they are not although the scenario has a calibration.
    pub(crate) fn calibration_finding(&self) -> Option<Finding> {
        let measured_on = self.calibration.measured_on.as_ref();
        if let Some(measured) = measured_on.and_then(|measured| measured.unlike(&self.server, &self.fabric)) {
            return Some(
                Finding::warning(
                    FindingCode::CALIBRATION_MISMATCH,
                    say::calibration_of_other_hardware(measured),
                    say::remove_calibration_or_measure(),
                )
                .unset(&["calibration"]),
            );
        }
        let factors = self.calibration.factors()?;
        let message = match measured_on {
            Some(_) => say::calibrated(factors),
            None => say::calibrated_on_any_hardware(factors),
        };
        Some(Finding::note(
            FindingCode::CALIBRATED,
            message,
            say::remove_calibration(),
        ))
    }
}
