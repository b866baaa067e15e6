/** The shared cluster's month, which the headline and the Workload panel both show. */

import type { Simulation } from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import type { Answer } from "../state/answer.js";
import type { View } from "./view.js";

/** While it is busy, the result is that of an earlier design. */
export function simulationOf(view: View, answer: Answer) {
  const { result, error, isBusy } = view
    .task<{ of: Answer; month: Simulation }>("simulation")
    .request([answer], async (signal) => ({
      of: answer,
      month: await inBackground("simulate", [answer.scenario], signal),
    }));
  // One from under other rules may hold prices that are now hidden.
  const isRelevant = result?.of.policy === answer.policy;
  return {
    result: isRelevant ? result.month : undefined,
    error: isBusy ? undefined : error,
    isBusy,
  };
}
