//! A plan's quote as a workbook. Amounts are formulas, so that the totals follow a price that the seller types in.

use fabricalc::{Plan, PriceSource, QuoteLine};
use rust_xlsxwriter::FormatAlign::{Left, Right};
use rust_xlsxwriter::{Format, FormatBorder, Formula, Workbook, Worksheet, XlsxError};

use super::breakdown;
use super::cells::{Column, Written, clipped, figures, text, words, write_header};

const COLUMNS: [Column; 9] = [
    ("Part", 28, Left),
    ("SKU", 14, Left),
    ("Description", 64, Left),
    ("Quantity", 11, Right),
    ("Spares in it", 13, Right),
    ("Unit price", 16, Right),
    ("Total", 19, Right),
    ("Price basis", 13, Left),
    ("Lead time", 12, Left),
];
const QUANTITY: u16 = 3;
const UNIT_PRICE: u16 = 5;
const TOTAL: u16 = 6;
const HEADER_ROW: u32 = 3;

/// The first sheet, written from the top down.
struct QuoteSheet<'a> {
    sheet: Worksheet,
    plan: &'a Plan,
    row: u32,
}

pub(crate) fn quote(plan: &Plan) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let mut first = QuoteSheet {
        sheet: Worksheet::new(),
        plan,
        row: HEADER_ROW + 1,
    };
    first.write_head()?;
    let prices = first.write_sections()?;
    first.write_remarks("Not included", &plan.exclusions)?;
    first.write_remarks("To settle before ordering", &plan.quote.reservations)?;
    book.push_worksheet(first.sheet);
    breakdown::write_bill(book.add_worksheet().set_name("Bill")?, plan, &prices)?;
    if plan.pools.len() > 1 {
        breakdown::write_pools(book.add_worksheet().set_name("Pools")?, plan)?;
    }
    book.save_to_buffer()
}

impl<'a> QuoteSheet<'a> {
    fn write_head(&mut self) -> Written {
        let Plan { quote, gpus, title, .. } = self.plan;
        let details = [
            ("Quote", &quote.number),
            ("Customer:", &quote.customer),
            ("Valid until", &quote.valid_until),
        ];
        let details = details
            .iter()
            .filter_map(|(label, detail)| Some(format!("{label} {}", detail.as_ref()?)));
        let large = Format::new().set_bold().set_font_size(14);
        self.sheet
            .write_string_with_format(0, 0, clipped(&format!("{gpus} GPUs: {title}")), &large)?;
        self.sheet.write_string(1, 0, terms(self.plan))?;
        self.sheet
            .write_string(2, 0, clipped(&details.collect::<Vec<_>>().join("  ·  ")))?;
        write_header(self.sheet.set_name("Quote")?, HEADER_ROW, &COLUMNS)
    }

    /// Gives each line with the cell of its price.
    fn write_sections(&mut self) -> Result<Vec<(&'a QuoteLine, String)>, XlsxError> {
        let (mut prices, mut subtotals) = (Vec::new(), Vec::new());
        for section in &self.plan.quote.sections {
            let first = self.row + 1;
            for line in &section.lines {
                prices.push((line, format!("Quote!F{}", self.row + 1)));
                self.write_line(line)?;
            }
            let sum = format!("SUM(G{first}:G{})", self.row);
            subtotals.push(self.write_sum(&format!("Subtotal: {}", section.title), &sum, section.subtotal)?);
        }
        self.row += 1;
        self.write_totals(&subtotals.join("+"))?;
        Ok(prices)
    }

    fn write_totals(&mut self, sum: &str) -> Written {
        let (quote, cost) = (&self.plan.quote, &self.plan.cost);
        let share_of = |amount: &str, share: f64| format!("ROUND(({amount})*{share},{})", quote.decimals);
        let percent = |share: f64| (share * 1e6).round() / 1e4;
        let mut due = self.write_sum("Subtotal", sum, quote.subtotal)?;
        if quote.discount_share > 0.0 {
            let label = format!("Less discount of {}%", percent(quote.discount_share));
            let discount = self.write_sum(&label, &share_of(&due, quote.discount_share), quote.discount)?;
            due = format!("{due}-{discount}");
        }
        if let Some(share) = quote.tax_share {
            let tax = self.write_sum(
                &format!("Tax at {}%", percent(share)),
                &share_of(&due, share),
                quote.tax,
            )?;
            due = format!("{due}+{tax}");
        }
        let label = if cost.complete { "Total" } else { "Total, incomplete" };
        let label = currency(self.plan).map_or(label.into(), |currency| format!("{label} ({currency})"));
        self.write_sum(&label, &due, quote.total).map(drop)
    }

    fn write_line(&mut self, line: &QuoteLine) -> Written {
        let (row, money) = (self.row, figures(self.plan.quote.decimals));
        let basis = match line.price_source {
            None => "on request",
            Some(PriceSource::Catalog) => "indicative",
            Some(PriceSource::Estimate) => "estimate",
            Some(_) if line.price_entered => "entered by hand",
            Some(_) => "",
        };
        let names = [line.part.clone(), text(line.sku.as_ref()), line.name.clone()];
        let remarks = [basis.into(), text(line.lead_time.as_ref())];
        let total = Formula::new(format!(r#"IF(F{n}="","",D{n}*F{n})"#, n = row + 1));
        self.sheet
            .write_row_with_format(row, 0, names.map(|cell| clipped(&cell)), &words())?
            .write_row_with_format(row, QUANTITY, [line.quantity as f64, line.spares as f64], &figures(0))?
            .write_with_format(row, UNIT_PRICE, line.unit_price, &money)?
            .write_formula_with_format(row, TOTAL, total.set_result(text(line.total_price)), &money)?
            .write_row_with_format(row, TOTAL + 1, remarks.map(|cell| clipped(&cell)), &words())?;
        self.row += 1;
        Ok(())
    }

    /// Gives the amount's cell.
    fn write_sum(&mut self, label: &str, formula: &str, amount: f64) -> Result<String, XlsxError> {
        let ruled = |format: Format| format.set_bold().set_border_top(FormatBorder::Thin);
        let (row, rule) = (self.row, ruled(Format::new().set_align(Left).set_indent(1)));
        let formula = Formula::new(formula).set_result(amount.to_string());
        self.sheet
            .write_row_with_format(row, 0, [""; COLUMNS.len()], &rule)?
            .write_string_with_format(row, 0, label, &rule)?
            .write_formula_with_format(row, TOTAL, formula, &ruled(figures(self.plan.quote.decimals)))?;
        self.row += 1;
        Ok(format!("G{}", self.row))
    }

    fn write_remarks(&mut self, heading: &str, sentences: &[String]) -> Written {
        if sentences.is_empty() {
            return Ok(());
        }
        self.sheet
            .write_string_with_format(self.row + 1, 0, heading, &Format::new().set_bold())?;
        self.row += 2;
        for sentence in sentences {
            self.sheet
                .merge_range(self.row, 0, self.row, TOTAL, &clipped(sentence), &words())?;
            // A merged cell does not grow with its text. About 150 characters fill one line.
            self.sheet
                .set_row_height(self.row, 15 * sentence.len().div_ceil(150).min(20) as u32)?;
            self.row += 1;
        }
        Ok(())
    }
}

/// `None` where prices are hidden.
fn currency(plan: &Plan) -> Option<&str> {
    Some(plan.cost.currency.as_str()).filter(|currency| *currency != "XXX")
}

fn terms(plan: &Plan) -> String {
    let Some(currency) = currency(plan) else {
        return "Prices are on request.".into();
    };
    let mut terms = format!("Prices in {currency}.");
    if plan.cost.indicative_share > 0.0 {
        terms += &format!(
            " Prices that are not from the price list are indicative, as of {}; {:.0}% of the total is at estimates with no source.",
            plan.catalog_date,
            plan.cost.estimated_share * 100.0
        );
    }
    if !plan.cost.complete {
        terms += &format!(
            " Lines without a price, which the total leaves out: {}.",
            plan.cost.unpriced_lines
        );
    }
    terms
}
