/** A field's value in words. */

import { valueAt } from "../state/paths.js";
import type { View } from "../view/view.js";
import type { Field, Option } from "./field.js";
import { NUMBER } from "./quantity.js";

/** Stands for a part or model that the scenario describes in full. */
export const DESCRIBED = "(described)";

export function optionValue(value: unknown): string {
  if (typeof value === "object") return DESCRIBED;
  return value === undefined ? "" : String(value);
}

export function shownValue(
  view: View,
  field: Field,
  value: unknown,
  offered: readonly Option[] = field.options?.(view) ?? [],
): string {
  const { t, format } = view;
  const nameOf = (id: unknown) =>
    offered.find(([listed]) => listed.toLowerCase() === optionValue(id).toLowerCase())?.[1];
  if (typeof value === "number") return (field.holds ?? NUMBER).show(format, value);
  if (value === undefined) return "";
  if (typeof value !== "object")
    return nameOf(value) ?? (field.options ? t.word(String(value)) : String(value));
  const base = valueAt(value, "base");
  const changed = base && t("modified", { name: nameOf(base) ?? String(base) });
  return String(valueAt(value, "name") ?? changed ?? t("custom"));
}
