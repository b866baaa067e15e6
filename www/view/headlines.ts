/** The five figures that matter for what the cluster is for, each of which opens to its working. */

import { html, nothing } from "lit";
import { modeOf } from "../inputs/mode.js";
import type { Answer } from "../state/answer.js";
import { joined, present } from "./blocks.js";
import type { Figure, Headline } from "./figures.js";
import * as figures from "./figures.js";
import { icon } from "./icons.js";
import { drawnLater } from "./on-demand.js";
import { taperNote } from "./taper.js";
import type { View } from "./view.js";

const POOL_FIGURES = {
  train: [figures.allReduce, figures.bandwidth, figures.switches],
  serve: [figures.users, figures.throughput, figures.switches],
  share: [figures.wait, figures.slowdown, figures.switches],
} satisfies Record<string, Figure[]>;

/** The element's widths below which the style sheet sets two and three figures in a row. */
const TWO_ACROSS_PX = 560;
const THREE_ACROSS_PX = 822;

const modeIn = ({ choices, poolIndex }: Answer) => modeOf(choices, poolIndex) ?? "train";

/** The figures that all pools add up to. */
export function clusterFigures(view: View, answer: Answer): Headline[] {
  const isService = modeIn(answer) === "serve" && !answer.hasSeveralPools;
  const cost = isService ? figures.tokenCost : figures.cost;
  return present([!answer.policy.hidePrices && cost, figures.power]).map((figure) =>
    figure(view, answer),
  );
}

export function headlineFigures(view: View, answer: Answer): Headline[] {
  const about = (scope: string) => (figure: Headline) =>
    answer.hasSeveralPools ? { ...figure, detail: joined(scope, figure.detail) } : figure;
  const own = POOL_FIGURES[modeIn(answer)].map((figure) => figure(view, answer));
  return [
    ...own.map(about(answer.pool.name)),
    ...clusterFigures(view, answer).map(about(view.t("pool.all"))),
  ];
}

function toggle(view: View, name: string | undefined): void {
  view.choose({ working: name });
  requestAnimationFrame(() =>
    view.element.shadowRoot?.getElementById("working")?.scrollIntoView({ block: "nearest" }),
  );
}

const tile = (
  view: View,
  { name, value, unit, detail, badge, isBusy }: Headline,
  isOpen: boolean,
) =>
  html`<button type="button" class="headline ${isBusy ? "waiting" : ""}" part="headline" data-figure=${name} title=${view.t("showWorking")}
    aria-expanded=${isOpen} aria-controls=${isOpen ? "working" : nothing}
    @click=${() => toggle(view, isOpen ? undefined : name)}>
    <span class="name">${view.t(`headline.${name}`)}${icon("chevron")}</span>
    <span class="figure"><b>${value}</b> <span>${unit}</span></span>
    <span class="detail"><span>${detail}</span> ${badge}</span>
  </button>`;

export function headlines(view: View, answer: Answer) {
  const shown = headlineFigures(view, answer);
  const open = shown.findIndex(({ name }) => name === view.choices.working);
  const across = view.width < TWO_ACROSS_PX ? 2 : view.width < THREE_ACROSS_PX ? 3 : shown.length;
  // A working opens under its own row, and not under the last, which on a phone is a screen away.
  const rowEnd = Math.min((Math.floor(open / across) + 1) * across, shown.length) - 1;
  const opened = shown[open];
  const workingOf = (name: Headline["name"]) =>
    html`<div class="working" part="working" id="working">${drawnLater(view, ({ working }) => working(view, answer, name))}</div>`;
  return html`<div class="headlines" part="headlines">${shown.map(
    (figure, place) =>
      html`${tile(view, figure, place === open)}${opened && place === rowEnd ? workingOf(opened.name) : nothing}`,
  )}</div>${modeIn(answer) === "train" ? taperNote(view, answer) : nothing}`;
}
