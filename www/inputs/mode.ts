/** What a pool is for: to train, to serve or to be shared. The scenario's workloads say which. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { inputs, Scenario } from "../../wasm/js/api.js";
import { NotLoaded } from "../engine/whole.js";
import { Answer } from "../state/answer.js";
import type { Policy } from "../state/policy.js";
import {
  poolNamed,
  poolNames,
  poolScenario,
  poolsOf,
  sharesFabric,
  withPoolChanged,
} from "../state/pools.js";
import type { View } from "../view/view.js";

const WORKLOAD_OF = { train: "training", serve: "inference", share: "jobs" } as const;

export type Mode = keyof typeof WORKLOAD_OF;
export type Workload = (typeof WORKLOAD_OF)[Mode];

const MODES = Object.keys(WORKLOAD_OF) as Mode[];
const WORKLOADS = Object.values(WORKLOAD_OF);
const FABRIC_FOR_SERVING = "fabric for serving";
const FABRIC_FOR_JOBS = "fabric for jobs";

/** Everything that is set aside here. */
export const ASIDE_NAMES = [...MODES, ...WORKLOADS, FABRIC_FOR_SERVING, FABRIC_FOR_JOBS];

/** The pool that `jobs` runs on. */
function sharedPool(scenario: Scenario): number {
  const named = poolNamed(scenario, scenario.jobs?.pool);
  const trains = poolsOf(scenario).findIndex((pool) => pool?.training);
  return named < 0 ? Math.max(trains, 0) : named;
}

export function workloadsOf(scenario: Scenario, pool: number): Workload[] {
  const own = poolScenario(scenario, pool);
  return WORKLOADS.filter((key) => own[key] && (key !== "jobs" || sharedPool(scenario) === pool));
}

/** Undefined with no workload. */
export function modeOf(scenario: Scenario, pool: number): Mode | undefined {
  const workloads = workloadsOf(scenario, pool);
  return (["share", "train", "serve"] as const).find((mode) =>
    workloads.includes(WORKLOAD_OF[mode]),
  );
}

export const currentMode = ({ session }: View) => modeOf(session.scenario, session.poolIndex);

export const runs = ({ session }: View, workload: Workload) =>
  workloadsOf(session.scenario, session.poolIndex).includes(workload);

const without = (own: Scenario, keys: readonly string[]): Scenario =>
  Object.fromEntries(Object.entries(own).filter(([key]) => !keys.includes(key)));

/** A workload as it was when it was switched off, or else a new one with the other's model. */
export function specFor({ session }: View, workload: Workload): object {
  const own = session.poolScenario;
  const earlier = own[workload] ?? session.recall<object>(workload);
  if (workload === "jobs") {
    const { pool: _, ...jobs } = (earlier ?? {}) as inputs.JobsSpec;
    const pool = poolNames(session.scenario)[session.poolIndex];
    return pool ? { ...jobs, pool } : jobs;
  }
  const other = workload === "training" ? "inference" : "training";
  const model = (own[other] ?? session.recall<inputs.TrainingSpec>(other))?.model;
  return earlier ?? (model ? { model } : {});
}

/** The chosen pool's scenario with just these workloads. The others are set aside, to come back whole. */
export function withWorkloads(view: View, own: Scenario, wanted: readonly Workload[]): Scenario {
  const { session } = view;
  const dropped = WORKLOADS.filter((key) => runs(view, key) && !wanted.includes(key));
  for (const key of dropped) session.setAside(key, own[key]);
  const specs = wanted.map((key) => [key, specFor(view, key)]);
  return { ...without(own, dropped), ...Object.fromEntries(specs) };
}

function needsFabric({ session }: View, own: Scenario): boolean {
  const { scenario, poolIndex, policy } = session;
  try {
    const changed = policy.admit(withPoolChanged(scenario, poolIndex, () => own));
    return new Answer(changed, policy, poolIndex).pool.compute.technology !== null;
  } catch (error) {
    if (error instanceof NotLoaded) throw error;
    return true;
  }
}

/** Any choice about the fabric makes the plan build one, so a service does not inherit a job's unless it needs one. */
function withFabricFor(view: View, own: Scenario, mode: Mode): Scenario {
  const { session } = view;
  const [wasServing, serves] = [currentMode(view) === "serve", mode === "serve"];
  if (wasServing === serves || sharesFabric(session.scenario, session.poolIndex)) return own;
  session.setAside(serves ? FABRIC_FOR_JOBS : FABRIC_FOR_SERVING, own.fabric ?? {});
  const bare = without(own, ["fabric"]);
  const earlier = session.recall<inputs.FabricSpec>(serves ? FABRIC_FOR_SERVING : FABRIC_FOR_JOBS);
  if (earlier) return Object.keys(earlier).length ? { ...bare, fabric: earlier } : bare;
  const keeps = serves ? own.fabric && needsFabric(view, bare) : own.fabric?.enabled !== false;
  return keeps ? own : bare;
}

function switchTo(view: View, mode: Mode): void {
  const { session } = view;
  const current = currentMode(view);
  if (current) session.setAside(current, workloadsOf(session.scenario, session.poolIndex));
  const wanted = session.recall<Workload[]>(mode) ?? [WORKLOAD_OF[mode]];
  session.editPool((own) => withFabricFor(view, withWorkloads(view, own, wanted), mode));
}

const allowedModes = new WeakMap<Policy, Mode[]>();

/** A lock on a workload keeps it on, and so rules out the others. */
function modesUnder(policy: Policy): Mode[] {
  const isAllowed = (mode: Mode) => {
    const key = WORKLOAD_OF[mode];
    const only = (own: Scenario) => ({ ...without(own, WORKLOADS), [key]: own[key] ?? {} });
    const admitted = policy.admit(withPoolChanged(policy.start, 0, only));
    return workloadsOf(admitted, 0).join() === key;
  };
  const modes = allowedModes.get(policy) ?? MODES.filter(isAllowed);
  allowedModes.set(policy, modes);
  return modes;
}

export function modeChoice(view: View) {
  const { t, session } = view;
  const [modes, current] = [modesUnder(session.policy), currentMode(view)];
  if (modes.length < 2) return nothing;
  return html`<div class="modes" role="radiogroup" aria-label=${t("mode")}>${modes.map(
    (mode) =>
      html`<label title=${t(`mode.${mode}.hint`)}><input type="radio" name="mode" id="mode-${mode}"
        .checked=${live(mode === current)} @change=${() => switchTo(view, mode)}>${t(`mode.${mode}`)}</label>`,
  )}</div>`;
}
