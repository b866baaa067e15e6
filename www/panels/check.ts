/** A pasted test log, judged against the design. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type {
  Cause,
  Check,
  CheckedRun,
  CheckedSize,
  Content,
  Scenario,
} from "../../wasm/js/api.js";
import { chooseFile } from "../element/files.js";
import { inBackground } from "../engine/background.js";
import type { Answer } from "../state/answer.js";
import { withValue } from "../state/paths.js";
import { poolScenario, withPoolChanged } from "../state/pools.js";
import { written } from "../text/engine.js";
import { callout, facts, hint, joined, phrase, section, table, tag } from "../view/blocks.js";
import { chartKey, type Point } from "../view/chart.js";
import { findingList, VERDICT_TONES, verdictTag, withCode } from "../view/finding-list.js";
import { columnWidth, type View } from "../view/view.js";
import { fabricView, namingFields, namingOf, nearestDesign, nearestScenario } from "./cabling.js";
import { bandwidthChart } from "./collectives.js";
import { busyWhile, outcome, pending } from "./pending.js";

const MOST_RUNS_DRAWN = 8;
const MOST_COMPONENTS_LISTED = 64;

const SEVERITIES = ["fail", "inconclusive", "pass"];

/** The worst first, so that a limit on how many are shown never hides a fault. */
const worstFirst = <Item extends { verdict: string; share_of_expected?: number | null }>(
  items: readonly Item[],
) =>
  items.toSorted(
    (one, other) =>
      SEVERITIES.indexOf(one.verdict) - SEVERITIES.indexOf(other.verdict) ||
      (one.verdict === "pass" ? 0 : (one.share_of_expected ?? 1) - (other.share_of_expected ?? 1)),
  );

function runChart(view: View, run: CheckedRun) {
  const { t, format } = view;
  const sizes = run.sizes.filter(({ size_bytes }) => size_bytes > 0).slice(-200);
  const series = (pick: (size: CheckedSize) => number | null | undefined) =>
    sizes.flatMap((size): Point[] => {
      const value = pick(size);
      return value == null ? [] : [[size.size_bytes, value]];
    });
  const measured = series((size) => size.busbw_gbyte_s);
  if (!measured.length) return nothing;
  const highs = series((size) => size.expected_busbw_range_gbyte_s?.[1]);
  const powers = measured.map(([bytes]) => Math.log2(bytes));
  const first = Math.floor(Math.min(...powers));
  const count = Math.max(Math.ceil(Math.max(...powers)) - first, 1) + 1;
  const ticks = Array.from({ length: count }, (_, step) => 2 ** (first + step));
  const chart = bandwidthChart(
    view,
    columnWidth(view),
    ticks,
    Math.max(...[...measured, ...highs].map(([, rate]) => rate)),
  );
  const readouts = measured.map(
    ([bytes, rate]) => `${format.binaryBytes(bytes)}: ${format.unit(rate, "GB/s")}`,
  );
  return html`<div>${chart.draw(readouts.join("; "), [
    chart.band(
      series((size) => size.expected_busbw_range_gbyte_s?.[0]),
      highs,
    ),
    chart.line(series((size) => size.expected_busbw_gbyte_s)),
    measured.map((point, index) => chart.dot(point, readouts[index] ?? "", "measured")),
  ])}${chartKey([
    ["measured", t("check.measured")],
    ["line", t("predicted")],
    ["band", t("likelyRange")],
  ])}</div>`;
}

function causeList(view: View, causes: readonly Cause[]) {
  const messages = written(view, causes, "message");
  const remedies = written(view, causes, "remedy");
  return html`<ol class="causes">${causes.map(
    ({ seen, command }, index) =>
      html`<li><p>${tag(view.t(seen ? "check.seen" : "check.possible"), seen ? "error" : "")} ${phrase(messages[index])}</p>
        <code>${command}</code>${hint(phrase(remedies[index], withCode))}</li>`,
  )}</ol>`;
}

function runView(view: View, run: CheckedRun) {
  const { t, format } = view;
  const title = joined(
    run.operation && t.word(run.operation),
    run.ranks !== null && t("gpuCount", { count: format.number(run.ranks) }),
    t("check.run", { line: format.number(run.line) }),
  );
  const figures = facts("rows", [
    [t("check.peak"), format.unit(run.peak_busbw_gbyte_s, "GB/s")],
    [t("check.share"), format.percent(run.share_of_expected)],
  ]);
  return section(
    title,
    html`<div class="columns">${runChart(view, run)}<div>${figures}${run.causes.length ? causeList(view, run.causes) : nothing}</div></div>`,
    verdictTag(view, run.verdict),
  );
}

/** What was read of single servers and links. The findings say what is wrong with them. */
function components(view: View, { matrices, port_lists, transfers }: Check) {
  const { t, format } = view;
  const row = (
    label: "check.matrix" | "check.ports" | "check.transfer",
    { line, verdict }: Pick<CheckedRun, "line" | "verdict">,
    result: string,
  ) => ({
    verdict,
    cells: [t(label, { line: format.number(line) }), result, verdictTag(view, verdict)],
  });
  const judged = [
    ...matrices.map((matrix) =>
      row("check.matrix", matrix, t("gpuCount", { count: format.number(matrix.gpus) })),
    ),
    ...port_lists.map((list) => {
      const count = format.number(list.ports.filter(({ active }) => active).length);
      return row(
        "check.ports",
        list,
        t("check.activePorts", { count, total: format.number(list.ports.length) }),
      );
    }),
    ...transfers.map((transfer) =>
      row("check.transfer", transfer, joined(transfer.device, format.gbps(transfer.gbps))),
    ),
  ];
  const rows = worstFirst(judged).map(({ cells }) => cells);
  if (!rows.length) return nothing;
  const unlisted = rows.length - MOST_COMPONENTS_LISTED;
  const headings = [t("check.read"), t("check.result"), t("check.verdict")];
  return section(t("check.components"), [
    table(t("check.components"), headings, rows.slice(0, MOST_COMPONENTS_LISTED)),
    unlisted > 0 ? hint(t("check.moreComponents", { count: format.number(unlisted) })) : nothing,
  ]);
}

/** A pass speaks only for what was tested. */
function meaning({ verdict, coverage, fabrics, runs }: Check) {
  if (verdict === "pass" && coverage !== "cluster") return `check.pass.${coverage}` as const;
  const isMiscabled = !runs.length && fabrics.some((fabric) => fabric.verdict === "fail");
  return isMiscabled ? "check.fail.cabling" : (`check.${verdict}` as const);
}

interface Judged {
  result: Check;
  nearest: Scenario | undefined;
}

function report(view: View, answer: Answer, { result, nearest }: Judged, isStale: boolean) {
  const { t, format, session } = view;
  const pool = Math.max(
    0,
    session.answer?.plan.pools.findIndex(({ name }) => name === result.pool) ?? 0,
  );
  const calibrated = (own: Scenario) => withValue(own, "calibration", result.calibration);
  const calibrate = () =>
    isStale || session.edit(withPoolChanged(session.scenario, pool, calibrated));
  const current = poolScenario(session.scenario, pool).calibration;
  const isNew = JSON.stringify(result.calibration) !== JSON.stringify(current);
  const offersCalibration = result.calibration && isNew && !session.policy.locks("calibration");
  const undrawn = result.runs.length - MOST_RUNS_DRAWN;
  return [
    callout(
      VERDICT_TONES[result.verdict],
      html`<p><b>${t.word(result.verdict)}.</b> ${t(meaning(result))}</p>${
        offersCalibration
          ? html`<button type="button" class="small" part="button" @click=${calibrate}>${t(current ? "check.recalibrate" : "check.calibrate")}</button>`
          : nothing
      }`,
    ),
    nearest ? nearestDesign(view, answer, nearest, isStale) : nothing,
    result.findings.length ? findingList(view, result.findings) : nothing,
    result.fabrics.map((fabric) => fabricView(view, fabric)),
    components(view, result),
    worstFirst(result.runs)
      .slice(0, MOST_RUNS_DRAWN)
      .map((run) => runView(view, run)),
    undrawn > 0 ? hint(t("check.moreRuns", { count: format.number(undrawn) })) : nothing,
  ];
}

export function check(view: View, answer: Answer) {
  const { t } = view;
  const { content, edition, fileName } = view.choices.log;
  const take = (log: Content, name?: string) =>
    view.choose({ log: { content: log, edition: edition + 1, ...(name && { fileName: name }) } });
  const open = () => chooseFile("", async (file) => take(await file.arrayBuffer(), file.name));
  const verdict = () => {
    const naming = namingOf(view);
    const judge = async (signal: AbortSignal): Promise<Judged> => {
      const result = await inBackground("check", [content, answer.resolved, naming], signal);
      return { result, nearest: await nearestScenario(result, content, signal) };
    };
    const judged = pending(view, "check", [answer, edition, JSON.stringify(naming)], judge);
    const draw = (result: Judged) =>
      html`<div class="stack ${judged.isBusy ? "outdated" : ""}">${report(view, answer, result, judged.isBusy)}</div>`;
    // They stay while a half-typed pattern is refused.
    const hasNames = judged.result?.result.fabrics.length || Object.keys(view.choices.names).length;
    return busyWhile(judged.isBusy, [
      hasNames ? namingFields(view) : nothing,
      outcome(view, judged, draw),
    ]);
  };
  const text = typeof content === "string" ? content : "";
  return html`${section(
    t("check.title"),
    html`<textarea part="control" rows="6" wrap="off" spellcheck="false" aria-label=${t("check.title")}
      placeholder=${fileName ?? t("check.placeholder")} .value=${live(text)}
      @input=${({ target }: Event) => take((target as HTMLTextAreaElement).value)}></textarea>${hint(t("check.private"))}`,
    html`<button type="button" class="small" part="button" @click=${open}>${t("check.open")}</button>`,
  )}${text.trim() || fileName ? verdict() : nothing}`;
}
