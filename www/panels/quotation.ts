/** The quote as it will be printed, under who it is for and how much it covers. */

import { html, nothing } from "lit";
import type { Answer } from "../state/answer.js";
import { valueAt, withValue } from "../state/paths.js";
import { exclusions } from "../view/bill.js";
import { scroller } from "../view/blocks.js";
import { picker } from "../view/picker.js";
import { quoteTable } from "../view/quote-table.js";
import type { View } from "../view/view.js";
import { entries, labelled, scenarioEntry } from "./entry.js";

const PARTICULARS = {
  customer: "quote.customer",
  number: "quote.number",
  valid_until: "quote.validUntil",
} as const;

function particulars(view: View, { plan, policy, resolved }: Answer) {
  const { t, session } = view;
  const fields = Object.entries(PARTICULARS).map(([key, label]) => {
    const [path, value] = [`quote.${key}`, String(valueAt(plan.quote, key) ?? "")];
    const read = (text: string) => text.trim() || undefined;
    return policy.locks(path) && !value
      ? nothing
      : scenarioEntry(view, { path, label: t(label), value, read });
  });
  const scope = picker({
    label: t("quote.scope"),
    options: (["network", "cluster"] as const).map((name) => [name, t(`quote.scope.${name}`)]),
    value: resolved.scope ?? "network",
    pick: (picked) => session.edit(withValue(session.scenario, "scope", picked)),
  });
  return entries(policy.locks("scope") ? nothing : labelled(t("quote.scope"), scope), fields);
}

export const quotation = (view: View, answer: Answer) =>
  html`${particulars(view, answer)}${scroller(view.t("bom.page.quote"), quoteTable(view, answer))}${exclusions(view, answer.plan)}`;
