/** Wording that several parts of the page share. */

import { html } from "lit";
import type { Plan, PoolPlan, SwitchTier } from "../../wasm/js/api.js";
import { joined } from "./blocks.js";
import type { View } from "./view.js";

/** `8 × NVIDIA GB300 NVL72`: a pool as it is ordered. */
export function ordered({ t, format }: View, plan: Plan, pool: PoolPlan): string {
  const hasTrays = plan.racks.kinds.some(({ contents }) =>
    contents.some(
      (item) => item.role === "scale-up-switch" && (item.pool ?? pool.name) === pool.name,
    ),
  );
  const values = {
    count: format.number(pool.racks ?? pool.servers),
    name: t.called(pool.server_name),
  };
  return t(hasTrays && pool.racks === null ? "trayCount" : "serverCount", values);
}

/** `512 GPUs · 64 × NVIDIA DGX H100 · InfiniBand · Rail-optimized`. Several pools may differ in the last two. */
export function summary(view: View, plan: Plan): string {
  const { t, format } = view;
  const fabric = plan.pools.length === 1 ? plan.networks.compute : undefined;
  return joined(
    t("gpuCount", { count: format.number(plan.gpus) }),
    plan.pools.map((pool) => ordered(view, plan, pool)).join(" + "),
    fabric?.technology && t.word(fabric.technology),
    fabric?.layout && t.word(fabric.layout),
  );
}

/** The engine calls a model that has no name by its size: `7.5B model`. */
export const modelName = ({ t, format }: View, name: string) =>
  t.called(name).replace(/^[\d.]+(?=[MBT]\b)/, format.decimal);

/** `SN4700`, or each tier's switch where they differ. */
export function switchNames(tiers: readonly SwitchTier[]): string {
  const ids = tiers.map((tier) => tier.switch.toUpperCase());
  return (new Set(ids).size > 1 ? ids : ids.slice(0, 1)).join(" + ");
}

/** `16 leaf + 8 spine`. */
export const tierCounts = ({ t, format }: View, tiers: readonly SwitchTier[]) =>
  tiers
    .map(({ role, switches }) => t(`tier.${role}`, { count: format.number(switches) }))
    .join(" + ");

/** `likely 5.8–7.4 ms`. */
export const likely = (
  { t, format }: View,
  [least, most]: readonly [number, number],
  write: (figure: number) => string,
) => t("headline.range", { range: format.range(write(least), write(most)) });

/** An amount that leaves out unpriced lines is only a lower bound. */
export const bounded = (amount: string, complete: boolean) =>
  complete ? amount : `≥\u2009${amount}`;

/** Who or what made the translation. English has nothing to say here. */
export const translationNote = ({ t }: View) =>
  t("translationNote") && html`<p class="hint translation">${t("translationNote")}</p>`;
