/** Which amounts the visitor gave, and which are the vendor's or the catalog's. */

import type { BomLine } from "../../wasm/js/api.js";
import type { Answer } from "./answer.js";

type Line = Pick<BomLine, "unit_price" | "price_source" | "price_entered">;

/** Where the page gives any price, a visitor can give none. Elsewhere, all that are given are theirs. */
export function hasTypedPrice({ policy, choices }: Answer, line: Line): boolean {
  if (policy.setsPrices || line.unit_price === null) return false;
  const hasOwnRate = Object.keys(choices.prices?.exchange_rates ?? {}).length > 0;
  return line.price_entered || line.price_source === "given" || hasOwnRate;
}

export const hasTypedDiscount = ({ policy, choices }: Answer) =>
  !policy.setsPrices && Boolean(choices.quote?.discount);
