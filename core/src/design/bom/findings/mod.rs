//! Findings on parts, racks, prices and cooling.

mod facility;
mod hardware;
mod managers;
mod networks;
mod prices;
mod racks;

use super::Installation;
use crate::base::finding::Finding;
use crate::base::message::{Message, say};
use crate::input::scenario::Cluster;

const LONGEST_LIST: usize = 5;
/// Absorbs rounding where a network carries, or a rack draws, exactly its limit.
const SLACK: f64 = 1.000_001;

impl Installation {
    pub(crate) fn findings(&self, cluster: &Cluster) -> Vec<Finding> {
        let mut findings: Vec<Finding> = self
            .cables
            .runs
            .iter()
            .filter_map(|run| self.unmated(run, cluster))
            .collect();
        findings.extend(self.assumed_connectors());
        findings.extend((0..cluster.pools.len()).filter_map(|pool| self.too_few_slots(cluster, pool)));
        let of_each_network = [
            Self::short_of_uplinks,
            Self::no_parts_list,
            Self::no_adaptive_routing,
            Self::subnet_manager,
            Self::manager_by_default,
            Self::manager_ports,
        ];
        for network in self.installed_networks() {
            let found = of_each_network.iter().filter_map(|check| check(self, network, cluster));
            findings.extend(found.map(|finding| cluster.about(network.owner, finding)));
        }
        let of_the_whole = [
            Self::storage_rate,
            Self::rack_power,
            Self::rack_space,
            Self::cooling,
            Self::one_hall,
            Self::slow_storage_links,
            Self::too_few_feeds,
            Self::beyond_loss_budget,
            Self::not_offered,
            Self::left_open,
            Self::discontinued,
            Self::unpriced,
            Self::unmatched_prices,
        ];
        findings.extend(of_the_whole.iter().filter_map(|check| check(self, cluster)));
        findings.extend(prices::of_the_list(cluster).cloned());
        findings
    }
}

/// The first few, and how many more there are; none if there are none.
fn listed(mut names: Vec<Message>) -> Option<Message> {
    names.dedup();
    let count = names.len();
    names.truncate(LONGEST_LIST);
    listed_of(names, count)
}

fn listed_of(names: Vec<Message>, count: usize) -> Option<Message> {
    let more = count - names.len();
    match more {
        _ if names.is_empty() => None,
        0 => Some(say::all_of(names)),
        _ => Some(say::some_and_more(names, more)),
    }
}
