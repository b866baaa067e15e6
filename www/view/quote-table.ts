/** The quote's lines: one for each part number, and then discount and tax. */

import { html, nothing } from "lit";
import type { QuoteLine } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { hasTypedDiscount } from "../state/typed-prices.js";
import { written } from "../text/engine.js";
import { PRICE_MARKS, partName, partNumbers, priceCells, priceMarks, tableHead } from "./bill.js";
import { tag } from "./blocks.js";
import { bounded } from "./phrases.js";
import type { View } from "./view.js";

function row(view: View, answer: Answer, line: QuoteLine) {
  const { t, format } = view;
  const spares = line.spares
    ? tag(t("quote.spares", { count: format.number(line.spares) }))
    : nothing;
  return html`<tr>
    <th scope="row"><span>${partName(view, line)} ${spares}</span><small>${partNumbers(view, line)}</small></th>
    <td>${format.number(line.quantity)}</td>${priceCells(view, answer, line)}
  </tr>`;
}

function totals({ t, format }: View, answer: Answer) {
  const { quote, cost } = answer.plan;
  const typed = hasTypedDiscount(answer) ? ` ${PRICE_MARKS.typed}` : "";
  const sum = (label: string, amount: string, kind = "") =>
    html`<tr class=${kind}><th scope="row" colspan="3">${label}</th><td>${amount}</td></tr>`;
  const money = (amount: number) => format.money(amount, cost.currency);
  const share = (of: number) => ({ share: format.exactPercent(of) });
  const hasTerms = quote.discount_share > 0 || quote.tax_share !== null;
  return html`<tbody class="sums">
    ${hasTerms ? sum(t("quote.subtotal"), money(quote.subtotal), "section") : nothing}
    ${quote.discount_share ? sum(t("quote.discount", share(quote.discount_share)) + typed, money(-quote.discount)) : nothing}
    ${quote.tax_share === null ? nothing : sum(t("quote.tax", share(quote.tax_share)), money(quote.tax))}
    ${sum(t(cost.complete ? "bom.total" : "bom.incompleteTotal"), bounded(money(quote.total), cost.complete), "total")}
  </tbody>`;
}

export function quoteTable(view: View, answer: Answer) {
  const { plan, policy } = answer;
  const currency = policy.hidePrices ? undefined : plan.cost.currency;
  const titles = written(view, plan.quote.sections, "title");
  const sections = plan.quote.sections.map(({ lines, subtotal }, index) => {
    const isComplete = lines.every(({ unit_price }) => unit_price !== null);
    return html`<tbody>
      <tr class="section"><th scope="rowgroup" colspan=${currency ? 3 : 2}>${titles[index]?.text}</th>${
        currency
          ? html`<td>${bounded(view.format.money(subtotal, currency), isComplete)}</td>`
          : nothing
      }</tr>
      ${lines.map((line) => row(view, answer, line))}
    </tbody>`;
  });
  return html`<table class="bill">${tableHead(view, currency)}${sections}${currency ? totals(view, answer) : nothing}</table>
    ${priceMarks(view, answer)}`;
}
