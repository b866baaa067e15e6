//! Findings on what manages an InfiniBand subnet.

use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::design::bom::Installation;
use crate::design::networks::{MANAGER_APPLIANCE, MOST_ADAPTERS_FOR_A_SWITCH, Network, NetworkKind};
use crate::input::catalog::Technology;
use crate::input::scenario::{Cluster, FabricManager};

impl Installation {
    pub(super) fn subnet_manager(&self, network: &Network, _: &Cluster) -> Option<Finding> {
        let relies_on_switch = network.kind != NetworkKind::Compute || network.manager == Some(FabricManager::Switch);
        if network.technology != Technology::Infiniband
            || !relies_on_switch
            || network.switch_can_manage(&network.present)
        {
            return None;
        }
        let (kind, switch) = (network.kind.phrase(), &network.switches.leaf);
        let message = match switch.subnet_manager {
            true => say::subnet_too_large_for_switch(
                kind,
                &switch.name,
                MOST_ADAPTERS_FOR_A_SWITCH,
                network.present.host_links_per_copy(),
            ),
            false => say::switch_has_no_subnet_manager(kind, &switch.name),
        };
        let warning = |remedy| Finding::warning(FindingCode::NO_SUBNET_MANAGER, message, remedy);
        Some(match network.kind {
            NetworkKind::Compute => {
                warning(say::use_appliance_or_opensm()).set_word("management.fabric_manager", &FabricManager::Server)
            }
            _ => warning(say::use_opensm_or_ethernet()),
        })
    }

    /// Why a fabric that could use appliances gets none by default.
    pub(super) fn manager_by_default(&self, fabric: &Network, cluster: &Cluster) -> Option<Finding> {
        let chosen = match fabric
            .manager
            .filter(|_| cluster.side_networks.fabric_manager.is_none() && cluster.parts.offers(MANAGER_APPLIANCE))?
        {
            FabricManager::Switch if !fabric.is_small() => say::managed_by_a_switch(),
            FabricManager::Server => say::managed_from_servers(),
            _ => return None,
        };
        let remedy = match fabric.manager_seats()?.seat(0) {
            (_, Some(_)) => say::appliances_after_growth(),
            (_, None) => say::appliances_need_ports(servers_that_leave_ports(fabric, cluster)?),
        };
        Some(Finding::note(FindingCode::FABRIC_MANAGER_CHOSEN, chosen, remedy))
    }

    pub(super) fn manager_ports(&self, fabric: &Network, cluster: &Cluster) -> Option<Finding> {
        let managers = self
            .managers
            .iter()
            .find(|managers| self.networks[managers.network].owner == fabric.owner)?;
        let unlinked = Some(managers.unlinked).filter(|unlinked| *unlinked > 0)?;
        let (planned, seats) = (&fabric.planned, fabric.manager_seats()?);
        let otherwise = fabric
            .switch_can_manage(&fabric.present)
            .then(say::or_use_the_switchs_manager);
        let (cause, remedy) = match seats.seat(0) {
            (leaf, Some(_)) if leaf >= fabric.present.tiers[0].blocks => {
                (say::free_ports_come_with_growth(), say::borrow_a_port(otherwise))
            }
            _ => {
                let cause = match planned.servers() > fabric.present.servers() {
                    true => say::servers_will_fill_the_leaves(planned.servers()),
                    false => say::servers_fill_the_leaves(planned.servers()),
                };
                (
                    cause,
                    say::leave_a_server_out(servers_that_leave_ports(fabric, cluster)?, otherwise),
                )
            }
        };
        Some(Finding::warning(
            FindingCode::NO_PORT_FOR_FABRIC_MANAGER,
            say::no_port_for_fabric_manager(unlinked, cause),
            remedy,
        ))
    }
}

/// The planned size of the last pool on a fabric at which its leaves would have ports for managers.
fn servers_that_leave_ports(fabric: &Network, cluster: &Cluster) -> Option<u32> {
    let seating = fabric.planned.seatings.last()?;
    let links_per_port = seating.ports.per_cage / fabric.planned.tiers[0].radix.per_cage;
    let pool = &cluster.pools[seating.hosts];
    Some(
        pool.planned_servers()
            .saturating_sub(pool.server.servers_per_order.max(links_per_port)),
    )
}
