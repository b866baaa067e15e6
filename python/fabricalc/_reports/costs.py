"""What a plan's quote and costs show of themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .._blocks import Block, Figure, Figures, Heading, Paragraph, Title
from .._format import counted, exact_money, money, number, percent
from .common import NO_CURRENCY, grid, if_known

if TYPE_CHECKING:
    from ..results import Cost, Ownership, Quote, QuoteLine, Rental

KINDS = {
    "server": "Servers",
    "storage": "Storage",
    "switch": "Switches",
    "nic": "Adapters",
    "transceiver": "Optics",
    "fiber": "Fibers",
    "cable": "Cables",
    "facility": "PDUs and coolant units",
    "other": "Racks and other equipment",
    "service": "Software and services",
}
PRICE_MARKS: dict[str | None, str] = {"catalog": "*", "estimate": "**"}
ENTERED_MARK = "+"
FOOTNOTES = {
    "*": "An indicative price from the catalog; not an offer.",
    "**": "An estimate; not an offer.",
    ENTERED_MARK: "A price that was typed into the scenario, and is not from the price list.",
}


def quote(result: Quote, title: str, currency: str, exclusions: list[str]) -> Iterator[Block]:
    yield Title(f"Quote for {title}")
    terms = {"Customer": result.customer, "Number": result.number, "Valid until": result.valid_until}
    yield from (Paragraph(f"{label}: {text}") for label, text in terms.items() if text)
    lines = [line for section in result.sections for line in section.lines]
    rows = [_line(line, currency, result.decimals) for line in lines]
    headings, first = {}, 0
    for section in result.sections:
        subtotal = f": {exact_money(section.subtotal, result.decimals)} {currency}" if section.subtotal else ""
        headings[first], first = section.title + subtotal, first + len(section.lines)
    yield grid(rows)._replace(headings=headings)
    if currency != NO_CURRENCY:
        yield Figures(list(_totals(result, currency, [line.unit_price for line in lines].count(None))))
    marks = set(map(_mark, lines))
    yield from (Paragraph(f"{mark} {note}") for mark, note in FOOTNOTES.items() if mark in marks)
    for heading, sentences in (("To settle before ordering", result.reservations), ("Exclusions", exclusions)):
        if sentences:
            yield Heading(heading)
            yield from map(Paragraph, sentences)


def _mark(line: QuoteLine) -> str:
    return ENTERED_MARK if line.price_entered else PRICE_MARKS.get(line.price_source, "")


def _line(line: QuoteLine, currency: str, decimals: int) -> dict[str, Any]:
    notes = [f"includes {counted(line.spares, 'spare')}"] if line.spares else []
    notes += [f"lead time: {line.lead_time}"] if line.lead_time else []
    return {
        "Quantity": line.quantity,
        "Part": f"{line.sku or line.part}: {line.name}" + (f" ({'; '.join(notes)})" if notes else ""),
        f"Each, {currency}": if_known(exact_money, line.unit_price, decimals),
        f"Total, {currency}": if_known(exact_money, line.total_price, decimals),
        "": _mark(line),
    }


def _totals(result: Quote, currency: str, unpriced: int) -> Iterator[Figure]:
    def figure(label: str, amount: float, detail: str = "") -> Figure:
        return Figure(label, f"{exact_money(amount, result.decimals)} {currency}", detail)

    if result.discount or result.tax_share is not None:
        yield figure("Subtotal", result.subtotal)
    if result.discount:
        yield figure("Discount", -result.discount, f"{number(100 * result.discount_share, 6)}%")
    caveats = [f"without {counted(unpriced, 'unpriced line')}"] if unpriced else []
    if result.tax_share is None:
        caveats.append("before tax")
    else:
        yield figure("Tax", result.tax, f"{number(100 * result.tax_share, 6)}%")
    yield figure("Total", result.total, "; ".join(caveats))


def headlines(cost: Cost) -> Iterator[Figure]:
    if cost.currency == NO_CURRENCY:
        return
    bound = "" if cost.complete else "at least "
    share = f"{percent(cost.network_share)} of the total" if cost.network_share is not None else ""
    yield Figure("Network cost", bound + money(cost.network, cost.currency), share)
    caveats = [] if cost.complete else [f"{counted(cost.unpriced_lines, 'line')} unpriced"]
    if cost.indicative_share:
        caveats.append(f"{percent(cost.indicative_share)} at indicative prices")
    yield Figure("Total cost", bound + money(cost.total, cost.currency), "; ".join(caveats))
    yield from _hourly(cost.ownership, cost.currency)
    if cost.rental:
        yield from _against_renting(cost.rental, cost.currency)


def cost(result: Cost) -> Iterator[Block]:
    yield Title("Cost")
    yield Figures(list(headlines(result)))
    yield Heading("To buy")
    amounts = {KINDS.get(kind, kind): amount for kind, amount in result.by_kind.to_dict().items()}
    yield _shares(amounts, result.currency)
    yield Heading(f"To own for {_years(result.ownership)}")
    yield _running(result.ownership, result.currency)


def ownership(result: Ownership, currency: str) -> Iterator[Block]:
    yield Title(f"To own for {_years(result)}")
    yield _running(result, currency)
    yield Figures(list(_hourly(result, currency)))


def rental(result: Rental, currency: str) -> Iterator[Block]:
    yield Title("Renting the same GPU-hours")
    yield Figures([Figure("Rent in all", money(result.total, currency)), *_against_renting(result, currency)])


def _years(result: Ownership) -> str:
    return f"{number(result.years)} {'year' if result.years == 1 else 'years'}"


def _running(result: Ownership, currency: str) -> Block:
    amounts = {
        "Capital": result.capital,
        "Interest": result.financing,
        "Support": result.support,
        "Energy": result.energy,
        "Colocation": result.colocation,
    }
    return _shares(amounts, currency, is_complete=result.total is not None)


def _shares(amounts: dict[str, float | None], currency: str, *, is_complete: bool = True) -> Block:
    total = sum(filter(None, amounts.values()))
    listed = [(label, amount) for label, amount in amounts.items() if amount != 0]
    rows = [
        {"": label, currency: if_known(number, amount), "Share": percent(amount / total) if amount else None}
        for label, amount in [*listed, ("Total" if is_complete else "At least", total)]
    ]
    return grid(rows)


def _hourly(result: Ownership, currency: str) -> Iterator[Figure]:
    if result.per_gpu_hour and result.total:
        detail = f"{money(result.total, currency)} over {_years(result)}"
        use = f"at {percent(result.utilization)} use"
        yield Figure("Owning, per GPU-hour", money(result.per_gpu_hour, currency), f"{use}; {detail}")


def _against_renting(result: Rental, currency: str) -> Iterator[Figure]:
    verdicts = []
    if result.saving is not None:
        verdicts.append(f"{'owning' if result.saving >= 0 else 'renting'} saves {money(abs(result.saving), currency)}")
    if (even := result.break_even_utilization) is not None:
        verdicts.append(f"break-even at {percent(even)} use" if even <= 1 else "owning never pays")
    yield Figure("Renting, per GPU-hour", money(result.per_gpu_hour, currency), "; ".join(verdicts))
