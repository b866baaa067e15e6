//! The whole hand-over as one zip file.

use core::fmt::Write;

use super::config::{AddressPlan, Subnets, write_all_devices};
use super::zip::{MOST_BYTES, MOST_FILES, Zip};
use super::{ExportFormat, ExportOptions, MOST_BYTES_IN_WASM, Names, Subject};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::base::text;
use crate::base::units::Bytes;
use crate::input::link::{json_without_prices, share_link};
use crate::input::scenario::Scenario;

/// The files that one export gives. NetBox's follow them.
const FILES: [(ExportFormat, &str); 8] = [
    (ExportFormat::BomCsv, "bill-of-materials.csv"),
    (ExportFormat::ElevationsHtml, "racks.html"),
    (ExportFormat::CablesCsv, "cables.csv"),
    (ExportFormat::Dot, "topology.dot"),
    (ExportFormat::AddressesCsv, "addresses.csv"),
    (ExportFormat::Containerlab, "fabric.clab.yml"),
    (ExportFormat::SlurmTopology, "topology.conf"),
    (ExportFormat::AcceptanceMd, "acceptance.md"),
];
const NETBOX_FILES: [ExportFormat; 7] = [
    ExportFormat::NetboxManufacturers,
    ExportFormat::NetboxRoles,
    ExportFormat::NetboxDeviceTypes,
    ExportFormat::NetboxRacks,
    ExportFormat::NetboxDevices,
    ExportFormat::NetboxInterfaces,
    ExportFormat::NetboxCables,
];
/// What the index says of each file or folder that is there.
const CONTENTS: [(&str, &str); 16] = [
    ("bill-of-materials.csv", "What to order. It shows prices"),
    ("racks.html", "Every rack from the front, to print"),
    ("cables.csv", "Every link, with its label, ports, length and parts"),
    ("topology.dot", "The same, for Graphviz and Cumulus PTM"),
    (
        "addresses.csv",
        "Each end of every Ethernet link, with its address and AS number",
    ),
    ("nvue/", "Each switch that runs Cumulus Linux"),
    ("eos/", "Each switch that runs EOS"),
    ("junos/", "Each switch that runs Junos"),
    (
        "frr/",
        "Every Ethernet switch's routing, for the lab and as the model for other systems",
    ),
    ("netplan/", "Each server's addresses and routes"),
    ("fabric.clab.yml", "A lab for containerlab, which uses `frr/`"),
    ("opensm/", "Each InfiniBand network's subnet manager"),
    ("netbox/", "Bulk imports for NetBox, numbered in their order"),
    ("topology.conf", "Slurm's topology"),
    (
        "acceptance.md",
        "The tests to run on the finished cluster, and what to expect",
    ),
    ("scenario.json", "The design without its prices, for `fabricalc check`"),
];

/// The whole hand-over as a zip file, with an index in its `README.md`.
///
/// The same input gives the same bytes. In WebAssembly, neither the archive nor a file in it may pass 64 MiB.
///
/// ```
/// use fabricalc::{ExportOptions, Scenario, archive};
///
/// let zip = archive(&Scenario::from_json(r#"{"servers": 4}"#)?, &ExportOptions::default())?;
/// assert!(zip.starts_with(b"PK"));
/// # Ok::<(), fabricalc::InputError>(())
/// ```
pub fn archive(scenario: &Scenario, options: &ExportOptions) -> Result<Vec<u8>> {
    let limit = if cfg!(target_family = "wasm") {
        MOST_BYTES_IN_WASM
    } else {
        MOST_BYTES
    };
    archive_within(scenario, options, limit)
}

pub(super) fn archive_within(scenario: &Scenario, options: &ExportOptions, limit: usize) -> Result<Vec<u8>> {
    if options.device.is_some() {
        return Err(InputError::new(
            ErrorCode::Conflict,
            "device",
            say::archive_has_every_device(),
        ));
    }
    let subject = Subject::new(scenario, options)?;
    let names = subject.names(options)?;
    let (plan, subnets) = (AddressPlan::new(scenario, &names)?, Subnets::new(scenario, &names)?);
    let too_large = || {
        let fault = say::archive_too_large(Bytes(limit as f64), MOST_FILES);
        InputError::new(ErrorCode::LimitExceeded, "", fault)
    };
    let (mut zip, mut counts) = (Zip::default(), [0_u32; CONTENTS.len()]);
    let mut keep = |path: &str, content: &str| {
        zip.add(path, content.as_bytes());
        if let Some(entry) = CONTENTS.iter().position(|(start, _)| path.starts_with(start)) {
            counts[entry] += 1;
        }
        // The index is still to come.
        let has_room = zip.bytes.len() <= limit && zip.files < MOST_FILES;
        has_room.then_some(()).ok_or_else(too_large)
    };
    let mut files: Vec<_> = FILES
        .iter()
        .map(|(format, path)| (*format, String::from(*path)))
        .collect();
    for (step, format) in (1_u32..).zip(NETBOX_FILES) {
        files.push((format, format!("netbox/{step}-{format}.csv").replace("-netbox", "")));
    }
    for (format, path) in files {
        let mut file = Capped(String::new(), limit);
        match subject.write(&names, format, &mut file) {
            Ok(written) => written.map_err(|_| too_large()).and_then(|()| keep(&path, &file.0))?,
            // There is no Ethernet for this file to describe.
            Err(error) if error.code == ErrorCode::Unsupported => {}
            Err(error) => return Err(error),
        }
    }
    // Prices can decide which switch a network gets, so the choices are written out.
    keep("scenario.json", &json_without_prices(&names.design.resolved(scenario)))?;
    write_all_devices(&plan, &mut keep)?;
    subnets.write_all(&mut keep)?;
    zip.add("README.md", index(scenario, &names, &plan, &counts).as_bytes());
    Ok(zip.finish())
}

fn index(scenario: &Scenario, names: &Names, plan: &AddressPlan, counts: &[u32]) -> String {
    let cluster = &names.design.cluster;
    let mut page = format!(
        "# Hand-over: {} in {}\n\nWritten by fabricalc. No configuration here has run on hardware; each begins by saying how \
         it was checked.\nNone sets passwords, users, time or logging.\n\n",
        text::counted(cluster.gpus(), "GPU", "GPUs"),
        text::counted(cluster.servers(), "server", "servers")
    );
    if let Some(gpus) = names.options.since_gpus {
        let gpus = text::count(gpus);
        page += &format!("The lists have only what is added to {gpus} GPUs. The configurations are whole.\n\n");
    }
    if let Some(network) = names.options.network {
        page += &format!("The lists of links, and the lab, have only the {network} network.\n\n");
    }
    page += "| Where | Files | What |\n|---|---|---|\n";
    for ((path, what), count) in CONTENTS.iter().zip(counts).filter(|(_, count)| **count > 0) {
        page += &format!("| `{path}` | {} | {what} |\n", text::count(*count));
    }
    for (row, (key, prefix, need)) in plan.prefixes().into_iter().enumerate() {
        if row == 0 {
            page += "\nCheck that the site does not use these prefixes.\n\n| Key | Prefix | Addresses needed |\n|---|---|---|\n";
        }
        page += &format!("| `{key}` | {prefix} | {} |\n", text::count(need));
    }
    let link = share_link(scenario, "");
    page + &format!(
        "\nThe design, without its prices, as `read_link` and the calculator's page take it:\n\n    {link}\n"
    )
}

/// A file that refuses to grow beyond so many bytes.
struct Capped(String, usize);

impl Write for Capped {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        if self.0.len() + text.len() > self.1 {
            return Err(core::fmt::Error);
        }
        self.0.write_str(text)
    }
}
