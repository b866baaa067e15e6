/** What the visitor has picked or typed inside the panels, apart from the scenario. */

import type { Content, inputs } from "../../wasm/js/api.js";

export interface PanelChoices {
  /** Which of the bill's pages is shown. */
  billPage: "networks" | "quote" | "ownership";
  /** The sections of the bill whose lines are folded away. */
  folded: readonly string[];
  operation: inputs.Operation;
  objective: inputs.Objective | undefined;
  purpose: inputs.Purpose;
  /** The goal's limits, as typed. */
  limits: Readonly<Record<string, string>>;
  /** The design whose marker was picked on Compare's plot. */
  marker: string | undefined;
  /** A panel's field that is being typed in, with its text. */
  typing: { id: string; text: string; isUnderWay: boolean } | undefined;
  /** `edition` tells one log from the next without comparing them. */
  log: { content: Content; edition: number; fileName?: string };
  /** How the site names its servers and switches, where that is not as the plan does. */
  names: Readonly<Record<string, string>>;
}

export const initialPanelChoices = (): PanelChoices => ({
  billPage: "networks",
  folded: ["storage", "frontend", "management"],
  operation: "all_reduce",
  objective: undefined,
  purpose: "general",
  limits: {},
  marker: undefined,
  typing: undefined,
  log: { content: "", edition: 0 },
  names: {},
});
