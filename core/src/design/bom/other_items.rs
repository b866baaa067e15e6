//! The bill's lines for what is opt-in: service nodes' adapters, drives, trunks and the user's own lines.

use super::hall::equipment;
use super::{Bill, Installation, PartKind, Use, selling_price};
use crate::design::cabling::PATCH_PANEL;
use crate::design::networks::{Network, NetworkKind};
use crate::design::racks::local_drives;
use crate::input::catalog::{Basis, Part};
use crate::input::scenario::{Cluster, CountedPer};

pub(super) fn list_guest_adapters(network: &Network, bill: &mut Bill) {
    for guests in network.guests.iter().filter(|guests| guests.buys_adapters()) {
        let (nic, _) = network.guest_end(guests, &bill.cluster.parts);
        let (each, set) = (nic.adapters_per_host(), guests.set);
        let count = (each * guests.present).into();
        bill.add(
            (Some(network.kind), None),
            PartKind::Nic,
            &nic.part,
            Use::GuestAdapters { each, set },
            count,
        );
    }
}

pub(super) fn list_drives(bill: &mut Bill) {
    let cluster = bill.cluster;
    for (index, pool) in cluster.pools.iter().enumerate() {
        if let Some((drive, each)) = local_drives(cluster, pool) {
            let count = u64::from(each) * u64::from(pool.servers);
            bill.add(
                (None, Some(index)),
                PartKind::Storage,
                &drive,
                Use::Drives { each, pool: index },
                count,
            );
        }
    }
}

impl Installation {
    pub(super) fn list_trunks(&self, bill: &mut Bill) {
        for trunks in &self.cables.trunks {
            bill.add(
                (Some(trunks.network), None),
                PartKind::Fiber,
                &trunks.part,
                Use::Trunks(trunks.fibers),
                trunks.count,
            );
        }
        // Networks share a rack's panels, and the first of them is billed.
        let network: Option<NetworkKind> = self.cables.trunks.first().map(|trunks| trunks.network);
        if network.is_some() {
            let panel = equipment(bill.cluster, PATCH_PANEL);
            bill.add(
                (network, None),
                PartKind::Other,
                &panel,
                Use::PatchPanels,
                self.cables.patch_panels,
            );
        }
    }

    pub(super) fn list_extras(&self, bill: &mut Bill) {
        let cluster = bill.cluster;
        for (index, extra) in cluster.terms.extras.iter().enumerate() {
            let id = extra.part.as_deref().map(str::trim).filter(|id| !id.is_empty());
            let part = Part {
                // This keeps it apart from another line of the same name, which may have another price.
                aliases: vec![format!("extra-{}", index + 1)],
                ..Part::unknown(
                    &id.map_or_else(|| format!("extra-{}", index + 1), str::to_ascii_lowercase),
                    extra.name.as_deref().unwrap_or_default(),
                )
            };
            let count = u64::from(extra.quantity.unwrap_or(1)) * self.count_of(extra.per, cluster);
            let item = bill.add((None, None), PartKind::Service, &part, Use::Extra(index), count);
            if let Some((item, price)) = item.zip(extra.unit_price) {
                bill.items[item].unit_price = Some(selling_price(price, cluster));
                bill.items[item].price_basis = Basis::Entered;
            }
        }
    }

    /// How many there are of what an extra line is counted for.
    pub(super) fn count_of(&self, per: Option<CountedPer>, cluster: &Cluster) -> u64 {
        match per.unwrap_or(CountedPer::Cluster) {
            CountedPer::Cluster => 1,
            CountedPer::Server => cluster.servers().into(),
            CountedPer::Gpu => cluster.gpus().into(),
            CountedPer::Rack => self.floor.racks_in_use().filter(|rack| !rack.is_cabinet).count() as u64,
        }
    }
}
