/** Settings that shape the answer from out of sight, each with a way to free it. */

import { html, nothing } from "lit";
import { isSame } from "../state/changes.js";
import { valueAt } from "../state/paths.js";
import { icon } from "../view/icons.js";
import type { View } from "../view/view.js";
import { showField } from "./fault.js";
import { type Field, isLocked, labelOf, setField } from "./field.js";
import { BOUND_TO_SERVER, startOf } from "./fields.js";
import { isOffered, SETTINGS } from "./groups.js";
import { shownValue } from "./values.js";

function pinned(view: View, drawn: readonly Field[]): [Field, unknown][] {
  const [own, start] = [view.session.poolScenario, startOf(view)];
  const hasOtherServer = !isSame(own.server, start.server);
  return SETTINGS.flatMap((field): [Field, unknown][] => {
    const { path } = field;
    const value = valueAt(own, path);
    // The Fabric field says whether there is one.
    if (value === undefined || field.isSwitch || path === "fabric.enabled") return [];
    // The vendor's own start needs no remark, until its switch meets another server.
    const isNews =
      !isSame(value, valueAt(start, path)) || (hasOtherServer && BOUND_TO_SERVER.includes(path));
    const isHidden = !drawn.some((other) => other.path === path);
    return isNews && isHidden && !isLocked(view, field) && isOffered(view, field)
      ? [[field, value]]
      : [];
  });
}

export function alsoSet(view: View, drawn: readonly Field[]) {
  const { t } = view;
  const items = pinned(view, drawn).map(([field, value]) => {
    const label = labelOf(view, field);
    const text = t("setting", { label, value: shownValue(view, field, value) });
    const free = t("alsoSet.clear", { label });
    return html`<li><button type="button" @click=${() => showField(view, field)}>${text}</button
      ><button type="button" aria-label=${free} title=${free} @click=${() => setField(view, field, undefined)}>${icon("close")}</button></li>`;
  });
  return items.length
    ? html`<ul class="also-set" aria-label=${t("alsoSet")}>${items}</ul>`
    : nothing;
}
