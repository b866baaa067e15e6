//! Findings on what the chosen hardware has room for, and can do.

use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::design::bom::Installation;
use crate::design::networks::Network;
use crate::input::scenario::{Balancing, Cluster, Routing};

impl Installation {
    pub(super) fn too_few_slots(&self, cluster: &Cluster, pool: usize) -> Option<Finding> {
        let server = &cluster.pools[pool].server;
        let cards = |ocp: bool| -> u32 {
            let ends = self.networks.iter().filter_map(|network| network.end_of(pool));
            let of_form = ends.filter(|end| end.nic.as_ref().is_some_and(|nic| nic.is_ocp == ocp));
            of_form.map(|end| end.nics_bought).sum()
        };
        let (slots, pcie_cards, ocp_cards) = (server.slots?, cards(false), cards(true));
        (pcie_cards > slots || ocp_cards > server.ocp_slots).then(|| {
            let message = say::too_few_slots(&server.name, pcie_cards, ocp_cards, slots, server.ocp_slots);
            let finding = Finding::error(FindingCode::TOO_FEW_SLOTS, message, say::use_fewer_adapters());
            cluster.about(Some(pool), finding)
        })
    }

    /// Adaptive routing that was asked for, on parts that are not known to have it.
    pub(super) fn no_adaptive_routing(&self, network: &Network, cluster: &Cluster) -> Option<Finding> {
        let pool = &cluster.pools[network.owner?];
        let (fabric, switch) = (&pool.fabric, &network.switches.leaf.name);
        let has_a_choice = network.present.tiers.len() > 1;
        if !has_a_choice || fabric.routing != Routing::Adaptive || fabric.can_adapt(&pool.server, &cluster.parts) {
            return None;
        }
        let message = match fabric.balancing() {
            Balancing::Spraying => {
                say::nic_does_not_reorder(switch, fabric.nic_of(&pool.server, &cluster.parts).part.name)
            }
            _ => say::switches_do_not_adapt(fabric.uplink_gbps),
        };
        Some(
            Finding::warning(FindingCode::NO_ADAPTIVE_ROUTING, message, say::plan_for_ecmp())
                .set_word("fabric.routing", &"ecmp"),
        )
    }
}
