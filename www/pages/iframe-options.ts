/** The iframe page's options: from the rules file beside it, and from its query as far as that allows. */

import type { FabricCalculator, Rules } from "../contract.js";
import { AbsentFile, Downloads } from "../element/download.js";
import { readRules } from "../element/rules.js";

const RULES_URL = new URL("rules.json", import.meta.url).href;

/** These change how it looks, or only add to the rules. */
const HARMLESS = ["locked", "hide-prices", "locale", "theme", "quote-button", "sync-url"];
/** With any of these a visitor could get round the rules, or reword a quote. */
const DECISIVE = ["scenario", "panels", "catalog", "prices", "labels", "share-url"];
const FLAGS = ["hide-prices", "quote-button", "sync-url"];

/**
 * No parameter says where the rules are, since a visitor could delete it. `rules` only insists that
 * there are some, so that a file which is lost in an update does not go unnoticed.
 */
export async function folderRules(query: URLSearchParams): Promise<Rules | undefined> {
  const rules = await readRules(RULES_URL, new Downloads()).catch((error: Error) => {
    if (error.cause instanceof AbsentFile) return {};
    throw error;
  });
  if (Object.keys(rules).length) return rules;
  if (!query.has("rules")) return undefined;
  throw new Error(`This page takes its rules from ${RULES_URL}, which is missing or empty.`);
}

export function configure(
  calculator: FabricCalculator,
  query: URLSearchParams,
  rules?: Rules,
): void {
  for (const [name, value] of query) {
    if (!HARMLESS.includes(name) && (rules || !DECISIVE.includes(name))) continue;
    if (FLAGS.includes(name)) calculator.toggleAttribute(name, value !== "false" && value !== "0");
    else calculator.setAttribute(name, value);
  }
  for (const name of ["accent", "on-accent"]) {
    const color = query.get(name);
    if (color && CSS.supports("color", color))
      calculator.style.setProperty(`--fabricalc-${name}`, color);
  }
  if (!rules) return;
  // The page around the frame has yet to say which of its calculators this is.
  const { "share-url": shareUrl, ...others } = rules;
  calculator.setAttribute("rules", JSON.stringify(others));
  if (shareUrl) calculator.setAttribute("share-url", shareUrl);
}
