//! The address plan, as a row for each end of each Ethernet link.

use core::fmt;

use super::addresses::{AddressPlan, LinkUse};
use super::no_ethernet;
use crate::base::error::Result;
use crate::design::networks::NetworkKind;
use crate::handover::export::csv::write_row;
use crate::handover::export::{NamedLink, each_link};
use crate::input::scenario::{Address, Prefix};

const COLUMNS: [&str; 14] = [
    "device",
    "port",
    "address",
    "peer_device",
    "peer_port",
    "peer_address",
    "asn",
    "peer_asn",
    "network",
    "loopback",
    "gateway",
    "leaf_prefix",
    "rail_prefix",
    "vrf",
];

pub(in crate::handover::export) fn write(
    plan: &AddressPlan,
    only: Option<NetworkKind>,
    out: &mut dyn fmt::Write,
) -> Result<fmt::Result> {
    let design = plan.names.design;
    let mut links = design.installation.links(&design.cluster);
    if !links.any(|link| only.is_none_or(|only| link.network == only) && plan.use_of(&link).is_some()) {
        return Err(no_ethernet(only));
    }
    Ok(write_row(out, &COLUMNS).and_then(|()| each_link(plan.names, only, &mut |link| write_ends(plan, link, out))))
}

fn write_ends(plan: &AddressPlan, NamedLink { link, ends, .. }: &NamedLink, out: &mut dyn fmt::Write) -> fmt::Result {
    let Some(addresses) = plan.addresses(link) else {
        return Ok(());
    };
    let text = |prefix: Option<Prefix>| prefix.map_or(String::new(), |prefix| prefix.to_string());
    let has_host = addresses.link_use != LinkUse::Trunk;
    // A leaf's port for a cord is bridged, and has no address of its own.
    let upper = Some(addresses.upper).filter(|_| addresses.link_use != LinkUse::Cord);
    let own = [text(Some(addresses.lower)), text(upper)];
    let identities = ends.each_ref().map(|end| plan.identity(&end.device));
    let asns = identities.map(|identity| identity.map_or(String::new(), |(_, asn)| asn.to_string()));
    let loopbacks = identities.map(|identity| text(identity.map(|(loopback, _)| loopback).or(addresses.host)));
    let gateway = Address(addresses.upper.address).to_string();
    let (summary, rail) = (text(Some(addresses.summary).filter(|_| has_host)), text(addresses.rail));
    for (near, far) in [(0, 1), (1, 0)] {
        let cells: [&str; COLUMNS.len()] = [
            &ends[near].name,
            &ends[near].port,
            &own[near],
            &ends[far].name,
            &ends[far].port,
            &own[far],
            &asns[near],
            &asns[far],
            &link.network.to_string(),
            &loopbacks[near],
            if has_host && near == 0 { &gateway } else { "" },
            &summary,
            &rail,
            addresses.tenant.map_or("", |tenant| &tenant.name),
        ];
        write_row(out, &cells)?;
    }
    Ok(())
}
