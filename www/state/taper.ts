/** A pool's fabric with and without its oversubscription. */

import { collective, type inputs, type Scenario } from "../../wasm/js/api.js";
import { type Answer, HEADLINE_SIZE } from "./answer.js";
import { withPoolChanged } from "./pools.js";

/** Rounding to whole ports leaves some non-blocking fabrics a little above 1:1. */
const LEAST_RATIO = 1.05;

export function ratioOf({ pool: { compute } }: Answer): number {
  return Math.max(compute.oversubscription ?? 1, compute.core_oversubscription ?? 1);
}

export const isTapered = (answer: Answer) =>
  ratioOf(answer) >= LEAST_RATIO && answer.plan.all_reduce !== null;

export const nonBlocking = (scenario: Scenario, pool: number): Scenario =>
  withPoolChanged(scenario, pool, (own) => {
    const { servers_per_leaf, servers_per_pod, spines_per_pod, ...fabric } = own.fabric ?? {};
    return { ...own, fabric: { ...fabric, oversubscription: 1, core_oversubscription: 1 } };
  });

/** Of a message as large as the headline's, in the pool that `answer` is about. */
export const collectiveTime = (
  answer: Answer,
  scenario: Scenario,
  operation: inputs.Operation,
  placement: inputs.Placement,
): number =>
  collective(scenario, operation, HEADLINE_SIZE, { ...answer.poolOption, placement }).time_s;
