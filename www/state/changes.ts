/** The difference between two scenarios, as plain JSON. */

import type { Scenario } from "../../wasm/js/api.js";

type Branch = Record<string, unknown>;

export const isObject = (value: unknown): value is Branch =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const keysOf = (...branches: Branch[]) => [...new Set(branches.flatMap(Object.keys))];

const areMatchingLists = (...values: unknown[]) =>
  values.every((list) => Array.isArray(list) && list.length === (values[0] as unknown[]).length);

/** The order of keys is no difference, and null is no value. */
export function isSame(one: unknown, other: unknown): boolean {
  if ((one ?? null) === (other ?? null)) return true;
  if (isObject(one) && isObject(other))
    return keysOf(one, other).every((key) => isSame(one[key], other[key]));
  return (
    areMatchingLists(one, other) &&
    (one as unknown[]).every((item, index) => isSame(item, (other as unknown[])[index]))
  );
}

/** A saved scenario has a version, and one from the fields has none. */
export const isSameDesign = (one: Scenario, other: Scenario | undefined) =>
  other !== undefined && isSame({ ...one, version: null }, { ...other, version: null });

/** `base`, changed in the way that `before` was changed into `after`. */
export function withChangeRepeated(base: unknown, before: unknown, after: unknown): unknown {
  if (isSame(before, after)) return base;
  if (areMatchingLists(base, before, after))
    return (base as unknown[]).map((item, index) =>
      withChangeRepeated(item, (before as unknown[])[index], (after as unknown[])[index]),
    );
  const own = base ?? {};
  if (!isObject(own) || !isObject(before) || !isObject(after)) return after;
  const entries = keysOf(own, after).map((key) => [
    key,
    withChangeRepeated(own[key], before[key], after[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
