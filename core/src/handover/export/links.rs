//! The links with their names, and the two formats that list them as they are.

use core::fmt;

use super::csv::write_row;
use super::names::Names;
use crate::advice::evaluate::Design;
use crate::design::bom::Device;
use crate::design::cabling::{CabledLink, LinkEnd, Patching};
use crate::design::networks::NetworkKind;

pub(crate) struct NamedLink<'a> {
    pub link: CabledLink<'a>,
    pub label: String,
    /// The end nearer the servers, then the other.
    pub ends: [NamedEnd<'a>; 2],
}

pub(crate) struct NamedEnd<'a> {
    pub end: LinkEnd<'a>,
    pub device: Device<'a>,
    pub name: String,
    pub port: String,
}

/// Visits the links of one network, or of all. A link's label is the same either way.
pub(crate) fn each_link(
    names: &Names,
    only: Option<NetworkKind>,
    visit: &mut dyn FnMut(&NamedLink) -> fmt::Result,
) -> fmt::Result {
    let Design {
        cluster, installation, ..
    } = names.design;
    let links = installation.links_since(cluster, names.earlier.map(|earlier| &earlier.installation));
    for link in links.filter(|link| only.is_none_or(|only| link.network == only)) {
        let ends = [link.lower, link.upper].map(|end| {
            let device = installation.device(end.device);
            NamedEnd {
                name: names.device(&device),
                port: names.port(&link, &end, &device),
                end,
                device,
            }
        });
        visit(&NamedLink {
            label: names.cable(&link),
            link,
            ends,
        })?;
    }
    Ok(())
}

const COLUMNS: [&str; 21] = [
    "label",
    "network",
    "a_device",
    "a_rack",
    "a_unit",
    "a_port",
    "b_device",
    "b_rack",
    "b_unit",
    "b_port",
    "gbps",
    "length_m",
    "part",
    "quantity",
    "medium",
    "a_module",
    "a_module_quantity",
    "b_module",
    "b_module_quantity",
    "route_m",
    "trunk",
];

pub(super) fn write_cables(names: &Names, only: Option<NetworkKind>, out: &mut dyn fmt::Write) -> fmt::Result {
    // Only a scenario with trunks has the last column.
    let columns = COLUMNS.len() - usize::from(names.design.cluster.site.panel_loss_db.is_none());
    write_row(out, &COLUMNS[..columns])?;
    each_link(names, only, &mut |NamedLink { link, label, ends }| {
        let mut cells = vec![label.clone(), link.network.to_string()];
        for NamedEnd { device, name, port, .. } in ends {
            let [rack, unit] = names.place(device);
            cells.extend([name.clone(), rack, unit, port.clone()]);
        }
        cells.push(decimal(link.gbps));
        cells.extend(link.cable.map_or_else(Default::default, |cable| {
            let medium = cable.spec.medium.map_or(String::new(), |medium| medium.to_string());
            [decimal(cable.length_m()), cable.id(), decimal(cable.share), medium]
        }));
        for NamedEnd { end, .. } in ends {
            cells.extend(end.module.map_or_else(Default::default, |module| {
                [module.id.clone().unwrap_or_default(), decimal(end.module_share)]
            }));
        }
        cells.push(decimal(libm::ceil(link.route_m * 10.0 - 1e-9) / 10.0));
        let is_in_trunk = matches!(link.patching, Some(Patching::Trunk { .. }));
        let [one, other] = ends.each_ref().map(|end| end.device.rack);
        cells.push(if is_in_trunk {
            format!("{} to {}", names.rack(one.min(other)), names.rack(one.max(other)))
        } else {
            String::new()
        });
        write_row(out, &cells[..columns].iter().map(String::as_str).collect::<Vec<_>>())
    })
}

/// Names hold nothing that DOT would need escaped. It is not a `strict` graph, which would merge parallel links.
pub(super) fn write_dot(names: &Names, only: Option<NetworkKind>, out: &mut dyn fmt::Write) -> fmt::Result {
    out.write_str("graph G {\n")?;
    each_link(names, only, &mut |NamedLink {
                                     ends: [lower, upper], ..
                                 }| {
        writeln!(
            out,
            "  \"{}\":\"{}\" -- \"{}\":\"{}\"",
            upper.name, upper.port, lower.name, lower.port
        )
    })?;
    out.write_str("}\n")
}

/// A number of up to six decimals, with no separators.
pub(super) fn decimal(value: f64) -> String {
    let millionths = libm::round(value * 1e6) as u64;
    let digits = format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
    digits.trim_end_matches('0').trim_end_matches('.').into()
}
