/** The inference service, and what it would do under other loads. */

import { html, nothing } from "lit";
import type { Inference } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { callout, facts, hint, joined, present, said, section } from "../view/blocks.js";
import { Chart, chartKey, type Point, roundTicks } from "../view/chart.js";
import { modelName } from "../view/phrases.js";
import { columnWidth, type View } from "../view/view.js";

/** A smaller loss of throughput would be written as 0%. */
const NOTICEABLE_LOSS = 0.005;
/** The curve meets the rule near the top of the chart, so the rule's label goes at its foot. */
const BOTTOM_ROW = 13;

function curve(view: View, answer: Answer, service: Inference) {
  const { t, format } = view;
  const { tokens_per_s_per_user: speed, tokens_per_s_per_gpu: rate } = service;
  if (speed === null || rate === null || service.curve.length < 2) return nothing;
  const least = answer.resolvedPool.inference?.min_tokens_per_s_per_user ?? 0;
  const points = service.curve.map(
    (load): Point => [load.tokens_per_s_per_user, load.tokens_per_s_per_gpu],
  );
  const number = (value: number) => format.number(value);
  const chart = new Chart(
    columnWidth(view),
    {
      title: t("inference.speedAxis"),
      ticks: roundTicks(0, Math.max(least, speed, ...points.map(([x]) => x))),
      text: number,
    },
    {
      title: t("inference.rateAxis"),
      ticks: roundTicks(0, Math.max(rate, ...points.map(([, y]) => y))),
      text: number,
    },
  );
  const readout = (concurrency: number, wait: number | null) =>
    t("inference.point", {
      count: format.number(concurrency * service.replicas),
      wait: format.time(wait),
    });
  const readouts = service.curve.map((load) => readout(load.concurrency, load.first_token_s));
  const description = points.map(
    ([x, y], index) => `${readouts[index]}: ${number(x)}, ${number(y)}`,
  );
  const chosen = readout(service.concurrency, service.first_token_s);
  return html`<div>${chart.draw(description.join("; "), [
    least ? chart.rule(least, t("inference.least", { speed: number(least) }), BOTTOM_ROW) : nothing,
    chart.line(points),
    points.map((point, index) => chart.dot(point, readouts[index] ?? "")),
    chart.markers([{ point: [speed, rate], label: chosen, look: "current", isRinged: true }]),
  ])}${chartKey([
    ["line", t("inference.otherLoads")],
    ["current", t("inference.chosen")],
  ])}</div>`;
}

function fabricVerdict({ t, format }: View, { plan, policy }: Answer, service: Inference) {
  const saving = !policy.hidePrices && service.fabric_saving;
  const loss = service.loss_without_fabric ?? 0;
  const isFelt = loss >= NOTICEABLE_LOSS;
  return present([
    t(service.needs_fabric ? "inference.needsFabric" : "inference.noFabric"),
    isFelt && t("inference.loss", { share: format.percent(loss) }),
    !!saving &&
      t(isFelt ? "inference.fabricCost" : "inference.saving", {
        cost: format.roughMoney(saving, plan.cost.currency),
        power: format.kw(service.fabric_saving_kw),
      }),
  ]).join(" ");
}

/** How many users it can serve, and what stops it there. */
function capacity({ t, format }: View, answer: Answer, service: Inference) {
  const wanted = answer.resolvedPool.inference?.users ?? 0;
  const isShort = service.max_users < wanted || !service.max_users;
  const counts = { count: format.number(service.max_users), wanted: format.number(wanted) };
  const sentences = present([
    t(service.max_users < wanted ? "inference.short" : "inference.capacity", counts),
    service.users_limit && t(`inference.limit.${service.users_limit}`),
  ]);
  return callout(isShort ? "warning" : "note", sentences.join(" "));
}

function figures({ t, format }: View, { plan, policy }: Answer, service: Inference) {
  const [fewest, most] = service.max_users_range.map((users) => format.number(users));
  const served = format.number(service.users_served);
  const room = format.range(fewest ?? "", most ?? "");
  const cost = service.cost_per_million_tokens;
  return facts("tiles", [
    [t("inference.users"), served, room !== served && t("inference.usersRange", { range: room })],
    [
      t("inference.speed"),
      t("inference.tokenRate", { count: format.number(service.tokens_per_s_per_user) }),
    ],
    [t("inference.firstToken"), format.time(service.first_token_s)],
    [
      t("workload.tokensPerSecond"),
      format.compact(service.tokens_per_s),
      t("workload.perKwh", { count: format.compact(service.tokens_per_kwh) }),
    ],
    !policy.hidePrices && [
      t("inference.cost"),
      format.roughMoney(cost, plan.cost.currency),
      cost === null ? t("incomplete") : plan.cost.indicative_share > 0 && t("indicative"),
    ],
  ]);
}

function replica(view: View, service: Inference) {
  const { t, format } = view;
  return facts("rows", [
    [t("inference.replicas"), format.number(service.replicas)],
    [t("inference.gpusEach"), format.number(service.gpus_per_replica)],
    [t("inference.requestsEach"), format.number(service.concurrency)],
    [t("memory.weights"), format.bytes(service.weights_bytes)],
    [t("inference.cache"), format.bytes(service.kv_cache_bytes)],
  ]);
}

export function servingView(view: View, answer: Answer, service: Inference) {
  const { t, format } = view;
  const title = t("inference.title", { model: modelName(view, service.model) });
  if (service.tokens_per_s === null) {
    const trouble = t(service.replicas ? "workload.overflows" : "inference.noReplica");
    return section(title, [callout("error", trouble), replica(view, service)]);
  }
  const lengths = joined(
    t("inference.input", { count: format.number(service.input_tokens) }),
    t("inference.output", { count: format.number(service.output_tokens) }),
  );
  return section(
    title,
    [
      figures(view, answer, service),
      service.fits ? capacity(view, answer, service) : callout("error", t("inference.queues")),
      html`<div class="columns">${curve(view, answer, service)}
        <div class="stack">${replica(view, service)}${hint([t("inference.layout"), " ", said(view, service, "layout"), ". ", fabricVerdict(view, answer, service)])}</div></div>`,
      hint(t("inference.note")),
    ],
    hint(lengths),
  );
}
