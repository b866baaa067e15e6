/** What the search is asked for. */

import { nothing } from "lit";
import type { inputs } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { present } from "../view/blocks.js";
import { picker } from "../view/picker.js";
import type { View } from "../view/view.js";
import { entries, entry, labelled } from "./entry.js";

const LISTED = 5;
const OBJECTIVES = ["cost_to_train", "step_time", "capital_cost"] as const;
const PURPOSES = ["general", "dedicated"] as const;

type Limit = "budget" | "max_power_kw";

/** A budget would let a visitor work out hidden prices, so it is offered only beside shown ones. */
const limitsOf = ({ policy }: Answer) =>
  present<Limit>([!policy.hidePrices && "budget", "max_power_kw"]);

function amountOf({ format }: View, limit: Limit, text = ""): number | undefined {
  const amount = format.parse(text, limit === "budget" ? { whole: true } : { unit: "kW" });
  return typeof amount === "number" && amount > 0 ? amount : undefined;
}

export function goalOf(view: View, answer: Answer): inputs.Goal {
  const { limits, objective, purpose } = view.choices;
  const amounts = limitsOf(answer).map((key) => [key, amountOf(view, key, limits[key])]);
  return {
    ...Object.fromEntries(amounts),
    objective: answer.plan.training ? objective : undefined,
    purpose,
    top: LISTED,
  };
}

export function goalControls(view: View, answer: Answer, objective: inputs.Objective | undefined) {
  const { t, choices } = view;
  const limit = (key: Limit) =>
    entry(view, {
      id: key,
      label: t(`goal.${key}`, { currency: answer.plan.cost.currency }),
      placeholder: t("goal.noLimit"),
      value: choices.limits[key] ?? "",
      faultOf: (text) =>
        text.trim() && !amountOf(view, key, text) ? t("goal.unreadable") : undefined,
      take: (text) => view.choose({ limits: { ...choices.limits, [key]: text } }),
    });
  const purpose = picker({
    label: t("goal.purpose"),
    options: PURPOSES.map((name) => [name, t(`goal.${name}`)]),
    value: choices.purpose,
    pick: (picked) => view.choose({ purpose: picked }),
  });
  const ranking = picker({
    label: t("goal.objective"),
    options: OBJECTIVES.map((name) => [name, t(`goal.${name}`)]),
    value: choices.objective ?? objective,
    pick: (picked) => view.choose({ objective: picked }),
  });
  return entries(
    labelled(t("goal.purpose"), purpose),
    answer.plan.training ? labelled(t("goal.objective"), ranking) : nothing,
    limitsOf(answer).map(limit),
  );
}
