/** A file of options on the vendor's site, which no link can change. */

import type { Rules } from "../contract.js";
import { isObject } from "../state/content.js";
import type { Downloads } from "./download.js";
import { isUrl, named, readObject } from "./given.js";

const isText = (value: unknown) => typeof value === "string";
const OBJECT = ["an object", isObject] as const;
const FILE = ["an object or a URL", (value: unknown) => isObject(value) || isText(value)] as const;
const WORDS = ["a list of names", (value: unknown) => [value].flat().every(isText)] as const;

const FORMS: Record<keyof Rules, readonly [string, (value: unknown) => boolean]> = {
  scenario: OBJECT,
  locked: WORDS,
  panels: WORDS,
  catalog: FILE,
  prices: FILE,
  labels: FILE,
  "hide-prices": ["true or false", (value) => typeof value === "boolean"],
  "share-url": ["a URL", isText],
};
const URL_KEYS = ["catalog", "prices", "labels", "share-url"];

/** A misspelt rule would protect nothing, so it is an error. */
function check(key: string, value: unknown): void {
  if (!Object.hasOwn(FORMS, key))
    throw new Error(`there is no rule "${key}"; use ${Object.keys(FORMS).join(", ")}`);
  const [form, fits] = FORMS[key as keyof Rules];
  if (!fits(value)) throw new Error(`"${key}" must be ${form}`);
}

/** The rules that are set. URLs in a file start from that file. */
export async function readRules(
  given: Rules | string | null,
  downloads: Downloads,
): Promise<Rules> {
  const rules = (await readObject("rules", given, downloads)) ?? {};
  return named("rules", given, async () => {
    const base = isUrl(given) ? new URL(given, document.baseURI) : document.baseURI;
    const entries = Object.entries(rules).filter(([, value]) => value != null);
    for (const [key, value] of entries) check(key, value);
    const located = (key: string, value: unknown) =>
      URL_KEYS.includes(key) && isUrl(value) ? new URL(value, base).href : value;
    return Object.fromEntries(entries.map(([key, value]) => [key, located(key, value)]));
  });
}
