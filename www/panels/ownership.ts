/** What owning the cluster costs, against renting the same GPU-hours. */

import { html, nothing } from "lit";
import type { Cost, Rental } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import type { Expected } from "../text/numbers.js";
import { callout, facts, hint, section } from "../view/blocks.js";
import { Chart, chartKey, type KeyEntry, type Point, roundTicks } from "../view/chart.js";
import { stackedBar } from "../view/stacked-bar.js";
import { columnWidth, type View } from "../view/view.js";
import { entries, scenarioEntry } from "./entry.js";

const PARTS = ["capital", "financing", "support", "energy", "colocation"] as const;
const LEAST_TERM = 0.01;
const USE_TICKS = [0.2, 0.4, 0.6, 0.8, 1];

/** The two figures that the answer turns on. */
function terms(view: View, { plan, choices }: Answer) {
  const { t, format } = view;
  const { rent_per_gpu_hour: rent, utilization } = choices.finance ?? {};
  const field = (most: number, expected: Expected, fault: string) => {
    const read = (text: string) => {
      const amount = format.parse(text, expected);
      return typeof amount === "number" && amount >= LEAST_TERM && amount <= most
        ? amount
        : undefined;
    };
    return { read, faultOf: (text: string) => (text.trim() && !read(text) ? fault : undefined) };
  };
  return entries(
    scenarioEntry(view, {
      path: "finance.rent_per_gpu_hour",
      label: t("ownership.rentField", { currency: plan.cost.currency }),
      value: rent ? format.exact(rent) : "",
      ...field(1e6, {}, t("ownership.badRent")),
    }),
    scenarioEntry(view, {
      path: "finance.utilization",
      label: t("ownership.useField"),
      value: utilization ? format.exact(utilization * 100) : "",
      placeholder: format.number(100),
      ...field(1, { unit: "%" }, t("ownership.badUse")),
    }),
  );
}

function verdict({ t, format }: View, { ownership, currency }: Cost, rental: Rental | null) {
  if (ownership.total === null) return callout("warning", t("ownership.unpriced"));
  if (rental?.saving == null) return hint(t("ownership.giveRent"));
  const breakEven = rental.break_even_utilization ?? 0;
  const cheaper = t(rental.saving >= 0 ? "ownership.owningWins" : "ownership.rentingWins", {
    amount: format.roughMoney(Math.abs(rental.saving), currency),
    share: format.percent(ownership.utilization),
  });
  const turn = t(breakEven > 1 ? "ownership.never" : "ownership.breakEven", {
    share: format.percent(breakEven),
  });
  return callout(rental.saving >= 0 ? "good" : "note", `${cheaper} ${turn}`);
}

/** The total is the same at any use, so an hour's cost falls as the inverse of it. */
function hourlyCost(view: View, { ownership, rental, currency }: Cost) {
  const { t, format } = view;
  const { per_gpu_hour: own, utilization } = ownership;
  if (own === null) return nothing;
  const ticks = utilization < 0.2 ? [0, ...USE_TICKS] : USE_TICKS;
  const least = Math.min(utilization, 0.2);
  const points = Array.from({ length: 41 }, (_, step): Point => {
    const use = least + ((1 - least) * step) / 40;
    return [use, (own * utilization) / use];
  });
  const rent = rental?.per_gpu_hour ?? 0;
  const money = (amount: number) => format.roughMoney(amount, currency);
  const chart = new Chart(
    columnWidth(view),
    { title: t("ownership.useAxis"), ticks, text: (share) => format.percent(share) },
    {
      title: t("cost.perGpuHour"),
      ticks: roundTicks(0, Math.max(rent, points[0]?.[1] ?? 0)),
      text: money,
    },
  );
  const here = `${format.percent(utilization)}: ${money(own)}`;
  const level = [ticks[0] ?? 0, 1].map((use): Point => [use, rent]);
  const renting: KeyEntry[] = rent ? [["guide", t("ownership.renting")]] : [];
  return html`<div>${chart.draw(`${t("cost.perGpuHour")}, ${here}`, [
    rent ? chart.line(level, "guide") : nothing,
    chart.line(points),
    chart.markers([{ point: [utilization, own], label: here, look: "current", isRinged: true }]),
  ])}${chartKey([["line", t("ownership.owning")], ...renting, ["current", t("compare.current")]])}</div>`;
}

export function ownOrRent(view: View, answer: Answer) {
  const { t, format } = view;
  const { cost } = answer.plan;
  const { ownership, rental } = cost;
  const money = (amount: number | null) => format.roughMoney(amount, cost.currency);
  const parts = PARTS.map((part, index) => ({
    label: t(`ownership.${part}`),
    amount: ownership[part] ?? 0,
    text: money(ownership[part]),
    shade: index + 1,
  }));
  const hourly = (amount: number | null) => t("ownership.hourly", { amount: money(amount) });
  const totals = facts("rows", [
    [t("ownership.owning"), money(ownership.total), hourly(ownership.per_gpu_hour)],
    rental && [t("ownership.renting"), money(rental.total), hourly(rental.per_gpu_hour)],
  ]);
  const title = t("cost.ownership", { count: format.number(ownership.years) });
  return [
    terms(view, answer),
    verdict(view, cost, rental),
    html`<div class="columns">${hourlyCost(view, cost)}${section(title, [
      stackedBar(parts),
      totals,
      hint(t(answer.resolved.scope === "cluster" ? "ownership.note" : "ownership.networkNote")),
    ])}</div>`,
  ];
}
