/** Opens a design from a link or a file, and says what of it could not be kept. */

import { html } from "lit";
import type { Scenario } from "../../wasm/js/api.js";
import { scenarioOf } from "../element/address.js";
import type { LinkedDesign } from "../element/fragment.js";
import { wholeEngine } from "../engine/whole.js";
import { Answer } from "../state/answer.js";
import { keyName, writtenError } from "../text/engine.js";
import { phrase } from "./blocks.js";
import type { View } from "./view.js";

/** A sentence for each reason that the page's rules have to change the scenario. */
function overruled(view: View, scenario: Scenario): string[] {
  const { t, format, session } = view;
  const { changes } = session.policy.review(scenario);
  const reasons = new Set(changes.map(({ reason }) => reason));
  return [...reasons].map((reason) => {
    const names = changes
      .filter((change) => change.reason === reason)
      .map(({ path }) => keyName(view, path) ?? t("opened.other"));
    const settings = new Intl.ListFormat(format.locale).format(new Set(names));
    return t(`opened.${reason}`, { settings });
  });
}

function open(view: View, scenario: Scenario, remarks: readonly string[]): void {
  const sentences = [...overruled(view, scenario), ...remarks];
  view.session.open(scenario);
  if (sentences.length) view.notify({ kind: "warning", content: sentences.join(" ") });
}

export function openLink(view: View, linked: LinkedDesign): void {
  // Where the page sets the prices, the sender saw the same ones.
  const missesPrices = linked.lacksPrices && !view.session.policy.setsPrices;
  try {
    open(view, scenarioOf(linked), missesPrices ? [view.t("opened.withoutPrices")] : []);
  } catch (error) {
    const content = html`${view.t("linkFailed")} ${phrase(writtenError(view, error))}`;
    view.notify({ kind: "error", content });
  }
}

function scenarioIn(json: string): Scenario | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Throws if the scenario cannot be planned, which leaves the visitor's work alone. */
export async function openFile(view: View, file: File): Promise<void> {
  const { policy } = view.session;
  const [text] = await Promise.all([file.text(), wholeEngine()]);
  const scenario = scenarioIn(text);
  if (!scenario) {
    view.notify({ kind: "error", content: view.t("notAScenario", { name: file.name }) });
    return;
  }
  new Answer(policy.admit(scenario), policy);
  open(view, scenario, []);
}
