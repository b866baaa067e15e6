/** The rows of the table of pinned designs. */

import { collective, type Plan, type Simulation } from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import type { Answer } from "../state/answer.js";
import { present } from "./blocks.js";
import { bounded, modelName, ordered, switchNames } from "./phrases.js";
import { otherSettings } from "./pinned-settings.js";
import type { View } from "./view.js";

type Maybe = number | null | undefined;

export interface Cell {
  text: string;
  /** Where it makes sense to compare two cells as a share. */
  amount?: Maybe;
  /** Amounts compare only on the same basis, such as a currency or a model. */
  basis?: string | undefined;
  isFault?: boolean;
  isBusy?: boolean;
}

export interface Row {
  label: string;
  /** Undefined where the design has no such figure. */
  cell(answer: Answer): Cell | undefined;
}

const row = (label: string, cell: (plan: Plan) => Cell | string | false | null): Row => ({
  label,
  cell: ({ wholePlan }) => {
    const made = cell(wholePlan) || undefined;
    return typeof made === "string" ? { text: made } : made;
  },
});

const figure = (amount: Maybe, write: (amount: number) => string, basis?: string) =>
  amount == null ? null : { text: write(amount), amount, basis };

function designRows(view: View, answers: readonly Answer[]): Row[] {
  const { t, format } = view;
  return [
    row(t("field.gpus"), ({ gpus }) => figure(gpus, (count) => format.number(count))),
    row(t("field.servers"), (plan) =>
      plan.pools.map((pool) => ordered(view, plan, pool)).join(" + "),
    ),
    row(t("pinned.trains"), ({ training }) => training && modelName(view, training.model)),
    row(t("pinned.serves"), ({ inference }) => inference && modelName(view, inference.model)),
    row(t("field.fabric.technology"), ({ networks: { compute } }) =>
      compute.technology ? t.word(compute.technology) : t("noFabric"),
    ),
    row(
      t("field.fabric.layout"),
      ({ networks: { compute } }) => compute.layout && t.word(compute.layout),
    ),
    row(t("field.fabric.oversubscription"), ({ networks: { compute } }) =>
      compute.oversubscription === null ? null : format.ratio(compute.oversubscription),
    ),
    row(
      t("headline.switches"),
      ({ networks: { compute } }) =>
        compute.switches > 0 &&
        `${format.number(compute.switches)} × ${switchNames(compute.tiers)}`,
    ),
    ...otherSettings(view, answers),
  ];
}

const trainingJob = ({ training }: Plan) => `${training?.model} ${training?.tokens}`;

/** A ring over neighbours hardly feels oversubscription, and one over scattered servers does. */
function scatteredSeconds(answer: Answer): number | undefined {
  const size = answer.wholePlan.all_reduce?.size_bytes;
  const predict = () =>
    collective(answer.resolved, "all_reduce", size ?? 0, { placement: "scattered" });
  return size && answer.once("scattered all-reduce", predict).time_s;
}

function sharingRows(view: View, answers: readonly Answer[]): Row[] {
  const { t, format } = view;
  const simulated = (label: string, write: (month: Simulation) => string): Row => ({
    label,
    cell: (answer) => {
      if (!answer.choices.jobs) return undefined;
      const { result, isBusy } = view
        .task<Simulation>(`pinned ${answers.indexOf(answer)}`)
        .request([answer], (signal) => inBackground("simulate", [answer.scenario], signal));
      return isBusy
        ? { text: t("headline.simulating"), isBusy }
        : result && { text: write(result) };
    },
  });
  return [
    simulated(t("headline.wait"), (month) => format.time(month.mean_wait_s)),
    simulated(t("headline.slowdown"), (month) => format.percent(month.fabric_slowdown)),
  ];
}

function speedRows(view: View): Row[] {
  const { t, format } = view;
  const time = (seconds: number) => format.time(seconds);
  // A job that does not fit has no speed worth comparing.
  const noFit = { text: t("pinned.noFit"), isFault: true };
  const count = (value: number) => format.number(value);
  return [
    row(t("headline.all-reduce"), ({ all_reduce }) => figure(all_reduce?.time_s, time)),
    {
      label: t("pinned.scattered"),
      cell: (answer) => figure(scatteredSeconds(answer), time) ?? undefined,
    },
    row(t("headline.bandwidth"), ({ networks }) =>
      figure(networks.compute.gbps_per_gpu, format.gbps),
    ),
    row(t("pinned.bisection"), ({ networks }) =>
      figure(networks.compute.bisection_gbps_per_gpu, format.gbps),
    ),
    row(t("pinned.trainingTime"), (plan) =>
      plan.training?.memory.fits === false
        ? noFit
        : figure(plan.training?.days, (days) => format.days(days), trainingJob(plan)),
    ),
    row(t("pinned.tokensPerGpu"), ({ inference }) =>
      inference?.fits === false
        ? noFit
        : figure(inference?.tokens_per_s_per_gpu, count, inference?.model),
    ),
    row(
      t("headline.users"),
      ({ inference }) => !!inference?.fits && figure(inference.max_users, count, inference.model),
    ),
  ];
}

function costRows({ t, format }: View): Row[] {
  const money = (label: string, amountOf: (plan: Plan) => Maybe, jobOf?: (plan: Plan) => unknown) =>
    row(label, (plan) => {
      const [amount, { currency, complete }] = [amountOf(plan), plan.cost];
      if (!amount) return null;
      const text = bounded(format.roughMoney(amount, currency), complete);
      // Two lower bounds say nothing of the difference.
      return { text, amount: complete ? amount : undefined, basis: `${currency} ${jobOf?.(plan)}` };
    });
  return [
    money(t("headline.cost"), ({ cost }) => cost.network),
    money(t("pinned.total"), ({ cost }) => cost.ownership.capital),
    money(
      t("pinned.trainingCost"),
      ({ training }) => (training?.memory.fits ? training.cost : 0),
      trainingJob,
    ),
    money(
      t("headline.token-cost"),
      ({ inference }) => inference?.cost_per_million_tokens,
      ({ inference }) => inference?.model,
    ),
  ];
}

function siteRows({ t, format }: View): Row[] {
  const findings = (label: string, severity: string): Row => ({
    label,
    cell: (answer) => {
      const { length } = answer.findings.filter((finding) => finding.severity === severity);
      return { text: format.number(length), isFault: severity === "error" && length > 0 };
    },
  });
  return [
    row(t("headline.power"), ({ power }) => figure(power.it_kw, format.kw)),
    row(t("pinned.racks"), ({ racks }) => figure(racks.count, (count) => format.number(count))),
    findings(t("pinned.errors"), "error"),
    findings(t("pinned.warnings"), "warning"),
  ];
}

/** The rows under their headings, but for those that no design has. */
export function rowGroups(view: View, answers: readonly Answer[]) {
  const { t, session } = view;
  const groups = present([
    { title: t("pinned.design"), rows: designRows(view, answers) },
    { title: t("pinned.speed"), rows: [...speedRows(view), ...sharingRows(view, answers)] },
    !session.policy.hidePrices && { title: t("pinned.cost"), rows: costRows(view) },
    { title: t("pinned.site"), rows: siteRows(view) },
  ]);
  const isFilled = ({ cell }: Row) => answers.some((answer) => cell(answer));
  return groups
    .map(({ title, rows }) => ({ title, rows: rows.filter(isFilled) }))
    .filter(({ rows }) => rows.length);
}
