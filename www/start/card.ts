/** One design on offer. */

import { html } from "lit";
import type { Scenario } from "../../wasm/js/api.js";
import { isSame } from "../state/changes.js";
import { type Markup, tag } from "../view/blocks.js";
import type { View } from "../view/view.js";

export const isInUse = ({ session }: View, scenario: Scenario) =>
  isSame(session.policy.admit(scenario), session.scenario);

export function applyButton(view: View, scenario: Scenario, name: string, text = view.t("apply")) {
  if (isInUse(view, scenario)) return tag(view.t("start.inUse"), "accent");
  const label = text === view.t("apply") ? view.t("remedy", { change: name }) : text;
  return html`<button type="button" class="small" part="button" aria-label=${label}
    @click=${() => view.apply(scenario, name)}>${text}</button>`;
}

export const card = (title: Markup, action: Markup, content: Markup, isChosen: boolean) =>
  html`<li class=${isChosen ? "chosen" : ""}><header><h3>${title}</h3>${action}</header>${content}</li>`;
