//! The whole hand-over as one zip file.

use super::zip::Zip;
use super::{ExportFormat, ExportOptions, export};
use crate::base::error::Result;
use crate::input::scenario::Scenario;

/// The whole hand-over as a zip file.
pub fn archive(scenario: &Scenario, options: &ExportOptions) -> Result<Vec<u8>> {
    let mut zip = Zip::default();
    zip.add(
        "cables.csv",
        export(scenario, ExportFormat::CablesCsv, options)?.as_bytes(),
    );
    Ok(zip.finish())
}
