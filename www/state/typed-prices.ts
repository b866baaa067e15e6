/** Which prices the visitor gave, and which are the vendor's or the catalog's. */

import { type BomLine, readLink, type Scenario, shareLink } from "../../wasm/js/api.js";
import type { Answer } from "./answer.js";
import { tryAnswer } from "./comparison.js";

type Line = Pick<BomLine, "part" | "unit_price">;

/** The core knows which keys are prices, and leaves them out of links. A margin only adds to them. */
function withoutPrices(choices: Scenario): Scenario {
  return { ...readLink(shareLink(choices)), ...(choices.quote && { quote: choices.quote }) };
}

function untypedLines(answer: Answer): readonly Line[] {
  const { choices, policy, plan } = answer;
  if (!/price|usd/.test(JSON.stringify(choices))) return plan.bom;
  // The vendor's starting scenario may describe parts, with prices of its own.
  const vendors = [withoutPrices(choices), policy.start];
  return vendors.flatMap((scenario) => tryAnswer(answer, scenario)?.plan.bom ?? []);
}

/** Whether a line would have another price, or none, without what the visitor typed. */
export function hasTypedPrice(answer: Answer, { part, unit_price }: Line): boolean {
  const known = answer.once("untyped lines", () => untypedLines(answer));
  return (
    unit_price !== null &&
    !known.some((line) => line.part === part && line.unit_price === unit_price)
  );
}

export const hasTypedDiscount = ({ choices }: Answer) => Boolean(choices.quote?.discount);
