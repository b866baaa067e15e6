//! A scenario's parts and prices, read once for all the designs that are compared.

use core::any::Any;
use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::price_index::PriceIndex;
use super::{PriceItem, PriceList, Scenario};
use crate::base::error::Result;
use crate::base::table::Overlay;
use crate::input::catalog::{CatalogSpec, Parts};
use crate::input::read::check_version;

/// A result's scenarios leave out the rows of a price list that price nothing, if there are more than this.
const MOST_IDLE_ROWS: usize = 100;

/// The `catalog` and `prices` keys, validated.
#[derive(Debug)]
pub(crate) struct Market {
    pub(crate) parts: Parts,
    pub(crate) prices: PriceList,
    index: PriceIndex,
    /// For each row, whether some design has asked for it.
    asked_for: Vec<AtomicBool>,
    /// For each row, whether it is the first to name a part of the catalog.
    in_catalog: OnceLock<Vec<bool>>,
    memo: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Market {
    /// The one that the scenario has been lent, or else its own.
    pub(crate) fn of(scenario: &Scenario) -> Result<Arc<Self>> {
        check_version(scenario.version.map_or(1.0, f64::from))?;
        if let Some(market) = Self::lent_to(scenario) {
            return Ok(market.clone());
        }
        let parts = Parts::resolve(scenario.catalog.as_ref())?;
        let prices = scenario.prices.clone().unwrap_or_default();
        Ok(Arc::new(Self {
            index: prices.checked_index()?,
            asked_for: prices.items.iter().map(|_| AtomicBool::new(false)).collect(),
            in_catalog: OnceLock::new(),
            memo: OnceLock::new(),
            parts,
            prices,
        }))
    }

    fn lent_to(scenario: &Scenario) -> Option<&Arc<Self>> {
        scenario.prices.as_ref()?.market.as_ref()
    }

    /// A copy that stands on this market in place of its own `catalog` and `prices`, and so is cheap to vary.
    pub(crate) fn lend(self: &Arc<Self>, scenario: &Scenario) -> Scenario {
        let handle = Scenario {
            catalog: Some(CatalogSpec::default()),
            prices: Some(PriceList {
                market: Some(self.clone()),
                ..PriceList::default()
            }),
            ..Scenario::default()
        };
        handle.over(scenario)
    }

    /// The first row that names a part.
    pub(crate) fn row_of(&self, part: &str) -> Option<usize> {
        let row = self.index.row_of(part, &|row| &self.prices.items[row].part)?;
        self.asked_for[row].store(true, Ordering::Relaxed);
        Some(row)
    }

    /// The rows that name neither a part of the catalog nor one of `others`.
    pub(crate) fn unmatched(&self, others: &[&String]) -> Vec<&PriceItem> {
        let mut is_matched = self.in_catalog().to_vec();
        for row in others.iter().filter_map(|id| self.row_of(id)) {
            is_matched[row] = true;
        }
        let rows = self.prices.items.iter().zip(&self.index.firsts);
        rows.filter(|(_, first)| !is_matched[**first])
            .map(|(row, _)| row)
            .collect()
    }

    fn in_catalog(&self) -> &[bool] {
        self.in_catalog.get_or_init(|| {
            let mut in_catalog = vec![false; self.prices.items.len()];
            if !in_catalog.is_empty() {
                let ids = self.parts.catalog().priced_ids();
                ids.iter()
                    .filter_map(|id| self.row_of(id))
                    .for_each(|row| in_catalog[row] = true);
            }
            in_catalog
        })
    }

    /// What a later layer has worked out from these parts and prices, and keeps for the next design.
    pub(crate) fn memo<T: Any + Send + Sync + Default>(&self) -> Option<&T> {
        self.memo.get_or_init(|| Box::new(T::default())).downcast_ref()
    }

    /// The list, or only its rows that can price something if the others are many.
    fn useful_prices(&self) -> PriceList {
        let prices = &self.prices;
        if prices.items.len() <= MOST_IDLE_ROWS {
            return prices.clone();
        }
        let is_useful = |row: &usize| self.in_catalog()[*row] || self.asked_for[*row].load(Ordering::Relaxed);
        let useful: Vec<usize> = (0..prices.items.len()).filter(is_useful).collect();
        if prices.items.len() - useful.len() <= MOST_IDLE_ROWS {
            return prices.clone();
        }
        PriceList {
            currency: prices.currency.clone(),
            items: useful.into_iter().map(|row| prices.items[row].clone()).collect(),
            exchange_rates: prices.exchange_rates.clone(),
            price_columns: prices.price_columns.clone(),
            findings: prices.findings.clone(),
            ..PriceList::default()
        }
    }
}

/// A scenario's `catalog` and `prices`, set aside while copies of it are varied.
#[derive(Debug)]
pub(crate) struct SetAside {
    /// `None` if an outer call has set them aside already.
    market: Option<Arc<Market>>,
    catalog: Option<CatalogSpec>,
    has_prices: bool,
}

impl SetAside {
    /// Also gives the scenario to vary. No copy of that may reach the user before it has passed through `put_back`.
    pub(crate) fn of(scenario: &Scenario) -> Result<(Self, Scenario)> {
        let market = Market::of(scenario)?;
        let lean = market.lend(scenario);
        let aside = Self {
            market: Market::lent_to(scenario).is_none().then_some(market),
            catalog: scenario.catalog.clone(),
            has_prices: scenario.prices.is_some(),
        };
        Ok((aside, lean))
    }

    pub(crate) fn put_back(&self, scenarios: &mut dyn Iterator<Item = &mut Scenario>) {
        let Some(market) = &self.market else { return };
        let prices = self.has_prices.then(|| market.useful_prices());
        for scenario in scenarios {
            (scenario.catalog, scenario.prices) = (self.catalog.clone(), prices.clone());
        }
    }
}
