/** The search's best designs, on a plot of cost against speed and in a list. */

import { html, nothing } from "lit";
import type { RankedDesign, Recommendation, Scenario } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { poolScenario } from "../state/pools.js";
import { written } from "../text/engine.js";
import { callout, joined, type Markup, phrase, present, said } from "../view/blocks.js";
import {
  Chart,
  chartKey,
  type KeyEntry,
  type Marker,
  type Point,
  roundTicks,
} from "../view/chart.js";
import { bounded } from "../view/phrases.js";
import { columnWidth, fullWidth, type View } from "../view/view.js";
import { applyButton, applyCompared, changeList } from "./apply.js";
import { changesTo } from "./changes.js";

interface Context {
  inUse: Answer;
  /** The design that the search began with. */
  origin: Answer;
  isStale: boolean;
}

const idOf = ({ name, figures }: RankedDesign) => `${name} ${figures.network_kw}`;
const nameOf = (view: View, design: RankedDesign) => written(view, [design], "name")[0];
const changesOf = (view: View, { inUse, origin }: Context, { scenario }: RankedDesign) =>
  changesTo(view, inUse, scenario as Scenario, origin);

/** What is spent on the network, and the time that it buys. Without prices, power stands in for cost. */
function measures({ t, format }: View, { plan, policy }: Answer) {
  const byPower = policy.hidePrices || !plan.cost.complete;
  const { currency } = plan.cost;
  return {
    spendTitle: t(byPower ? "compare.networkPower" : "headline.cost"),
    timeTitle: t(plan.training ? "workload.step" : "headline.all-reduce"),
    spendText: (value: number) => (byPower ? format.kw(value) : format.roughMoney(value, currency)),
    current: [
      byPower ? plan.power.network_kw : plan.cost.network,
      plan.training?.step_s ?? plan.all_reduce?.time_s ?? 0,
    ] as Point,
    pointOf: ({ figures }: RankedDesign): Point => [
      byPower ? figures.network_kw : figures.network_cost,
      figures.step_s ?? figures.all_reduce_s ?? 0,
    ],
    canPlot: ({ figures }: RankedDesign) =>
      (byPower || figures.cost_complete) && (figures.step_s ?? figures.all_reduce_s) !== null,
    byPower,
  };
}

/** The frontier's designs that the list lacks. */
const unranked = ({ ranked, frontier }: Recommendation) =>
  frontier.filter((design) => !ranked.some((other) => idOf(other) === idOf(design)));

/** The list has the wider column. */
function plotWidth(view: View): number {
  const [full, wider] = [fullWidth(view), columnWidth(view)];
  return wider === full ? full : Math.floor((wider * 2) / 3);
}

function plot(view: View, context: Context, found: Recommendation) {
  const { t, format, choices } = view;
  const { spendTitle, timeTitle, spendText, current, pointOf, canPlot, byPower } = measures(
    view,
    context.inUse,
  );
  const edge = byPower ? [] : found.frontier.filter(canPlot);
  const marker = (design: RankedDesign, mark: string): Marker[] => {
    if (!canPlot(design)) return [];
    const isPicked = choices.marker === idOf(design);
    return [
      {
        point: pointOf(design),
        label: nameOf(view, design)?.text ?? "",
        mark,
        look: mark ? "ranked" : "other",
        isRinged: !changesOf(view, context, design).length,
        isPicked,
        pick: () => view.choose({ marker: isPicked ? undefined : idOf(design) }),
      },
    ];
  };
  const markers = [
    ...found.ranked.flatMap((design, place) => marker(design, format.number(place + 1))),
    ...(byPower ? [] : unranked(found)).flatMap((design) => marker(design, "")),
  ];
  if (current[1] && !markers.some(({ isRinged }) => isRinged))
    markers.unshift({
      point: current,
      label: t("compare.current"),
      look: "current",
      isRinged: true,
    });
  if (markers.length < 2) return nothing;

  const ticksFor = (axis: 0 | 1) => {
    const values = markers.map(({ point }) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const margin = Math.max((high - low) * 0.06, high * 0.005);
    return roundTicks(Math.max(low - margin, 0), high + margin);
  };
  const chart = new Chart(
    plotWidth(view),
    { title: spendTitle, ticks: ticksFor(0), text: spendText },
    { title: timeTitle, ticks: ticksFor(1), text: (time) => format.time(time) },
  );
  const layers = [chart.line(edge.map(pointOf), "guide"), chart.markers(markers)];
  const key = present<KeyEntry>([
    found.ranked.length > 0 && ["ranked", t("compare.recommended")],
    ["current", t("compare.current")],
    edge.length > 1 && ["guide", t("compare.frontier")],
  ]);
  const description = t("compare.plot", { x: spendTitle, y: timeTitle });
  return html`<div>${chart.draw(description, layers, "group")}${chartKey(key)}</div>`;
}

/** These include the two that a budget and a power limit test. */
function figuresOf({ t, format }: View, { policy }: Answer, { figures }: RankedDesign) {
  const money = (amount: number) =>
    bounded(format.roughMoney(amount, figures.currency), figures.cost_complete);
  const time = figures.step_s ?? figures.all_reduce_s;
  return joined(
    t("compare.switchCount", { count: format.number(figures.switches) }),
    time !== null &&
      t(figures.step_s ? "compare.step" : "compare.allReduce", { time: format.time(time) }),
    !policy.hidePrices &&
      t("compare.costs", { network: money(figures.network_cost), total: money(figures.net_cost) }),
    t("compare.mostPower", { power: format.kw(figures.max_facility_kw) }),
  );
}

function row(
  view: View,
  context: Context,
  design: RankedDesign,
  mark: string,
  note: Markup = nothing,
) {
  const name = nameOf(view, design);
  const changes = changesOf(view, context, design);
  const asked = poolScenario(design.scenario as Scenario, context.inUse.poolIndex).fabric
    ?.oversubscription;
  const built = design.figures.oversubscription;
  // Whole ports may give a lower ratio than the field will say, and the name has that one.
  if (
    changes.length &&
    typeof asked === "number" &&
    built &&
    view.format.ratio(asked) !== view.format.ratio(built)
  )
    changes.push(view.t("compare.builtAs", { ratio: view.format.ratio(built) }));
  const button = applyButton(view, {
    name: name?.text ?? "",
    apply: () => applyCompared(view, design.scenario as Scenario, name?.text ?? ""),
    isInUse: !changes.length,
    isStale: context.isStale,
  });
  return html`<li aria-current=${view.choices.marker === idOf(design)}>
    ${mark ? html`<span class="rank-badge" aria-hidden="true">${mark}</span>` : nothing}
    <div><b>${phrase(name)}</b>${note}<small>${figuresOf(view, context.inUse, design)}</small>
      ${context.isStale ? nothing : changeList(changes)}</div>${button}
  </li>`;
}

function savings(view: View, context: Context, found: Recommendation) {
  const { t, format } = view;
  const rows = found.savings.map((saving) => {
    const amount = format.roughMoney(saving.saves, saving.design.figures.currency);
    const saves = context.inUse.policy.hidePrices ? "" : `${t("compare.saves", { amount })} · `;
    const note = html`<small class="trade">${saves}${said(view, saving, "gives_up")}</small>`;
    return row(view, context, saving.design, "", note);
  });
  return rows.length
    ? html`<div><h4>${t("compare.savings")}</h4><ul class="designs savings">${rows}</ul></div>`
    : nothing;
}

/** The engine's sentence quotes amounts. */
function reason(view: View, { policy }: Answer, found: Recommendation) {
  const tone = found.ranked.length ? "good" : "warning";
  const quotesPrices =
    found.ranked.length || ["budget", "prices"].includes(found.binding_limit ?? "");
  if (!policy.hidePrices || !quotesPrices) return callout(tone, said(view, found, "reason"));
  return found.ranked.length ? nothing : callout(tone, view.t("compare.nothing"));
}

export function recommended(view: View, context: Context, found: Recommendation) {
  // One call writes all names faster than one for each, and they are remembered.
  written(
    view,
    [...found.ranked, ...found.frontier, ...found.savings.map(({ design }) => design)],
    "name",
  );
  const picked = unranked(found).find((design) => idOf(design) === view.choices.marker);
  const rows = found.ranked.map((design, place) =>
    row(view, context, design, view.format.number(place + 1)),
  );
  // A job that cannot run has no step time to plot.
  const canRun = context.inUse.plan.training?.memory.fits !== false;
  const picture = canRun ? plot(view, context, found) : nothing;
  return html`<div class="stack ${context.isStale ? "outdated" : ""}">
    ${reason(view, context.inUse, found)}
    <div class=${picture === nothing ? "" : "columns found"}>${picture}
      <ol class="designs">${picked ? row(view, context, picked, "") : nothing}${rows}</ol></div>
    ${savings(view, context, found)}
  </div>`;
}
