/** Every pool in a line, on screen and on paper. */

import { nothing } from "lit";
import type { Plan, PoolPlan } from "../../wasm/js/api.js";
import { joined, table } from "./blocks.js";
import { ordered, tierCounts } from "./phrases.js";
import type { View } from "./view.js";

function fabricOf(view: View, { joins, compute }: PoolPlan): string {
  if (!compute.technology) return view.t("noFabric");
  if (joins !== null) return view.t("pool.joins", { name: joins });
  return joined(view.t.word(compute.technology), tierCounts(view, compute.tiers));
}

export function poolTable(view: View, plan: Plan) {
  const { t, format } = view;
  if (plan.pools.length === 1) return nothing;
  const headings = [
    t("pool"),
    t("racks.servers"),
    t("field.gpus"),
    t("network.compute"),
    t("headline.bandwidth"),
    t("headline.all-reduce"),
  ];
  const rows = plan.pools.map((pool) => [
    pool.name,
    ordered(view, plan, pool),
    format.number(pool.gpus),
    fabricOf(view, pool),
    format.gbps(pool.compute.gbps_per_gpu),
    format.time(pool.all_reduce_s),
  ]);
  return table(t("pools"), headings, rows, "wide");
}
