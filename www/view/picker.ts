import { html } from "lit";
import { live } from "lit/directives/live.js";
import { icon } from "./icons.js";

interface Picker<Value> {
  label: string;
  options: readonly (readonly [Value, string])[];
  value: Value | undefined;
  pick(value: Value): void;
}

type Entry = readonly [value: string, text: string, group?: string | undefined];

/** Entries with no group come first. */
export function optionList(entries: readonly Entry[], selected: string | undefined) {
  const optionsIn = (name: string | undefined) =>
    entries
      .filter(([, , group]) => group === name)
      .map(
        ([id, text]) =>
          html`<option value=${id} .selected=${live(id === selected)}>${text}</option>`,
      );
  const groups = [...new Set(entries.flatMap(([, , group]) => group ?? []))];
  return [
    optionsIn(undefined),
    groups.map((name) => html`<optgroup label=${name}>${optionsIn(name)}</optgroup>`),
  ];
}

/** A list that changes what a panel shows, and leaves the scenario alone. */
export const picker = <Value extends string>({ label, options, value, pick }: Picker<Value>) =>
  html`<span class="select"><select part="control" aria-label=${label}
    @change=${({ target }: Event) => pick((target as HTMLSelectElement).value as Value)}>${optionList(options, value)}</select>${icon("chevron")}</span>`;
