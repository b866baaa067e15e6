import type { Plan } from "../../wasm/js/api.js";
import type { View } from "./view.js";

/** How far the prices can be trusted, in a sentence or two. */
export function priceBasis({ t, format }: View, { cost, catalog_date }: Plan): string {
  const sentences = [];
  if (!cost.complete)
    sentences.push(t("cost.unpriced", { count: format.number(cost.unpriced_lines) }));
  if (cost.indicative_share > 0) {
    const share = format.percent(cost.indicative_share);
    const date = format.date(new Date(`${catalog_date}T12:00`));
    sentences.push(t("cost.indicativeShare", { share, date }));
  }
  if (cost.estimated_share > 0) {
    sentences.push(t("cost.estimatedShare", { share: format.percent(cost.estimated_share) }));
  }
  return sentences.join(" ");
}
