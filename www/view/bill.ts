/** The bill of materials as a table, network by network. */

import { html, nothing } from "lit";
import type { BomLine, Plan, QuoteLine } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { hasTypedDiscount, hasTypedPrice } from "../state/typed-prices.js";
import { written } from "../text/engine.js";
import { joined, phrase, said, tag } from "./blocks.js";
import { icon } from "./icons.js";
import { bounded } from "./phrases.js";
import type { View } from "./view.js";

const SECTIONS = [null, "compute", "storage", "frontend", "management"] as const;
export const PRICE_MARKS = { given: "", catalog: "*", estimate: "†", typed: "‡" };

/** One for each network. Each pool's compute fabric is a network of its own. */
const sectionsOf = (bom: readonly BomLine[]) =>
  SECTIONS.flatMap((network) => {
    const ownerOf = (line: BomLine) => (network === "compute" ? line.pool : null);
    const all = bom.filter((line) => line.network === network);
    return [...new Set(all.map(ownerOf))].map((pool) => ({
      network,
      pool,
      lines: all.filter((line) => ownerOf(line) === pool),
    }));
  });

type Priced = Pick<
  BomLine,
  "part" | "sku" | "lead_time" | "unit_price" | "total_price" | "price_source" | "price_entered"
>;

export const partName = (view: View, line: BomLine | QuoteLine, name = said(view, line, "name")) =>
  html`${name} ${line.offered ? nothing : tag(view.t("bom.notOffered"), "warning")}`;

export const partNumbers = ({ t }: View, line: Priced) =>
  html`<code>${joined(line.sku ?? line.part.toUpperCase(), line.lead_time && t("bom.leadTime", { time: line.lead_time }))}</code>`;

const sourceOf = (answer: Answer, line: Priced) =>
  hasTypedPrice(answer, line) ? "typed" : (line.price_source ?? "given");

export function priceCells({ t, format }: View, answer: Answer, line: Priced) {
  if (answer.policy.hidePrices) return nothing;
  const money = (amount: number | null) => format.money(amount, answer.plan.cost.currency);
  const source = sourceOf(answer, line);
  return html`<td class=${source === "typed" ? "entered" : nothing}>${line.unit_price === null ? t("bom.unpriced") : money(line.unit_price)}<sup>${
    PRICE_MARKS[source]
  }</sup></td><td>${money(line.total_price)}</td>`;
}

export function tableHead({ t }: View, currency: string | undefined) {
  const heading = (text: string) => html`<th scope="col">${text}</th>`;
  return html`<thead><tr>${heading(t("bom.part"))}${heading(t("bom.quantity"))}${
    currency ? [heading(t("bom.unitPrice")), heading(t("bom.amount"))] : nothing
  }</tr></thead>`;
}

/** What the marks beside prices mean. */
export function priceMarks({ t }: View, answer: Answer) {
  const sources = answer.plan.bom.map((line) => sourceOf(answer, line));
  if (hasTypedDiscount(answer)) sources.push("typed");
  const marked = (["catalog", "estimate", "typed"] as const).filter((source) =>
    sources.includes(source),
  );
  if (answer.policy.hidePrices || !marked.length) return nothing;
  return html`<p class="hint">${marked.map((source) => `${PRICE_MARKS[source]} ${t(`bom.${source}Price`)} `)}</p>`;
}

export function exclusions(view: View, plan: Plan) {
  const items = plan.exclusions.map((sentence, index) => ({
    sentence,
    sentence_translatable: plan.exclusions_translatable[index] ?? null,
  }));
  return html`<p class="hint">${written(view, items, "sentence").map(({ text, lang }) => html`<span lang=${lang}>${text}</span> `)}</p>`;
}

function rows(view: View, answer: Answer, lines: readonly BomLine[]) {
  const { t, format } = view;
  const names = written(view, lines, "name");
  const reasons = written(view, lines, "reason");
  return lines.map(
    (line, at) => html`<tr>
    <th scope="row"><span>${partName(view, line, phrase(names[at]))} ${line.pool && !line.network ? tag(line.pool) : nothing} ${line.spare ? tag(t("bom.spare")) : nothing}</span>
      <small>${partNumbers(view, line)}${phrase(reasons[at])}</small></th>
    <td>${format.number(line.quantity)}</td>${priceCells(view, answer, line)}
  </tr>`,
  );
}

function foldButton({ choices, choose }: View, key: string, name: string, isFolded: boolean) {
  const folded = isFolded
    ? choices.folded.filter((other) => other !== key)
    : [...choices.folded, key];
  return html`<button type="button" class="fold" aria-expanded=${!isFolded}
    @click=${() => choose({ folded })}>${name}${icon("chevron")}</button>`;
}

export function billTable(view: View, answer: Answer) {
  const { plan, policy } = answer;
  const { t, format } = view;
  const { bom, cost } = plan;
  const currency = policy.hidePrices ? undefined : cost.currency;
  const sum = (amount: number, lines: readonly BomLine[]) =>
    bounded(
      format.money(amount, cost.currency),
      lines.every(({ unit_price }) => unit_price !== null),
    );

  const sections = sectionsOf(bom).map(({ network, pool, lines }) => {
    const subtotal = lines.reduce((amount, line) => amount + (line.total_price ?? 0), 0);
    const key = joined(network ?? "none", pool);
    const isFolded = view.choices.folded.includes(key);
    const hasOthers = lines.some(({ kind }) => kind !== "server" && kind !== "other");
    const name = joined(t(`network.${network ?? (hasOthers ? "others" : "none")}`), pool);
    return html`<tbody>
      <tr class="section"><th scope="rowgroup" colspan=${currency ? 3 : 2}>${foldButton(view, key, name, isFolded)}</th>${
        currency ? html`<td>${sum(subtotal, lines)}</td>` : nothing
      }</tr>
      ${isFolded ? nothing : rows(view, answer, lines)}
    </tbody>`;
  });
  return html`<table class="bill">
    ${tableHead(view, currency)}
    ${sections}
    ${
      currency
        ? html`<tbody><tr class="total"><th scope="row" colspan="3">${t(cost.complete ? "bom.total" : "bom.incompleteTotal")}</th>
          <td>${sum(cost.total, bom)}</td></tr></tbody>`
        : nothing
    }
  </table>
  ${priceMarks(view, answer)}`;
}
