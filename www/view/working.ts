/** How a headline figure was arrived at. */

import { html } from "lit";
import { explain } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { written, writtenError } from "../text/engine.js";
import { empty, type Markup, phrase } from "./blocks.js";
import type { Headline } from "./figures.js";
import { simulationOf } from "./simulation.js";
import type { View } from "./view.js";

type Name = Headline["name"];

/** The headlines that may show each working, by its figure's path or else by the group that this lies in. */
const HEADLINES: Readonly<Record<string, readonly Name[]>> = {
  all_reduce: ["all-reduce"],
  cost: ["cost", "token-cost"],
  inference: ["bandwidth", "throughput"],
  "inference.gpus_per_replica": ["bandwidth", "users"],
  "inference.tokens_per_s_per_gpu": ["bandwidth", "users", "throughput", "token-cost"],
  "networks.compute.gbps_per_gpu": ["bandwidth"],
  power: ["power"],
  training: ["bandwidth"],
  "training.cost": ["cost"],
};

const headlinesOf = (figure: string) =>
  HEADLINES[figure] ?? HEADLINES[figure.split(".")[0] ?? ""] ?? ["switches"];

const steps = (title: Markup, lines: readonly (readonly [Markup, Markup])[]) =>
  html`<section><h3>${title}</h3><dl>${lines.map(
    ([label, formula]) => html`<div><dt>${label}</dt><dd>${formula}</dd></div>`,
  )}</dl></section>`;

function explained(view: View, answer: Answer, name: Name) {
  const { workings } = answer.once("explain", () => explain(answer.scenario));
  const shown = workings.filter(
    ({ figure, pool }) =>
      headlinesOf(figure).includes(name) && (!pool || pool === answer.pool.name),
  );
  if (!shown.length) return empty(view.t("noFabric"));
  const titles = written(view, shown, "title");
  return shown.map((working, index) => {
    const formulas = written(view, working.steps, "formula");
    const lines = written(view, working.steps, "label").map(
      (label, step) => [phrase(label), phrase(formulas[step])] as const,
    );
    return steps(phrase(titles[index]), lines);
  });
}

function simulated(view: View, answer: Answer, name: "wait" | "slowdown") {
  const { t, format } = view;
  const { result: month, error } = simulationOf(view, answer);
  if (error) return html`<p>${phrase(writtenError(view, error))}</p>`;
  if (!month) return empty(t("headline.simulating"));
  const figure =
    name === "wait" ? format.time(month.mean_wait_s) : format.percent(month.fabric_slowdown);
  const run = t("working.run", {
    jobs: format.number(month.jobs),
    time: format.days(month.days),
    load: format.percent(month.offered_load),
  });
  return steps(t(`headline.${name}`), [
    [t("field.jobs.mix"), phrase(written(view, [month], "basis")[0])],
    [t("working.simulated"), run],
    [t(`headline.${name}`), t(`working.${name}`, { figure })],
  ]);
}

export const working = (view: View, answer: Answer, name: Name) =>
  name === "wait" || name === "slowdown"
    ? simulated(view, answer, name)
    : explained(view, answer, name);
