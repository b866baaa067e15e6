/** The stages on the way to the planned size. */

import type { Growth } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { hint, joined, present, section, table } from "../view/blocks.js";
import { bounded } from "../view/phrases.js";
import type { View } from "../view/view.js";

export function growthStages({ t, format }: View, { plan, policy }: Answer, growth: Growth) {
  const money = (amount: number) => format.roughMoney(amount, plan.cost.currency);
  const title = t("growth.title", { count: format.number(growth.final_gpus) });
  const headings = present([
    t("field.gpus"),
    t("growth.tiers"),
    t("headline.switches"),
    t("topology.freePorts"),
    t("kind.transceiver"),
    t("racks.title"),
    t("headline.power"),
    t("growth.maxPower"),
    !policy.hidePrices && t("headline.cost"),
  ]);
  const rows = growth.stages.map((stage) =>
    present([
      ...[
        stage.gpus,
        stage.tiers,
        stage.switches,
        stage.free_ports,
        stage.transceivers,
        stage.racks,
      ].map((count) => format.number(count)),
      format.kw(stage.it_kw),
      format.kw(stage.max_it_kw),
      !policy.hidePrices && bounded(money(stage.network_cost), stage.cost_complete),
    ]),
  );
  const premium = joined(
    t("compare.switchCount", { count: format.number(growth.premium_switches) }),
    growth.premium !== null && !policy.hidePrices && money(growth.premium),
  );
  return section(
    title,
    table(title, headings, rows, "wide"),
    hint(t("growth.premium", { premium })),
  );
}
