/** Each headline figure, from an answer. */

import { nothing } from "lit";
import type { Simulation } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { type Format, UNKNOWN } from "../text/format.js";
import { joined, type Markup, tag } from "./blocks.js";
import { bounded, likely, tierCounts } from "./phrases.js";
import { simulationOf } from "./simulation.js";
import { isSlower, taperOf } from "./taper.js";
import type { View } from "./view.js";

export interface Headline {
  name:
    | "all-reduce"
    | "bandwidth"
    | "users"
    | "throughput"
    | "wait"
    | "slowdown"
    | "switches"
    | "cost"
    | "token-cost"
    | "power";
  value: string;
  /** Set smaller than the value. */
  unit?: string | undefined;
  detail: string;
  badge?: Markup;
  /** Whether it is still that of an earlier design. */
  isBusy?: boolean;
}

export type Figure = (view: View, answer: Answer) => Headline;

function split(format: Format, quantity: string) {
  const [value, unit] = format.split(quantity);
  return { value, unit };
}

const verdict = ({ t }: View, isEnough: boolean) =>
  isEnough ? tag(t("headline.enough"), "good") : tag(t("headline.short"), "warning");

const doesNotFit = ({ t }: View) => tag(t("headline.doesNotFit"), "error");

export const allReduce: Figure = (view, answer) => {
  const { t, format } = view;
  const result = answer.plan.all_reduce;
  if (!result) return { name: "all-reduce", value: UNKNOWN, detail: t("noFabric") };
  const scattered = taperOf(answer)?.scattered;
  const isHurt = scattered && isSlower(scattered);
  return {
    name: "all-reduce",
    ...split(format, format.time(result.time_s)),
    detail: likely(view, result.time_range_s, (seconds) => format.time(seconds)),
    badge: isHurt
      ? tag(t("headline.scattered", { time: format.time(scattered[0]) }), "warning")
      : nothing,
  };
};

export const bandwidth: Figure = (view, answer) => {
  const { t, format } = view;
  const { networks, training } = answer.plan;
  const { gbps_per_gpu: provided, bisection_gbps_per_gpu: across } = networks.compute;
  const headline = { name: "bandwidth", ...split(format, format.gbps(provided)) } as const;
  // A job that cannot run needs no bandwidth, and none is enough for it.
  if (training && !training.memory.fits) {
    const { total_bytes: needed, usable_bytes: usable } = training.memory;
    const detail = t("headline.memory", {
      needed: format.bytes(needed),
      usable: format.bytes(usable),
    });
    return { ...headline, detail, badge: doesNotFit(view) };
  }
  const isTapered = taperOf(answer) && across !== null && across < (provided ?? 0);
  const tapered = isTapered && t("headline.across", { rate: format.gbps(across) });
  if (!training)
    return {
      ...headline,
      detail: tapered || t(provided === null ? "noFabric" : "headline.provided"),
    };
  const needed = training.required_gbps_per_gpu;
  if (!needed) return { ...headline, detail: t("headline.notNeeded") };
  return {
    ...headline,
    detail: t("headline.needed", { needed: format.gbps(needed) }),
    badge: verdict(view, needed <= (provided ?? 0)),
  };
};

export const users: Figure = (view, { plan: { inference }, resolvedPool }) => {
  const { t, format } = view;
  if (!inference || inference.tokens_per_s === null)
    return {
      name: "users",
      value: UNKNOWN,
      detail: t("headline.tooLarge"),
      badge: doesNotFit(view),
    };
  const { max_users: most, max_users_range: range } = inference;
  const { users: wanted, min_tokens_per_s_per_user: speed } = resolvedPool.inference ?? {};
  const spread =
    range[0] < range[1]
      ? likely(view, range, (count) => format.number(count))
      : t("headline.perReplica", { count: format.number(inference.concurrency) });
  const isClose = !!wanted && range[0] < wanted && wanted <= most;
  const badge = isClose
    ? tag(t("headline.close"), "warning")
    : verdict(view, (wanted ?? 0) <= most);
  return {
    name: "users",
    value: format.number(most),
    unit: speed ? t("headline.atSpeed", { speed: format.number(speed) }) : undefined,
    detail: joined(spread, !!wanted && t("headline.needed", { needed: format.number(wanted) })),
    badge: wanted ? badge : nothing,
  };
};

export const throughput: Figure = ({ t, format }, { plan: { inference } }) => {
  if (!inference?.tokens_per_s) return { name: "throughput", value: UNKNOWN, detail: "" };
  return {
    name: "throughput",
    value: format.compact(inference.tokens_per_s),
    detail: joined(
      t("headline.perUser", {
        speed: format.number(inference.tokens_per_s_per_user),
        count: format.number(inference.users_served),
      }),
      t("headline.firstToken", { time: format.time(inference.first_token_s) }),
    ),
  };
};

function simulated(
  name: Headline["name"],
  describe: (view: View, month: Simulation) => Omit<Headline, "name">,
): Figure {
  return (view, answer) => {
    const { result, isBusy } = simulationOf(view, answer);
    const absent = isBusy ? "headline.simulating" : "headline.notSimulated";
    const figure = result ? describe(view, result) : { value: UNKNOWN, detail: view.t(absent) };
    return { name, ...figure, isBusy };
  };
}

export const wait = simulated("wait", ({ t, format }, month) => ({
  ...split(format, format.time(month.mean_wait_s)),
  detail: joined(
    t("headline.longWait", { time: format.time(month.p95_wait_s) }),
    t("headline.inUse", { share: format.percent(month.utilization) }),
  ),
}));

export const slowdown = simulated("slowdown", ({ t, format }, month) => ({
  value: format.percent(month.fabric_slowdown),
  detail: t("headline.againstIdeal"),
  badge: tag(t("estimated")),
}));

export const switches: Figure = (view, { plan }) => {
  const { t, format } = view;
  const { compute } = plan.networks;
  const tiers = compute.tiers.length;
  return {
    name: "switches",
    value: format.number(compute.switches),
    unit: tiers ? t("headline.tiers", { count: format.number(tiers) }) : undefined,
    detail: tiers ? tierCounts(view, compute.tiers) : t("noFabric"),
  };
};

function priced({ t, format }: View, { plan: { cost } }: Answer) {
  const rough = (amount: number) =>
    bounded(format.roughMoney(amount, cost.currency), cost.complete);
  const indicative = cost.indicative_share > 0 ? tag(t("indicative")) : nothing;
  return {
    network: cost.complete || cost.network ? rough(cost.network) : UNKNOWN,
    total: cost.total ? t("headline.total", { total: rough(cost.ownership.capital) }) : "",
    badge: cost.complete ? indicative : tag(t("incomplete"), "warning"),
  };
}

export const cost: Figure = (view, answer) => {
  const { network, total, badge } = priced(view, answer);
  return { name: "cost", value: network, detail: total, badge };
};

export const tokenCost: Figure = (view, answer) => {
  const { inference, cost } = answer.plan;
  const { network, total, badge } = priced(view, answer);
  return {
    name: "token-cost",
    value: view.format.roughMoney(inference?.cost_per_million_tokens, cost.currency),
    detail: joined(total, network !== UNKNOWN && view.t("headline.networkCost", { cost: network })),
    badge,
  };
};

export const power: Figure = ({ t, format }, { plan: { power, findings } }) => {
  const isOverloaded = findings.some(({ code }) => code === "rack_over_power");
  const estimated = power.estimated_share > 0 ? tag(t("estimated")) : nothing;
  return {
    name: "power",
    ...split(format, format.kw(power.it_kw)),
    detail: joined(
      t("headline.maxPower", { power: format.kw(power.max_it_kw) }),
      t("headline.networkPower", { power: format.kw(power.network_kw) }),
    ),
    badge: isOverloaded ? tag(t("headline.overloaded"), "error") : estimated,
  };
};
