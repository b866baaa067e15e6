//! The bill of materials, for a spreadsheet.

use core::fmt;

use super::csv::write_row;
use crate::advice::evaluate::Design;
use crate::base::money::Money;
use crate::base::text;
use crate::design::bom::BomLine;
use crate::design::cost::Cost;
use crate::input::catalog::CATALOG_DATE;
use crate::input::scenario::NO_CURRENCY;

/// Without it, Excel reads the file in the system's code page.
pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
const COLUMNS: [&str; 16] = [
    "network",
    "kind",
    "part",
    "sku",
    "name",
    "length_m",
    "quantity",
    "unit_price",
    "total_price",
    "currency",
    "price_source",
    "lead_time",
    "typical_w",
    "watts_source",
    "reason",
    "pool",
];

pub(super) fn write(design: &Design, earlier: Option<&Design>, out: &mut dyn fmt::Write) -> fmt::Result {
    let added = earlier.map(|earlier| design.installation.added_since(&earlier.installation));
    let (cluster, installation) = (&design.cluster, added.as_ref().unwrap_or(&design.installation));
    let (cost, lines) = (Cost::of(cluster, installation), installation.lines(cluster));
    // Only a scenario with pools has the last column.
    let columns = COLUMNS.len() - usize::from(!cluster.lists_pools);
    out.write_char(BYTE_ORDER_MARK)?;
    write_row(out, &COLUMNS[..columns])?;
    let currency = shown_currency(&cost).unwrap_or_default();
    for line in &lines {
        write_line(out, line, currency, columns)?;
    }
    let total = number(Some(cost.total).filter(|_| lines.len() > cost.unpriced_lines as usize));
    let exclusions = design.installation.exclusions(cluster);
    let remarks: Vec<String> = price_basis(&cost)
        .into_iter()
        .chain(exclusions.iter().map(ToString::to_string))
        .collect();
    let remarks = remarks.join(" ");
    let cells = COLUMNS.map(|column| match column {
        "name" if cost.complete => "Total",
        "name" => "Total (incomplete: some lines are unpriced)",
        "total_price" => &total,
        "currency" => currency,
        "reason" => &remarks,
        _ => "",
    });
    write_row(out, &cells[..columns])
}

/// `None` where prices are hidden.
pub(super) fn shown_currency(cost: &Cost) -> Option<&str> {
    Some(cost.currency.as_str()).filter(|currency| *currency != NO_CURRENCY)
}

pub(super) fn price_basis(cost: &Cost) -> Option<String> {
    let [built_in, estimated] = [cost.indicative_share, cost.estimated_share].map(text::percent);
    let basis =
        format!("{built_in} is at indicative prices of {CATALOG_DATE}, and {estimated} at estimates with no source.");
    (cost.indicative_share > 0.0).then_some(basis)
}

fn write_line(out: &mut dyn fmt::Write, line: &BomLine, currency: &str, columns: usize) -> fmt::Result {
    let spare = if line.spare { " (spare)" } else { "" };
    let entered = if line.price_entered {
        " (price entered by hand)"
    } else {
        ""
    };
    let cells: [&str; COLUMNS.len()] = [
        &line.network.map(|network| network.to_string()).unwrap_or_default(),
        &line.kind.to_string(),
        &line.part,
        line.sku.as_deref().unwrap_or_default(),
        &format!("{}{spare}{entered}", line.name),
        &number(line.length_m),
        &line.quantity.to_string(),
        &number(line.unit_price),
        &number(line.total_price),
        currency,
        &line.price_source.map_or("unpriced".into(), |source| source.to_string()),
        line.lead_time.as_deref().unwrap_or_default(),
        &number(Some(line.typical_w)),
        if line.watts_estimated { "estimate" } else { "" },
        &line.reason,
        line.pool.as_deref().unwrap_or_default(),
    ];
    write_row(out, &cells[..columns])
}

/// To four decimals at most, and never with an exponent.
fn number(number: Option<f64>) -> String {
    number.map(|number| Money::new(number).to_string()).unwrap_or_default()
}
