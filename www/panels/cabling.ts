/** A fabric's links as they were found, against the plan's. */

import { html, nothing } from "lit";
import type {
  Check,
  CheckedFabric,
  Content,
  inputs,
  LinkFault,
  Scenario,
} from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import type { Answer } from "../state/answer.js";
import { tryAnswer } from "../state/comparison.js";
import { poolsOf, SIZE_KEYS, withPoolChanged } from "../state/pools.js";
import { written } from "../text/engine.js";
import { facts, hint, joined, phrase, section, table, tag } from "../view/blocks.js";
import { verdictTag, withCode } from "../view/finding-list.js";
import { summary } from "../view/phrases.js";
import type { View } from "../view/view.js";
import { applyButton, changeList } from "./apply.js";
import { changesTo } from "./changes.js";
import { entries, entry } from "./entry.js";

const MOST_FAULTS_LISTED = 100;

/** The patterns that can be given, each with an example. */
const PATTERNS = {
  server_name: "gpu{n:3}",
  switch_name: "{network}-{role}{n:2}",
  server_port: "ib{n0}",
  infiniband_port: "IB1/{cage}/{lane}",
  ethernet_port: "swp{cage}s{lane0}",
} as const satisfies inputs.ExportOptions;

export const namingOf = ({ choices }: View): inputs.ExportOptions =>
  Object.fromEntries(Object.entries(choices.names).filter(([, pattern]) => pattern.trim()));

/** How the site names its devices, so that a list of links can be matched to the plan's. */
export function namingFields(view: View) {
  const { t, choices } = view;
  const fields = (Object.keys(PATTERNS) as (keyof typeof PATTERNS)[]).map((key) =>
    entry(view, {
      id: key,
      label: t(`cabling.${key}`),
      placeholder: PATTERNS[key],
      value: choices.names[key] ?? "",
      take: (pattern) => view.choose({ names: { ...choices.names, [key]: pattern } }),
    }),
  );
  return section(t("cabling.names"), [entries(fields), hint(t("cabling.namesHint"))]);
}

/** The same text for both links of a swapped pair. */
function swapOf({ remedy_translatable: remedy }: LinkFault): string | undefined {
  if (remedy?.id !== "swap_plugs") return undefined;
  return remedy.arguments
    .map(({ message }) => JSON.stringify(message))
    .sort()
    .join();
}

function faultTable(view: View, faults: readonly LinkFault[]) {
  const { t, format } = view;
  const listed = faults.slice(0, MOST_FAULTS_LISTED);
  const remedies = written(view, listed, "remedy");
  const swaps = listed.map(swapOf);
  // Whoever worked down the list would otherwise swap the plugs back.
  const remedyAt = (index: number) => {
    const first = swaps[index] ? swaps.indexOf(swaps[index]) : index;
    const { device, port } = listed[first] as LinkFault;
    return first < index
      ? t("cabling.sameSwap", { place: `${device} ${port}` })
      : phrase(remedies[index], withCode);
  };
  const rows = listed.map(({ kind, device, port, rack, unit, cable }, index) => [
    html`<code>${device} ${port}</code><small>${joined(
      rack,
      unit !== null && t("cabling.unit", { unit: format.number(unit) }),
      cable,
    )}</small>`,
    tag(t(`cabling.${kind}`), kind === "extra" ? "warning" : "error"),
    remedyAt(index),
  ]);
  const headings = [t("cabling.where"), t("cabling.fault"), t("cabling.remedy")];
  const unlisted = faults.length - listed.length;
  return [
    html`<div class="faults">${table(t("cabling.faults"), headings, rows, "wide")}</div>`,
    unlisted > 0 ? hint(t("cabling.moreFaults", { count: format.number(unlisted) })) : nothing,
  ];
}

/** The fabric that was found takes the place of the pool's own; its workloads and the rest stay. */
function withFound({ choices, poolIndex }: Answer, found: Scenario): Scenario {
  if (poolsOf(found).length) return found;
  const replaced = [...SIZE_KEYS, "fabric", "growth"];
  return withPoolChanged(choices, poolIndex, (own) => ({
    ...Object.fromEntries(Object.entries(own).filter(([key]) => !replaced.includes(key))),
    ...found,
  }));
}

/** With this share of its links at fault, a fabric is more likely another design than a badly built one. */
const UNLIKE_THE_PLAN = 0.25;

/** The scenario most like the fabric in a log, where that is far from the plan. */
export async function nearestScenario({ fabrics }: Check, log: Content, signal: AbortSignal) {
  const isUnlike = fabrics.some(
    ({ faults, host_links, switch_links }) =>
      faults.length > UNLIKE_THE_PLAN * (host_links + switch_links),
  );
  const found = isUnlike ? (await inBackground("check", [log], signal)).fabrics : fabrics;
  return found.find(({ nearest_scenario }) => nearest_scenario)?.nearest_scenario as
    | Scenario
    | undefined;
}

export function nearestDesign(view: View, answer: Answer, found: Scenario, isStale: boolean) {
  const nearest = answer.once(JSON.stringify(found), () =>
    tryAnswer(answer, withFound(answer, found)),
  );
  const changes = nearest ? changesTo(view, answer, nearest.choices, nearest) : [];
  if (!nearest || !changes.length) return nothing;
  const name = summary(view, nearest.plan);
  const apply = () => view.apply(nearest.choices, name);
  return html`<ul class="designs"><li><div><b>${view.t("cabling.nearest", { name })}</b><small>${view.t("cabling.serverGuessed")}</small>${changeList(changes)}</div>${
    answer.policy.allows(nearest.choices) ? applyButton(view, { name, apply, isStale }) : nothing
  }</li></ul>`;
}

export function fabricView(view: View, fabric: CheckedFabric) {
  const { t, format } = view;
  const { planned_links: planned, faults } = fabric;
  const tiers = fabric.tier_switches.map((count) => format.number(count));
  const figures = facts("tiles", [
    [t("topology.switches"), format.number(fabric.switches), tiers.length > 1 && tiers.join(" + ")],
    [t("topology.hostLinks"), format.number(fabric.host_links)],
    [t("cabling.switchLinks"), format.number(fabric.switch_links)],
    planned !== null && [
      t("cabling.compared"),
      format.number(fabric.compared_links),
      t("cabling.ofPlanned", { count: format.number(planned) }),
    ],
    [t("cabling.faults"), format.number(faults.length)],
  ]);
  return section(
    t("cabling.title", { line: format.number(fabric.line) }),
    [figures, faults.length ? faultTable(view, faults) : nothing],
    verdictTag(view, fabric.verdict),
  );
}
