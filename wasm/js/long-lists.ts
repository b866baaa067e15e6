/** A long list of prices or messages crosses into the engine as one text, which is quicker than value by value. */

import type { Scenario } from "./inputs.js";

const LONG_LIST_ROWS = 100;
const LONG_LIST_MESSAGES = 8;
/** The engine's glue knows this key. */
const AS_JSON = "\0json";
/** Whatever is deeper or larger goes value by value, and the engine refuses it if it must. */
const DEEPEST = 16;
const MOST_VALUES = 4_000_000;
/** How JSON writes half of a surrogate pair, which the engine's parser would refuse. */
const HALF_A_CHARACTER = "\\ud";

export function forEngine(scenario: Scenario): unknown {
  const isLong = (scenario?.prices?.items?.length ?? 0) > LONG_LIST_ROWS;
  return (isLong && asJson(withoutMessages(scenario))) || scenario;
}

export const messagesForEngine = (messages: readonly unknown[]): unknown =>
  (messages?.length > LONG_LIST_MESSAGES && asJson(messages)) || messages;

/** Undefined where the engine would not read the same from JSON. */
function asJson(data: unknown): object | undefined {
  const json = survivesJson(data) && JSON.stringify(data);
  if (!json || json.includes(HALF_A_CHARACTER)) return undefined;
  return { [AS_JSON]: new TextEncoder().encode(json) };
}

/** `readPrices` gives a message for each unused row, which the engine would read only to drop. */
function withoutMessages(scenario: Scenario): Scenario {
  const rows = scenario.prices?.unmatched;
  if (!Array.isArray(rows) || !rows.every((row) => row?.reason_translatable)) return scenario;
  const unmatched = rows.map(({ reason_translatable, ...row }) => row);
  return { ...scenario, prices: { ...scenario.prices, unmatched } };
}

/** JSON would turn NaN into null and a Date into text, where the engine has an error for each. */
function survivesJson(data: unknown): boolean {
  let left = MOST_VALUES;
  const survives = (value: unknown, depth: number): boolean => {
    if (left-- < 0 || depth > DEEPEST) return false;
    if (value == null || typeof value === "string" || typeof value === "boolean") return true;
    if (typeof value !== "object") return Number.isFinite(value);
    if (Array.isArray(value)) return value.every((item) => survives(item, depth + 1));
    if (Object.getPrototypeOf(value) !== Object.prototype) return false;
    for (const key in value) if (!survives(value[key as keyof object], depth + 1)) return false;
    return true;
  };
  return survives(data, 0);
}
