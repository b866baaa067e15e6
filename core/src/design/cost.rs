//! What a cluster costs to buy and to own.

use serde::Serialize;

use crate::base::message::{Amount, say};
use crate::base::money::Money;
use crate::base::units::Watts;
use crate::base::working::Working;
use crate::design::bom::{Installation, Item, PartKind};
use crate::design::networks::NetworkKind;
use crate::design::ownership::{Asset, Ownership, Rental};
use crate::design::power::Power;
use crate::input::catalog::Basis;
use crate::input::scenario::Cluster;

/// What the cluster costs. Amounts leave out unpriced lines; `complete` says whether there are any.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Cost {
    /// The ISO 4217 code of every amount.
    pub currency: String,
    /// The capital cost: the sum of the bill's lines.
    pub total: f64,
    /// The part of it that is the networks, with their adapters and spares.
    pub network: f64,
    /// Whether every line has a price.
    pub complete: bool,
    /// Lines without one.
    pub unpriced_lines: u32,
    /// The total by kind of part.
    pub by_kind: CostByKind,
    /// `network` by network.
    pub by_network: ByNetwork,
    /// The total for each GPU; 0 without any.
    pub per_gpu: f64,
    /// `network` for each GPU.
    pub network_per_gpu: f64,
    /// The compute fabric's cost for each link to a server; null without one.
    pub compute_per_port: Option<f64>,
    /// `network` as a share of the total; null if a line is unpriced.
    pub network_share: Option<f64>,
    /// The share of the total at built-in prices, which are indicative.
    pub indicative_share: f64,
    /// The share of the total at built-in prices that are estimates.
    pub estimated_share: f64,
    /// The cost of owning it.
    pub ownership: Ownership,
    /// Renting instead; null unless the scenario gives a rent.
    pub rental: Option<Rental>,
}

/// Capital cost by kind of part.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CostByKind {
    /// Servers.
    pub server: f64,
    /// Switches.
    pub switch: f64,
    /// Adapters.
    pub nic: f64,
    /// Optical modules.
    pub transceiver: f64,
    /// Fibers.
    pub fiber: f64,
    /// Cables.
    pub cable: f64,
    /// Racks, fabric managers and patch panels.
    pub other: f64,
    /// Storage systems and drives.
    pub storage: f64,
    /// PDUs and coolant units.
    pub facility: f64,
    /// Software and services.
    pub service: f64,
}

/// A figure for each network.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ByNetwork {
    /// The compute fabrics.
    pub compute: f64,
    /// The storage network.
    pub storage: f64,
    /// The front-end network.
    pub frontend: f64,
    /// The management network and fabric managers.
    pub management: f64,
}

impl Cost {
    /// Cheap enough for a search's inner loop.
    pub(crate) fn of(cluster: &Cluster, installation: &Installation) -> Self {
        let items = &installation.items;
        let sum = |counts: &dyn Fn(&Item) -> bool| {
            items
                .iter()
                .filter(|item| counts(item))
                .filter_map(Item::total)
                .sum::<Money>()
                .amount()
        };
        let of_kind = |kind| sum(&|item| item.kind == kind);
        let of_network = |network| sum(&|item| item.network == Some(network));
        let (total, network) = (sum(&|_| true), sum(&|item| item.network.is_some()));
        let share = |part: f64| if total > 0.0 { part / total } else { 0.0 };
        let unpriced_lines = items.iter().filter(|item| item.unit_price.is_none()).count() as u32;
        let ports: u64 = installation.fabrics().map(|fabric| fabric.present.host_links()).sum();
        let (gpus, compute) = (cluster.gpus(), of_network(NetworkKind::Compute));
        let per_gpu = |amount: f64| {
            if gpus > 0 {
                to_the_cent(amount / f64::from(gpus))
            } else {
                0.0
            }
        };
        let asset = Asset {
            gpus,
            price: total,
            is_complete: unpriced_lines == 0,
            typical: Power::typical(installation),
            max: Power::max(installation),
        };
        let ownership = Ownership::of(&asset, cluster);
        Self {
            currency: cluster.site.currency(),
            total,
            network,
            complete: unpriced_lines == 0,
            unpriced_lines,
            by_kind: CostByKind {
                server: of_kind(PartKind::Server),
                switch: of_kind(PartKind::Switch),
                nic: of_kind(PartKind::Nic),
                transceiver: of_kind(PartKind::Transceiver),
                fiber: of_kind(PartKind::Fiber),
                cable: of_kind(PartKind::Cable),
                other: of_kind(PartKind::Other),
                storage: of_kind(PartKind::Storage),
                facility: of_kind(PartKind::Facility),
                service: of_kind(PartKind::Service),
            },
            by_network: ByNetwork {
                compute,
                storage: of_network(NetworkKind::Storage),
                frontend: of_network(NetworkKind::Frontend),
                management: of_network(NetworkKind::Management),
            },
            per_gpu: per_gpu(total),
            network_per_gpu: per_gpu(network),
            compute_per_port: (ports > 0 && compute > 0.0).then(|| to_the_cent(compute / ports as f64)),
            network_share: (unpriced_lines == 0 && total > 0.0).then(|| share(network)),
            indicative_share: share(sum(&|item| {
                matches!(item.price_basis, Basis::Sourced | Basis::Estimate)
            })),
            estimated_share: share(sum(&|item| item.price_basis == Basis::Estimate)),
            rental: Rental::against(&ownership, cluster),
            ownership,
        }
    }

    pub(crate) fn working(&self, cluster: &Cluster, installation: &Installation) -> Working {
        let money = |amount: f64| Amount(amount, &self.currency);
        let mut working = Working::new("cost.total", say::capital_cost());
        let mut sums = Vec::new();
        for network in [None].into_iter().chain(NetworkKind::ALL.map(Some)) {
            let items = || installation.items.iter().filter(|item| item.network == network);
            let is_plug = |item: &&Item| matches!(item.kind, PartKind::Transceiver | PartKind::Fiber | PartKind::Cable);
            let term = |item: &Item| match item.unit_price {
                Some(price) => say::quantity_times_price(item.quantity(), &item.part.id, price.amount()),
                None => say::quantity_without_price(item.quantity(), &item.part.id),
            };
            let mut terms: Vec<_> = items().filter(|item| !is_plug(item)).map(term).collect();
            if items().any(|item| is_plug(&item)) {
                let plugs: Money = items().filter(is_plug).filter_map(Item::total).sum();
                terms.push(say::in_optics_and_cables(plugs.amount()));
            }
            if !terms.is_empty() {
                let sum = items().filter_map(Item::total).sum::<Money>().amount();
                let label = network.map_or_else(say::servers_and_racks, NetworkKind::title);
                working.step(label, say::sum_of_terms(terms, money(sum)));
                sums.push(sum);
            }
        }
        if sums.len() > 2 {
            working.step(
                say::all_networks(),
                say::sum_of_amounts(sums[1..].to_vec(), money(self.network)),
            );
        }
        let each = (cluster.gpus() > 0).then(|| say::for_each_gpu(money(self.per_gpu), cluster.gpus()));
        let gap = (!self.complete).then(|| say::without_unpriced_lines(self.unpriced_lines));
        working.step(
            say::total_label(),
            say::total_formula(sums, money(self.total), each, gap),
        );
        working
    }
}

/// What a design whose prices are hidden is ranked by. These amounts are never shown.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NotionalCost {
    pub(crate) total: f64,
    /// One pool's share.
    pub(crate) of_pool: f64,
}

impl NotionalCost {
    /// `None` unless prices are hidden.
    pub(crate) fn of(cluster: &Cluster, installation: &Installation, pool: usize) -> Option<Self> {
        let items = || installation.items.iter();
        let share = |item: &Item| item.notional_total() * installation.share_of(item, cluster, pool);
        cluster.site.hides_prices.then(|| Self {
            total: items().map(Item::notional_total).sum(),
            of_pool: items().map(share).sum(),
        })
    }
}

/// One pool's share of what the cluster costs and draws.
pub(crate) struct PoolShare {
    pub(crate) capital: f64,
    /// Whether every part that it has a share in has a price.
    pub(crate) is_complete: bool,
    pub(crate) facility_kw: f64,
    pub(crate) ownership: Ownership,
}

impl PoolShare {
    pub(crate) fn of(cluster: &Cluster, installation: &Installation, pool: usize) -> Self {
        let (mut capital, mut draw, mut rated, mut is_complete) = (Money::default(), Watts(0.0), Watts(0.0), true);
        for item in &installation.items {
            let share = installation.share_of(item, cluster, pool);
            capital = capital + Money::new(item.total().unwrap_or_default().amount() * share);
            draw += item.typical() * share;
            rated += item.max() * share;
            is_complete &= item.unit_price.is_some() || share == 0.0;
        }
        let (site, capital) = (&cluster.site, capital.amount());
        let asset = Asset {
            gpus: cluster.pools[pool].gpus(),
            price: capital,
            is_complete,
            typical: draw,
            max: rated.max(draw),
        };
        let ownership = Ownership::of(&asset, cluster);
        Self {
            capital,
            is_complete,
            facility_kw: draw.in_kw() * site.pue,
            ownership,
        }
    }
}

fn to_the_cent(amount: f64) -> f64 {
    Money::to_the_cent(amount).amount()
}
