/** The clusters that meet a need, side by side. */

import { html, nothing } from "lit";
import type { Scenario, SizeObjective } from "../../wasm/js/api.js";
import { SIZE_KEYS } from "../state/pools.js";
import { type Fact, facts, hint, joined, present, tag } from "../view/blocks.js";
import { bounded, likely, ordered } from "../view/phrases.js";
import type { View } from "../view/view.js";
import { applyButton, card, isInUse } from "./card.js";
import { withHardware } from "./hardware.js";
import type { Offered, Outcome } from "./sizing.js";

function delivers(view: View, { option, answer }: Offered): (Fact | null)[] {
  const { t, format } = view;
  const { figures, days_to_train_range: days, max_users_range: users } = option;
  const { cost, power } = answer.plan;
  const money = (amount: number) => format.roughMoney(amount, cost.currency);
  const scope = answer.hasSeveralPools && t("pool.all");
  return [
    answer.policy.hidePrices
      ? null
      : [t("need.cost"), bounded(money(cost.ownership.capital), cost.complete), scope],
    [t("need.power"), format.kw(power.max_facility_kw), scope],
    days && [
      t("need.days"),
      format.days(figures.days_to_train),
      likely(view, days, (count) => format.days(count)),
    ],
    users && [
      t("headline.users"),
      format.number(figures.max_users),
      likely(view, users, (count) => format.number(count)),
    ],
  ];
}

/** An option is sized to the central prediction, so it falls short about as often as not. */
function safeSize(view: View, { option, hardware, answer }: Offered) {
  const { t, format } = view;
  const { cautious_gpus: gpus, margin_range: margins } = option;
  if (!margins) return nothing;
  if (!gpus) return hint(t("need.neverSafe"));
  if (gpus <= answer.pool.gpus) return hint(t("need.safe"));
  const sizeless = Object.entries(hardware).filter(([key]) => !SIZE_KEYS.includes(key));
  const larger: Scenario = { gpus, ...Object.fromEntries(sizeless) };
  const size = t("gpuCount", { count: format.number(gpus) });
  const button = applyButton(view, withHardware(view, larger), size, t("remedy", { change: size }));
  return html`<footer>${hint(t("need.safer"))}${button}</footer>`;
}

function optionCard(view: View, offered: Offered, merit: string | false) {
  const { t, format } = view;
  const { plan, pool } = offered.answer;
  const { technology, oversubscription } = pool.compute;
  const size = t("gpuCount", { count: format.number(pool.gpus) });
  const servers = ordered(view, plan, pool);
  const fabric = technology
    ? joined(t.word(technology), oversubscription !== null && format.ratio(oversubscription))
    : t("noFabric");
  const scenario = withHardware(view, offered.hardware);
  return card(
    [size, " ", merit ? tag(merit, "good") : nothing],
    applyButton(view, scenario, joined(size, servers)),
    [
      html`<p>${servers}<small>${fabric}</small></p>`,
      facts("rows", delivers(view, offered)),
      safeSize(view, offered),
    ],
    isInUse(view, scenario),
  );
}

/** With hidden prices the order comes from prices that the vendor has not given. */
const meritOf = ({ t, session }: View, objective: SizeObjective) =>
  !(objective === "least_cost" && session.policy.hidePrices) && t(`need.best.${objective}`);

export function options(view: View, { sizing, offered }: Outcome) {
  const { t, session } = view;
  const cards = offered.map((one) =>
    optionCard(view, one, one.option === sizing.options[0] && meritOf(view, sizing.objective)),
  );
  const isIndicative = offered.some(({ answer }) => answer.plan.cost.indicative_share > 0);
  const notes = present([
    t(`need.bound.${boundOf(sizing.binding_limit)}`),
    !session.policy.hidePrices && isIndicative && t("need.indicative"),
  ]);
  return html`<ul class="cards">${cards}</ul>${hint(notes.join(" "))}`;
}

const boundOf = (limit: string) =>
  (["budget", "max_power_kw", "max_days", "memory", "smallest_order"] as const).find(
    (known) => known === limit,
  ) ?? (limit.startsWith("inference") ? "service" : "parts");
