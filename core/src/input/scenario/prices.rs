//! The `prices` key.

use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Market;
use super::price_index::PriceIndex;
use crate::base::error::{ErrorCode, InputError, Result};
use crate::base::finding::Finding;
use crate::base::message::{Message, say};
use crate::base::text;
use crate::input::read::{Value, within, wrong_form};

pub(crate) const HIGHEST_PRICE: f64 = 1e12;
/// ISO 4217's code for "no currency". No built-in price converts to it, so a list in it hides them all.
pub(crate) const NO_CURRENCY: &str = "XXX";

/// Prices that replace the built-in ones, as `read_prices` gives them or written by hand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PriceList {
    /// The currency of these prices and of the plan, as a code such as `EUR`. Null means US dollars, and `XXX`
    /// that prices are hidden.
    pub currency: Option<String>,
    /// The prices, one for each part.
    pub items: Vec<PriceItem>,
    /// What one unit of another currency costs in this one: `{"USD": 0.92}`. Built-in prices are in `USD`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exchange_rates: Option<ExchangeRates>,
    /// The heading that the prices were taken from; several if the list's tables differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub price_columns: Vec<String>,
    /// Rows that name no built-in part. They are in `items` too, for parts in the scenario's own `catalog`.
    pub unmatched: Vec<RowReport>,
    /// Rows that gave no item.
    pub skipped: Vec<RowReport>,
    /// What the reader assumed, and what is worth checking.
    #[serde(deserialize_with = "in_english_only")]
    pub findings: Vec<Finding>,
    /// Within a search, what stands for this list and the scenario's `catalog`.
    #[serde(skip)]
    pub(crate) market: Option<Arc<Market>>,
}

/// One part's price.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PriceItem {
    /// The part's id, in any case.
    pub part: String,
    /// The price of one. Null is a price on application, which leaves the part unpriced.
    #[serde(default)]
    pub unit_price: Option<f64>,
    /// The vendor's own number for the part, to appear on the quote.
    #[serde(default)]
    pub sku: Option<String>,
    /// The lead time in the vendor's words, such as `6-8 weeks`.
    #[serde(default)]
    pub lead_time: Option<String>,
}

/// A row of a price list that priced no built-in part.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RowReport {
    /// The row's number, from 1, as a spreadsheet shows it.
    pub row: u32,
    /// What the row says, shortened.
    pub text: String,
    /// Why it priced nothing.
    pub reason: String,
    /// `reason`, for `render_messages`. A scenario does not keep it.
    #[serde(default, deserialize_with = "dropped", skip_serializing_if = "Option::is_none")]
    pub reason_translatable: Option<Message>,
}

impl PartialEq for RowReport {
    fn eq(&self, other: &Self) -> bool {
        (self.row, &self.text, &self.reason) == (other.row, &other.text, &other.reason)
    }
}

/// A list equals its saved copy, which has no messages.
impl PartialEq for PriceList {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            currency,
            items,
            exchange_rates,
            price_columns,
            unmatched,
            skipped,
            findings,
            market: _,
        } = self;
        (currency, items, exchange_rates) == (&other.currency, &other.items, &other.exchange_rates)
            && (price_columns, unmatched, skipped) == (&other.price_columns, &other.unmatched, &other.skipped)
            && without_messages(findings.clone()) == without_messages(other.findings.clone())
    }
}

/// A scenario keeps the reader's report in English alone: messages would swell it, and their ids do not last.
fn in_english_only<'de, D: Deserializer<'de>>(source: D) -> core::result::Result<Vec<Finding>, D::Error> {
    Vec::deserialize(source).map(without_messages)
}

fn without_messages(mut findings: Vec<Finding>) -> Vec<Finding> {
    for finding in &mut findings {
        (finding.message_translatable, finding.remedy_translatable) = (None, None);
    }
    findings
}

fn dropped<'de, D: Deserializer<'de>>(source: D) -> core::result::Result<Option<Message>, D::Error> {
    IgnoredAny::deserialize(source).map(|_| None)
}

/// Currency codes, each with the cost of one unit.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ExchangeRates(pub Vec<(String, f64)>);

impl PriceList {
    /// Checks the list. Paths in errors start at `prices`.
    pub(crate) fn validate(&self) -> Result<()> {
        self.checked_index().map(drop)
    }

    pub(super) fn checked_index(&self) -> Result<PriceIndex> {
        let index = PriceIndex::of(self.items.len(), &|row| &self.items[row].part);
        self.check(&index.firsts).map_err(|error| error.under("prices"))?;
        Ok(index)
    }

    fn check(&self, firsts: &[usize]) -> Result<()> {
        check_currency("currency", self.currency.as_deref())?;
        for (code, rate) in self.rates() {
            let path = format!("exchange_rates.{}", text::excerpt(code));
            check_currency(&path, Some(code))?;
            within(&path, Some(*rate), 1e-9, 1e9)?;
            if self.rate_from(code) != Some(*rate) {
                let fault = say::exchange_rates_conflict(self.currency());
                return Err(InputError::new(ErrorCode::Conflict, &path, fault));
            }
        }
        for (index, (item, &first)) in self.items.iter().zip(firsts).enumerate() {
            let under_item = |error: InputError| error.under(&format!("items[{index}]"));
            within("unit_price", item.unit_price, 0.0, HIGHEST_PRICE).map_err(under_item)?;
            if item.unit_price != self.items[first].unit_price {
                let fault = say::price_items_conflict(&item.part, first);
                return Err(under_item(InputError::new(ErrorCode::Conflict, "", fault)));
            }
        }
        Ok(())
    }

    /// The plan's currency, in capitals.
    pub(crate) fn currency(&self) -> String {
        self.currency.as_deref().unwrap_or("USD").to_ascii_uppercase()
    }

    pub(crate) fn item(&self, part: &str) -> Option<&PriceItem> {
        self.items
            .iter()
            .find(|item| item.part.trim().eq_ignore_ascii_case(part))
    }

    /// What one unit of `currency` costs in the plan's currency, if that is known.
    pub(crate) fn rate_from(&self, currency: &str) -> Option<f64> {
        if self.currency.as_deref().unwrap_or("USD").eq_ignore_ascii_case(currency) {
            return Some(1.0);
        }
        self.rates()
            .iter()
            .find(|(code, _)| code.eq_ignore_ascii_case(currency))
            .map(|(_, rate)| *rate)
    }

    fn rates(&self) -> &[(String, f64)] {
        self.exchange_rates.as_ref().map_or(&[], |rates| &rates.0)
    }
}

pub(crate) fn is_currency_code(code: &str) -> bool {
    code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_alphabetic())
}

pub(crate) fn check_currency(path: &str, code: Option<&str>) -> Result<()> {
    match code.filter(|code| !is_currency_code(code)) {
        Some(code) => {
            let fault = say::currency_code_malformed(code);
            Err(InputError::new(ErrorCode::UnknownValue, path, fault))
        }
        None => Ok(()),
    }
}

/// For each part, the index at which it is first named, in any case.
pub(crate) fn first_mentions(parts: &[&str]) -> Vec<usize> {
    PriceIndex::of(parts.len(), &|row| parts[row]).firsts
}

impl Serialize for ExchangeRates {
    fn serialize<S: Serializer>(&self, out: S) -> core::result::Result<S::Ok, S::Error> {
        Value::Object(
            self.0
                .iter()
                .map(|(code, rate)| (code.clone(), Value::Number(*rate)))
                .collect(),
        )
        .serialize(out)
    }
}

impl<'de> Deserialize<'de> for ExchangeRates {
    fn deserialize<D: Deserializer<'de>>(source: D) -> core::result::Result<Self, D::Error> {
        let wrong = |found: &Value| wrong_form(found, say::wanted_exchange_rates());
        let rate = |(code, rate)| {
            if let Value::Number(rate) = rate {
                Ok((code, rate))
            } else {
                Err(wrong(&rate))
            }
        };
        match Value::deserialize(source)? {
            Value::Object(entries) => entries
                .into_iter()
                .map(rate)
                .collect::<core::result::Result<_, _>>()
                .map(Self),
            other => Err(wrong(&other)),
        }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for ExchangeRates {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ExchangeRates".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "object", "additionalProperties": {"type": "number"}})
    }
}
