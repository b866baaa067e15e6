//! What keeps data from reaching the network at full speed.

use super::Subject;
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::say;
use crate::base::units::Seconds;
use crate::design::networks::{Network, NetworkKind, Networks};
use crate::input::catalog::NicPlacement;
use crate::input::scenario::{Layout, pcie_bandwidth};
use crate::speed::collective::Interconnect;

/// The share of a network that checkpoints may take before its other traffic suffers.
const CROWDED: f64 = 0.8;

pub(super) fn wrong_technology(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let (server, technology) = (&subject.hardware().server, fabric.technology);
    let needed = technology
        .of_switches()
        .of_parts()
        .filter(|needed| !server.nic_technologies.contains(needed))?;
    let spoken = server.nic_technologies.first()?;
    Some(
        Finding::error(
            FindingCode::TECHNOLOGY_MISMATCH,
            say::technology_mismatch(&server.name, *spoken, technology),
            say::match_the_technology(*spoken, needed),
        )
        .set_word("fabric.technology", spoken)
        .unset(&[
            "fabric.switch",
            "fabric.spine_switch",
            "fabric.core_switch",
            "fabric.in_network_reduction",
        ]),
    )
}

pub(super) fn mixed_speeds(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let (pool, leaf) = (subject.hardware(), &fabric.switches.leaf);
    let (nic_gbps, linked_gbps) = (pool.server.nic_gbps, pool.nic_line_rate().in_gbps());
    let host_gbps = pool.fabric.ports.host_gbps;
    let cage_gbps = leaf.port_gbps * f64::from(leaf.cage.links);
    let cage_share = host_gbps * f64::from(pool.fabric.ports.per_cage) / cage_gbps;
    let (message, remedy) = if linked_gbps < 0.99 * nic_gbps {
        let message = say::nics_link_slower(nic_gbps, &leaf.name, linked_gbps, 1.0 - linked_gbps / nic_gbps);
        (
            message,
            say::match_generation_or_split(libm::ceil(nic_gbps / host_gbps)),
        )
    } else if cage_share < 0.99 && fabric.has_parts_list() {
        let port_gbps = leaf.usual_uplink_gbps(pool.fabric.ports);
        (
            say::ports_faster_than_nics(host_gbps, port_gbps, &leaf.name, 1.0 - cage_share),
            say::match_generation(),
        )
    } else {
        return None;
    };
    Some(Finding::warning(FindingCode::GENERATION_MISMATCH, message, remedy))
}

pub(super) fn capped_by_slot(subject: &Subject<'_>, _: &Network) -> Option<Finding> {
    let (server, link) = (&subject.hardware().server, subject.hardware().nic_line_rate());
    let slot = Some(server.slot_bandwidth()).filter(|slot| *slot < link)?;
    let (generation, slot_gbps) = (server.pcie_generation, slot.in_gbps());
    let remedy = match (generation..=7).find(|generation| pcie_bandwidth(*generation, 16) >= link) {
        Some(enough) => say::faster_slot_or_slower_nics(enough, slot_gbps),
        None => say::slower_nics(slot_gbps),
    };
    let message = say::nic_slot_limit(
        link.in_gbps(),
        generation,
        server.pcie_lanes,
        slot_gbps,
        1.0 - slot / link,
    );
    Some(Finding::warning(FindingCode::NIC_SLOT_LIMIT, message, remedy))
}

pub(super) fn shared_nics(subject: &Subject<'_>, fabric: &Network) -> Option<Finding> {
    let server = &subject.hardware().server;
    let each = subject.compute.gbps_per_gpu.filter(|_| server.nics < server.gpus)?;
    let needed = subject.training.map(|training| training.required_gbps_per_gpu);
    let message = say::nic_shared(server.gpus, server.nics, each, needed.map(say::this_job_needs));
    if needed.map_or(subject.workloads_use_fabric() == Some(false), |needed| needed <= each) {
        let remedy = say::own_nics_for_heavier_jobs(server.gpus);
        return Some(Finding::note(FindingCode::NIC_SHARED, message, remedy));
    }
    let finding = Finding::warning(FindingCode::NIC_SHARED, message, say::own_or_faster_nics(server.gpus));
    // The front end needs a slot too, and a pair of leaves cannot grow.
    let has_room = server.slots.is_none_or(|slots| slots > server.gpus) && fabric.present.layout != Layout::Pair;
    Some(match has_room {
        true => finding.set_number("server.nics", server.gpus),
        false => finding,
    })
}

pub(super) fn other_socket(subject: &Subject<'_>, _: &Network) -> Option<Finding> {
    if subject.hardware().server.nic_placement != NicPlacement::OtherSocket {
        return None;
    }
    let mut near = subject.hardware().clone();
    near.server.nic_placement = NicPlacement::Near;
    let all_reduce = |interconnect: &Interconnect| interconnect.headline().map(|all_reduce| Seconds(all_reduce.time_s));
    let own = all_reduce(&subject.pool.interconnect)?;
    let better = all_reduce(&Interconnect::new(&near, subject.pool.fabric.as_ref()))?;
    Some(Finding::warning(
        FindingCode::NIC_OTHER_SOCKET,
        say::nics_on_other_socket(own, better),
        say::put_nics_near_gpus(),
    ))
}

pub(crate) fn crowded_by_checkpoints(networks: &Networks) -> Option<Finding> {
    let load = networks.storage_load.as_ref()?;
    let others = match networks.storage.carried_by? {
        NetworkKind::Compute => say::shared_with_collectives(),
        NetworkKind::Frontend => say::shared_with_users(),
        _ => return None,
    };
    let lasting = load
        .checkpoint_s
        .filter(|_| load.required_gbyte_s > CROWDED * load.provided_gbyte_s)?;
    Some(
        Finding::warning(
            FindingCode::CHECKPOINTS_CROWD_NETWORK,
            say::checkpoints_crowd_network(load.required_gbyte_s, load.provided_gbyte_s, others, Seconds(lasting)),
            say::give_storage_room(),
        )
        .set_word("storage.network", &"dedicated"),
    )
}
