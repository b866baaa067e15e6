/** What the cluster is for, the few inputs that matter for that, and the rest one step behind them. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { icon } from "../view/icons.js";
import { tabList } from "../view/tabs.js";
import type { View } from "../view/view.js";
import { alsoSet } from "./also-set.js";
import { renderField } from "./controls.js";
import { faultElsewhere, type Placed, placeFault } from "./fault.js";
import { type Field, isLocked, setField } from "./field.js";
import { GPUS, hasGpus, mainFields } from "./fields.js";
import { fieldsOf, GROUPS, type Group, JSON_TAB, POOLS_TAB } from "./groups.js";
import { jsonEditor } from "./json.js";
import { remember } from "./memory.js";
import { modeChoice } from "./mode.js";
import { poolList, poolPicker } from "./pools.js";
import { openWay, startButtons, startPanel, workFields } from "./start.js";

export { parseScenario } from "./json.js";

/** Each power of two from 8 to 131,072, and the size halfway to the next. */
const SLIDER_GPUS = Array.from({ length: 29 }, (_, stop) => (stop % 2 ? 12 : 8) * 2 ** (stop >> 1));

function slider(view: View) {
  const { session } = view;
  if (isLocked(view, GPUS)) return nothing;
  const gpus = Number(session.poolScenario.gpus) || (session.answer?.pool.gpus ?? 0);
  const stop = SLIDER_GPUS.findLastIndex((size) => size <= gpus);
  const slide = ({ target }: Event) =>
    setField(view, GPUS, SLIDER_GPUS[(target as HTMLInputElement).valueAsNumber], {
      isDragged: true,
    });
  return html`<input type="range" max=${SLIDER_GPUS.length - 1} .value=${live(String(Math.max(stop, 0)))}
    aria-label=${view.t("gpuSlider")} aria-valuetext=${view.format.number(gpus)} @input=${slide}
    @change=${() => session.finishTyping()}>`;
}

/** By path, so that a field keeps its control, and its focus, when others come and go. */
const fieldList = (view: View, fields: readonly Field[], fault: Placed | undefined) =>
  repeat(
    fields,
    ({ path }) => path,
    (field) => renderField(view, field, fault, field === GPUS ? slider(view) : nothing),
  );

function settings(view: View, selected: string, content: unknown) {
  const { t, session } = view;
  const names = [...(Object.keys(GROUPS) as Group[]), POOLS_TAB, JSON_TAB] as const;
  return html`<div class="settings" part="settings" id="settings">
    <div class="settings-bar">
      ${tabList({
        id: "group",
        label: t("settings"),
        items: names.map((name) => ({ name, content: t(`group.${name}`) })),
        selected,
        select: (name) => view.choose({ settings: name }),
      })}
      <button type="button" class="quiet" part="button" @click=${() => session.reset()}>${t("reset")}</button>
    </div>
    <div class="fields" id="group-panel" role="tabpanel" aria-labelledby="group-${selected}">${content}</div>
  </div>`;
}

function settingsButton(view: View, open: string | undefined) {
  const toggle = () => {
    remember(view, { start: undefined });
    view.choose({ settings: open ? undefined : "fabric" });
  };
  return html`<button type="button" class="more" part="button" aria-expanded=${open !== undefined}
    aria-controls=${open ? "settings" : nothing} @click=${toggle}>${icon("settings")}${view.t("settings")}</button>`;
}

export function form(view: View) {
  const { session } = view;
  const [way, open] = [openWay(view), view.choices.settings];
  // A need takes the place of the main fields, most of which are its answer.
  const main = way === "need" ? workFields(view) : mainFields(view);
  const further = fieldsOf(view, open).filter(({ path }) => !main.some((one) => one.path === path));
  const isTypingJson = open === JSON_TAB && session.draft?.path === JSON_TAB;
  const fault = placeFault(view, isTypingJson ? [] : [...main, ...further]);
  const unplaced = fault?.isInView ? undefined : fault;

  const group = () => {
    if (open === JSON_TAB) return jsonEditor(view, unplaced?.error);
    return open === POOLS_TAB ? poolList(view) : fieldList(view, further, fault);
  };
  const mainRow = () =>
    html`<div class="main-fields" data-count=${main.length}>${fieldList(view, main, fault)}${settingsButton(view, open)}</div>`;
  return html`<div class="inputs" part="inputs">
    <div class="purpose" part="purpose">${poolPicker(view)}${hasGpus(view) ? modeChoice(view) : nothing}${startButtons(view)}</div>
    ${way === "need" ? nothing : mainRow()}
    ${way ? startPanel(view, way, fault) : nothing}
    ${open ? settings(view, open, group()) : alsoSet(view, main)}
    ${unplaced && open !== JSON_TAB ? faultElsewhere(view, unplaced) : nothing}
  </div>`;
}
