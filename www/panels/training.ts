/** The training step: where its time and memory go, and the bandwidth that it needs. */

import { html, nothing } from "lit";
import type { Training } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { callout, empty, facts, hint, joined, section } from "../view/blocks.js";
import { Chart, chartKey, type Point, roundTicks } from "../view/chart.js";
import { likely, modelName } from "../view/phrases.js";
import { stackedBar } from "../view/stacked-bar.js";
import { columnWidth, type View } from "../view/view.js";
import { offers } from "./findings.js";
import { busyWhile } from "./pending.js";

const STEP_PARTS = [
  "compute",
  "bubble",
  "tensor",
  "context",
  "expert",
  "pipeline",
  "data",
  "optimizer",
  "straggler",
] as const;
const STEP_SHADES = [1, 8, 2, 6, 7, 5, 3, 4, 9];
const MEMORY_PARTS = ["weights", "gradients", "optimizer", "activations"] as const;

function bandwidthCurve(view: View, { bandwidth, required_gbps_per_gpu: required }: Training) {
  const { t, format } = view;
  const points = bandwidth.curve.map(({ gbps_per_gpu, step_s }): Point => [gbps_per_gpu, step_s]);
  if (points.length < 2) return empty(t("workload.noTraffic"));
  const ticks = points.map(([gbps]) => gbps);
  const chart = new Chart(
    columnWidth(view),
    {
      title: t("workload.bandwidthAxis"),
      ticks,
      text: (gbps) => format.number(gbps),
      logarithmic: true,
    },
    {
      title: t("workload.stepAxis"),
      ticks: roundTicks(bandwidth.unlimited_step_s, Math.max(...points.map(([, step]) => step))),
      text: (step) => format.number(step),
    },
  );
  const [first = 0, last = 0] = [ticks[0], ticks.at(-1)];
  const rule = (
    gbps: number | null,
    label: "workload.needed" | "workload.provided",
    row: number,
  ) =>
    gbps && gbps >= first && gbps <= last
      ? chart.rule(gbps, t(label, { value: format.gbps(gbps) }), row)
      : nothing;
  const readouts = points.map(([gbps, step]) => `${format.gbps(gbps)}: ${format.time(step)}`);
  const [low, high] = bandwidth.rule_of_thumb_gbps_per_gpu;
  return [
    chart.draw(readouts.join("; "), [
      chart.line(
        [
          [first, bandwidth.unlimited_step_s],
          [last, bandwidth.unlimited_step_s],
        ],
        "guide",
      ),
      rule(required, "workload.needed", 0),
      rule(bandwidth.provided_gbps_per_gpu, "workload.provided", 1),
      chart.line(points),
      points.map((point, index) => chart.dot(point, readouts[index] ?? "")),
    ]),
    chartKey([
      ["line", t("predicted")],
      ["guide", t("workload.unlimited")],
    ]),
    hint(
      t("workload.neededNote", {
        tolerance: format.percent(bandwidth.tolerance),
        slowdown: format.percent(bandwidth.slowdown),
        guide: format.range(format.gbps(low), format.gbps(high)),
      }),
    ),
    bandwidth.latency_bound ? callout("note", t("workload.latencyBound")) : nothing,
  ];
}

function memoryBar({ t, format }: View, { memory }: Training) {
  const held = MEMORY_PARTS.map((part, index) => {
    const amount = memory[`${part}_bytes`];
    return { label: t(`memory.${part}`), amount, text: format.bytes(amount), shade: index + 1 };
  });
  return stackedBar(held, memory.usable_bytes);
}

export function trainingView(view: View, answer: Answer, training: Training) {
  const { plan, policy } = answer;
  const { t, format } = view;
  const { breakdown, memory, parallelism, step_range_s } = training;
  const sizes = {
    used: format.bytes(memory.total_bytes),
    usable: format.bytes(memory.usable_bytes),
  };
  const used = hint(t("workload.memoryUsed", sizes));
  // A job that cannot run has no speed, days or cost.
  if (!memory.fits) {
    const { isBusy, offerFor } = offers(view, answer);
    const overflows = answer.findings.filter(
      ({ code, pool }) =>
        code === "training_memory_overflow" && (pool ?? answer.pool.name) === answer.pool.name,
    );
    const trouble = t("workload.doesNotFit", { model: modelName(view, training.model), ...sizes });
    return [
      busyWhile(isBusy, callout("error", [trouble, overflows.map(offerFor)])),
      section(t("workload.memory"), memoryBar(view, training), used),
    ];
  }
  const step = STEP_PARTS.map((part, index) => {
    const amount = breakdown[`${part}_s`];
    return {
      label: t(`step.${part}`),
      amount,
      text: format.time(amount),
      shade: STEP_SHADES[index] ?? 0,
    };
  });
  const degrees = (["tensor", "context", "pipeline", "data", "expert"] as const)
    .filter((kind) => kind === "data" || parallelism[kind] > 1)
    .map((kind) => t(`degree.${kind}`, { count: format.number(parallelism[kind]) }));
  const basis = plan.cost.indicative_share > 0 && t("indicative");
  const money = (amount: number | null) => format.roughMoney(amount, plan.cost.currency);
  return html`${facts("tiles", [
    [
      t("workload.step"),
      format.time(training.step_s),
      likely(view, step_range_s, (seconds) => format.time(seconds)),
    ],
    [t("workload.mfu"), format.percent(training.mfu)],
    [
      t("workload.tokensPerSecond"),
      format.compact(training.tokens_per_s),
      t("workload.perKwh", { count: format.compact(training.tokens_per_kwh) }),
    ],
    [
      t("workload.days", { tokens: format.compact(training.tokens) }),
      format.days(training.days),
      joined(
        likely(view, training.days_range, (days) => format.days(days)),
        t("workload.atGoodput", { share: format.percent(training.goodput) }),
      ),
    ],
    !policy.hidePrices && [
      t("workload.cost"),
      money(training.cost),
      training.cost_range
        ? joined(likely(view, training.cost_range, money), basis)
        : t("incomplete"),
    ],
  ])}
  ${section(t("workload.breakdown"), stackedBar(step), hint(joined(...degrees)))}
  <div class="columns">
    ${section(t("workload.curve"), bandwidthCurve(view, training))}
    ${section(
      t("workload.memory"),
      [
        memoryBar(view, training),
        facts("rows", [
          [t("workload.exposed"), format.time(training.exposed_communication_s)],
          [
            t("workload.gradients"),
            format.bytes(training.gradient_bytes),
            t("perGpu", { value: format.bytes(training.gradient_bytes_per_gpu) }),
          ],
          [t("field.training.global_batch"), format.number(training.global_batch)],
          [t("field.training.micro_batch"), format.number(training.micro_batch)],
          [t("field.training.recompute"), t.word(training.recompute)],
        ]),
      ],
      used,
    )}
  </div>`;
}
