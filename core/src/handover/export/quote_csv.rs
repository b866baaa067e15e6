//! The quote, for a spreadsheet.

use core::fmt;

use super::bom_csv::{BYTE_ORDER_MARK, price_basis, shown_currency};
use super::csv::write_row;
use super::links::decimal;
use crate::advice::plan::Plan;
use crate::advice::quote::QuoteLine;
use crate::base::money::Money;
use crate::design::bom::PriceSource;

const COLUMNS: [&str; 9] = [
    "Part number",
    "SKU",
    "Description",
    "Quantity",
    "Spares included",
    "Unit price",
    "Amount",
    "Price basis",
    "Lead time",
];
const DESCRIPTION: usize = 2;
const AMOUNT: usize = 6;

struct Sheet<'a> {
    out: &'a mut dyn fmt::Write,
    decimals: u32,
    has_prices: bool,
}

pub(super) fn write(plan: &Plan, out: &mut dyn fmt::Write) -> fmt::Result {
    let (quote, cost) = (&plan.quote, &plan.cost);
    out.write_char(BYTE_ORDER_MARK)?;
    write_row(out, &COLUMNS)?;
    let mut sheet = Sheet {
        out,
        decimals: quote.decimals,
        has_prices: shown_currency(cost).is_some(),
    };
    sheet.remark("Quote for", &plan.title)?;
    let details = [
        ("Customer", &quote.customer),
        ("Number", &quote.number),
        ("Valid until", &quote.valid_until),
    ];
    for (label, detail) in details {
        detail.iter().try_for_each(|detail| sheet.remark(label, detail))?;
    }
    shown_currency(cost).map_or(Ok(()), |currency| sheet.remark("Currency", currency))?;
    for section in &quote.sections {
        section.lines.iter().try_for_each(|line| sheet.line(line))?;
        sheet.sum(&format!("Subtotal: {}", section.title), section.subtotal)?;
    }
    sheet.sum("Subtotal", quote.subtotal)?;
    if quote.discount_share > 0.0 {
        sheet.sum(
            &format!("Less discount of {}%", decimal(quote.discount_share * 100.0)),
            quote.discount,
        )?;
    }
    if let Some(share) = quote.tax_share {
        sheet.sum(&format!("Tax at {}%", decimal(share * 100.0)), quote.tax)?;
    }
    sheet.sum(
        if cost.complete {
            "Total"
        } else {
            "Total of the priced lines"
        },
        quote.total,
    )?;
    price_basis(cost)
        .iter()
        .try_for_each(|basis| sheet.remark("Prices", basis))?;
    plan.exclusions
        .iter()
        .try_for_each(|sentence| sheet.remark("Excluded", sentence))?;
    quote
        .reservations
        .iter()
        .try_for_each(|sentence| sheet.remark("To settle", sentence))
}

impl Sheet<'_> {
    fn remark(&mut self, label: &str, text: &str) -> fmt::Result {
        let mut cells = [""; COLUMNS.len()];
        let remark = format!("{label}: {text}");
        cells[DESCRIPTION] = &remark;
        write_row(self.out, &cells)
    }

    fn sum(&mut self, label: &str, amount: f64) -> fmt::Result {
        if !self.has_prices {
            return Ok(());
        }
        let (mut cells, amount) = ([""; COLUMNS.len()], self.money(Some(amount)));
        (cells[DESCRIPTION], cells[AMOUNT]) = (label, &amount);
        write_row(self.out, &cells)
    }

    fn line(&mut self, line: &QuoteLine) -> fmt::Result {
        let basis = match line.price_source {
            None => "on request",
            Some(_) if line.price_entered => "entered by hand",
            Some(PriceSource::Given) => "",
            Some(PriceSource::Catalog) => "indicative",
            Some(PriceSource::Estimate) => "estimate",
        };
        let cells: [&str; COLUMNS.len()] = [
            &line.part.to_ascii_uppercase(),
            line.sku.as_deref().unwrap_or_default(),
            &line.name,
            &line.quantity.to_string(),
            &line.spares.to_string(),
            &self.money(line.unit_price),
            &self.money(line.total_price),
            basis,
            line.lead_time.as_deref().unwrap_or_default(),
        ];
        write_row(self.out, &cells)
    }

    /// With every decimal of the minor unit.
    fn money(&self, amount: Option<f64>) -> String {
        let Some(digits) = amount.map(|amount| Money::new(amount).to_string()) else {
            return String::new();
        };
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        match self.decimals as usize {
            0 => digits,
            decimals => format!("{whole}.{fraction:0<decimals$}"),
        }
    }
}
