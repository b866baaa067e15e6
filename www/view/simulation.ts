/** The shared cluster's month, which the headline and the Workload panel both show. */

import type { Simulation } from "../../wasm/js/api.js";
import { inBackground } from "../engine/background.js";
import type { Answer } from "../state/answer.js";
import type { View } from "./view.js";

export const simulationOf = (view: View, answer: Answer) =>
  view
    .task<Simulation>("simulation")
    .request([answer], (signal) => inBackground("simulate", [answer.scenario], signal));
