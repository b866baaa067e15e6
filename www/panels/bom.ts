/** The bill of materials: by network under what it adds up to, as a quote, and against renting. */

import { html, nothing } from "lit";
import type { Plan } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { UNKNOWN } from "../text/format.js";
import { billTable, exclusions } from "../view/bill.js";
import { callout, facts, scroller, section } from "../view/blocks.js";
import { bounded } from "../view/phrases.js";
import { priceBasis } from "../view/price-basis.js";
import { stackedBar } from "../view/stacked-bar.js";
import type { View } from "../view/view.js";
import { ownOrRent } from "./ownership.js";
import { quotation } from "./quotation.js";

const NETWORK_KINDS = ["switch", "transceiver", "nic", "cable", "fiber", "other"] as const;

function totals(view: View, plan: Plan) {
  const { t, format } = view;
  const { cost } = plan;
  const { ownership, rental } = cost;
  const money = (amount: number | null) => format.roughMoney(amount, cost.currency);
  const sum = (amount: number | null) =>
    amount || cost.complete ? bounded(money(amount), cost.complete) : UNKNOWN;
  const basis = priceBasis(view, plan);
  const kinds = NETWORK_KINDS.map((kind, index) => {
    const lines = plan.bom.filter((line) => line.network && line.kind === kind);
    const amount = lines.reduce((sum, line) => sum + (line.total_price ?? 0), 0);
    return { label: t(`kind.${kind}`), amount, text: money(amount), shade: index + 1 };
  });
  return [
    facts("tiles", [
      [t("cost.capital"), sum(cost.total), t("perGpu", { value: sum(cost.per_gpu) })],
      [t("headline.cost"), sum(cost.network), t("perGpu", { value: sum(cost.network_per_gpu) })],
      [t("cost.networkShare"), format.percent(cost.network_share)],
      [t("cost.ownership", { count: format.number(ownership.years) }), sum(ownership.total)],
      [
        t("cost.perGpuHour"),
        sum(ownership.per_gpu_hour),
        t("cost.atUtilization", { share: format.percent(ownership.utilization) }),
      ],
      rental !== null && [
        t("cost.breakEven"),
        format.percent(rental.break_even_utilization),
        t("cost.againstRent", { rent: money(rental.per_gpu_hour) }),
      ],
    ]),
    cost.network > 0 ? section(t("cost.byKind"), stackedBar(kinds)) : nothing,
    basis ? callout(cost.complete ? "note" : "warning", basis) : nothing,
  ];
}

const byNetwork = (view: View, answer: Answer) => [
  answer.policy.hidePrices ? nothing : totals(view, answer.plan),
  scroller(view.t("panel.bom"), billTable(view, answer)),
  exclusions(view, answer.plan),
];

const PAGES = { networks: byNetwork, quote: quotation, ownership: ownOrRent };

export function bom(view: View, answer: Answer) {
  const names = (Object.keys(PAGES) as (keyof typeof PAGES)[]).filter(
    (name) => name !== "ownership" || (!answer.policy.hidePrices && answer.plan.gpus > 0),
  );
  const shown = names.find((name) => name === view.choices.billPage) ?? "networks";
  const buttons = names.map(
    (name) => html`<button type="button" class="small" part="button" aria-pressed=${name === shown}
      @click=${() => view.choose({ billPage: name })}>${view.t(`bom.page.${name}`)}</button>`,
  );
  return html`<div class="pages">${buttons}</div>${PAGES[shown](view, answer)}`;
}
