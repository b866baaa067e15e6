//! Addresses, and the configurations of switches and hosts.

/// Adds a line to a `String`.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {
        $crate::handover::export::config::put_line($out, format_args!($($text)*))
    };
}

mod addresses;
mod addresses_csv;
mod containerlab;
mod eos;
mod frr;
mod host;
mod junos;
mod lossless;
mod node;
mod nvue;
mod opensm;
mod rails;
mod switch;
mod tenants;

#[cfg(test)]
mod tests;

pub(super) use addresses::AddressPlan;
pub(super) use addresses_csv::write as write_addresses;
pub(super) use containerlab::write as write_containerlab;
pub(super) use opensm::Subnets;

use core::fmt::{self, Write};

use super::{ExportFormat, Names, SwitchOs};
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::message::say;
use crate::design::bom::Device;
use crate::design::networks::NetworkKind;
use crate::input::read::remedy_among;
use node::{Naming, Node};
use switch::Switch;

const DEVICE: &str = "device";

fn put_line(out: &mut String, text: fmt::Arguments) {
    // Writing to a string cannot fail.
    _ = out.write_fmt(text);
    out.push('\n');
}

/// Each line of some text, as a comment.
fn put_comment(out: &mut String, mark: char, text: &str) {
    for line in text.lines() {
        put!(out, "{mark} {line}");
    }
}

/// How every file begins.
fn heading(mark: char, subject: &str, checks: &str) -> String {
    let mut out = String::new();
    put!(
        &mut out,
        "{mark} {subject}, from fabricalc. It has not run on hardware."
    );
    put_comment(&mut out, mark, checks);
    out
}

/// The file of the device that the options name.
pub(super) fn write_device(plan: &AddressPlan, format: ExportFormat) -> Result<String> {
    let (names, installation) = (plan.names, &plan.names.design.installation);
    let has_file = |device: &Device| match format {
        ExportFormat::Netplan => plan.is_configured_host(device),
        _ => plan.is_switch(device),
    };
    let suitable: Vec<String> = installation
        .devices()
        .filter(has_file)
        .map(|device| names.device(&device))
        .collect();
    let Some(example) = suitable.first() else {
        return Err(no_ethernet(None));
    };
    let Some(wanted) = &names.options.device else {
        let fault = say::device_is_needed(format, example);
        return Err(InputError::new(ErrorCode::Missing, DEVICE, fault));
    };
    let is_wanted = |device: &Device| names.device(device).eq_ignore_ascii_case(wanted.trim());
    match installation.devices().find(is_wanted) {
        Some(device) if has_file(&device) => {
            let is_own = |link: &_| plan.ends_on(link, device.number);
            let links: Vec<_> = installation.links(&names.design.cluster).filter(is_own).collect();
            write_file(plan, device, &links.iter().collect::<Vec<_>>(), format)
        }
        Some(_) => {
            let fault = match format {
                ExportFormat::Netplan => say::not_an_ethernet_host(wanted, example),
                _ => say::not_an_ethernet_switch(wanted, format, example),
            };
            Err(InputError::new(ErrorCode::Unsupported, DEVICE, fault))
        }
        None => {
            let known: Vec<&str> = suitable.iter().map(String::as_str).collect();
            let fault = say::unknown_device(wanted, remedy_among(wanted, &known));
            Err(InputError::new(ErrorCode::UnknownValue, DEVICE, fault))
        }
    }
}

/// Gives `keep` the path and content of each device's files: a switch's for its own system and for FRR, and a host's.
pub(super) fn write_all_devices(plan: &AddressPlan, keep: &mut dyn FnMut(&str, &str) -> Result<()>) -> Result<()> {
    plan.each_device(&|_| true, &mut |device, links| {
        let mut formats = Vec::new();
        if plan.is_switch(&device) {
            formats.push(ExportFormat::Frr);
            formats.extend(node::os_of(plan.names, &device, links).format());
        } else if plan.is_configured_host(&device) {
            formats.push(ExportFormat::Netplan);
        }
        for format in formats {
            let path = path_of(format, &plan.names.device(&device));
            keep(&path, &write_file(plan, device, links, format)?)?;
        }
        Ok(())
    })
}

fn write_file(plan: &AddressPlan, device: Device, links: &node::Links, format: ExportFormat) -> Result<String> {
    let naming = match format {
        ExportFormat::Nvue => Naming::Under(SwitchOs::Cumulus),
        ExportFormat::Eos => Naming::Under(SwitchOs::Eos),
        ExportFormat::Junos => Naming::Under(SwitchOs::Junos),
        _ => Naming::Linux,
    };
    let node = Node::new(plan, device, links, naming)?;
    if format == ExportFormat::Netplan {
        return Ok(host::netplan(&node));
    }
    let switch = Switch::new(plan, node);
    Ok(match format {
        ExportFormat::Nvue => nvue::write(&switch, plan.names.options.cumulus_version.as_deref())?,
        ExportFormat::Eos => eos::write(&switch),
        ExportFormat::Junos => junos::write(&switch),
        _ => frr::write(&switch),
    })
}

/// Where a device's file stands in the archive.
fn path_of(format: ExportFormat, device: &str) -> String {
    let extension = match format {
        ExportFormat::Nvue | ExportFormat::Netplan => "yaml",
        _ => "conf",
    };
    // Windows keeps these names for its own devices, whatever follows a dot.
    let stem = device.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let letters = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_reserved = stem.len() <= 4 && ["con", "prn", "aux", "nul", "com", "lpt"].contains(&letters);
    format!("{format}/{}{device}.{extension}", if is_reserved { "_" } else { "" })
}

fn no_ethernet(network: Option<NetworkKind>) -> InputError {
    match network {
        Some(kind) => InputError::new(ErrorCode::Unsupported, "network", say::no_ethernet_in(kind.phrase())),
        None => InputError::new(ErrorCode::Unsupported, "format", say::no_ethernet()),
    }
}

impl SwitchOs {
    fn format(self) -> Option<ExportFormat> {
        match self {
            Self::Cumulus => Some(ExportFormat::Nvue),
            Self::Eos => Some(ExportFormat::Eos),
            Self::Junos => Some(ExportFormat::Junos),
            _ => None,
        }
    }
}

fn name_of(names: &Names, device: u32) -> String {
    names.device(&names.design.installation.device(device))
}
