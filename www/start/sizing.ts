/** Asks the engine for clusters that meet a need, within the vendor's rules. */

import type { inputs, Scenario, SizeOption, Sizing } from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import { isFixed } from "../inputs/field.js";
import { currentMode } from "../inputs/mode.js";
import { Answer } from "../state/answer.js";
import { valueAt } from "../state/paths.js";
import { poolNames, poolScenario } from "../state/pools.js";
import type { View } from "../view/view.js";
import { hardwareOf, withHardware } from "./hardware.js";

/** A search takes longer than the gap between two keys. */
const TYPING_PAUSE_MS = 300;

export interface Offered {
  option: SizeOption;
  /** What to put in the pool. */
  hardware: Scenario;
  /** The plan that Apply leads to. */
  answer: Answer;
}

export interface Outcome {
  sizing: Sizing;
  offered: Offered[];
}

/** The design with its hardware left open, but for what is locked. */
function openScenario(view: View): Scenario {
  // A taper would be judged on one job, and a shared cluster runs many.
  const open = currentMode(view) === "share" ? { fabric: { oversubscription: 1 } } : {};
  const { jobs: _, ...scenario } = view.session.policy.admit(withHardware(view, open));
  return scenario;
}

/** A lock may hold a default, which the scenario does not name. */
function lockedServer(view: View): string[] | undefined {
  const server = view.session.answer?.resolvedPool.server;
  return isFixed(view, "server") && typeof server === "string" ? [server] : undefined;
}

function withLockedDefaults(view: View, scenario: Scenario): Scenario {
  const resolved = view.session.answer?.resolvedPool;
  const locked = ["technology", "oversubscription"]
    .filter((key) => isFixed(view, `fabric.${key}`))
    .map((key) => [key, valueAt(resolved, `fabric.${key}`)]);
  // For a service, naming them would build a fabric that Apply then leaves out.
  if (!locked.length || scenario.pools || currentMode(view) === "serve") return scenario;
  return { ...scenario, fabric: { ...Object.fromEntries(locked), ...scenario.fabric } };
}

/** Planned again as Apply would leave it, since a lock may turn an option into another cluster. */
function checked(view: View, option: SizeOption): Offered[] {
  const { policy, poolIndex } = view.session;
  const hardware = hardwareOf(poolScenario(option.scenario as Scenario, poolIndex));
  try {
    const answer = new Answer(policy.admit(withHardware(view, hardware)), policy, poolIndex);
    const { power } = answer.plan;
    const isSameCluster = Math.abs(power.max_facility_kw - option.figures.max_facility_kw) < 0.01;
    return isSameCluster ? [{ option, hardware, answer }] : [];
  } catch {
    return [];
  }
}

export function sizingTask(view: View, limits: inputs.Need) {
  const { policy, poolIndex, scenario: given } = view.session;
  const scenario = withLockedDefaults(view, openScenario(view));
  const [pool, servers] = [poolNames(given)[poolIndex], lockedServer(view)];
  const need = { ...limits, ...(servers && { servers }), ...(pool && { pool }) };
  const work = async (signal: AbortSignal): Promise<Outcome> => {
    await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
    signal.throwIfAborted();
    const sizing = await inBackground("sizeCluster", [policy.complete(scenario), need], signal);
    return { sizing, offered: sizing.options.flatMap((option) => checked(view, option)) };
  };
  // By content, so that applying an option does not start the same search again.
  const question = JSON.stringify([scenario, need], withSortedKeys);
  return view.task<Outcome>("sizing").request([policy, question], work);
}

function withSortedKeys(_: string, value: unknown): unknown {
  if (typeof value !== "object" || !value || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}
