import type { FabricCalculator } from "../contract.js";
import { noteEntry } from "../engine/entry.js";
import { serveLongCalls } from "../engine/long-calls.js";

export const TAG = "fabric-calculator";

export type StartEngine = (element: FabricCalculator) => Promise<void>;

/** Loads the code that the first screen does without. Like all that uses Lit, it is imported only in a page. */
export const loadLaterViews = async (): Promise<unknown> =>
  (await import("../view/on-demand.js")).loadLater();

/** Lit needs a DOM as soon as it is evaluated, so a server or a worker that imports this never evaluates it. */
export async function define(entryUrl: string, startEngine: StartEngine): Promise<void> {
  serveLongCalls();
  if (typeof document === "undefined" || typeof customElements === "undefined") return;
  noteEntry(entryUrl);
  const { Calculator } = await import("./calculator.js");
  if (customElements.get(TAG)) return;
  Calculator.startEngine = startEngine;
  customElements.define(TAG, Calculator);
}
