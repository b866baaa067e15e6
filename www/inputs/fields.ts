/** The few fields that are always in view, for each use of a pool. */

import type { inputs, Scenario } from "../../wasm/js/api.js";
import { isSame } from "../state/changes.js";
import { valueAt, withValue } from "../state/paths.js";
import { poolScenario, poolsOf, SIZE_KEYS, withTechnology } from "../state/pools.js";
import type { View } from "../view/view.js";
import type { Field, Option } from "./field.js";
import { currentMode, runs, withWorkloads } from "./mode.js";
import { fabricTechnologies, models, serverSpeaks, serverSpec, servers } from "./offer.js";
import { COUNT, PERCENT, RATIO, SECONDS, TOKENS } from "./quantity.js";
import { JOB_MIX } from "./trace.js";

const NO_WORKLOAD = "no-workload";
const NO_FABRIC = "no-fabric";
const AUTO = "auto";
/** The engine's, for a mix. A trace has a load of its own. */
const DEFAULT_LOAD = 0.85;

/** What was chosen to suit one server's NICs, and would not suit another's. */
export const BOUND_TO_SERVER = [
  "switch",
  "spine_switch",
  "core_switch",
  "uplink_gbps",
  "planes",
  "servers_per_leaf",
  "servers_per_pod",
  "spines_per_pod",
  "rails_join_at",
].map((key) => `fabric.${key}`);

const withoutAll = (scenario: Scenario, paths: readonly string[]) =>
  paths.reduce((changed, path) => withValue(changed, path, undefined), scenario);

const size = (path: "gpus" | "servers"): Field => ({
  path,
  holds: COUNT,
  showsChoice: true,
  alsoCovers: SIZE_KEYS,
  write: (scenario, count) => withValue(withoutAll(scenario, SIZE_KEYS), path, count),
});

export const GPUS = size("gpus");

/** The vendor's start for the chosen pool. */
export const startOf = ({ session: { policy, poolIndex } }: View) =>
  poolScenario(policy.start, poolIndex < poolsOf(policy.start).length ? poolIndex : 0);

/** Frees what the visitor had pinned for the old server, and keeps the technology if the new one speaks it. */
function withFabricFreed(own: Scenario, view: View): Scenario {
  const start = startOf(view);
  const pinned = BOUND_TO_SERVER.filter(
    (path) => !isSame(valueAt(own, path), valueAt(start, path)),
  );
  const isDecided = own.fabric?.technology ?? own.fabric?.switch;
  const technology = isDecided && view.session.answer?.resolvedPool.fabric?.technology;
  const freed = withoutAll(own, pinned);
  if (!technology) return freed;
  if (!serverSpeaks(view, serverSpec(view, own.server), technology))
    return withTechnology(freed, undefined);
  return freed.fabric?.switch ? freed : withValue(freed, "fabric.technology", technology);
}

function writeServer(own: Scenario, id: unknown, view: View): Scenario {
  const { scenario, poolIndex, answer } = view.session;
  // Few servers are sold by the rack, so another one keeps the number of GPUs.
  const sized = own.racks ? withValue(own, "gpus", answer?.resolvedPool.gpus) : own;
  const changed = withValue(sized, "server", id);
  return poolsOf(scenario)[poolIndex]?.joins ? changed : withFabricFreed(changed, view);
}

/** A server whose NICs alone are changed is still that server: they have fields of their own. */
function readServer({ server }: Scenario) {
  if (typeof server !== "object" || !server) return server ?? undefined;
  const { base, nics: _, nic: __, ...changes } = server;
  return base && !Object.keys(changes).length ? base : server;
}

const server = (withGpus: boolean): Field => ({
  path: "server",
  showsChoice: true,
  options: (view) => servers(view, withGpus),
  read: readServer,
  write: writeServer,
});

function writeModel(own: Scenario, model: unknown, view: View): Scenario {
  if (model === NO_WORKLOAD) return withWorkloads(view, own, []);
  const running = (["training", "inference"] as const).filter((workload) => runs(view, workload));
  const started = running.length ? own : withWorkloads(view, own, ["training"]);
  return (running.length ? running : ["training"]).reduce(
    (changed, workload) => withValue(changed, `${workload}.model`, model),
    started,
  );
}

export const MODEL: Field = {
  path: "training.model",
  showsChoice: true,
  alsoCovers: ["inference.model"],
  options: (view) => [...models(view), [NO_WORKLOAD, view.t.word(NO_WORKLOAD)]],
  read: ({ training, inference }) => {
    const workload = training ?? inference;
    return workload ? (workload.model ?? undefined) : NO_WORKLOAD;
  },
  write: writeModel,
};

const hasFabric = ({ session }: View) => session.answer?.pool.compute.technology !== null;

/** A service needs no fabric, so there every key of one is a choice to have it. */
function isFabricChosen(view: View, fabric: inputs.FabricSpec | null | undefined): boolean {
  if (currentMode(view) === "serve") return Object.keys(fabric ?? {}).length > 0;
  return (fabric?.technology ?? fabric?.enabled ?? undefined) !== undefined;
}

function fabricOptions(view: View): Option[] {
  const { t, session } = view;
  const options = fabricTechnologies(view);
  if (currentMode(view) === "serve" || !hasFabric(view))
    options.push([NO_FABRIC, t.word(NO_FABRIC)]);
  const isChosen = isFabricChosen(view, session.poolScenario.fabric);
  const isVendors = isSame(session.poolScenario.fabric, startOf(view).fabric);
  return isChosen && !isVendors ? [...options, [AUTO, t("auto")]] : options;
}

function writeFabric(own: Scenario, choice: unknown, view: View): Scenario {
  if (choice === NO_FABRIC) return withValue(own, "fabric.enabled", false);
  if (choice === AUTO && currentMode(view) === "serve") return withValue(own, "fabric", undefined);
  const isAuto = choice === AUTO;
  const enabled =
    isAuto || own.fabric?.enabled === false ? withValue(own, "fabric.enabled", undefined) : own;
  return withTechnology(enabled, isAuto ? undefined : choice);
}

const FABRIC: Field = {
  path: "fabric.technology",
  showsChoice: true,
  options: fabricOptions,
  read: ({ fabric }) => (fabric?.enabled === false ? NO_FABRIC : (fabric?.technology ?? undefined)),
  write: writeFabric,
};

export const OVERSUBSCRIPTION: Field = {
  path: "fabric.oversubscription",
  showsChoice: true,
  holds: RATIO,
};
export const TOKEN_BUDGET: Field = { path: "training.tokens", holds: TOKENS };
export const USERS: Field = { path: "inference.users", holds: COUNT };
export const REQUEST_LENGTHS: readonly Field[] = [
  { path: "inference.input_tokens", holds: COUNT },
  { path: "inference.output_tokens", holds: COUNT },
];
export const USER_SPEED: Field = { path: "inference.min_tokens_per_s_per_user" };
export const FIRST_TOKEN: Field = {
  path: "inference.max_first_token_s",
  holds: SECONDS,
  whenEmpty: "noLimit",
};
export const LOAD: Field = {
  path: "jobs.load",
  holds: PERCENT,
  fallback: ({ session }) => (session.scenario.jobs?.trace ? undefined : DEFAULT_LOAD),
};

const GPU_SERVER = server(true);
const CPU_FIELDS = [size("servers"), server(false)];
const GPU_FIELDS = {
  train: [GPUS, GPU_SERVER, MODEL, FABRIC, OVERSUBSCRIPTION],
  serve: [GPUS, GPU_SERVER, MODEL, USERS, USER_SPEED, FABRIC],
  share: [GPUS, GPU_SERVER, JOB_MIX, LOAD, FABRIC, OVERSUBSCRIPTION],
};

export const hasGpus = (view: View) =>
  serverSpec(view, view.session.poolScenario.server ?? undefined)?.gpus !== 0;

export const mainFields = (view: View): readonly Field[] =>
  hasGpus(view) ? GPU_FIELDS[currentMode(view) ?? "train"] : CPU_FIELDS;
