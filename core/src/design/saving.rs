//! What one design costs beyond another.

use crate::base::money::Money;
use crate::design::bom::{Installation, Item};
use crate::input::catalog::Basis;

/// The share by which an estimated price may well be wrong.
const ESTIMATE_ERROR: f64 = 0.25;

/// What some lines of a bill come to: an amount, and the parts that have no price.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outlay {
    priced: Money,
    /// Each part's id, once, with its quantity.
    unpriced: Vec<(String, u64)>,
    /// The same for parts whose price is an estimate, with their amount.
    estimated: Vec<(String, f64)>,
}

impl Outlay {
    pub(crate) fn of_everything(installation: &Installation) -> Self {
        Self::of(installation, &|_| true)
    }

    pub(crate) fn of_networks(installation: &Installation) -> Self {
        Self::of(installation, &|item| item.network.is_some())
    }

    fn of(installation: &Installation, counts: &dyn Fn(&Item) -> bool) -> Self {
        let mut outlay = Self::default();
        for item in installation.items.iter().filter(|item| counts(item)) {
            if let Some(total) = item.total().filter(|_| item.price_basis == Basis::Estimate) {
                outlay.add_estimated(&item.part.id, total.amount());
            }
            match item.total() {
                Some(total) => outlay.priced = outlay.priced + total,
                None => outlay.add_unpriced(&item.part.id, item.quantity()),
            }
        }
        outlay
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.priced = self.priced + other.priced;
        for (id, amount) in &other.estimated {
            self.add_estimated(id, *amount);
        }
        for (id, quantity) in &other.unpriced {
            self.add_unpriced(id, *quantity);
        }
    }

    fn add_unpriced(&mut self, id: &str, quantity: u64) {
        match self.unpriced.iter_mut().find(|(known, _)| known == id) {
            Some((_, so_far)) => *so_far += quantity,
            None => self.unpriced.push((id.into(), quantity)),
        }
    }

    /// The whole amount; unknown if a part has no price.
    pub(crate) fn amount(&self) -> Option<f64> {
        self.beyond(&Self::default())
    }

    /// Whether each buys parts at estimated prices that the other does not, and errors in those could decide between them.
    pub(crate) fn ties_with(&self, other: &Self) -> bool {
        let doubt = ESTIMATE_ERROR * self.estimated_beyond(other).min(other.estimated_beyond(self));
        self.beyond(other).is_some_and(|gap| gap.abs() < doubt)
    }

    /// What it spends at estimated prices on the parts that it has more of than `other`.
    fn estimated_beyond(&self, other: &Self) -> f64 {
        let spent_by_other = |id: &String| {
            other
                .estimated
                .iter()
                .find(|(theirs, _)| theirs == id)
                .map_or(0.0, |(_, amount)| *amount)
        };
        self.estimated
            .iter()
            .map(|(id, amount)| (amount - spent_by_other(id)).max(0.0))
            .sum()
    }

    fn add_estimated(&mut self, id: &str, amount: f64) {
        match self.estimated.iter_mut().find(|(known, _)| known == id) {
            Some((_, so_far)) => *so_far += amount,
            None => self.estimated.push((id.into(), amount)),
        }
    }

    /// What buying `other` instead would save. It is known only if both have the same unpriced parts, which then cancel.
    pub(crate) fn beyond(&self, other: &Self) -> Option<f64> {
        let cancel = self.unpriced.len() == other.unpriced.len()
            && self.unpriced.iter().all(|part| other.unpriced.contains(part));
        let has_no_prices = self.priced == Money::default() && other.priced == Money::default();
        (cancel && (self.unpriced.is_empty() || !has_no_prices)).then(|| (self.priced - other.priced).amount())
    }
}
