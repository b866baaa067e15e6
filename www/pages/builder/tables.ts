/** What the price file will make public, and which lines of the preview's bill it does not price. */

import type { inputs, Plan } from "../../../wasm/js/slim.js";
import { fillTable, find } from "./dom.js";

const MOST_ITEMS_SHOWN = 1000;

export function showPublished(list: inputs.PriceList | undefined): void {
  const items = list?.items ?? [];
  const money = new Intl.NumberFormat("en", {
    style: "currency",
    currency: list?.currency ?? "USD",
    maximumFractionDigits: 4,
  });
  const rows = items
    .slice(0, MOST_ITEMS_SHOWN)
    .map(({ part, unit_price, sku, lead_time }) => [
      part,
      unit_price == null ? "None" : money.format(unit_price),
      sku ?? "",
      lead_time ?? "",
    ]);
  if (items.length > rows.length) rows.push([`and ${items.length - rows.length} more`]);
  find("#published").hidden = !list;
  fillTable("#published", rows);
}

/** Without a plan there is nothing to say: prices are hidden, or the vendor has given none. */
export function showUnpriced(plan: Plan | undefined): void {
  const parts = [...new Map(plan?.bom.map((line) => [line.part, line])).values()];
  const unpriced = parts.filter(({ unit_price }) => unit_price === null);
  const builtIn = parts.filter(({ price_source }) => price_source && price_source !== "given");
  const yours = parts.length - unpriced.length - builtIn.length;
  find("#unpriced").hidden = !plan;
  find("#unpriced .scroller").hidden = !unpriced.length && !builtIn.length;
  find("#unpriced p").textContent =
    `Parts in the preview's design: ${yours} at your price, ${builtIn.length} at a built-in price, ${unpriced.length} unpriced. Other designs need other parts.`;
  fillTable("#unpriced", [
    ...unpriced.map(({ part, name }) => [part, name, "Unpriced"]),
    ...builtIn.map(({ part, name }) => [part, name, "Built-in price"]),
  ]);
}
