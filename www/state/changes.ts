/** The difference between two scenarios, as plain JSON. */

type Branch = Record<string, unknown>;

const isObject = (value: unknown): value is Branch =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const keysOf = (...branches: Branch[]) => [...new Set(branches.flatMap(Object.keys))];

const areMatchingLists = (...values: unknown[]) =>
  values.every((list) => Array.isArray(list) && list.length === (values[0] as unknown[]).length);

/** The path of each value that differs. The order of keys is no difference, and null is no value. */
export function changedPaths(before: unknown, after: unknown, path = ""): string[] {
  if ((before ?? null) === (after ?? null)) return [];
  if (isObject(before) && isObject(after))
    return keysOf(before, after).flatMap((key) =>
      changedPaths(before[key], after[key], path ? `${path}.${key}` : key),
    );
  if (!areMatchingLists(before, after)) return [path];
  return (before as unknown[]).flatMap((item, index) =>
    changedPaths(item, (after as unknown[])[index], `${path}[${index}]`),
  );
}

export const isSame = (one: unknown, other: unknown) => !changedPaths(one, other).length;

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
