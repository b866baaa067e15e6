/** The whole scenario as text. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { InputError } from "../../wasm/js/api.js";
import { messageOf } from "../element/options.js";
import { NotLoaded } from "../engine/whole.js";
import { writtenError, writtenFault } from "../text/engine.js";
import { phrase } from "../view/blocks.js";
import type { View } from "../view/view.js";
import { JSON_TAB } from "./groups.js";
import { cameByKey, noteKey } from "./typing.js";

export function parseScenario(json: string): object {
  const value: unknown = JSON.parse(json);
  if (value && typeof value === "object" && !Array.isArray(value)) return value;
  throw new Error('a scenario is a JSON object, such as {"gpus": 512}');
}

/** Here alone an error names its key, since that is what the visitor is looking at. */
function fault(view: View, error: InputError) {
  const { path, fault_translatable: message } = error;
  const place = message && path ? html`<code>${path}</code>: ` : nothing;
  const said = message ? writtenFault(view, message) : writtenError(view, error);
  return html`<p class="fault as-typed" id="fault" role="alert">${place}${phrase(said)}</p>`;
}

export function jsonEditor(view: View, error: InputError | undefined) {
  const { session, t } = view;
  const draft = session.draft?.path === JSON_TAB ? session.draft.text : undefined;
  const type = (event: Event) => {
    const { value: text } = event.target as HTMLTextAreaElement;
    const typed = { path: JSON_TAB, text, byKey: cameByKey(session, event) };
    try {
      session.edit(parseScenario(text), typed);
    } catch (thrown) {
      if (thrown instanceof NotLoaded) throw thrown;
      session.refuse(typed, messageOf(thrown));
    }
  };
  return html`<div class="field whole" part="field">
    <label for="json">${t("jsonHint")}</label>
    <textarea id="json" part="control" rows="10" spellcheck="false" aria-invalid=${Boolean(error)}
      aria-describedby=${error ? "fault" : nothing} @keydown=${noteKey} @keyup=${noteKey} @input=${type}
      @change=${() => session.finishTyping()}
      .value=${live(draft ?? JSON.stringify(session.scenario, null, 2))}></textarea>
    ${error ? fault(view, error) : nothing}
  </div>`;
}
