//! The bill's quantities and prices.

use super::hall::equipment;
use super::other_items::{list_drives, list_guest_adapters};
use super::{Installation, PartKind};
use crate::base::money::Money;
use crate::base::text;
use crate::base::units::Watts;
use crate::design::cabling::Route;
use crate::design::networks::{Network, NetworkKind};
use crate::design::racks::DeviceRole;
use crate::input::catalog::{Basis, Medium, Part};
use crate::input::scenario::{Cluster, MOST_POOLS};

const RACK: &str = "generic-rack";
/// For a bill that has PDUs.
const BARE_RACK: &str = "generic-bare-rack";
/// The catalog's servers, switches, adapters and modules all cost within five times this for each watt that they draw.
const USD_PER_WATT: f64 = 45.0;
const PASSIVE_PART_USD: f64 = 100.0;

/// A line of the bill, without its prose.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub(crate) network: Option<NetworkKind>,
    /// The pool whose servers or compute fabric it is for.
    pub(crate) pool: Option<usize>,
    pub(crate) kind: PartKind,
    pub(crate) part: Part,
    /// Single devices, even where several are sold as one.
    devices: u64,
    pub(super) uses: Vec<(Use, u64)>,
    is_spare: bool,
    /// Of one order.
    pub(crate) unit_price: Option<Money>,
    pub(crate) price_basis: Basis,
}

/// What some of an item's quantity is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Use {
    Set(usize),
    Route(Route),
    /// So many in each of a pool's servers.
    Adapters {
        each: u32,
        pool: usize,
    },
    /// In a set of chassis.
    LineCards(usize),
    Racks,
    /// So many in each of a set of service nodes.
    GuestAdapters {
        each: u32,
        set: usize,
    },
    /// So many in each of a pool's servers.
    Drives {
        each: u32,
        pool: usize,
    },
    /// Trunks that hold so many fibers.
    Trunks(u64),
    PatchPanels,
    /// The scenario's extra line with this index.
    Extra(usize),
    /// Spares for so many in service.
    Spares(u64),
    /// What growth adds to so many that are there.
    AddedTo(u64),
    /// A whole fabric that has no parts list.
    Fabric,
}

impl Item {
    /// How many to order.
    pub(crate) fn quantity(&self) -> u64 {
        self.devices.div_ceil(self.part.per_order.into())
    }

    pub(crate) fn total(&self) -> Option<Money> {
        Some(self.unit_price? * self.quantity())
    }

    pub(crate) fn is_offered(&self, cluster: &Cluster) -> bool {
        cluster.parts.offers(self.part.catalog_id())
    }

    /// What all of them would cost in US dollars at a likely price, by which to rank designs whose prices are hidden.
    pub(crate) fn notional_total(&self) -> f64 {
        let by_rule_of_thumb = (self.part.typical.0 * USD_PER_WATT).max(PASSIVE_PART_USD);
        self.part.price_usd.unwrap_or(by_rule_of_thumb) * self.devices as f64
    }

    pub(crate) fn is_spare(&self) -> bool {
        self.is_spare
    }

    /// What all of them draw.
    pub(crate) fn typical(&self) -> Watts {
        self.part.typical * if self.is_spare() { 0.0 } else { self.devices as f64 }
    }

    pub(crate) fn max(&self) -> Watts {
        self.part.max * self.devices as f64
    }
}

pub(super) struct Bill<'a> {
    pub(super) cluster: &'a Cluster,
    pub(super) items: Vec<Item>,
    /// The account and catalog entry of each module or cable so far, and its item.
    plugs: Vec<(Account, Plug, usize)>,
}

/// An item's network and pool.
type Account = (Option<NetworkKind>, Option<usize>);

#[derive(Clone, Copy, PartialEq)]
enum Plug {
    Module(usize),
    Cable(usize, usize),
}

impl Installation {
    /// Servers and racks, then each network: switches, adapters, modules, fibers and cables, and then spares.
    pub(super) fn list_items(&self, cluster: &Cluster) -> Vec<Item> {
        let mut bill = Bill {
            cluster,
            items: Vec::new(),
            plugs: Vec::new(),
        };
        self.list_devices(&mut bill);
        self.list_racks(&mut bill);
        for network in self.installed_networks() {
            list_cards(network, &mut bill);
            list_guest_adapters(network, &mut bill);
        }
        list_drives(&mut bill);
        self.list_cables(&mut bill);
        self.list_trunks(&mut bill);
        self.list_extras(&mut bill);
        bill.add_spares();
        crate::base::order::sort_by_key(&mut bill.items, Item::place_in_bill);
        bill.items
    }

    /// This installation with a bill of only what an earlier stage of the same growth lacks.
    pub(crate) fn added_since(&self, earlier: &Self) -> Self {
        let line = |item: &Item| (item.network, item.pool, item.is_spare);
        let added = |item: &Item| {
            let before = earlier
                .items
                .iter()
                .find(|other| line(other) == line(item) && other.part.id == item.part.id);
            let Some(bought) = before.map(Item::quantity) else {
                return Some(item.clone());
            };
            let devices =
                item.quantity().checked_sub(bought).filter(|more| *more > 0)? * u64::from(item.part.per_order);
            Some(Item {
                devices,
                uses: vec![(Use::AddedTo(bought), devices)],
                ..item.clone()
            })
        };
        Self {
            items: self.items.iter().filter_map(added).collect(),
            ..self.clone()
        }
    }

    fn list_devices(&self, bill: &mut Bill) {
        for (index, set) in self.floor.sets.iter().enumerate().filter(|(_, set)| !set.is_included) {
            let kind = match set.role {
                DeviceRole::Server | DeviceRole::HeadNode | DeviceRole::LoginNode => PartKind::Server,
                DeviceRole::Storage | DeviceRole::ObjectStorage => PartKind::Storage,
                DeviceRole::Pdu | DeviceRole::Cdu => PartKind::Facility,
                DeviceRole::FabricManager => PartKind::Other,
                _ => PartKind::Switch,
            };
            let installed = self.floor.installed_among(&set.devices);
            bill.add(
                (set.network, set.pool),
                kind,
                &set.part,
                Use::Set(index),
                installed.into(),
            );
        }
    }

    fn list_racks(&self, bill: &mut Bill) {
        let comes_racked = |pool: usize| bill.cluster.pools[pool].server.servers_per_order > 1;
        let racks = self
            .floor
            .racks_in_use()
            .filter(|rack| !rack.is_cabinet && !rack.pool.is_some_and(comes_racked));
        let id = if bill.cluster.facility.is_some() {
            BARE_RACK
        } else {
            RACK
        };
        let count = racks.count() as u64;
        bill.add(
            (None, None),
            PartKind::Other,
            &equipment(bill.cluster, id),
            Use::Racks,
            count,
        );
    }

    fn list_cables(&self, bill: &mut Bill) {
        for run in &self.cables.runs {
            let (account, purpose) = (self.account_of(run.route), Use::Route(run.route));
            for tally in &run.tallies {
                let Some(harness) = tally.selection.harness else {
                    let gbps = text::number(run.joint.gbps).replace(',', "");
                    let part = Part::unknown(
                        &format!("unmated-{gbps}g-link"),
                        &format!("{gbps}G link for which nothing mates"),
                    );
                    bill.add(account, PartKind::Cable, &part, purpose, tally.links);
                    continue;
                };
                for (module, count) in harness.modules.into_iter().flatten().zip(tally.modules) {
                    bill.add_plug(account, Plug::Module(module), purpose, count);
                }
                bill.add_plug(
                    account,
                    Plug::Cable(harness.cable, tally.cord_stock().unwrap_or(harness.stock)),
                    purpose,
                    tally.cables * tally.pieces(),
                );
            }
        }
    }

    fn account_of(&self, route: Route) -> Account {
        let owner = self.floor.sets[route.upper_set].pool;
        (
            Some(route.network),
            owner.filter(|_| route.network == NetworkKind::Compute),
        )
    }
}

/// With the seller's margin, in whole minor units, so that every line multiplies out as it is printed.
pub(super) fn selling_price(cost: f64, cluster: &Cluster) -> Money {
    cluster.site.payable(cost / (1.0 - cluster.terms.margin))
}

/// A network's adapters and line cards, or the whole of one that has no parts list.
fn list_cards(network: &Network, bill: &mut Bill) {
    let account = (Some(network.kind), network.owner);
    let Some(leaf_set) = network.leaf_set else {
        let technology = network.technology;
        let part = Part::unknown(
            &format!("{technology}-port"),
            &format!("One server port of the {technology} fabric"),
        );
        bill.add(
            account,
            PartKind::Other,
            &part,
            Use::Fabric,
            network.present.host_links(),
        );
        return;
    };
    for tier in 0..network.present.tiers.len() {
        if let Some(card) = &network.switches.at(tier).line_card {
            bill.add(
                account,
                PartKind::Switch,
                &card.part,
                Use::LineCards(leaf_set + tier),
                network.line_cards_in(tier),
            );
        }
    }
    for hosts in &network.hosts {
        let (Some(nic), each, pool) = (&hosts.nic, hosts.nics_bought, hosts.set) else {
            continue;
        };
        let count = each * bill.cluster.pools[pool].servers;
        bill.add(
            account,
            PartKind::Nic,
            &nic.part,
            Use::Adapters { each, pool },
            count.into(),
        );
    }
}

impl Bill<'_> {
    /// Adds to the item for this part and account, and gives its index.
    pub(super) fn add(
        &mut self,
        (network, pool): Account,
        kind: PartKind,
        part: &Part,
        purpose: Use,
        count: u64,
    ) -> Option<usize> {
        if count == 0 {
            return None;
        }
        let same = self
            .items
            .iter()
            .position(|item| (item.network, item.pool) == (network, pool) && item.part == *part);
        let index = same.unwrap_or_else(|| {
            let site = &self.cluster.site;
            let price_basis = if site.listed(&part.id, &part.aliases).is_some() {
                Basis::Given
            } else {
                part.price_basis
            };
            let unit_price = site
                .price_of(part)
                .map(|cost| selling_price(cost.amount(), self.cluster));
            self.items.push(Item {
                network,
                pool,
                kind,
                part: part.clone(),
                devices: 0,
                uses: Vec::new(),
                is_spare: false,
                unit_price,
                price_basis,
            });
            self.items.len() - 1
        });
        self.items[index].add(purpose, count);
        Some(index)
    }

    fn add_plug(&mut self, account: Account, plug: Plug, purpose: Use, count: u64) {
        if let Some((.., item)) = self.plugs.iter().find(|known| (known.0, known.1) == (account, plug)) {
            return self.items[*item].add(purpose, count);
        }
        let catalog = self.cluster.parts.catalog();
        let (kind, part) = match plug {
            Plug::Module(module) => (PartKind::Transceiver, catalog.transceivers[module].part()),
            Plug::Cable(cable, stock) => {
                let is_fiber = catalog.cables[cable].medium == Some(Medium::Fiber);
                (
                    if is_fiber { PartKind::Fiber } else { PartKind::Cable },
                    catalog.cables[cable].part_at(stock),
                )
            }
        };
        let item = self.add(account, kind, &part, purpose, count);
        self.plugs.extend(item.map(|item| (account, plug, item)));
    }

    fn add_spares(&mut self) {
        for (.., item) in &self.plugs {
            let item = &self.items[*item];
            // Without the allowance, 7% of 100 would round up to 8.
            let devices = libm::ceil(item.devices as f64 * self.cluster.site.spares - 1e-9) as u64;
            if devices > 0 {
                self.items.push(Item {
                    devices,
                    uses: vec![(Use::Spares(item.devices), devices)],
                    is_spare: true,
                    ..item.clone()
                });
            }
        }
    }
}

impl Item {
    /// By network, then pool, with spares last; then by kind and by length.
    fn place_in_bill(&self) -> f64 {
        let network = self.network.map_or(0, |network| network as usize + 1);
        let section = network * (MOST_POOLS + 1) + self.pool.unwrap_or(MOST_POOLS);
        let shelf = (section * 2 + usize::from(self.is_spare())) * 16 + self.kind as usize;
        shelf as f64 * 1e6 + self.part.length_m.unwrap_or(0.0)
    }

    fn add(&mut self, purpose: Use, count: u64) {
        self.devices += count;
        match self.uses.iter_mut().find(|(known, _)| *known == purpose) {
            Some((_, so_far)) => *so_far += count,
            None if count > 0 => self.uses.push((purpose, count)),
            None => {}
        }
    }
}
