//! The scenario whose fabric is most like one that was found.

use super::found::Found;
use super::index::{Index, commonest};
use super::{gbps, spelling, survey};
use crate::advice::evaluate::Pools;
use crate::base::finding::FindingCode;
use crate::base::message::say;
use crate::handover::check::LinkListing;
use crate::handover::check::remarks::Remarks;
use crate::input::catalog::{ServerSpec, SwitchSpec, Technology, catalog};
use crate::input::read::{Choice, Ratio};
use crate::input::scenario::{FabricSpec, Fill, GrowthSpec, Layout, RailsJoinAt, Scenario};

/// What a server is taken to have where no name gathers its adapters.
const USUAL_LINKS_PER_SERVER: usize = 8;

type Change<'a> = &'a dyn Fn(&mut FabricSpec);

/// What a scenario's fabric is compared by.
#[derive(Clone, Copy)]
struct Size {
    switches: [usize; 4],
    switch_links: usize,
}

impl Size {
    fn of(scenario: &Scenario) -> Option<Self> {
        let topology = Pools::new(scenario).ok()?.pools.swap_remove(0).fabric?;
        let (tiers, copies) = (&topology.tiers, topology.copies() as usize);
        let uplinks: u64 = tiers
            .iter()
            .map(|tier| tier.switches() * u64::from(tier.uplinks_per_switch()))
            .sum();
        Some(Self {
            switches: [0, 1, 2, 3].map(|tier| tiers.get(tier).map_or(0, |tier| tier.switches() as usize * copies)),
            switch_links: (uplinks as usize + tiers.peer_links as usize) * copies,
        })
    }

    /// A switch counts as this many links, so that a few missing cables do not change the design.
    fn distance(&self, other: &Self) -> usize {
        const LINKS_PER_SWITCH: usize = 16;
        let switches: usize = (0..4)
            .map(|tier| self.switches[tier].abs_diff(other.switches[tier]))
            .sum();
        switches * LINKS_PER_SWITCH + self.switch_links.abs_diff(other.switch_links)
    }
}

/// Only a whole dump shows how large the fabric is.
pub(super) fn scenario(found: &Found, tiers: &[usize], remarks: &mut Remarks) -> Option<Scenario> {
    if !found.is_whole() {
        return None;
    }
    let leaves: Vec<usize> = found.linked(true).filter(|&switch| tiers[switch] == 1).collect();
    let hosts = |leaf: usize| found.neighbours(leaf, false).count();
    let uplinks = |switch: usize| {
        found
            .neighbours(switch, true)
            .filter(|&above| tiers[above] > tiers[switch])
            .count()
    };
    let size = Size {
        switches: [1, 2, 3, 4].map(|tier| found.linked(true).filter(|&switch| tiers[switch] == tier).count()),
        switch_links: (0..found.links.len())
            .filter(|&link| found.joins_switches(link))
            .count(),
    };

    let servers = Servers::count(found)?;
    let host_mbps = found.usual_mbps(false).filter(|_| !found.is_simulated());
    let fabric = FabricSpec {
        enabled: Some(true),
        technology: Some(if found.listing == LinkListing::Lldp {
            Technology::Roce
        } else {
            Technology::Infiniband
        }),
        switch: leaves.first().and_then(|&leaf| switch_model(found, leaf)),
        layout: servers.layout(&size),
        planes: Some(servers.planes as u32).filter(|&planes| planes > 1),
        ..FabricSpec::default()
    };
    let plainest = Scenario {
        servers: Some(servers.count as u64),
        server: Some(servers.model(host_mbps)),
        fabric: Some(fabric),
        ..Scenario::default()
    };

    let most_hosts = leaves.iter().map(|&leaf| hosts(leaf)).max()?;
    let usual_hosts = commonest(&mut leaves.iter().map(|&leaf| hosts(leaf)))?.0;
    let usual_uplinks = commonest(&mut leaves.iter().map(|&leaf| uplinks(leaf)))?.0;
    let spines_of_leaf = distinct(&mut found.neighbours(leaves[0], true));
    let uplink_mbps = found.usual_mbps(true).filter(|_| host_mbps.is_some());
    let speed_ratio = host_mbps
        .zip(uplink_mbps)
        .map_or(1.0, |(host, uplink)| host as f64 / uplink.max(1) as f64);
    let ratio = |down: usize, up: usize, speed_ratio: f64| {
        let ratio = down as f64 * speed_ratio / up.max(1) as f64;
        Some(Ratio(libm::ceil(ratio * 100.0) / 100.0)).filter(|ratio| ratio.0 > 1.0 && up > 0)
    };
    let rails_per_leaf = servers.links.div_ceil(servers.leaves);
    let per_leaf = |hosts: usize| Some((hosts / rails_per_leaf) as u32);
    let spine = found.linked(true).find(|&switch| tiers[switch] == 2);
    let below_spine = spine.map_or(0, |spine| found.neighbours(spine, true).count() - uplinks(spine));
    let changes: [Change; 13] = [
        &|fabric| fabric.uplink_gbps = uplink_mbps.map(gbps),
        &|fabric| fabric.spine_switch = spine.and_then(|spine| switch_model(found, spine)),
        &|fabric| fabric.oversubscription = ratio(usual_hosts, usual_uplinks, speed_ratio),
        &|fabric| fabric.oversubscription = ratio(most_hosts, usual_uplinks, speed_ratio),
        &|fabric| fabric.servers_per_leaf = per_leaf(usual_hosts),
        &|fabric| fabric.servers_per_leaf = per_leaf(most_hosts),
        &|fabric| {
            fabric.servers_per_leaf = per_leaf(usual_hosts);
            fabric.oversubscription = ratio(usual_hosts, usual_uplinks, speed_ratio);
        },
        &|fabric| fabric.servers_per_leaf = per_leaf(usual_uplinks),
        &|fabric| fabric.layout = fabric.layout.or((!servers.are_named).then_some(Layout::TopOfRack)),
        &|fabric| fabric.fill = Some(Fill::Tight),
        &|fabric| fabric.rails_join_at = Some(RailsJoinAt::Core),
        &|fabric| fabric.core_oversubscription = spine.and_then(|spine| ratio(below_spine, uplinks(spine), 1.0)),
        &|fabric| fabric.spines_per_pod = Some(spines_of_leaf as u32),
    ];
    // Switches with room to spare were bought for a larger size: full leaves, or as many leaves as the spines take.
    let final_leaves = [leaves.len(), 2 * spines_of_leaf * servers.subnets];
    let final_servers = final_leaves.map(|leaves| leaves * usual_uplinks.max(most_hosts) / servers.links);
    let (best, nearest) = approach(&size, plainest, &changes, final_servers)?;
    remark(&best, &nearest, &servers, remarks);
    Some(best)
}

/// Keys are added one at a time, and only where they bring the design nearer: the fewer, the better it grows.
fn approach(
    wanted: &Size,
    mut best: Scenario,
    changes: &[Change],
    final_servers: [usize; 2],
) -> Option<(Scenario, Size)> {
    let mut nearest = Size::of(&best);
    let distance = |other: Option<Size>| other.map_or(usize::MAX, |other| wanted.distance(&other));
    loop {
        let changed = changes.iter().map(|change| {
            let mut scenario = best.clone();
            change(scenario.fabric.get_or_insert_default());
            (Size::of(&scenario), scenario)
        });
        let grown = final_servers.map(|servers| {
            let growth = GrowthSpec {
                servers: Some(servers as u64),
                ..GrowthSpec::default()
            };
            let scenario = Scenario {
                growth: Some(growth),
                ..best.clone()
            };
            (Size::of(&scenario), scenario)
        });
        match changed.chain(grown).min_by_key(|(size, _)| distance(*size)) {
            Some((size, scenario)) if distance(size) < distance(nearest) => (nearest, best) = (size, scenario),
            _ => break,
        }
    }
    Some((best, nearest?))
}

fn remark(best: &Scenario, nearest: &Size, servers: &Servers, remarks: &mut Remarks) {
    let message = say::nearest_scenario(
        servers.count,
        servers.links,
        nearest.switches.iter().sum::<usize>(),
        nearest.switch_links,
    );
    let remedy = if servers.are_named {
        say::set_server()
    } else {
        say::set_server_and_count()
    };
    remarks.note(FindingCode::NEAREST_SCENARIO, message, remedy);
    // These fit today's switches, but would answer a larger size with another tier, or refuse it.
    let fixes_spines = |fabric: &FabricSpec| fabric.spines_per_pod.is_some();
    if best.growth.is_some() || best.fabric.as_ref().is_some_and(fixes_spines) {
        remarks.note(
            FindingCode::NEAREST_SCENARIO,
            say::nearest_has_fixed_spines(),
            say::free_spines(),
        );
    }
}

/// The hosts that have most of the links.
struct Servers {
    count: usize,
    /// Whether names show how many links each has.
    are_named: bool,
    /// What each has.
    links: usize,
    leaves: usize,
    subnets: usize,
    planes: usize,
}

impl Servers {
    fn count(found: &Found) -> Option<Self> {
        let islands = found.islands();
        let links_of = |host: usize| found.nodes[host].links.len();
        let all_links: usize = found.linked(false).map(links_of).sum();
        let nameless = survey::nameless_links(found);
        // A few named managers say nothing of servers without names.
        let named = survey::links_per_server(found).filter(|&links| links > 1 || 2 * nameless < all_links);
        let leaves = || {
            let has_hosts = |&switch: &usize| found.neighbours(switch, false).next().is_some();
            found.linked(true).filter(has_hosts)
        };
        let links = named.unwrap_or(USUAL_LINKS_PER_SERVER.min(all_links)).max(1);
        let servers = || survey::named_hosts(found).filter(|&host| 2 * links_of(host) > links);
        let server_links = servers().map(links_of).sum::<usize>() + nameless;
        let count = if survey::are_names_scattered(found, links) {
            // A server with few named adapters looks like a manager, whose links then come out as the remainder.
            all_links / links
        } else {
            (server_links + links / 2) / links
        };
        let count = count.max(servers().count());
        let usual = |count: &dyn Fn(usize) -> usize| {
            let whole = servers().filter(|&host| links_of(host) >= links);
            commonest(&mut whole.map(count)).map(|(usual, _)| usual)
        };
        let all_subnets = distinct(&mut leaves().map(|leaf| islands[leaf]));
        let subnets = usual(&|host| distinct(&mut found.neighbours(host, true).map(|leaf| islands[leaf])))
            .unwrap_or(if all_subnets == links { links } else { 1 });
        let leaves = leaves().count();
        (count > 0 && leaves > 0).then(|| Self {
            count,
            are_named: named.is_some(),
            links,
            leaves: usual(&|host| distinct(&mut found.neighbours(host, true)))
                .unwrap_or(links.min(leaves))
                .max(1),
            subnets,
            // A subnet for every link is a rail; one for several is a plane.
            planes: if subnets < links {
                subnets.max(1)
            } else {
                links.div_ceil(USUAL_LINKS_PER_SERVER)
            },
        })
    }

    fn layout(&self, size: &Size) -> Option<Layout> {
        if self.subnets > self.planes {
            Some(Layout::RailOnly)
        } else if size.switches[1] == 0 && size.switch_links > 0 {
            Some(Layout::Pair)
        } else if self.leaves == self.planes && self.links > self.planes && size.switches[1] > 0 {
            Some(Layout::TopOfRack)
        } else {
            None
        }
    }

    /// No dump shows the GPUs, so it is the DGX that came with NICs of this speed.
    fn model(&self, link_mbps: Option<usize>) -> Choice<ServerSpec> {
        let nics = (self.links / self.planes) as u32;
        let nic_gbps = link_mbps.map_or(400.0, |mbps| gbps(mbps * self.planes));
        let (id, own_gbps) = match nic_gbps as u32 {
            ..400 => ("dgx-a100", 200.0),
            400..800 => ("dgx-h100", 400.0),
            _ => ("dgx-b300", 800.0),
        };
        if (nics, nic_gbps) == (8, own_gbps) {
            return Choice::Id(id.into());
        }
        Choice::Custom(Box::new(ServerSpec {
            base: Some(id.into()),
            nics: Some(nics),
            nic_gbps: Some(nic_gbps),
            ..ServerSpec::default()
        }))
    }
}

fn distinct(values: &mut dyn Iterator<Item = usize>) -> usize {
    let mut seen = Index::default();
    values.filter(|&value| seen.add(value, 0, 1) == 1).count()
}

/// The InfiniBand switch that a description names, or else the first with as many ports.
fn switch_model(found: &Found, switch: usize) -> Option<Choice<SwitchSpec>> {
    let node = &found.nodes[switch];
    let description = node.description.to_ascii_lowercase();
    let ports = if spelling::is_in_split_mode(node.ports) {
        node.ports / 2
    } else {
        node.ports
    };
    let rates = node.links.iter().filter_map(|&link| found.links[link].state.mbps);
    let fastest = gbps(rates.max().unwrap_or(0));
    let models = || {
        catalog()
            .switches
            .iter()
            .filter(|model| model.technology == Some(Technology::Infiniband))
    };
    let is_named = |model: &&SwitchSpec| {
        model
            .id
            .as_ref()
            .is_some_and(|id| description.contains(id.trim_end_matches("-ra")))
    };
    // SHARP and a manager may each have a port beyond the count.
    let fits = |model: &&SwitchSpec| {
        model.ports.is_some_and(|own| (own..=own + 2).contains(&ports)) && model.port_gbps >= Some(fastest)
    };
    let model = models().find(is_named).or_else(|| models().find(fits));
    model
        .filter(|_| found.listing != LinkListing::Lldp)?
        .id
        .clone()
        .map(Choice::Id)
}
