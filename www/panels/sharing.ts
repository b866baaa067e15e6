/** Many jobs on one cluster: how long they wait, and how much they slow each other. */

import { html, nothing } from "lit";
import type { Simulation } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { facts, hint, joined, said, section, table } from "../view/blocks.js";
import { Chart, type Point, roundTicks } from "../view/chart.js";
import { findingList } from "../view/finding-list.js";
import { likely } from "../view/phrases.js";
import { simulationOf } from "../view/simulation.js";
import { columnWidth, type View } from "../view/view.js";
import { busyWhile, outcome } from "./pending.js";

function figures(view: View, { policy }: Answer, run: Simulation) {
  const { t, format } = view;
  return facts("tiles", [
    [
      t("sharing.utilization"),
      format.percent(run.utilization),
      t("sharing.asked", { share: format.percent(run.offered_load) }),
    ],
    [
      t("sharing.meanWait"),
      format.time(run.mean_wait_s),
      run.mean_wait_range_s &&
        likely(view, run.mean_wait_range_s, (seconds) => format.time(seconds)),
    ],
    [t("sharing.p95Wait"), format.time(run.p95_wait_s)],
    [t("sharing.slowdown"), format.percent(run.fabric_slowdown), t("sharing.againstUnlimited")],
    !policy.hidePrices && [
      t("sharing.cost"),
      format.roughMoney(run.cost_per_useful_gpu_hour, run.currency),
      t("sharing.useful", { share: format.percent(run.useful_share) }),
    ],
  ]);
}

function timeline(view: View, { timeline: slices }: Simulation) {
  const { t, format } = view;
  const points = slices.map(({ day, utilization }): Point => [day, utilization]);
  if (points.length < 2) return nothing;
  const chart = new Chart(
    columnWidth(view),
    {
      title: t("sharing.day"),
      ticks: roundTicks(0, points.at(-1)?.[0] ?? 1),
      text: (day) => format.number(day),
    },
    {
      title: t("sharing.utilization"),
      ticks: [0, 0.25, 0.5, 0.75, 1],
      text: (share) => format.percent(share),
    },
  );
  const floor = points.map(([day]): Point => [day, 0]);
  return chart.draw(t("sharing.timeline"), [chart.band(floor, points), chart.line(points)]);
}

function breakdowns({ t, format }: View, { by_size, by_tenant }: Simulation) {
  const headings = [
    t("sharing.jobs"),
    t("sharing.share"),
    t("sharing.meanWait"),
    t("sharing.p95Wait"),
  ];
  const cells = (group: (typeof by_size | typeof by_tenant)[number]) => [
    format.number(group.jobs),
    format.percent(group.share),
    format.time(group.mean_wait_s),
    format.time(group.p95_wait_s),
  ];
  const sizes = by_size.map((size) => [
    format.number(size.gpus),
    ...cells(size),
    format.percent(size.fabric_slowdown),
  ]);
  const tenants = by_tenant.map((tenant) => [tenant.name ?? t("sharing.others"), ...cells(tenant)]);
  return [
    table(t("sharing.bySize"), [t("sharing.size"), ...headings, t("sharing.slowdown")], sizes),
    tenants.length
      ? table(t("sharing.byTenant"), [t("sharing.tenant"), ...headings], tenants)
      : nothing,
  ];
}

function results(view: View, answer: Answer, run: Simulation) {
  const { t, format } = view;
  const uplinks = run.tiers.map(
    ({ role, mean_load, busiest_load }) =>
      [
        t("sharing.uplinks", { tier: t.word(role) }),
        format.percent(mean_load),
        t("sharing.busiest", { share: format.percent(busiest_load) }),
      ] as const,
  );
  const details = facts("rows", [
    [
      t("sharing.jobs"),
      format.number(run.jobs),
      t("sharing.over", { time: format.days(run.days) }),
    ],
    [t("sharing.againstPacked"), format.percent(run.mean_slowdown)],
    [t("sharing.stranded"), format.number(run.stranded_gpus)],
    run.interruptions > 0 && [t("sharing.interruptions"), format.number(run.interruptions)],
    ...uplinks,
  ]);
  return [
    figures(view, answer, run),
    run.findings.length ? findingList(view, run.findings) : nothing,
    breakdowns(view, run),
    html`<div class="columns">${timeline(view, run)}${details}</div>`,
    hint(said(view, run, "basis")),
  ];
}

export function sharingView(view: View, answer: Answer) {
  const { t, format } = view;
  const run = simulationOf(view, answer);
  const content = outcome(
    view,
    run,
    (result) =>
      html`<div class="stack ${run.isBusy ? "outdated" : ""}">${results(view, answer, result)}</div>`,
  );
  // The jobs have their pool, whichever one is chosen in the form.
  const gpus = run.result && t("gpuCount", { count: format.number(run.result.gpus) });
  const where = hint(joined(answer.choices.jobs?.pool, gpus));
  return busyWhile(run.isBusy, section(t("sharing.title"), content, where));
}
