/** Other designs for the same job, all made from the visitor's own. */

import type { inputs, Recommendation, Scenario } from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import { Answer } from "./answer.js";
import { pathInPool, withPoolChanged, withTechnology } from "./pools.js";
import type { Session } from "./session.js";

const TECHNOLOGIES = ["infiniband", "roce"] as const;
const SEARCH_KEYS: inputs.SearchKey[] = [
  "fabric.technology",
  "fabric.switch",
  "fabric.layout",
  "fabric.oversubscription",
  "server.nics",
];

/** The design that a comparison began with, and the choices of all that were applied from it. */
const origins = new WeakMap<Session, { origin: Answer; applied: Set<string> }>();

/**
 * The design that the others are made from. Applying one of them does not move it, or each Apply
 * would carry the last one's layout, ratio and NICs into the next.
 */
export function originOf(session: Session, inUse: Answer): Answer {
  const known = origins.get(session);
  const choices = JSON.stringify(inUse.choices);
  if (known && isAboutSame(known.origin, inUse) && known.applied.has(choices)) return known.origin;
  origins.set(session, { origin: inUse, applied: new Set([choices]) });
  return inUse;
}

/** Call this once a design that was made from the origin has been applied. */
export function noteApplied(session: Session): void {
  origins.get(session)?.applied.add(JSON.stringify(session.scenario));
}

/** Whether two answers are about the same pool, under the same rules. */
export const isAboutSame = (one: Answer, other: Answer) =>
  one.policy === other.policy && one.poolIndex === other.poolIndex;

/** The design on each technology that the vendor sells and its NICs can run. */
export function onEachTechnology(origin: Answer): Answer[] {
  const { technology: own, tiers } = origin.plan.networks.compute;
  if (!tiers.length) return [];
  return TECHNOLOGIES.flatMap((technology) => {
    if (technology === own) return [origin];
    if (!origin.pool.technologies.includes(technology)) return [];
    const choices = withPoolChanged(origin.choices, origin.poolIndex, (pool) =>
      withTechnology(pool, technology),
    );
    return tryAnswer(origin, choices) ?? [];
  });
}

/** The answer to other choices under the same rules, unless they cannot be planned. */
export function tryAnswer({ policy, poolIndex }: Answer, choices: Scenario): Answer | undefined {
  try {
    return new Answer(choices, policy, poolIndex);
  } catch {
    return undefined;
  }
}

export function search(
  origin: Answer,
  goal: inputs.Goal,
  signal: AbortSignal,
): Promise<Recommendation> {
  const { scenario, policy, poolIndex, poolOption } = origin;
  const keep = SEARCH_KEYS.filter(
    (key) => policy.locks(key) || policy.locks(pathInPool(scenario, poolIndex, key)),
  );
  return inBackground("recommend", [scenario, { ...goal, ...poolOption, keep }], signal);
}
