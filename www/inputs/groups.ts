/** The further settings: which of the scenario's keys have a control of their own, and in which group. */

import { valueAt } from "../state/paths.js";
import type { View } from "../view/view.js";
import { type Field, flag, isLocked, words } from "./field.js";
import {
  FIRST_TOKEN,
  LOAD,
  OVERSUBSCRIPTION,
  REQUEST_LENGTHS,
  TOKEN_BUDGET,
  USER_SPEED,
  USERS,
} from "./fields.js";
import { runs, type Workload, withWorkloads, workloadsOf } from "./mode.js";
import { nics, serverSpec, storageSystems, switches, technologies } from "./offer.js";
import { BYTES, COUNT, GBPS, GBYTE_S, KW, PERCENT, RATIO, SECONDS, TEXT } from "./quantity.js";

export const POOLS_TAB = "pools";
export const JSON_TAB = "json";

type Condition = (view: View) => boolean;

const showsPrices: Condition = ({ session }) => !session.policy.hidePrices;
const isWholeCluster: Condition = ({ session }) => session.scenario.scope === "cluster";
const uses =
  (technology: string): Condition =>
  ({ session }) =>
    session.answer?.resolvedPool.fabric?.technology === technology;

const where = (applies: Condition, fields: Field[]) =>
  fields.map((field) => ({ ...field, applies }));
const counts = (...paths: Field["path"][]) => paths.map((path): Field => ({ path, holds: COUNT }));

/** A switch for a workload, and the fields that it brings. */
function workload(path: Workload, fields: Field[]): Field[] {
  const onOff: Field = {
    path,
    options: flag,
    showsChoice: true,
    isSwitch: true,
    alsoCovers: [`${path}.model`],
    read: (_, view) => runs(view, path),
    write: (own, wanted, view) => {
      const { scenario, poolIndex } = view.session;
      const others = workloadsOf(scenario, poolIndex).filter((key) => key !== path);
      return withWorkloads(view, own, wanted ? [...others, path] : others);
    },
  };
  return [onOff, ...where((view) => runs(view, path), fields)];
}

const plannedServer = (view: View) =>
  serverSpec(view, view.session.answer?.resolvedPool.server ?? undefined);

const ofServer = (key: "nics" | "nic"): Field => ({
  path: `server.${key}`,
  fallback: (view) => plannedServer(view)?.[key] ?? undefined,
});

/** What the vendor has fixed about a quote is not the visitor's business. */
const term = (field: Field): Field => ({
  ...field,
  whenEmpty: "notGiven",
  applies: (view) => !isLocked(view, field) && (field.holds === TEXT || showsPrices(view)),
});

export const GROUPS = {
  fabric: [
    { ...ofServer("nics"), holds: COUNT },
    {
      ...ofServer("nic"),
      options: nics,
      applies: (view) => !plannedServer(view)?.nics_built_in,
    },
    { ...OVERSUBSCRIPTION, showsChoice: false },
    { path: "fabric.switch", options: switches },
    { path: "fabric.spine_switch", options: switches },
    { path: "fabric.core_switch", options: switches, applies: hasCore },
    { path: "fabric.layout", options: words("rail-optimized", "rail-only", "top-of-rack", "pair") },
    { path: "fabric.core_oversubscription", holds: RATIO },
    { path: "fabric.uplink_gbps", holds: GBPS },
    ...counts("fabric.planes", "fabric.servers_per_leaf", "fabric.servers_per_pod"),
    ...where(hasCore, [
      ...counts("fabric.spines_per_pod"),
      { path: "fabric.rails_join_at", options: words("spine", "core") },
    ]),
    { path: "fabric.fill", options: words("groups", "tight") },
    { path: "fabric.routing", options: words("adaptive", "ecmp") },
    { path: "fabric.cabling", options: words("cheapest", "optical") },
    { path: "fabric.in_network_reduction", options: flag, applies: uses("infiniband") },
    { path: "fabric.mtu_bytes", holds: COUNT, applies: uses("roce") },
    { path: "fabric.enabled", options: flag },
  ],
  training: workload("training", [
    ...counts("training.sequence_length", "training.global_batch", "training.micro_batch"),
    TOKEN_BUDGET,
    { path: "training.precision", options: words("bf16", "fp16", "fp8") },
    { path: "training.recompute", options: words("none", "selective", "full") },
    { path: "training.software", options: words("current", "previous", "legacy") },
    { path: "training.sharding", options: words("none", "zero1", "zero2", "zero3", "hybrid") },
    ...counts(
      "training.parallelism.tensor",
      "training.parallelism.pipeline",
      "training.parallelism.context",
      "training.parallelism.expert",
    ),
    { path: "training.placement", options: words("packed", "scattered") },
    { path: "training.trainable_share" },
    { path: "training.compute_efficiency" },
    { path: "training.measured_step_s", holds: SECONDS, whenEmpty: "notGiven" },
    { path: "training.tolerance" },
  ]),
  inference: workload("inference", [
    USERS,
    USER_SPEED,
    FIRST_TOKEN,
    ...REQUEST_LENGTHS,
    ...counts("inference.context_length"),
    { path: "inference.precision", options: words("bf16", "fp8", "fp4") },
    { path: "inference.kv_cache_precision", options: words("bf16", "fp8") },
    ...counts("inference.concurrency", "inference.gpus_per_replica"),
    { path: "inference.speed_factor" },
  ]),
  jobs: workload("jobs", [
    LOAD,
    { path: "jobs.scheduler", options: words("backfill", "fifo") },
    { path: "jobs.placement", options: words("topology", "block", "first-fit", "random") },
    { path: "jobs.failures", options: flag },
    ...counts("jobs.spare_servers", "jobs.days", "jobs.seed"),
  ]),
  networks: [
    { path: "storage.network", options: words("dedicated", "frontend", "compute", "none") },
    { path: "storage.technology", options: technologies },
    { path: "storage.link_gbps", holds: GBPS },
    { path: "storage.checkpoint_write_s", holds: SECONDS },
    { path: "storage.loading_gbyte_s_per_gpu", holds: GBYTE_S },
    { path: "storage.local_nvme_share" },
    { path: "frontend.enabled", options: flag },
    { path: "frontend.link_gbps", holds: GBPS },
    { path: "management.enabled", options: flag },
    { path: "management.fabric_manager", options: words("appliance", "switch") },
  ],
  site: [
    { path: "growth.gpus", holds: COUNT, alsoCovers: ["growth"], whenEmpty: "notGiven" },
    { path: "site.rack_kw", holds: KW },
    ...counts("site.rack_units", "site.servers_per_rack", "site.racks_per_row"),
    { path: "site.cooling", options: words("air", "rear-door", "liquid") },
    { path: "site.pue" },
    { path: "spares" },
    ...where(showsPrices, [
      { path: "site.energy_price_per_kwh" },
      { path: "site.support_share" },
      { path: "site.years" },
    ]),
  ],
  quote: [
    {
      path: "scope",
      showsChoice: true,
      options: ({ t }) => [
        ["network", t("scope.network")],
        ["cluster", t("scope.cluster")],
      ],
      read: ({ scope }) => scope ?? "network",
      write: ({ scope: _, ...own }, scope) => (scope === "cluster" ? { ...own, scope } : own),
    },
    ...where(isWholeCluster, [
      { path: "storage.capacity_bytes", holds: BYTES },
      { path: "storage.system", options: storageSystems },
    ]),
    term({ path: "quote.customer", holds: TEXT }),
    term({ path: "quote.number", holds: TEXT }),
    term({ path: "quote.valid_until", holds: TEXT }),
    term({ path: "quote.discount", holds: PERCENT }),
    term({ path: "quote.tax", holds: PERCENT }),
    ...where(showsPrices, [
      { path: "finance.rent_per_gpu_hour", whenEmpty: "notGiven" },
      {
        path: "finance.utilization",
        holds: PERCENT,
        fallback: ({ session }) => session.answer?.plan.cost.ownership.utilization,
      },
      { path: "finance.colocation_per_kw_month", whenEmpty: "notGiven" },
      { path: "finance.cost_of_capital", holds: PERCENT, whenEmpty: "notGiven" },
    ]),
  ],
} satisfies Record<string, readonly Field[]>;

export type Group = keyof typeof GROUPS;

export const SETTINGS: readonly Field[] = Object.values(GROUPS).flat();

function hasCore({ session }: View): boolean {
  return (session.answer?.pool.compute.tiers.length ?? 0) > 2;
}

export const groupOf = ({ path }: Field) =>
  (Object.keys(GROUPS) as Group[]).find((group) => GROUPS[group].some((one) => one.path === path));

/** A value that is given stays in sight where it has no effect, or it could not be taken away. */
export function isOffered(view: View, field: Field): boolean {
  if (field.applies?.(view) ?? true) return true;
  const isGiven = valueAt(view.session.poolScenario, field.path) !== undefined;
  return isGiven && !isLocked(view, field) && /^(fabric|storage|server)\./.test(field.path);
}

export function fieldsOf(view: View, group: string | undefined): readonly Field[] {
  const fields: readonly Field[] = GROUPS[group as Group] ?? [];
  return fields.filter((field) => isOffered(view, field));
}
