/** The way to `later.ts`, which the lazy entry fetches on first use and the others hold from the start. */

import { html } from "lit";
import { callout, type Markup } from "./blocks.js";
import type { View } from "./view.js";

export type Later = typeof import("./later.js");

let later: Later | undefined;

/** Every calculator adopts it while it is still empty. */
export const laterStyles = new CSSStyleSheet();

export async function loadLater(): Promise<Later> {
  const code = await import("./later.js");
  if (!later) laterStyles.replaceSync(code.styles);
  later = code;
  return code;
}

/** What `draw` gives, or a word on why it cannot yet. */
export function drawnLater(view: View, draw: (code: Later) => Markup): Markup {
  if (later) return draw(later);
  if (view.task("later").request([], loadLater).error)
    return callout("error", view.t("partUnreachable"));
  return html`<p class="empty" aria-busy="true">${view.t("loading")}</p>`;
}

export function doneLater(view: View, act: (code: Later) => unknown): void {
  if (later) act(later);
  else
    loadLater().then(act, () => view.notify({ kind: "error", content: view.t("partUnreachable") }));
}
