/** The printed quote. */

import { html, nothing } from "lit";
import type { Answer } from "../state/answer.js";
import { hasTypedDiscount, hasTypedPrice } from "../state/typed-prices.js";
import { exclusions, PRICE_MARKS } from "./bill.js";
import { facts, hint, said, section } from "./blocks.js";
import { drawing } from "./drawing.js";
import type { Headline } from "./figures.js";
import { clusterFigures, headlineFigures } from "./headlines.js";
import { bounded, summary, translationNote } from "./phrases.js";
import { poolTable } from "./pools.js";
import { priceBasis } from "./price-basis.js";
import { quoteTable } from "./quote-table.js";
import type { View } from "./view.js";

const PAPER_WIDTH_PX = 720;

/** Lines of a link that fit the page. None ends in a hyphen, which a reader of PDFs drops when it copies. */
const LINK_LINES = /.{0,99}[^-]|-/g;

/** A browser prints a link to its own page as a jump within the PDF, so this one differs by an empty query. */
function leavingThePage(link: string): string {
  const [page = "", fragment] = link.split("#");
  if (page !== location.href.split("#")[0]) return link;
  const other = /[?&]$/.test(page) ? page.slice(0, -1) : page + (page.includes("?") ? "&" : "?");
  return `${other}#${fragment}`;
}

function designLink(view: View, answer: Answer) {
  const link = leavingThePage(view.link(answer));
  const lines = link.match(LINK_LINES)?.map((line) => html`<span>${line}</span>`);
  return hint(html`${view.t("quote.link")} <a href=${link}>${lines}</a>`);
}

export function printedQuote(view: View, answer: Answer) {
  const { t, format } = view;
  const { plan, policy } = answer;
  const { cost, quote } = plan;
  const isTyped =
    !policy.hidePrices &&
    (hasTypedDiscount(answer) || plan.bom.some((line) => hasTypedPrice(answer, line)));
  const isAltered = !policy.hidePrices && policy.hasAlteredParts(answer.choices);
  // Remedies are left out: they name a scenario's keys, which mean nothing to the customer.
  const open = quote.reservations.map((text, index) => {
    const reservation = { text, text_translatable: quote.reservations_translatable[index] ?? null };
    return html`<p>${said(view, reservation, "text")}</p>`;
  });
  const isCalibrated = plan.all_reduce?.calibrated === true;
  // The headline's total has no tax, and must not stand beside the quote's as a second one.
  const withTerms: Partial<Record<Headline["name"], string>> =
    quote.total === quote.subtotal ? {} : { cost: t("quote.beforeTerms"), "token-cost": "" };
  const figures = (answer.hasSeveralPools ? clusterFigures : headlineFigures)(view, answer)
    .filter(({ isBusy }) => !isBusy)
    .map(
      ({ name, value, unit = "", detail }) =>
        [t(`headline.${name}`), `${value} ${unit}`, withTerms[name] ?? detail] as const,
    );
  const title = policy.hidePrices
    ? "quote.unpriced"
    : cost.indicative_share > 0 || !cost.complete || isTyped || isAltered
      ? "quote.budgetary"
      : "quote.title";
  return html`<slot name="letterhead"></slot>
    <div class="top">
      <div><h1>${t(title)}</h1><p>${summary(view, plan)}</p></div>
      ${facts("rows", [
        !!quote.customer && [t("quote.customer"), quote.customer],
        !!quote.number && [t("quote.number"), quote.number],
        [t("quote.date"), format.date(new Date())],
        !!quote.valid_until && [t("quote.validUntil"), quote.valid_until],
        !policy.hidePrices && [
          t("bom.total"),
          bounded(format.money(quote.total, cost.currency), cost.complete) +
            (isTyped ? ` ${PRICE_MARKS.typed}` : ""),
        ],
      ])}
    </div>
    ${isTyped ? html`<p class="typed">${PRICE_MARKS.typed} ${t("quote.typed")}</p>` : nothing}
    ${isAltered ? html`<p class="typed">${t("quote.altered")}</p>` : nothing}
    ${facts("tiles", figures)}
    ${poolTable(view, plan)}
    ${drawing(view, answer, "topology", PAPER_WIDTH_PX)}
    ${quoteTable(view, answer)}
    ${open.length ? section(t("quote.findings"), open) : nothing}
    <div class="terms">
      ${policy.hidePrices ? nothing : hint(priceBasis(view, plan))}${exclusions(view, plan)}
      ${hint(t("quote.terms"))}${isCalibrated ? hint(t("quote.calibrated")) : nothing}
      ${translationNote(view)}${designLink(view, answer)}
    </div>`;
}
