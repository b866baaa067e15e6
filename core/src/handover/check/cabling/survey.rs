//! What can be said of a fabric without a plan: its tiers, and where it departs from its own pattern.

use super::faults::Weakness;
use super::found::Found;
use super::index::{Index, commonest};
use super::place::Place;
use super::spelling::UNKNOWN_PORT;
use super::{MOST_FAULTS, gbps};
use crate::base::finding::{FindingCode, Severity};
use crate::base::message::{Message, say};
use crate::handover::check::remarks::Remarks;
use crate::handover::check::{LinkFault, LinkFaultKind};

/// Each switch's tier, from 1 at the leaves; 0 for hosts, and for switches that no leaf is joined to.
pub(super) fn tiers(found: &Found) -> Vec<usize> {
    let hosts: Vec<usize> = (0..found.nodes.len())
        .map(|node| found.neighbours(node, false).count())
        .collect();
    let most_hosts = found.linked(true).map(|switch| hosts[switch]).max().unwrap_or(0);
    let is_full = |switch: usize| 2 * hosts[switch] >= most_hosts;
    // A few hosts on a switch above a full leaf are managers or storage, and do not make it a leaf.
    let is_leaf =
        |&switch: &usize| hosts[switch] > 0 && (is_full(switch) || !found.neighbours(switch, true).any(is_full));
    let mut tiers = vec![0; found.nodes.len()];
    let mut reached: Vec<usize> = found.linked(true).filter(is_leaf).collect();
    reached.iter().for_each(|&leaf| tiers[leaf] = 1);
    let mut next = 0;
    while let Some(&switch) = reached.get(next) {
        for above in found.neighbours(switch, true) {
            if tiers[above] == 0 {
                tiers[above] = tiers[switch] + 1;
                reached.push(above);
            }
        }
        next += 1;
    }
    // A leaf without hosts looks like a core, but has no spine that the leaves beside it lack.
    let (mut joined, mut leaf_below) = (Index::default(), vec![None; tiers.len()]);
    for &leaf in reached.iter().filter(|&&switch| tiers[switch] == 1) {
        for spine in found.neighbours(leaf, true) {
            joined.entry(leaf, spine as u64, 0);
            leaf_below[spine].get_or_insert(leaf);
        }
    }
    for switch in reached {
        let beside = found.neighbours(switch, true).find_map(|spine| leaf_below[spine]);
        let shares_spines = |leaf| {
            found
                .neighbours(switch, true)
                .all(|spine| joined.get(leaf, spine as u64).is_some())
        };
        if tiers[switch] == 3 && beside.is_some_and(shares_spines) {
            tiers[switch] = 1;
        }
    }
    tiers
}

/// The links that are slow by the tool's word, or beside their like.
pub(super) fn degraded_links(found: &Found, remarks: &mut Remarks) -> Vec<LinkFault> {
    let (is_unmanaged, is_simulated) = (found.is_unmanaged(), found.is_simulated());
    let expected = expected_rates(found);
    let mut faults = Vec::new();
    for (link, expected) in found.links.iter().zip(expected) {
        let state = link.state;
        let is_hinted = state.could_be_faster && !is_simulated;
        let weakness = match (state.mbps, expected) {
            (Some(mbps), Some(expected)) if mbps < expected => Weakness::Slow(gbps(mbps), gbps(expected)),
            (Some(mbps), _) if is_hinted => Weakness::BelowItsEnds(gbps(mbps)),
            _ if state.is_inactive && !is_unmanaged => Weakness::Inactive,
            _ => continue,
        };
        let places = link.ends.map(|end| Place::printed(found, &end));
        let said = weakness.said(say::link_between(places[0].phrase(), places[1].phrase()));
        // A link that is only slower than its like may be meant to be.
        let severity = if is_hinted || state.is_inactive {
            Severity::Error
        } else {
            Severity::Warning
        };
        remarks.add(severity, FindingCode::LINK_DEGRADED, said[0].clone(), said[1].clone());
        if faults.len() < MOST_FAULTS {
            faults.push(LinkFault::new(LinkFaultKind::Degraded, places, None, said));
        }
    }
    faults
}

/// For each link, the rate of most of its like: those of its switch or, where that has few, of the fabric.
fn expected_rates(found: &Found) -> Vec<Option<usize>> {
    const FEW: usize = 3;
    let rate = |link: usize| found.links[link].state.mbps;
    let majority = |links: &[usize]| {
        let (mbps, count) = commonest(&mut links.iter().filter_map(|&link| rate(link)))?;
        (2 * count > links.len()).then_some(mbps)
    };
    let mut expected = vec![None; found.links.len()];
    for joins_switches in [false, true] {
        let is_like = |link: &usize| found.joins_switches(*link) == joins_switches;
        let in_fabric = majority(&(0..found.links.len()).filter(is_like).collect::<Vec<_>>());
        for switch in found.linked(true) {
            let like: Vec<usize> = found.nodes[switch].links.iter().copied().filter(is_like).collect();
            let usual = if like.len() < FEW { in_fabric } else { majority(&like) };
            let mut at_rate = Index::default();
            for mbps in like.iter().filter_map(|&link| rate(link)) {
                at_rate.add(mbps, 0, 1);
            }
            for &link in &like {
                // So many at one lower rate are another kind of host, or of switch.
                let alike = rate(link).and_then(|mbps| at_rate.get(mbps, 0)).unwrap_or(0);
                if alike <= FEW || 4 * alike < like.len() {
                    expected[link] = expected[link].max(usual);
                }
            }
        }
    }
    expected
}

/// Remarks on what differs from most of its like. Only a whole dump shows that something is absent.
pub(super) fn irregularities(found: &Found, tiers: &[usize], remarks: &mut Remarks) {
    let mut remark = |message, remedy| remarks.warning(FindingCode::FABRIC_IRREGULAR, message, remedy);
    let name = |node: usize| Place::printed_device(found, node);
    let is_listed = |switch: &usize| found.nodes[*switch].is_listed;
    let has_spines = tiers.contains(&2);

    for tier in 1..4 {
        let of_tier = || {
            found
                .linked(true)
                .filter(is_listed)
                .filter(|&switch| tiers[switch] == tier)
        };
        let uplinks = |switch: usize| {
            found
                .neighbours(switch, true)
                .filter(|&above| tiers[above] > tier)
                .count()
        };
        let Some((usual, _)) = commonest(&mut of_tier().map(uplinks)) else {
            break;
        };
        for switch in of_tier().filter(|&switch| uplinks(switch) != usual) {
            remark(
                say::uplinks_differ(name(switch), uplinks(switch), usual),
                say::look_at_uplinks(),
            );
        }
        for switch in of_tier().filter(|&switch| uplinks(switch) == usual) {
            if let Some((above, links, usual)) = uneven_uplinks(found, tiers, switch) {
                remark(
                    say::uplinks_uneven(name(switch), links, name(above), usual),
                    say::even_out_uplinks(),
                );
            }
        }
    }
    for link in (0..found.links.len()).filter(|&link| has_spines && found.joins_switches(link)) {
        let ends = &found.links[link].ends;
        if tiers[ends[0].node] == tiers[ends[1].node] && tiers[ends[0].node] > 0 {
            let [one, other] = ends.map(|end| Place::printed(found, &end).phrase());
            remark(say::link_within_tier(one, other), say::remove_extra_link());
        }
    }
    if let Some(usual) = links_per_server(found).filter(|&usual| found.is_whole() && !are_names_scattered(found, usual))
    {
        // A host with far fewer is no GPU server.
        let lacks_some = |host: &usize| (usual.div_ceil(2)..usual).contains(&found.nodes[*host].links.len());
        for host in named_hosts(found).filter(lacks_some).filter(|_| usual > 2) {
            remark(
                say::host_links_differ(name(host), found.nodes[host].links.len(), usual),
                say::look_at_adapters(),
            );
        }
    }
    off_rail(found)
        .into_iter()
        .for_each(|message| remark(message, say::keep_to_rails()));
}

/// A switch above to which this one has more links than to most, with both counts. A difference of one may be by design.
fn uneven_uplinks(found: &Found, tiers: &[usize], switch: usize) -> Option<(usize, usize, usize)> {
    let above = || {
        found
            .neighbours(switch, true)
            .filter(|&above| tiers[above] > tiers[switch])
    };
    let mut counts = Index::default();
    let each: Vec<usize> = above().filter(|&above| counts.add(above, 0, 1) == 1).collect();
    let links = |above: usize| counts.get(above, 0).unwrap_or(0);
    let (usual, alike) = commonest(&mut each.iter().map(|&above| links(above)))?;
    let odd = each.iter().copied().find(|&above| links(above) > usual)?;
    (2 * alike > each.len() && each.len() - alike <= 2).then(|| (odd, links(odd), usual))
}

pub(super) fn named_hosts(found: &Found) -> impl Iterator<Item = usize> {
    found.linked(false).filter(|&host| found.nodes[host].name.is_some())
}

pub(super) fn nameless_links(found: &Found) -> usize {
    let nameless = found.linked(false).filter(|&host| found.nodes[host].name.is_none());
    nameless.map(|adapter| found.nodes[adapter].links.len()).sum()
}

/// The links of the named hosts that have most of them all; or of the fullest, if adapters without names make up the difference.
pub(super) fn links_per_server(found: &Found) -> Option<usize> {
    let links = || named_hosts(found).map(|host| found.nodes[host].links.len());
    let (usual, _) = commonest(&mut links().flat_map(|links| core::iter::repeat_n(links, links)))?;
    let most = links().max()?;
    let lacking: usize = links().filter(|links| 2 * links > most).map(|links| most - links).sum();
    // Some of what is lacking may be down.
    Some(if lacking <= 2 * nameless_links(found) {
        most
    } else {
        usual
    })
}

/// Whether so many servers have an adapter without their name that one which lacks a link does not stand out.
pub(super) fn are_names_scattered(found: &Found, links: usize) -> bool {
    let lacking =
        named_hosts(found).filter(|&host| (links.div_ceil(2)..links).contains(&found.nodes[host].links.len()));
    let lacking = lacking.count();
    4 * lacking > named_hosts(found).count() && lacking <= 2 * nameless_links(found)
}

/// Adapters on a leaf where nearly all others have one other name, and whose own name is that of another leaf's.
fn off_rail(found: &Found) -> Vec<Message> {
    let (mut rails, mut strays) = (Index::default(), Vec::new());
    for leaf in found.linked(true) {
        let adapters = found.nodes[leaf]
            .links
            .iter()
            .filter(|&&link| !found.joins_switches(link));
        let is_servers = |link: &&usize| {
            let host = &found.links[**link].ends[0];
            host.key != UNKNOWN_PORT && found.nodes[host.node].links.len() > 1
        };
        let links: Vec<usize> = adapters.filter(is_servers).copied().collect();
        let adapter = |link: usize| &found.links[link].ends[0];
        let mut first_of_name = Index::default();
        let mut names = links
            .iter()
            .map(|&link| *first_of_name.entry(0, adapter(link).key, link));
        let Some((usual, _)) = commonest(&mut names).filter(|&(_, count)| 4 * count >= 3 * links.len()) else {
            continue;
        };
        rails.entry(0, adapter(usual).key, leaf);
        strays.extend(
            links
                .iter()
                .filter(|&&link| adapter(link).key != adapter(usual).key)
                .map(|&link| (link, usual)),
        );
    }
    let said = |(link, usual): (usize, usize)| {
        let [adapter, leaf] = &found.links[link].ends;
        rails.get(0, adapter.key)?;
        let [adapter, leaf] = [adapter, leaf].map(|end| Place::printed(found, end).phrase());
        Some(say::adapter_off_rail(
            adapter,
            leaf,
            Place::printed(found, &found.links[usual].ends[0]).port,
        ))
    };
    strays.into_iter().filter_map(said).collect()
}
