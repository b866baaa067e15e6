"""Price lists from workbooks and DataFrames, and the quote as a workbook. openpyxl is the other party."""

import datetime
import io
import zipfile
from decimal import Decimal

import openpyxl
import pandas as pd
import polars as pl
import pytest

import fabricalc

ROWS = [["Part", "Price"], ["qm9700", 32870], ["mma4z00-ns", 1.599]]
PRICES = {"qm9700": 32870, "mma4z00-ns": 1.599}


def workbook(sheets, number_format="General", hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell in sheet["B"]:
            cell.number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


def prices_in(content, **options):
    return {item.part: item.unit_price for item in fabricalc.read_prices(content, **options).items}


@pytest.mark.parametrize(
    ("number_format", "currency"),
    [
        ("#,##0.00", None),
        ('#,##0.00\\ "€"', "EUR"),
        ("#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", "EUR"),
        ('_-[$£-809]* #,##0.00_-;\\-[$£-809]* #,##0.00_-;_-[$£-809]* "-"??_-', "GBP"),
        ("[$CHF]\\ #,##0", "CHF"),
        ('"$"#,##0.00_);\\("$"#,##0.00\\)', "USD"),
        ("#,##0.00\\ _€", None),
    ],
)
def test_the_currency_comes_from_the_cells_format(number_format, currency):
    content = workbook({"Prices": ROWS}, number_format)
    assert prices_in(content) == prices_in(content, decimal_separator=",") == PRICES
    assert fabricalc.read_prices(content).currency == currency


def test_covers_and_hidden_sheets_are_passed_over():
    sheets = {"Cover": [["Price list 2026"], ["Terms: net 30 days"]], "Empty": [], "Prices": ROWS, "Cost": ROWS[:2]}
    assert prices_in(workbook(sheets, hidden=["Cost"])) == PRICES


@pytest.mark.parametrize("other", [ROWS[:2], [ROWS[0], ["qm9700", -1]]])
def test_two_price_sheets_need_a_choice(other):
    content = workbook({"List": other, "Net": ROWS})
    with pytest.raises(fabricalc.InputError, match="choose one of 'List', 'Net'"):
        fabricalc.read_prices(content)
    assert prices_in(content, sheet="Net") == PRICES


def test_an_error_gives_the_sheet_and_its_own_row_number():
    with pytest.raises(fabricalc.InputError, match="sheet 'Prices': row 5"):
        fabricalc.read_prices(workbook({"Prices": [[], [], *ROWS[:2], ["sn5600", -1]]}))


def test_a_date_is_a_date():
    rows = [["Part", "Price", "Lead time"], ["qm9700", 1, datetime.date(2027, 3, 1)]]
    for content in (workbook({"Prices": rows}), pd.DataFrame(rows[1:], columns=rows[0])):
        assert fabricalc.read_prices(content).items[0].lead_time == "2027-03-01"


def test_a_damaged_workbook_is_an_input_error():
    with pytest.raises(fabricalc.InputError, match="cannot be read as"):
        fabricalc.read_prices(workbook({"Prices": ROWS})[:500])


def raw_workbook(rows, sheets=1, **parts):
    """Every sheet is the one part that holds `rows`."""
    listed = "".join(f'<sheet name="s{index}" r:id="one"/>' for index in range(sheets))
    relation = '<Relationships><Relationship Id="one" Type="/{}" Target="{}"/></Relationships>'
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("_rels/.rels", relation.format("relationships/officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", relation.format("worksheet", "worksheets/sheet.xml"))
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{listed}</sheets></workbook>")
        archive.writestr("xl/worksheets/sheet.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
        for name, xml in parts.items():
            archive.writestr(f"xl/{name}.xml", xml)
    return file.getvalue()


def styles(number_format, count):
    formats = f'<numFmts><numFmt numFmtId="200" formatCode="{number_format}"/></numFmts>'
    return f"<styleSheet>{formats}<cellXfs>" + '<xf numFmtId="200"/>' * count + "</cellXfs></styleSheet>"


LONG = "é" * 30_000
EXPANDING = {
    "text in its cells": lambda: raw_workbook(
        '<row><c t="s"><v>0</v></c></row>' * 40_000, sharedStrings=f"<sst><si><t>{LONG}</t></si></sst>"
    ),
    "cell styles": lambda: raw_workbook("", styles=styles(LONG, 40_000)),
    "when unpacked": lambda: raw_workbook(" " * 2**27),
    "one sheet for each": lambda: raw_workbook(" " * 2**20, sheets=300),
    "repeat one part": lambda: raw_workbook(" " * 2**20, sheets=300, **{f"pad{n}": "" for n in range(300)}),
    "200,000 rows": lambda: raw_workbook("<row><c><v>1</v></c></row>" * 200_001),
    "1,000 sheets": lambda: raw_workbook("", sheets=1001),
    "4,000,000 cells": lambda: raw_workbook('<row r="1000000"><c r="A1000000"><v>1</v></c></row>', sheets=5, a=""),
}


@pytest.mark.parametrize("limit", EXPANDING)
def test_a_workbook_that_expands_too_far_is_refused(limit):
    with pytest.raises(fabricalc.InputError, match=limit):
        fabricalc.read_prices(EXPANDING[limit]())


def test_data_frames():
    columns = {"Part": [*PRICES, "sn5600"], "Price": [*PRICES.values(), None]}
    frame = pd.DataFrame(columns)
    decimals = pl.DataFrame({**columns, "Price": [Decimal("32870"), Decimal("1.599"), None]})
    indexed = frame.set_index("Part")
    for content in (frame, frame.convert_dtypes(), indexed, indexed.rename_axis(None), decimals):
        assert prices_in(content) == {**PRICES, "sn5600": None}


def quote_rows(scenario, **options):
    book = openpyxl.load_workbook(io.BytesIO(fabricalc.export(scenario, "bom-xlsx")), **options)
    header, *rows = book["Quote"].iter_rows(min_row=4)
    return [{heading.value: cell for heading, cell in zip(header, row, strict=True)} for row in rows]


def row_named(rows, label):
    return next(row for row in rows if (row["Part"].value or "").startswith(label))


def test_the_quote_marks_a_typed_price_and_names_no_currency_for_hidden_ones():
    def said(**scenario):
        book = openpyxl.load_workbook(io.BytesIO(fabricalc.export({"gpus": 16, **scenario}, "bom-xlsx")))
        return " ".join(str(cell) for sheet in book for row in sheet.values for cell in row if cell)

    assert "entered by hand" in said(server={"base": "xe9680", "price_usd": 1})
    hidden = said(prices={"currency": "XXX"})
    assert "XXX" not in hidden and "entered by hand" not in hidden


def test_the_quote_has_each_part_once_and_the_terms():
    terms = {"customer": "Example Ltd", "number": "Q-7", "margin": 0.2, "discount": 0.1, "tax": 0.19}
    plan = fabricalc.plan(gpus=256, quote=terms, site={"rack_kw": 5}, catalog={"only": ["sn5610"]})
    rows = quote_rows(plan, data_only=True)
    lines = [row for row in rows if row["Quantity"].value]
    written = [[line[key].value for key in ("Part", "Quantity", "Unit price", "Total")] for line in lines]
    quoted = [line for section in plan.quote.sections for line in section.lines]
    assert written == [[line.part, line.quantity, line.unit_price, line.total_price] for line in quoted]
    assert row_named(rows, "Total")["Total"].value == plan.quote.total
    assert row_named(quote_rows(plan), "Tax at 19%")["Total"].value.startswith("=ROUND(")

    book = openpyxl.load_workbook(io.BytesIO(fabricalc.export(plan, "bom-xlsx")), data_only=True)
    said = " ".join(str(cell) for sheet in book for row in sheet.values for cell in row if cell)
    assert all(text in said for text in ["Example Ltd", "Q-7", *plan.exclusions, *plan.quote.reservations])
    assert (
        plan.quote.reservations
        and "site.rack" not in said
        and "catalog.only" not in said
        and "margin" not in said.lower()
    )


def test_an_unpriced_line_is_blank_and_marks_the_total():
    rows = quote_rows({"fabric": {"switch": {"ports": 64, "port_gbps": 400}}}, data_only=True)
    unpriced = [line for line in rows if line["Price basis"].value == "on request"]
    assert unpriced and {line[key].value for line in unpriced for key in ("Unit price", "Total")} <= {None, ""}
    assert "incomplete" in row_named(rows, "Total")["Part"].value


def test_users_text_is_never_a_formula():
    rows = quote_rows({"server": {"base": "dgx-h100", "name": "=1+1"}})
    assert [row["Description"].data_type for row in rows if (row["Description"].value or "").startswith("=1+1")] == [
        "s"
    ]
