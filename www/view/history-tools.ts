/** Undo, redo and pin. */

import { html } from "lit";
import { icon } from "./icons.js";
import { pinDesign } from "./pinning.js";
import type { View } from "./view.js";

const SHORTCUTS = { undo: "Control+Z Meta+Z", redo: "Control+Y Control+Shift+Z Meta+Shift+Z" };

export function historyTools(view: View) {
  const { t, session, pins } = view;
  const { canUndo, canRedo, answer } = session;
  // `disabled` would drop the focus at the end of the history.
  const travel = (direction: "undo" | "redo", isPossible: boolean) =>
    html`<button type="button" class="quiet ${canUndo || canRedo ? "" : "unused"}" part="button"
      aria-label=${t(direction)} title=${t(direction)} aria-keyshortcuts=${SHORTCUTS[direction]}
      aria-disabled=${!isPossible} @click=${() => isPossible && session[direction]()}>${icon(direction)}</button>`;
  const isPinned = answer && pins.find(answer.choices);
  return html`<div class="history-tools">
    ${travel("undo", canUndo)}${travel("redo", canRedo)}
    <button type="button" class="quiet ${isPinned ? "is-pinned" : ""}" part="button" title=${t("pin.hint")}
      aria-label=${t("pin")} ?disabled=${!answer || !!session.shownError}
      @click=${() => view.withAnswer((current) => pinDesign(view, current))}>${icon("pin")}<span>${t("pin")}</span></button>
  </div>`;
}
