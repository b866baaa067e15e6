/** Scenarios as plain JSON, which may be anything that a visitor has typed. */

import { isObject, isSame } from "./changes.js";

export type Tree = Readonly<Record<string, unknown>>;

export { isObject };

/** A copy without the keys that `drops` picks, at any depth. */
export function without<T>(value: T, drops: (key: string) => boolean): T {
  if (Array.isArray(value)) return value.map((item) => without(item, drops)) as T;
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => !drops(key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, without(inner, drops)])) as T;
}

/** By name, as for a share link, so that a new key is covered. The tariff per kWh is the reader's own. */
const isPriceKey = (key: string) => /(^|_)(prices?|usd)(_|$)/.test(key) && !key.endsWith("kwh");

export const withoutPrices = <T>(value: T): T => without(value, isPriceKey);

export const hasPrices = (value: unknown) => !isSame(value, withoutPrices(value));
