//! Compares the links that `ibnetdiscover`, `iblinkinfo` or LLDP found with the plan's, or else describes them.
//!
//! A reader gives what was `found`. `matching` decides which `planned` device each node is, `claims` which planned link
//! each link is, and `scope` which links the text speaks for; what is left over are the `faults`. Each step takes time in
//! proportion to the links.

mod adapters;
mod claims;
mod faults;
mod found;
mod index;
mod matching;
mod nearest;
mod place;
mod planned;
mod read;
mod scope;
mod spelling;
mod survey;

use std::borrow::Cow;

use super::remarks::Remarks;
use super::{CheckedFabric, Verdict, paste};
use crate::advice::evaluate::Design;
use crate::base::error::Result;
use crate::base::finding::FindingCode;
use crate::base::message::say;
use crate::design::networks::NetworkKind;
use crate::handover::export::{ExportOptions, Names};
use crate::input::content;
use crate::input::scenario::Scenario;
use claims::Claims;
use found::Found;
use matching::Matching;
use planned::{Planned, PortsBy};
use scope::Scope;

/// More are counted, but not listed: each takes kilobytes, and nobody mends so many one by one.
const MOST_FAULTS: usize = 4096;

fn gbps(mbps: usize) -> f64 {
    mbps as f64 / 1000.0
}

/// The InfiniBand dumps in a paste.
pub(super) struct Dumps<'a>(Vec<Found<'a>>);

impl<'a> Dumps<'a> {
    pub(super) fn read(text: &'a str) -> Self {
        let mut dumps = vec![read::ibnetdiscover::read(text), read::iblinkinfo::read(text)];
        dumps.retain(|found| !found.links.is_empty() || !found.down.is_empty());
        Self(dumps)
    }

    /// What the text holds besides. A dump can be megabytes long, and the other readers are slow to pass over it.
    pub(super) fn rest_of(&self, text: &'a str) -> Cow<'a, str> {
        let without = |text: Cow<str>, found: &Found| paste::without_lines(&text, &found.lines).into();
        self.0.iter().fold(text.into(), without)
    }
}

/// Judges the dumps, and the LLDP tables in the rest of the paste.
pub(super) fn check(
    Dumps(dumps): Dumps,
    rest: &str,
    scenario: Option<&Scenario>,
    options: &ExportOptions,
    remarks: &mut Remarks,
) -> Result<Vec<CheckedFabric>> {
    let tables = read::lldp::read(rest);
    let design = scenario.filter(|_| !dumps.is_empty() || !tables.is_empty());
    let design = design.map(Design::before_training).transpose()?;
    let names = design
        .as_ref()
        .map(|design| Names::new(design, None, options))
        .transpose()?;
    let plan = |ports_by| {
        names
            .as_ref()
            .map(|names| Planned::new(names, options.network, ports_by))
            .transpose()
    };
    let mut fabrics = Vec::new();
    if !dumps.is_empty() {
        let planned = plan(PortsBy::Number)?;
        fabrics.extend(dumps.into_iter().map(|found| judge(found, planned.as_ref(), remarks)));
    }
    let conventions = read::neighbours::conventions(&tables);
    if !tables.is_empty() {
        let planned = plan(PortsBy::Name(&conventions))?;
        let found = read::neighbours::join(&tables, planned.as_ref());
        fabrics.push(judge(found, planned.as_ref(), remarks));
    }
    Ok(paste::in_order(fabrics, |fabric| fabric.line))
}

fn judge(mut found: Found, planned: Option<&Planned>, remarks: &mut Remarks) -> CheckedFabric {
    found.settle(planned);
    let tiers = survey::tiers(&found);
    let mut fabric = count(&found, &tiers);
    if found.is_unmanaged() || found.is_ambiguous {
        remarks.warning(
            FindingCode::SUBNET_UNMANAGED,
            say::subnet_unmanaged(),
            say::start_subnet_manager(),
        );
    }
    let mut is_like_plan = false;
    if let Some(planned) = planned.filter(|_| !found.is_ambiguous) {
        is_like_plan = compare(&Matching::new(&found, planned, &tiers), &tiers, &mut fabric, remarks);
    }
    if !is_like_plan && !found.is_ambiguous {
        describe(&mut found, &mut fabric, remarks);
    }
    fabric.verdict = remarks.take_verdict().max(Verdict::at_best(planned.is_some()));
    fabric
}

/// Says what was found, what is irregular in it unless a plan has said more, and which scenario is nearest.
fn describe(found: &mut Found, fabric: &mut CheckedFabric, remarks: &mut Remarks) {
    let hosts = fabric.hosts.filter(|&hosts| hosts > 0).map(say::of_hosts);
    let by_tier = (fabric.tier_switches.len() > 1).then(|| say::by_tier(fabric.tier_switches.clone()));
    let message = say::fabric_found(
        fabric.line,
        fabric.switches,
        by_tier,
        fabric.host_links,
        hosts,
        fabric.switch_links,
    );
    let remedy = if found.is_whole() {
        say::compare_with_scenario()
    } else {
        say::paste_whole_fabric()
    };
    remarks.note(FindingCode::FABRIC_FOUND, message, remedy);
    let is_uncompared = fabric.compared_links.is_none();
    if is_uncompared {
        fabric.faults = survey::degraded_links(found, remarks);
    }
    // A front end or a storage network has a pattern of its own.
    let others = found.keep_largest_network();
    if others > 0 {
        remarks.warning(
            FindingCode::FABRIC_IRREGULAR,
            say::other_networks(others),
            say::check_networks_apart(),
        );
    }
    let tiers = survey::tiers(found);
    if is_uncompared {
        survey::irregularities(found, &tiers, remarks);
    }
    fabric.nearest_scenario = nearest::scenario(found, &tiers, remarks);
}

fn count(found: &Found, tiers: &[usize]) -> CheckedFabric {
    let switch_links = (0..found.links.len())
        .filter(|&link| found.joins_switches(link))
        .count();
    let mut tier_switches = vec![0; tiers.iter().copied().max().unwrap_or(0)];
    for tier in tiers.iter().filter(|&&tier| tier > 0) {
        tier_switches[tier - 1] += 1;
    }
    while tier_switches.last() == Some(&0) {
        tier_switches.pop();
    }
    let hosts = found.linked(false).count();
    CheckedFabric {
        line: found.line,
        verdict: Verdict::Pass,
        listing: found.listing,
        switches: found.linked(true).count() as u32,
        tier_switches,
        hosts: (survey::named_hosts(found).count() == hosts).then_some(hosts as u32),
        host_links: (found.links.len() - switch_links) as u32,
        switch_links: switch_links as u32,
        planned_links: None,
        compared_links: None,
        faults: Vec::new(),
        nearest_scenario: None,
    }
}

/// Gives the fabric its faults, and says whether it is the plan's at all.
fn compare(matching: &Matching, tiers: &[usize], fabric: &mut CheckedFabric, remarks: &mut Remarks) -> bool {
    let Matching { found, device_of, .. } = matching;
    let (claims, islands) = (Claims::new(matching), found.islands());
    let mut is_known = vec![false; islands.len()];
    for switch in (0..islands.len()).filter(|&node| found.nodes[node].is_switch && device_of[node].is_some()) {
        is_known[islands[switch]] = true;
    }
    // Switches that nothing joins to the plan's are another network, whose links are not extra.
    let is_placed: Vec<bool> = found
        .links
        .iter()
        .map(|link| is_known[islands[link.ends[1].node]])
        .collect();
    let unknown = found.linked(true).filter(|&switch| !is_known[islands[switch]]).count();
    if !is_known.contains(&true) {
        remarks.warning(
            FindingCode::FABRIC_UNMATCHED,
            say::fabric_unmatched(fabric.line),
            say::give_scenario_as_built(),
        );
        return false;
    } else if unknown > 0 {
        remarks.warning(
            FindingCode::FABRIC_UNMATCHED,
            say::switches_unmatched(unknown),
            say::give_scenario_as_built(),
        );
    }
    if found.is_simulated() {
        remarks.note(
            FindingCode::FABRIC_SIMULATED,
            say::fabric_simulated(),
            say::dump_real_fabric(),
        );
    }
    let is_unnamed = |node: usize| found.nodes[node].namesake.is_none();
    let switches = found
        .linked(true)
        .filter(|&node| is_unnamed(node) && device_of[node].is_some())
        .count();
    let adapters = adapters::unplaced(&claims, remarks);
    if switches + adapters > 0 {
        remarks.note(
            FindingCode::MATCHED_BY_POSITION,
            say::matched_by_position(switches, adapters),
            say::name_devices(),
        );
    }
    let unrated = found.links.iter().filter(|link| link.state.mbps.is_none()).count();
    if unrated > 0 {
        remarks.note(
            FindingCode::RATES_UNKNOWN,
            say::rates_unknown(unrated),
            say::look_at_rates(),
        );
    }
    let scope = Scope::new(&claims, remarks);
    let faults = faults::list(&claims, &scope, &is_placed, tiers, remarks);
    fabric.planned_links = Some(scope.planned_links as u32);
    fabric.compared_links = Some(scope.compared_links as u32);
    fabric.faults = faults.listed;
    !faults.are_most_links
}

/// What a dump shows of a planned switch, or of one of a planned host's InfiniBand ports.
pub(crate) struct Identity {
    /// Its number among all devices.
    pub(crate) device: u32,
    /// As the host's end of the link counts it; none for a switch.
    pub(crate) port: Option<u32>,
    pub(crate) network: NetworkKind,
    /// Where the dump has only a port's GUID, that.
    pub(crate) node_guid: u64,
    pub(crate) port_guid: u64,
}

/// The GUIDs of the planned devices that an InfiniBand dump shows: switches, then hosts' ports, each in the plan's order.
pub(crate) fn identities(content: &[u8], names: &Names) -> Result<Vec<Identity>> {
    let text = content::text(content)?;
    let text = paste::plain(&text);
    let mut dumps = Dumps::read(&text).0.into_iter();
    let Some(mut found) = dumps.find(|found| !found.is_ambiguous) else {
        return Ok(Vec::new());
    };
    let planned = Planned::new(names, None, PortsBy::Number)?;
    found.settle(Some(&planned));
    let matching = Matching::new(&found, &planned, &survey::tiers(&found));
    let claims = Claims::new(&matching);
    let switches = (0..planned.devices.len()).filter_map(|device| {
        let node = &found.nodes[matching.node_of[device]?];
        Some(Identity {
            device: device as u32,
            port: None,
            network: planned.device(device).network.filter(|_| node.is_switch)?,
            node_guid: node.guid,
            port_guid: node.guid,
        })
    });
    let hosts = (0..planned.links.len())
        .filter(|&link| !planned.joins_switches(link))
        .filter_map(|link| {
            let (end, link) = (&found.links[claims.found_of[link]?].ends[0], &planned.links[link]);
            let either = |one: u64, other: u64| if one == 0 { other } else { one };
            Some(Identity {
                device: link.lower.device,
                port: Some(link.lower.port),
                network: planned::network_of(link),
                node_guid: either(end.node_guid, end.port_guid),
                port_guid: either(end.port_guid, end.node_guid),
            })
        });
    Ok(switches
        .chain(hosts)
        .filter(|identity| identity.node_guid != 0)
        .collect())
}
