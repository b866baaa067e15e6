/** The button that puts a design in place of the visitor's. */

import { html, nothing } from "lit";
import type { Scenario } from "../../wasm/js/api.js";
import { noteApplied } from "../state/comparison.js";
import { joined } from "../view/blocks.js";
import type { View } from "../view/view.js";

interface Offer {
  /** What a screen reader hears after "Apply". */
  name: string;
  apply(): void;
  isInUse?: boolean;
  /** Whether it was worked out for an earlier design. */
  isStale?: boolean;
}

/** It stays one enabled element in every state, since a button that is disabled or replaced drops the focus. */
export function applyButton({ t }: View, { name, apply, isInUse = false, isStale = false }: Offer) {
  const text = t(isInUse ? "compare.current" : "apply");
  const isInert = isInUse || isStale;
  return html`<button type="button" class="small apply ${isInUse ? "in-use" : ""}" part="button"
    aria-label="${text}: ${name}" aria-disabled=${isInert} @click=${() => isInert || apply()}>${text}</button>`;
}

/** A scenario from the engine may lack the unused rows of the visitor's price list, so that stays as it is. */
export function applyProposed(view: View, scenario: Scenario, name: string): void {
  const { prices } = view.session.scenario;
  view.apply(prices ? { ...scenario, prices } : scenario, name);
}

/** Applies one of Compare's designs, and leaves the others as they are shown. */
export function applyCompared(view: View, scenario: Scenario, name: string): void {
  applyProposed(view, scenario, name);
  noteApplied(view.session);
}

export const changeList = (changes: readonly string[]) =>
  changes.length ? html`<small class="changes">${joined(...changes)}</small>` : nothing;
