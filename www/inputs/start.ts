/** The two ways to start afresh. Their code is fetched when one is first opened. */

import { html, nothing } from "lit";
import { writtenError } from "../text/engine.js";
import { callout, hint, phrase } from "../view/blocks.js";
import { icon } from "../view/icons.js";
import { type Later, loadLater } from "../view/on-demand.js";
import type { View } from "../view/view.js";
import type { Placed } from "./fault.js";
import { type Field, isFixed } from "./field.js";
import {
  FIRST_TOKEN,
  hasGpus,
  MODEL,
  REQUEST_LENGTHS,
  TOKEN_BUDGET,
  USER_SPEED,
  USERS,
} from "./fields.js";
import { type Memory, memoryOf, remember } from "./memory.js";
import { currentMode } from "./mode.js";

type Way = NonNullable<Memory["start"]>;

const WAYS = ["need", "reference"] as const;

/** What a need says of the work itself. These are the design's own fields. */
const WORK_FIELDS = {
  train: [MODEL, TOKEN_BUDGET],
  serve: [MODEL, USERS, USER_SPEED, FIRST_TOKEN, ...REQUEST_LENGTHS],
  share: [],
};

/** Both choose the size. */
const canStart = (view: View) => hasGpus(view) && !isFixed(view, "gpus");

export const openWay = (view: View) => (canStart(view) ? memoryOf(view).start : undefined);

export function workFields(view: View): readonly Field[] {
  const mode = currentMode(view);
  return mode ? WORK_FIELDS[mode] : [MODEL];
}

export function startButtons(view: View) {
  if (!canStart(view)) return nothing;
  const open = openWay(view);
  const toggle = (way: Way) => {
    remember(view, { start: way === open ? undefined : way });
    view.choose({ settings: undefined });
  };
  return html`<div class="ways">${WAYS.map(
    (way) =>
      html`<button type="button" class="quiet" part="button" id="start-${way}" aria-expanded=${way === open}
        aria-controls=${way === open ? "start" : nothing} @click=${() => toggle(way)}>${view.t(`start.${way}`)}${icon("chevron")}</button>`,
  )}</div>`;
}

export function startPanel(view: View, way: Way, fault: Placed | undefined) {
  const loading = view.task<Later>("start");
  // After a failure, opening the other way or the same one again tries once more.
  const { result: module, error } = loading.result
    ? loading
    : loading.request([memoryOf(view)], loadLater);
  const waiting = error
    ? callout("error", phrase(writtenError(view, error)))
    : hint(view.t("start.loading"));
  return html`<div class="start" id="start" aria-busy=${!module && !error ? "true" : nothing}>${
    module ? module[way](view, fault) : waiting
  }</div>`;
}
