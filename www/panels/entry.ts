/** A field inside a panel. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { withValue } from "../state/paths.js";
import type { Markup } from "../view/blocks.js";
import type { View } from "../view/view.js";

interface Entry {
  id: string;
  label: string;
  value: string;
  placeholder?: string;
  isLocked?: boolean;
  /** Why the text cannot be used. It is held back until the visitor has finished typing. */
  faultOf?(text: string): string | undefined;
  /** Called at each key. */
  take(text: string): void;
}

export function entry(
  view: View,
  { id, label, value, placeholder, isLocked, faultOf, take }: Entry,
) {
  const typing = view.choices.typing?.id === id ? view.choices.typing : undefined;
  const text = typing?.text ?? value;
  const fault = typing?.isUnderWay ? undefined : faultOf?.(text);
  const type = ({ target }: Event) => {
    const { value: typed } = target as HTMLInputElement;
    view.choose({ typing: { id, text: typed, isUnderWay: true } });
    take(typed);
  };
  const finish = ({ target }: Event) => {
    const { value: typed } = target as HTMLInputElement;
    view.choose({ typing: faultOf?.(typed) ? { id, text: typed, isUnderWay: false } : undefined });
    view.session.finishTyping();
  };
  return html`<div class="field" part="field">
    <label for=${id}>${label}</label>
    <input id=${id} part="control" autocomplete="off" spellcheck="false" placeholder=${placeholder ?? nothing}
      ?disabled=${isLocked} aria-invalid=${!!fault} aria-describedby=${fault ? `${id}-fault` : nothing}
      .value=${live(text)} @input=${type} @change=${finish} @blur=${finish}>
    ${fault ? html`<p class="fault" id="${id}-fault" role="alert">${fault}</p>` : nothing}
  </div>`;
}

interface ScenarioEntry extends Omit<Entry, "id" | "take" | "isLocked"> {
  path: string;
  /** Undefined leaves the key out. */
  read(text: string): unknown;
}

/** One that changes the scenario, with all of its keys as one step of the history. */
export function scenarioEntry(view: View, { path, read, ...rest }: ScenarioEntry) {
  const { session } = view;
  // The form may have a field for the same path.
  const id = `panel-${path}`;
  const take = (text: string) => {
    const draft = { path: id, text };
    if (rest.faultOf?.(text)) session.hold(draft);
    else session.edit(withValue(session.scenario, path, read(text)), draft);
  };
  return entry(view, { ...rest, id, take, isLocked: session.policy.locks(path) });
}

/** A list with its label over it, to stand beside entries. */
export const labelled = (label: string, list: Markup) =>
  html`<div class="field" part="field"><label aria-hidden="true">${label}</label>${list}</div>`;

export const entries = (...fields: Markup[]) => html`<div class="entries">${fields}</div>`;
