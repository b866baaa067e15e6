//! An installation, as a plan shows it.

use super::{BomLine, Installation, Item, PriceSource};
use crate::base::message::say;
use crate::base::money::Money;
use crate::design::cabling::Purpose;
use crate::design::networks::{Network, NetworkKind, Networks, SideNetwork, StorageSystem};
use crate::design::racks::{OutOfBand, Racks};
use crate::design::sizing::{ComputeNetwork, SwitchTier, TierRole};
use crate::input::catalog::{Basis, Technology};
use crate::input::scenario::Cluster;

impl Installation {
    pub(crate) fn describe_networks(&self, cluster: &Cluster, compute: ComputeNetwork) -> Networks {
        let describe = |kind| self.side_network(kind).map(Network::describe);
        let on_another = || SideNetwork {
            carried_by: self.storage.carrier,
            ..SideNetwork::default()
        };
        let installed = |set: usize| self.floor.installed_among(&self.floor.sets[set].devices);
        Networks {
            compute,
            storage: describe(NetworkKind::Storage).unwrap_or_else(on_another),
            frontend: describe(NetworkKind::Frontend).unwrap_or_default(),
            management: self
                .out_of_band
                .as_ref()
                .map(|network| self.describe_management(network))
                .unwrap_or_default(),
            storage_load: self.storage.load(cluster),
            storage_systems: StorageSystem::all_on(&self.networks),
            fabric_managers: self.managers.iter().map(|managers| installed(managers.set)).sum(),
        }
    }

    fn describe_management(&self, network: &OutOfBand) -> SideNetwork {
        let links = |purpose, upper_set: Option<usize>| -> u64 {
            let runs = self
                .cables
                .runs
                .iter()
                .filter(|run| (run.route.network, run.route.purpose) == (NetworkKind::Management, purpose));
            let runs = runs.filter(|run| upper_set.is_none_or(|set| run.route.upper_set == set));
            runs.flat_map(|run| &run.tallies).map(|tally| tally.links).sum()
        };
        let (mut switches, mut ports, mut switch) = (0, 0, String::new());
        for leaves in &network.leaves {
            let set = &self.floor.sets[leaves.set];
            let installed = u64::from(self.floor.installed_among(&set.devices));
            switches += installed;
            ports += installed * u64::from(leaves.ports + leaves.uplinks);
            if installed > 0 {
                switch.clone_from(&set.part.id);
            }
        }
        let downlinks = links(Purpose::Cord, None);
        let (uplinks, peer_ports) = match &network.upper {
            Some(upper) => (links(Purpose::Uplink, upper.leaf_set), 0),
            None => (0, 2 * links(Purpose::Peer, None)),
        };
        let mut above = network.upper.as_ref().map(Network::describe).unwrap_or_default();
        for (level, tier) in above.tiers.iter_mut().enumerate() {
            tier.role = TierRole::of(level + 1);
        }
        if let Some(spines) = above.tiers.first_mut() {
            // Leaves for racks that are not built yet leave their ports empty.
            spines.free_ports += spines.downlinks - uplinks;
            spines.downlinks = uplinks;
        }
        let free_ports = ports - downlinks - uplinks - peer_ports;
        let leaves = SwitchTier {
            role: TierRole::Leaf,
            switch: switch.clone(),
            switches,
            downlinks,
            uplinks,
            free_ports,
            oversubscription: 1.0,
        };
        above.tiers.insert(0, leaves);
        SideNetwork {
            carried_by: Some(NetworkKind::Management),
            technology: Some(Technology::Roce),
            switch: Some(switch),
            switches: switches + above.switches,
            host_links: downlinks,
            host_link_gbps: Some(1.0),
            ..above
        }
    }

    pub(crate) fn racks(&self, cluster: &Cluster) -> Racks {
        Racks::describe(&self.floor, cluster)
    }

    pub(crate) fn lines(&self, cluster: &Cluster) -> Vec<BomLine> {
        self.items.iter().map(|item| self.line(item, cluster)).collect()
    }

    fn line(&self, item: &Item, cluster: &Cluster) -> BomLine {
        let part = &item.part;
        let listed = cluster.site.listed(&part.id, &part.aliases);
        let reason = self.reason_for(item, cluster);
        let part_unconfirmed = part.id_is_guessed && cluster.site.market.row_of(&part.id).is_none();
        let typical_w = item.typical().0 / item.quantity() as f64;
        let name = match part_unconfirmed {
            true => say::part_number_unconfirmed(super::coding::name_of(part)),
            false => self.name_to_order(item, cluster),
        };
        BomLine {
            network: item.network,
            pool: item.pool.and_then(|pool| cluster.listed_name(pool)).map(String::from),
            kind: item.kind,
            part: part.id.clone(),
            name: name.to_string(),
            name_translatable: name,
            part_unconfirmed,
            length_m: part.length_m,
            quantity: item.quantity(),
            reason: reason.to_string(),
            reason_translatable: reason,
            spare: item.is_spare(),
            unit_price: item.unit_price.map(Money::amount),
            total_price: item.total().map(Money::amount),
            price_source: item.unit_price.map(|_| match item.price_basis {
                Basis::Given | Basis::Entered => PriceSource::Given,
                Basis::Sourced => PriceSource::Catalog,
                Basis::Estimate => PriceSource::Estimate,
            }),
            price_entered: item.unit_price.is_some() && item.price_basis == Basis::Entered,
            offered: item.is_offered(cluster),
            typical_w,
            watts_estimated: part.watts_basis == Basis::Estimate && typical_w > 0.0,
            sku: listed.and_then(|item| item.sku.clone()),
            lead_time: listed.and_then(|item| item.lead_time.clone()),
        }
    }
}
