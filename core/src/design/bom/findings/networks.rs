//! Findings on links, cages and what the networks carry.

use super::{SLACK, listed};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::design::bom::Installation;
use crate::design::cabling::{CableRun, Purpose};
use crate::design::networks::Network;
use crate::design::sizing::exceeds;
use crate::input::catalog::Technology;
use crate::input::scenario::{Cage, Cluster, Layout};

impl Installation {
    pub(super) fn unmated(&self, run: &CableRun, cluster: &Cluster) -> Option<Finding> {
        let unmated = || run.tallies.iter().filter(|tally| tally.selection.harness.is_none());
        let longest = unmated().reduce(|a, b| if b.longest_m > a.longest_m { b } else { a })?;
        let (route, joint) = (run.route, run.joint);
        let network = self
            .networks
            .iter()
            .find(|network| network.leaf_set == Some(route.upper_set));
        let end = |set: usize, cage: Cage| {
            let hosts = network
                .filter(|_| route.purpose == Purpose::Uplink)
                .and_then(|network| network.end_of(set));
            let nic = hosts.and_then(|hosts| hosts.nic.as_ref());
            let part = nic.map_or(&self.floor.sets[set].part, |nic| &nic.part);
            say::device_with_cage(&part.name, cage.connector, cage.links, cage.lane_gbps)
        };
        let message = say::nothing_mates(
            end(route.lower_set, joint.lower),
            end(route.upper_set, joint.upper),
            joint.gbps,
            if joint.technology == Technology::Infiniband {
                "InfiniBand"
            } else {
                "Ethernet"
            },
            longest.longest_m,
            unmated().map(|tally| tally.links).sum::<u64>(),
            self.describe_route(route, cluster),
            route.network.phrase(),
        );
        let remedy = match longest.selection.lengths_m {
            (0.0, _) => say::choose_parts_that_mate(),
            (reach_m, _) => say::shorten_the_route(reach_m),
        };
        Some(Finding::error(FindingCode::NOTHING_MATES, message, remedy))
    }

    /// A fabric whose ports do not allow the ratio that was asked for.
    pub(super) fn short_of_uplinks(&self, network: &Network, cluster: &Cluster) -> Option<Finding> {
        let (shape, planned) = (cluster.pools[network.owner?].fabric.shape, &network.planned);
        let asked = [shape.oversubscription, shape.core_oversubscription]
            .into_iter()
            .take(planned.tiers.len());
        let mut ratios = asked
            .enumerate()
            .map(|(tier, asked)| (tier, asked, planned.oversubscription_at(tier)));
        let (tier, asked, achieved) = ratios.find(|(_, asked, achieved)| exceeds(*achieved, *asked))?;
        let links = planned.tiers.last_links_of(tier);
        Some(if planned.layout == Layout::Pair {
            let message = say::pair_oversubscribed(links, achieved, asked);
            Finding::warning(
                FindingCode::PAIR_OVERSUBSCRIBED,
                message,
                say::accept_ratio_or_add_spines(achieved),
            )
            .set_number("fabric.oversubscription", achieved)
        } else {
            let message = say::cage_shared(&network.switches.at(tier).name, links, achieved, asked);
            Finding::warning(FindingCode::CAGE_SHARED, message, say::fill_whole_cages())
        })
    }

    pub(super) fn assumed_connectors(&self) -> Option<Finding> {
        let mut assumed = Vec::new();
        for network in self.installed_networks().filter(|network| network.has_parts_list()) {
            for hosts in &network.hosts {
                let nic = hosts.nic.as_ref().filter(|nic| nic.connector_assumed);
                assumed.extend(nic.map(|nic| say::connector_on(hosts.cage.connector, &nic.part.name)));
            }
            let switches = (0..network.present.tiers.len()).map(|tier| network.switches.at(tier));
            let switches = switches.filter(|switch| switch.connector_assumed);
            assumed.extend(switches.map(|switch| say::connector_on(switch.cage.connector, &switch.name)));
        }
        let message = say::connector_assumed(listed(assumed)?);
        Some(Finding::note(
            FindingCode::CONNECTOR_ASSUMED,
            message,
            say::give_connectors(),
        ))
    }

    pub(super) fn no_parts_list(&self, network: &Network, _: &Cluster) -> Option<Finding> {
        let technology = Some(network.technology).filter(|_| !network.has_parts_list())?;
        Some(Finding::note(
            FindingCode::NO_PARTS_LIST,
            say::no_parts_list(technology),
            say::price_by_the_port(technology),
        ))
    }

    pub(super) fn storage_rate(&self, cluster: &Cluster) -> Option<Finding> {
        let load = self.storage.load(cluster)?;
        if load.required_gbyte_s > load.provided_gbyte_s * SLACK {
            let message = say::storage_too_slow(load.required_gbyte_s, load.provided_gbyte_s);
            return Some(Finding::warning(
                FindingCode::STORAGE_TOO_SLOW,
                message,
                say::ease_storage_traffic(),
            ));
        }
        let (needed, free) = (
            self.storage.compute_ports,
            self.fabrics().next()?.present.free_ports_in(0),
        );
        (needed > free).then(|| {
            Finding::warning(
                FindingCode::NO_PORT_FOR_STORAGE,
                say::no_port_for_storage(needed, free),
                say::free_ports_for_storage(),
            )
            .set_word("storage.network", &"dedicated")
        })
    }
}
