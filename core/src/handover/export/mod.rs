//! Files for other programs.

mod acceptance;
mod archive;
mod bom_csv;
mod config;
mod csv;
mod deflate;
mod elevations;
mod hostlist;
mod links;
mod names;
mod netbox;
mod options;
mod pattern;
mod quote_csv;
mod slurm;
mod stage;
mod systems;
mod zip;

#[cfg(test)]
mod tests;

pub use archive::archive;
pub use options::*;
pub(crate) use {links::*, names::Names};

use core::fmt;

use crate::advice::evaluate::Design;
use crate::advice::plan::plan;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::units::Bytes;
use crate::input::scenario::Scenario;
use config::{AddressPlan, Subnets};

/// A browser holds a download three times over (in WebAssembly, as a string and as a blob), and WebAssembly never
/// gives its memory back.
const MOST_BYTES_IN_WASM: usize = 64 << 20;

/// One file's content. In WebAssembly, a file of more than 64 MiB is refused.
///
/// ```
/// use fabricalc::{ExportFormat, ExportOptions, Scenario, export};
///
/// let file = export(&Scenario::default(), ExportFormat::SlurmTopology, &ExportOptions::default())?;
/// assert!(file.contains("SwitchName=group1 Nodes=gpu[001-032]"));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn export(scenario: &Scenario, format: ExportFormat, options: &ExportOptions) -> Result<String> {
    export_within(
        scenario,
        format,
        options,
        cfg!(target_family = "wasm").then_some(MOST_BYTES_IN_WASM),
    )
}

/// Writes one file to `out` as it goes, so that the file never has to fit in memory.
///
/// Bad input is refused before anything is written. The inner result is `out`'s own.
///
/// ```
/// use fabricalc::{ExportFormat, ExportOptions, Scenario, export_to};
///
/// let mut file = String::new();
/// export_to(&Scenario::default(), ExportFormat::Dot, &ExportOptions::default(), &mut file)??;
/// assert!(file.starts_with("graph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn export_to(
    scenario: &Scenario,
    format: ExportFormat,
    options: &ExportOptions,
    out: &mut dyn fmt::Write,
) -> Result<fmt::Result> {
    let subject = Subject::new(scenario, options)?;
    subject.write(&subject.names(options)?, format, out)
}

/// The design that files are written from.
struct Subject<'a> {
    scenario: &'a Scenario,
    design: Design,
    pool: Option<usize>,
    earlier: Option<Design>,
}

impl<'a> Subject<'a> {
    fn new(scenario: &'a Scenario, options: &ExportOptions) -> Result<Self> {
        let design = Design::new(scenario)?;
        let pool = options
            .pool
            .as_deref()
            .map(|name| design.cluster.pool_named(name, "pool"))
            .transpose()?;
        let earlier = options
            .since_gpus
            .map(|gpus| stage::earlier(scenario, &design, pool, gpus))
            .transpose()?;
        Ok(Self {
            scenario,
            design,
            pool,
            earlier,
        })
    }

    fn names(&'a self, options: &'a ExportOptions) -> Result<Names<'a>> {
        Names::new(&self.design, self.earlier.as_ref(), options)
    }

    fn write(&self, names: &Names, format: ExportFormat, out: &mut dyn fmt::Write) -> Result<fmt::Result> {
        let (scenario, design, pool, options) = (self.scenario, &self.design, self.pool, names.options);
        let (network, addresses) = (options.network, || AddressPlan::new(scenario, names));
        Ok(match format {
            ExportFormat::BomCsv => bom_csv::write(design, names.earlier, out),
            ExportFormat::CablesCsv => links::write_cables(names, network, out),
            ExportFormat::NetboxManufacturers => netbox::write_manufacturers(names, out),
            ExportFormat::NetboxRoles => netbox::write_roles(names, out),
            ExportFormat::NetboxDeviceTypes => netbox::write_device_types(names, out),
            ExportFormat::NetboxRacks => netbox::write_racks(names, out),
            ExportFormat::NetboxDevices => netbox::write_devices(names, out),
            ExportFormat::NetboxInterfaces => netbox::write_interfaces(names, network, out),
            ExportFormat::NetboxCables => netbox::write_cables(names, network, out),
            ExportFormat::SlurmTopology => slurm::write(names, options.slurm_plugin, out),
            ExportFormat::QuoteCsv if names.earlier.is_some() => {
                return Err(InputError::new(
                    ErrorCode::Unsupported,
                    "since_gpus",
                    say::quote_is_whole(),
                ));
            }
            ExportFormat::QuoteCsv => quote_csv::write(&plan(scenario)?, out),
            ExportFormat::ElevationsHtml => elevations::write(names, out),
            ExportFormat::Dot => links::write_dot(names, network, out),
            ExportFormat::AcceptanceMd => acceptance::write(names, pool, out),
            ExportFormat::AddressesCsv => config::write_addresses(&addresses()?, network, out)?,
            ExportFormat::Containerlab => out.write_str(&config::write_containerlab(&addresses()?, network)?),
            ExportFormat::Frr
            | ExportFormat::Nvue
            | ExportFormat::Eos
            | ExportFormat::Junos
            | ExportFormat::Netplan => out.write_str(&config::write_device(&addresses()?, format)?),
            ExportFormat::OpensmConf
            | ExportFormat::OpensmNodeNames
            | ExportFormat::OpensmRootGuids
            | ExportFormat::OpensmPartitions => out.write_str(&Subnets::new(scenario, names)?.write(format, pool)?),
        })
    }
}

fn export_within(
    scenario: &Scenario,
    format: ExportFormat,
    options: &ExportOptions,
    limit: Option<usize>,
) -> Result<String> {
    let mut file = String::new();
    if let Some(limit) = limit {
        let mut room = Room(limit);
        if export_to(scenario, format, options, &mut room)?.is_err() {
            let fault = say::too_large_for_a_browser(format, Bytes(limit as f64));
            return Err(InputError::new(ErrorCode::LimitExceeded, "format", fault));
        }
        file.reserve_exact(limit - room.0);
    }
    // Writing to a string cannot fail.
    export_to(scenario, format, options, &mut file).map(|_| file)
}

/// A sink that keeps nothing, and fails once it has taken this many bytes.
struct Room(usize);

impl fmt::Write for Room {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = self.0.checked_sub(text.len()).ok_or(fmt::Error)?;
        Ok(())
    }
}
