/** What oversubscription costs and saves, against the same cluster with a non-blocking fabric. */

import { nothing } from "lit";
import { collective, type inputs, type Scenario } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { tryAnswer } from "../state/comparison.js";
import { withValue } from "../state/paths.js";
import { withPoolChanged } from "../state/pools.js";
import { hint, joined, present, section, table, tag } from "../view/blocks.js";
import type { View } from "../view/view.js";
import { breathe, busyWhile, outcome, pending } from "./pending.js";

/** Rounding to whole ports leaves some non-blocking fabrics a little above 1:1. */
const LEAST_RATIO = 1.05;
/** A smaller change is noise, and one above `FELT` is worth a warning. */
const NOISE = 0.005;
const FELT = 0.05;

const TRAFFIC = [
  ["oversubscription.packed", "all_reduce", "packed"],
  ["oversubscription.scattered", "all_reduce", "scattered"],
  ["oversubscription.allToAll", "all_to_all", "packed"],
] as const;

const NON_BLOCKING = {
  "fabric.oversubscription": 1,
  "fabric.core_oversubscription": undefined,
  "fabric.servers_per_leaf": undefined,
  "fabric.servers_per_pod": undefined,
  "fabric.spines_per_pod": undefined,
};

function ratioOf({ plan }: Answer): number {
  const { oversubscription, core_oversubscription } = plan.networks.compute;
  return Math.max(oversubscription ?? 1, core_oversubscription ?? 1);
}

function variant(answer: Answer, values: Record<string, unknown>): Answer | undefined {
  const change = (pool: Scenario) =>
    Object.entries(values).reduce(
      (changed, [path, value]) => withValue(changed, path, value),
      pool,
    );
  return tryAnswer(answer, withPoolChanged(answer.choices, answer.poolIndex, change));
}

const timeOf = (of: Answer, operation: inputs.Operation, placement: inputs.Placement) =>
  collective(of.resolved, operation, "1 GiB", { ...of.poolOption, placement }).time_s;

/** Null where no non-blocking fabric can be built from these parts. */
async function measure(own: Answer, signal: AbortSignal) {
  const full = variant(own, NON_BLOCKING);
  if (!full || ratioOf(full) >= ratioOf(own)) return null;
  await breathe(signal);
  const times = TRAFFIC.map(([label, operation, placement]) => ({
    label,
    full: timeOf(full, operation, placement),
    own: timeOf(own, operation, placement),
  }));
  const steps = { full: full.plan.training?.step_s ?? 0, own: own.plan.training?.step_s ?? 0 };
  const step = own.plan.training?.memory.fits && { label: "workload.step" as const, ...steps };
  return { own, full, times: [...times, ...present([step])] };
}

type Measured = NonNullable<Awaited<ReturnType<typeof measure>>>;

/** Why the headline's all-reduce is, or is not, slower. */
function ringNote({ t, format }: View, { own, times: [packed] }: Measured) {
  const share = own.plan.all_reduce?.uplink_shares[0];
  if (!packed || share === undefined || packed.own / packed.full - 1 >= FELT) return nothing;
  return hint(t("oversubscription.ring", { share: format.percent(share) }));
}

function costs(view: View, measured: Measured) {
  const { t, format } = view;
  const { own, full } = measured;
  const ratio = format.ratio(ratioOf(own));
  const rows = measured.times.map((time) => {
    const change = time.own / time.full - 1;
    const isFelt = change >= FELT;
    const text =
      Math.abs(change) < NOISE ? t("oversubscription.same") : format.percent(change, "exceptZero");
    return [
      t(time.label),
      format.time(time.full),
      format.time(time.own),
      tag(text, isFelt ? "warning" : ""),
    ];
  });
  const [thin, thick] = [own.plan.cost, full.plan.cost];
  const saving =
    !own.policy.hidePrices && thin.complete && thick.complete && thick.network - thin.network;
  const switches = full.pool.compute.switches - own.pool.compute.switches;
  const saved = joined(
    switches > 0 && t("compare.switchCount", { count: format.number(switches) }),
    !!saving && saving > 0 && format.roughMoney(saving, thin.currency),
  );
  const title = t("oversubscription.title", { ratio });
  const headings = [
    t("oversubscription.traffic"),
    format.ratio(ratioOf(full)),
    ratio,
    t("oversubscription.change"),
  ];
  return section(
    title,
    [table(title, headings, rows), ringNote(view, measured)],
    saved ? hint(t("oversubscription.saves", { saved })) : nothing,
  );
}

export function oversubscription(view: View, answer: Answer) {
  if (ratioOf(answer) < LEAST_RATIO || !answer.plan.all_reduce) return nothing;
  const work = pending(view, "oversubscription", [answer], (signal) => measure(answer, signal));
  return busyWhile(
    work.isBusy,
    outcome(view, work, (measured) => (measured ? costs(view, measured) : nothing)),
  );
}
