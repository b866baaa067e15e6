//! Findings on what is on offer and what has a price.

use super::{LONGEST_LIST, listed, listed_of};
use crate::base::finding::{Finding, FindingCode};
use crate::base::message::{Message, say};
use crate::base::text;
use crate::design::bom::{Installation, Item};
use crate::input::scenario::Cluster;

/// What `read_prices` found. It knew no catalog but the built-in one, so the plan says for itself which rows match no part.
pub(super) fn of_the_list(cluster: &Cluster) -> impl Iterator<Item = &Finding> {
    cluster
        .site
        .market
        .prices
        .findings
        .iter()
        .filter(|finding| !finding.is(FindingCode::PRICE_ROWS_UNMATCHED))
}

impl Installation {
    pub(super) fn not_offered(&self, cluster: &Cluster) -> Option<Finding> {
        let is_withheld = |item: &Item| !item.is_offered(cluster);
        let message = say::part_not_offered(self.parts_that(&is_withheld)?);
        Some(Finding::warning(
            FindingCode::PART_NOT_OFFERED,
            message,
            say::offer_those_parts(),
        ))
    }

    pub(super) fn left_open(&self, cluster: &Cluster) -> Option<Finding> {
        let parts = self.parts_that(&|item| cluster.parts.leaves_open(item.part.catalog_id()))?;
        Some(Finding::note(
            FindingCode::KINDS_LEFT_OPEN,
            say::kinds_left_open(parts),
            say::name_each_kind(),
        ))
    }

    pub(super) fn discontinued(&self, _: &Cluster) -> Option<Finding> {
        let parts = self.parts_that(&|item| item.part.discontinued)?;
        Some(Finding::warning(
            FindingCode::PARTS_DISCONTINUED,
            say::parts_discontinued(parts),
            say::confirm_stock(),
        ))
    }

    pub(super) fn unpriced(&self, cluster: &Cluster) -> Option<Finding> {
        let parts = self.parts_that(&|item| item.unit_price.is_none() && !cluster.site.hides_prices)?;
        let currency = cluster.site.currency();
        let remedy = match cluster.site.usd_rate {
            Some(_) => say::add_price_rows(),
            None => say::add_price_rows_or_rate(&currency),
        };
        Some(Finding::warning(
            FindingCode::UNPRICED_PARTS,
            say::unpriced_parts(&currency, parts),
            remedy,
        ))
    }

    pub(super) fn unmatched_prices(&self, cluster: &Cluster) -> Option<Finding> {
        let parts = self.items.iter().map(|item| &item.part);
        let in_bill: Vec<&String> = parts.flat_map(|part| part.aliases.iter().chain([&part.id])).collect();
        let rows = cluster.site.market.unmatched(&in_bill);
        let first_few = rows.iter().take(LONGEST_LIST);
        let parts = listed_of(
            first_few.map(|row| say::verbatim(text::quoted(&row.part))).collect(),
            rows.len(),
        )?;
        Some(Finding::note(
            FindingCode::PRICES_UNMATCHED,
            say::rows_match_no_planned_part(parts),
            say::correct_or_add_parts(),
        ))
    }

    fn parts_that(&self, matches: &dyn Fn(&Item) -> bool) -> Option<Message> {
        let mut ids: Vec<&str> = Vec::new();
        for item in self.items.iter().filter(|item| matches(item)) {
            if !ids.contains(&item.part.id.as_str()) {
                ids.push(&item.part.id);
            }
        }
        listed(ids.into_iter().map(say::verbatim).collect())
    }
}
