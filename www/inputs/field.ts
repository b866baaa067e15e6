/** A field: one path in the scenario, and how it is read and written. */

import type { Scenario } from "../../wasm/js/api.js";
import { valueAt, withValue } from "../state/paths.js";
import type { Draft } from "../state/typing.js";
import type { Label } from "../text/translate.js";
import type { View } from "../view/view.js";
import type { Quantity } from "./quantity.js";

type FieldPath<Key> = Key extends `field.${infer Path}` ? Path : never;

export type Option = readonly [value: string, text: string, group?: string | undefined];

export interface Field {
  path: FieldPath<Label>;
  /** Makes it a list; otherwise it is typed. */
  options?: (view: View) => readonly Option[];
  /** What is typed into it. Default: any number. */
  holds?: Quantity;
  /** Whether it shows the choice that was made for it as if it had been given. */
  showsChoice?: boolean;
  /** What an empty field means, where the plan makes no choice. Default: `auto`. */
  whenEmpty?: Label;
  /** The field's value, where that is not simply what is at its path in the chosen pool's scenario. */
  read?: (scenario: Scenario, view: View) => unknown;
  /** What the plan took, where its `resolved` does not say. */
  fallback?: (view: View) => unknown;
  write?: (scenario: Scenario, value: unknown, view: View) => Scenario;
  /** Whether it has any effect on this scenario. */
  applies?: (view: View) => boolean;
  /** Other paths whose errors and locks are this field's too. */
  alsoCovers?: readonly string[];
  /** Whether it switches the keys under its path on and off, and so does not answer for them. */
  isSwitch?: boolean;
}

export const pathsOf = (field: Field) => [field.path, ...(field.alsoCovers ?? [])];

export const labelOf = ({ t }: View, field: Field) => t(`field.${field.path}`);

/** Whether the vendor has fixed a path, in every pool or in the chosen one. */
export const isFixed = ({ session }: View, path: string) =>
  session.policy.locks(path) || session.policy.locks(session.pathOf(path));

export const isLocked = (view: View, field: Field) =>
  pathsOf(field).some((path) => isFixed(view, path));

const valueIn = (view: View, field: Field, scenario: Scenario | undefined) =>
  scenario && (field.read ? field.read(scenario, view) : valueAt(scenario, field.path));

/** What the visitor gave. */
export const givenValue = (view: View, field: Field) =>
  valueIn(view, field, view.session.poolScenario);

/** What the last good answer took. */
export const chosenValue = (view: View, field: Field) =>
  valueIn(view, field, view.session.answer?.resolvedPool) ?? field.fallback?.(view);

export const withField = (view: View, own: Scenario, field: Field, value: unknown) =>
  field.write ? field.write(own, value, view) : withValue(own, field.path, value);

export function setField(view: View, field: Field, value: unknown, draft?: Omit<Draft, "path">) {
  const change = (own: Scenario) => withField(view, own, field, value);
  view.session.editPool(change, { ...draft, path: field.path });
}

export const words =
  (...keywords: string[]) =>
  ({ t }: View): Option[] =>
    keywords.map((keyword) => [keyword, t.word(keyword)]);

export const flag = words("true", "false");
