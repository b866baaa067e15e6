/** InfiniBand beside Ethernet, over the recommended designs. */

import { html, nothing } from "lit";
import type { Plan } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { onEachTechnology, originOf, search } from "../state/comparison.js";
import { UNKNOWN } from "../text/format.js";
import { callout, facts, hint, joined, section } from "../view/blocks.js";
import { bounded, switchNames } from "../view/phrases.js";
import { priceBasis } from "../view/price-basis.js";
import type { View } from "../view/view.js";
import { applyButton, applyCompared, changeList } from "./apply.js";
import { changesTo, nicsOf } from "./changes.js";
import { goalControls, goalOf } from "./goal.js";
import { busyWhile, outcome, pending } from "./pending.js";
import { recommended } from "./recommended.js";

type Measure = (plan: Plan) => number | null | undefined;

/** A plan's figures, each with how it differs from the design in use. */
function figures({ t, format }: View, { plan: inUse, policy }: Answer, plan: Plan) {
  const compared = (
    label: string,
    write: (value: ReturnType<Measure>) => string,
    measure: Measure,
    comparable = true,
  ) => {
    const [value, base] = [measure(plan), measure(inUse)];
    const differs = comparable && value && base && Math.abs(value / base - 1) >= 0.0005;
    return [
      label,
      write(value),
      differs && format.percent(value / base - 1, "exceptZero"),
    ] as const;
  };
  const { cost, networks, training, inference } = plan;
  const money = (amount: ReturnType<Measure>) =>
    amount ? bounded(format.roughMoney(amount, cost.currency), cost.complete) : UNKNOWN;
  const time = (seconds: ReturnType<Measure>) => format.time(seconds);
  const count = (amount: ReturnType<Measure>) => format.number(amount);
  const complete = cost.complete && inUse.cost.complete;
  const { switches, tiers } = networks.compute;
  const trains = training?.memory.fits;
  const showsPrices = !policy.hidePrices;
  return facts("tiles", [
    [t("headline.switches"), `${format.number(switches)} × ${switchNames(tiers) || UNKNOWN}`],
    compared(t("headline.all-reduce"), time, (of) => of.all_reduce?.time_s),
    trains && compared(t("workload.step"), time, (of) => of.training?.step_s),
    inference && compared(t("inference.mostUsers"), count, (of) => of.inference?.max_users),
    compared(t("compare.networkPower"), format.kw, (of) => of.power.network_kw),
    compared(t("compare.maxAtMeter"), format.kw, (of) => of.power.max_facility_kw),
    showsPrices && compared(t("headline.cost"), money, (of) => of.cost.network, complete),
    showsPrices && compared(t("cost.capital"), money, (of) => of.cost.ownership.capital, complete),
    showsPrices && trains && compared(t("workload.cost"), money, (of) => of.training?.cost),
  ]);
}

/** `Rail-optimized · 1:1 · 8 NICs a server`: what the technology's name does not say. */
function arrangement({ t, format }: View, answer: Answer) {
  const { layout, oversubscription } = answer.plan.networks.compute;
  const nics = nicsOf(answer);
  return joined(
    layout && t.word(layout),
    format.ratio(oversubscription),
    nics !== undefined && t("compare.nics", { count: format.number(nics) }),
  );
}

function side(view: View, inUse: Answer, design: Answer, isStale: boolean) {
  const name = view.t.word(design.plan.networks.compute.technology ?? "");
  const changes = changesTo(view, inUse, design.choices, design);
  const isInUse = !changes.length;
  const apply = () => applyCompared(view, design.choices, name);
  const isOffered = isInUse || inUse.policy.allows(design.choices);
  return html`<div class=${isInUse ? "in-use" : ""}>
    <header><div><h4>${name}</h4><small>${arrangement(view, design)}</small></div>
      ${isOffered ? applyButton(view, { name, apply, isInUse, isStale }) : nothing}</header>
    ${figures(view, inUse, design.plan)}${isOffered && !isStale ? changeList(changes) : nothing}
  </div>`;
}

export function compare(view: View, inUse: Answer) {
  const { t, session } = view;
  const origin = originOf(session, inUse);
  const goal = goalOf(view, origin);
  const sides = pending(view, "technologies", [origin], () => onEachTechnology(origin));
  const found = pending(view, "search", [origin, JSON.stringify(goal)], (signal) =>
    search(origin, goal, signal),
  );
  const cards = sides.result?.map((design) => side(view, inUse, design, sides.isBusy)) ?? [];
  return busyWhile(sides.isBusy || found.isBusy, [
    inUse.isCalibrated ? callout("warning", t("calibration.uneven")) : nothing,
    cards.length > 1
      ? section(
          t("compare.title"),
          html`<div class="sides ${sides.isBusy ? "outdated" : ""}">${cards}</div>`,
        )
      : nothing,
    section(t("compare.recommended"), [
      goalControls(view, origin, found.result?.objective),
      outcome(view, found, (result) =>
        recommended(view, { inUse, origin, isStale: found.isBusy }, result),
      ),
    ]),
    inUse.policy.hidePrices ? nothing : hint(priceBasis(view, inUse.plan)),
  ]);
}
