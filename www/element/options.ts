/** Loads the element's options and its rules, and makes a policy of them. */

import { type inputs, plan, readPrices, type Scenario, shareLink } from "../../wasm/js/api.js";
import type { FabricCalculator, Rules } from "../contract.js";
import { wholeEngine } from "../engine/whole.js";
import { checkCatalog } from "../state/offer.js";
import { Policy } from "../state/policy.js";
import type { Downloads } from "./download.js";
import { isUrl, messageOf, named, readObject, words } from "./given.js";
import { readRules } from "./rules.js";

export { messageOf };

const ITEM_KEYS = "lead_time,part,sku,unit_price";

/** The list, if it is just as the builder writes it. That needs no reader, which may be yet to load. */
function builtList(text: string): inputs.PriceList | undefined {
  try {
    const prices = JSON.parse(text);
    const isBuilt = (item: object) => Object.keys(item).sort().join() === ITEM_KEYS;
    if (!prices.items.length || !prices.items.every(isBuilt)) return undefined;
    plan({ gpus: 8, prices });
    return prices;
  } catch {
    // The reader says what is wrong, and in which row.
    return undefined;
  }
}

function readPriceList(given: Rules["prices"], downloads: Downloads, engine: Promise<void>) {
  return named("prices", given, async () => {
    if (!given) return undefined;
    const [file] = await Promise.all([isUrl(given) ? downloads.get(given) : undefined, engine]);
    if (typeof given !== "string") {
      // This throws unless the engine can read the list, and plans nothing.
      shareLink({ prices: given as inputs.PriceList });
      return given as inputs.PriceList;
    }
    const built = builtList(file ? new TextDecoder().decode(file) : given);
    if (built) return built;
    await wholeEngine();
    return readPrices(file ?? given) as inputs.PriceList;
  });
}

/**
 * Files load side by side, while the engine starts. Rules or a catalog that fail stop the calculator.
 * A price list that fails hides prices, so that built-in ones never pass for the vendor's.
 */
export async function readOptions(
  element: FabricCalculator,
  downloads: Downloads,
  engine: Promise<void>,
) {
  // It is awaited below, unless the rules fail first.
  engine.catch(() => {});
  const rules = await readRules(element.rules, downloads);
  let priceFailure: string | undefined;
  const [start, catalog, labels, prices] = await Promise.all([
    readObject<Scenario>("scenario", rules.scenario ?? element.scenario),
    readObject<inputs.CatalogSpec>("catalog", rules.catalog ?? element.catalog, downloads),
    readObject("labels", rules.labels ?? element.labels, downloads).catch(console.warn),
    readPriceList(rules.prices ?? element.prices, downloads, engine).catch((error: unknown) => {
      priceFailure = messageOf(error);
      return undefined;
    }),
    engine,
  ]);
  const parts = catalog ?? start?.catalog;
  if (parts) checkCatalog(parts);
  const policy = new Policy({
    start: start ?? { training: {} },
    locked: [...words(rules.locked), ...words(element.locked)],
    hidePrices: rules["hide-prices"] || element.hidePrices || priceFailure !== undefined,
    catalog,
    prices,
  });
  return { policy, priceFailure, labels: labels ?? {}, rules };
}
