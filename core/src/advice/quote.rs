//! The bill as its buyer reads it: one line for each part number, under the seller's terms.

use serde::Serialize;

use crate::base::finding::{Finding, FindingCode, Severity};
use crate::base::message::{Message, say};
use crate::base::money::Money;
use crate::base::order;
use crate::design::bom::{BomLine, PartKind, PriceSource};
use crate::input::scenario::Cluster;

/// A quote. It holds no margin and no scenario key, so all of it may be shown to the customer.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Quote {
    /// Who it is for.
    pub customer: Option<String>,
    /// Its number.
    pub number: Option<String>,
    /// The last day on which it holds.
    pub valid_until: Option<String>,
    /// The decimals of the currency's minor unit, to which every amount is rounded.
    pub decimals: u32,
    /// The lines, by kind of part.
    pub sections: Vec<QuoteSection>,
    /// The sum of the sections, which is `cost.total`.
    pub subtotal: f64,
    /// The discount, as a share of that.
    pub discount_share: f64,
    /// The amount taken off.
    pub discount: f64,
    /// Tax, as a share of what is left; null if none is charged.
    pub tax_share: Option<f64>,
    /// The amount of tax.
    pub tax: f64,
    /// What is to pay, for the lines that have a price.
    pub total: f64,
    /// The design's errors and warnings, to settle before ordering.
    pub reservations: Vec<String>,
    /// The same, for `render_messages`.
    pub reservations_translatable: Vec<Message>,
}

/// Lines of like parts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct QuoteSection {
    /// Its heading.
    pub title: String,
    /// The same, for `render_messages`.
    pub title_translatable: Message,
    /// Its lines.
    pub lines: Vec<QuoteLine>,
    /// Their sum.
    pub subtotal: f64,
}

/// All of one part, whichever networks and pools it is for.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct QuoteLine {
    /// The part's id.
    pub part: String,
    /// The vendor's own number for it, from the price list.
    pub sku: Option<String>,
    /// Its name, for people.
    pub name: String,
    /// The same, for `render_messages`. The name in the catalog is not translated.
    pub name_translatable: Message,
    /// How many to order, spares included.
    pub quantity: u64,
    /// Those of them that are spares.
    pub spares: u64,
    /// The price of one; null if it has none.
    pub unit_price: Option<f64>,
    /// The price of all of them.
    pub total_price: Option<f64>,
    /// Where the price comes from.
    pub price_source: Option<PriceSource>,
    /// Whether the price was typed into the scenario, and so is from neither the price list nor a catalog.
    pub price_entered: bool,
    /// False for a part that `catalog.only` leaves out, or that stands in for one.
    pub offered: bool,
    /// The vendor's lead time.
    pub lead_time: Option<String>,
}

type Heading = fn() -> Message;

const SECTIONS: [(&[PartKind], Heading); 8] = [
    (&[PartKind::Server], say::section_servers),
    (&[PartKind::Storage], say::section_storage),
    (&[PartKind::Switch], say::section_switches),
    (&[PartKind::Nic], say::section_adapters),
    (&[PartKind::Transceiver], say::section_optics),
    (&[PartKind::Fiber, PartKind::Cable], say::section_cables),
    (&[PartKind::Other, PartKind::Facility], say::section_racks),
    (&[PartKind::Service], say::section_services),
];

impl Quote {
    pub(crate) fn of(cluster: &Cluster, bom: &[BomLine], findings: &[Finding]) -> Self {
        let (site, terms) = (&cluster.site, &cluster.terms);
        let section = |(kinds, title): (&[PartKind], Heading)| QuoteSection::of(kinds, title(), bom, cluster);
        let sections: Vec<QuoteSection> = SECTIONS.into_iter().filter_map(section).collect();
        let subtotal: Money = sections.iter().map(|section| Money::new(section.subtotal)).sum();
        let discount = site.payable(subtotal.amount() * terms.discount);
        let tax = site.payable((subtotal - discount).amount() * terms.quote.tax.unwrap_or(0.0));
        // The exclusions cover what is outside the scope.
        let is_open = |finding: &&Finding| {
            finding.severity != Severity::Note
                && finding.for_seller.is_none()
                && !finding.is(FindingCode::OUTSIDE_SCOPE)
        };
        let open: Vec<Message> = findings
            .iter()
            .filter(is_open)
            .filter_map(|finding| finding.message_translatable.clone())
            .collect();
        Self {
            customer: terms.quote.customer.clone(),
            number: terms.quote.number.clone(),
            valid_until: terms.quote.valid_until.clone(),
            decimals: site.currency_decimals,
            sections,
            subtotal: subtotal.amount(),
            discount_share: terms.discount,
            discount: discount.amount(),
            tax_share: terms.quote.tax,
            tax: tax.amount(),
            total: (subtotal - discount + tax).amount(),
            reservations: open.iter().map(Message::without_keys).collect(),
            reservations_translatable: open,
        }
    }
}

impl QuoteSection {
    fn of(kinds: &[PartKind], title: Message, bom: &[BomLine], cluster: &Cluster) -> Option<Self> {
        let mut lines: Vec<QuoteLine> = Vec::new();
        let mut of_kinds: Vec<&BomLine> = bom.iter().filter(|line| kinds.contains(&line.kind)).collect();
        // Fibers and then cables, each from the shortest up.
        order::sort_by_key(&mut of_kinds, |line| {
            f64::from(line.kind as u8) * 1e6 + line.length_m.unwrap_or(0.0)
        });
        for line in of_kinds {
            let name = name_with_gpus(line, cluster).unwrap_or_else(|| line.name_translatable.clone());
            let is_same = |known: &QuoteLine| {
                (&known.part, &known.name_translatable, known.unit_price) == (&line.part, &name, line.unit_price)
                    && known.price_entered == line.price_entered
            };
            let index = lines.iter().position(is_same).unwrap_or(lines.len());
            if index == lines.len() {
                lines.push(QuoteLine::none_of(line, name));
            }
            lines[index].add(line);
        }
        let subtotal: Money = lines.iter().filter_map(|line| line.total_price).map(Money::new).sum();
        (!lines.is_empty()).then(|| Self {
            title: title.to_string(),
            title_translatable: title,
            lines,
            subtotal: subtotal.amount(),
        })
    }
}

/// A server's name need not say what is in it, and one chassis can be quoted in several builds.
fn name_with_gpus(line: &BomLine, cluster: &Cluster) -> Option<Message> {
    let is_its_pool = |index: &usize| cluster.listed_name(*index) == line.pool.as_deref();
    let server = &cluster.pools[(0..cluster.pools.len()).find(is_its_pool)?].server;
    let is_its_server = line.kind == PartKind::Server && server.part.id == line.part && server.gpus > 0;
    is_its_server.then(|| {
        say::server_with_gpus(
            line.name_translatable.clone(),
            server.gpus * server.servers_per_order,
            &server.gpu.name,
        )
    })
}

impl QuoteLine {
    fn none_of(line: &BomLine, name: Message) -> Self {
        Self {
            part: line.part.clone(),
            sku: line.sku.clone(),
            name: name.to_string(),
            name_translatable: name,
            quantity: 0,
            spares: 0,
            unit_price: line.unit_price,
            total_price: None,
            price_source: line.price_source,
            price_entered: line.price_entered,
            offered: line.offered,
            lead_time: line.lead_time.clone(),
        }
    }

    fn add(&mut self, line: &BomLine) {
        self.quantity += line.quantity;
        self.spares += if line.spare { line.quantity } else { 0 };
        self.total_price = self
            .unit_price
            .map(|price| (Money::new(price) * self.quantity).amount());
    }
}
