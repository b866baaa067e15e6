//! Price lists.

finding_codes! {
    PRICE_ALIASES_DIFFER = "price_aliases_differ",
    PRICE_COLUMN_CHOSEN = "price_column_chosen",
    PRICE_CURRENCY_UNKNOWN = "price_currency_unknown",
    PRICE_DISCOUNT_NOT_APPLIED = "price_discount_not_applied",
    PRICE_ROWS_SKIPPED = "price_rows_skipped",
    PRICE_ROWS_UNMATCHED = "price_rows_unmatched",
    PRICE_THREE_DECIMALS = "price_three_decimals",
    PRICE_ZERO = "price_zero",
}

// A row's number is a label, as in the spreadsheet, and so is `Text`: it is never grouped.
messages! {
    // The file.
    price_list_is_markup() = "this is HTML or XML; open it and save the sheet as CSV";
    price_list_empty() = "the list has no prices; give a header, then a row for each part";
    price_list_too_large(cells: Count, columns: Count) =
        "the list is over the limit of {cells} cells or {columns} columns; keep only those that you need";
    price_json_not_a_table() = r#"this JSON is not a table; give a list such as [{"part": "qm9700", "price": 32870}]"#;
    price_json_ragged() = "does not have the same rows as the other columns; give every column a value for each row";
    price_quote_unclosed(text: Excerpt) = r#""{text}" opens a quotation mark that is never closed; close or remove it"#;
    price_title_scales(title: Excerpt) =
        r#""{title}" scales the prices; convert them to whole currency units, and remove this row"#;

    // Columns.
    price_header_missing(text: Excerpt) =
        "\"{text}\" is not a header with a part and a unit price; head the columns \"Part\" and \"Price\", separate \
         them with commas, semicolons or tabs, or name the price's heading with {@price_column}";
    price_column_missing(text: Excerpt, heading: Excerpt) =
        r#""{text}" has no column headed "{heading}"; give {@price_column} as the file spells it"#;
    price_column_scaled(heading: Excerpt) =
        r#""{heading}" is not the price of one part in whole currency units; convert the column, and rename it"#;
    price_column_ambiguous(headings: List<Excerpt>) =
        r#"any of "{headings*", "}" could be the unit price; name the one to use"#;
    price_column_to_publish(headings: List<Excerpt>) =
        r#""{headings*", "|" or "}" may be what the seller pays; name the column to publish"#;
    price_column_chosen(headings: List<Excerpt>, taken: Excerpt) =
        r#"Of the columns "{headings*", "}", prices were taken from "{taken}"."#;
    price_column_chosen_is_cost(headings: List<Excerpt>, taken: Excerpt) =
        r#"Of the columns "{headings*", "}", prices were taken from "{taken}", which may be what the seller pays."#;
    price_column_chosen_remedy() = "Set {@price_column} to use another.";
    price_discount_not_applied(price: Excerpt, discount: Excerpt) =
        r#"Prices are as in "{price}"; "{discount}" was not applied."#;
    price_discount_remedy() = "If those prices are before the discount, add a column of net prices.";

    // Rows that are refused.
    price_row_misaligned(text: Excerpt) =
        "\"{text}\" does not line up with the header; put quotes around cells that contain the separator, and give \
         every column a heading";
    price_of_a_lot(lot: Excerpt) = r#""{lot}" is more than one part; give the price of one"#;
    price_unreadable(price: Excerpt) = r#""{price}" is not a price; write one number in full, or POA, or leave it blank"#;
    price_negative(price: Excerpt, part: Excerpt) =
        r#""{price}" is a negative price for "{part}"; correct it or remove the row"#;
    price_too_large(price: Excerpt) = r#""{price}" is too large for a price; check the column"#;
    price_separator_differs(price: Excerpt, separator: Text) =
        r#""{price}" does not have "{separator}" as its decimal separator; correct it or {@decimal_separator}"#;
    price_separator_ambiguous(price: Excerpt, separator: Text) =
        "\"{price}\" is ambiguous, since \"{separator}\" may mark thousands or decimals; set {@decimal_separator} to \
         \".\" or \",\", or write the price with two decimals";
    price_rows_conflict(part: Excerpt, price: Excerpt, earlier_price: Excerpt, earlier_row: Text) =
        r#""{part}" is priced "{price}" here but "{earlier_price}" in row {earlier_row}; keep one of the rows"#;
    price_items_conflict(part: Excerpt, index: Text) = "\"{part}\" has another price in {@prices.items}[{index}]; keep one";

    // Currencies.
    currency_unknown(text: Excerpt) = r#""{text}" is not a currency; write a code such as USD or EUR"#;
    currency_code_malformed(code: Excerpt) = r#""{code}" is not a currency code; give three letters, such as USD or EUR"#;
    currency_ambiguous(codes: List<Text>) = "the list could be in any of {codes}; say which with the {@currency} option";
    currency_differs(text: Excerpt, currency: Text) =
        r#""{text}" differs from the list's currency, {currency}; convert the prices to one currency"#;
    currency_sign_differs(text: Excerpt, meaning: Excerpt, currency: Text) =
        r#""{text}" ({meaning}) differs from the list's currency, {currency}; convert the prices to one currency"#;
    exchange_rates_conflict(currency: Text) =
        "contradicts another rate; give each other currency's cost in {currency}, once";
    wanted_exchange_rates() = r#"rates by currency, such as {"USD": 0.92}"#;

    // Why a row priced nothing.
    price_row_is_a_title() = "a title, heading or note";
    price_row_lacks_part() = "a price without a part";
    price_row_outside_table() = "a part that is not under a header with a price";
    price_row_is_a_summary() = "a total, tax, discount or delivery charge";
    price_row_repeats(row: Text) = "repeats row {row}";
    price_row_unmatched() = "not in the built-in catalog";
    price_row_resembles(id: Text) = "not in the built-in catalog; if it is {id}, give that as its part";

    // Findings.
    price_currency_unknown() = "The price list names no currency, so a plan takes it to be in US dollars.";
    price_currency_remedy() = "Set the {@currency} option, or add a Currency column.";
    price_rows_unmatched(rows: Count, part: Excerpt, row: Text) =
        r#"{rows:row names|rows name} no built-in part, starting with "{part}" in row {row}."#;
    price_rows_unmatched_remedy() =
        "Give each such row the catalog's id, with your own number in a SKU column, or add the parts to {@catalog}.";
    price_rows_skipped(row: Text, reason: Phrase, text: Excerpt) = r#"Row {row} was skipped as {reason}: "{text}"."#;
    price_rows_skipped_remedy() = "Complete or move this row, and any others that were skipped.";
    price_aliases_differ(used: Text, other: Text) =
        "{used} and {other} are one part in the catalog but differ in price. A plan uses {used}.";
    price_aliases_remedy() = "Keep the row for the version that you will order.";
    price_three_decimals(price: Excerpt, row: Text) =
        r#""{price}" in row {row} was read as having three decimals, as other rows suggest."#;
    price_three_decimals_remedy() = "If it is in thousands, write it as the other rows are written.";
    price_zero(part: Excerpt, row: Text) = r#""{part}" in row {row} is priced at 0, so it counts as free."#;
    price_zero_remedy() = "If its price is unknown, leave the cell blank or write POA.";
}
