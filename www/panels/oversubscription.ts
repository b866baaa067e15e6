/** What oversubscription costs and saves, against the same cluster with a non-blocking fabric. */

import { nothing } from "lit";
import type { Answer } from "../state/answer.js";
import { tryAnswer } from "../state/comparison.js";
import { collectiveTime, nonBlocking, ratioOf } from "../state/taper.js";
import { hint, joined, present, section, table, tag } from "../view/blocks.js";
import type { View } from "../view/view.js";
import { breathe, busyWhile, outcome, pending } from "./pending.js";

/** A smaller change is noise, and one above `FELT` is worth a warning. */
const NOISE = 0.005;
const FELT = 0.05;

const TRAFFIC = [
  ["oversubscription.packed", "all_reduce", "packed"],
  ["oversubscription.scattered", "all_reduce", "scattered"],
  ["oversubscription.allToAll", "all_to_all", "packed"],
] as const;

/** Null where no non-blocking fabric can be built from these parts. */
async function measure(own: Answer, signal: AbortSignal) {
  const full = tryAnswer(own, nonBlocking(own.choices, own.poolIndex));
  if (!full || ratioOf(full) >= ratioOf(own)) return null;
  await breathe(signal);
  const times = TRAFFIC.map(([label, operation, placement]) => ({
    label,
    full: collectiveTime(full, full.resolved, operation, placement),
    own: collectiveTime(own, own.resolved, operation, placement),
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
  const work = pending(view, "oversubscription", [answer], (signal) => measure(answer, signal));
  return busyWhile(
    work.isBusy,
    outcome(view, work, (measured) => (measured ? costs(view, measured) : nothing)),
  );
}
