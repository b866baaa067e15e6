/** Shows an error at the field that it names, or under the form if that field is out of sight. */

import { html, nothing } from "lit";
import type { Argument, InputError, Message } from "../../wasm/js/api.js";
import { isWithin } from "../state/paths.js";
import { poolNames } from "../state/pools.js";
import { writtenError, writtenFault } from "../text/engine.js";
import { phrase } from "../view/blocks.js";
import { icon } from "../view/icons.js";
import type { View } from "../view/view.js";
import { type Field, labelOf, pathsOf } from "./field.js";
import { GROUPS, groupOf, JSON_TAB, POOLS_TAB, SETTINGS } from "./groups.js";
import { remember } from "./memory.js";
import { PERCENT } from "./quantity.js";
import { remediesFor } from "./remedies.js";
import { shownValue } from "./values.js";

export interface Placed {
  error: InputError;
  /** The field that it names, in the chosen pool. */
  field: Field | undefined;
  /** Whether that field is drawn, and so shows the error itself. */
  isInView: boolean;
}

/** How much of the error's path a field accounts for. */
function fit({ session }: View, field: Field, errorPath: string): number {
  const paths = pathsOf(field).map((path) => session.pathOf(path));
  const covering = paths.filter((path) => !field.isSwitch && isWithin(errorPath, path));
  return Math.max(0, ...covering.map((path) => path.length));
}

/** Only the error's own path decides: the field that was changed last may be blameless. */
export function placeFault(view: View, drawn: readonly Field[]): Placed | undefined {
  const error = view.session.shownError;
  if (!error) return undefined;
  const fields = [...drawn, ...SETTINGS];
  const fits = fields.map((field) => fit(view, field, error.path));
  const best = Math.max(...fits);
  const field = best ? fields[fits.indexOf(best)] : undefined;
  return { error, field, isInView: drawn.some(({ path }) => path === field?.path) };
}

/** The engine speaks of shares, where the field is in per cent. */
function inPercent(message: Message): Message {
  const convert = (argument: Argument): Argument => {
    const inner =
      argument.message?.id === "value_as_written" && argument.message.arguments[0]?.text;
    const number = inner ? Number(inner) : argument.kind === "number" ? argument.number : undefined;
    return Number.isFinite(number)
      ? { name: argument.name, kind: "percent", number: Number(number) }
      : argument;
  };
  return { ...message, arguments: message.arguments.map(convert) };
}

function remedyButtons(view: View, { error, field: at, isInView }: Placed) {
  const { t } = view;
  return remediesFor(view, error, at, SETTINGS).map(({ field, value, scenario }) => {
    const shown =
      value === undefined ? t(field.whenEmpty ?? "auto") : shownValue(view, field, value);
    const label = t("keyName", { label: labelOf(view, field) });
    const change =
      value === undefined ? t("remedy.clear", { label }) : t("remedy.set", { label, value: shown });
    const text = t("remedy", { change: isInView && field === at ? shown : change });
    const apply = () => {
      view.apply(scenario, change);
      focusField(view, at?.path);
    };
    return html`<button type="button" class="small" part="button" @click=${apply}>${text}</button>`;
  });
}

/** Once the change that is under way has been drawn. */
export function focusField({ element }: View, id: string | undefined): void {
  requestAnimationFrame(() => element.shadowRoot?.getElementById(id ?? "")?.focus());
}

export function showField(view: View, field: Field): void {
  view.choose({ settings: groupOf(field) ?? view.choices.settings });
  remember(view, { start: undefined });
  focusField(view, field.path);
}

export function faultAt(view: View, placed: Placed) {
  const { error, field } = placed;
  const fault = error.fault_translatable;
  const said = fault
    ? writtenFault(view, field?.holds === PERCENT ? inPercent(fault) : fault)
    : writtenError(view, error);
  const buttons = remedyButtons(view, placed);
  return html`<p class="fault" id="fault" role="alert">${phrase(said)}</p>${
    buttons.length ? html`<div class="remedies">${buttons}</div>` : nothing
  }`;
}

/** Goes to where an error can be mended. */
function reveal(view: View, { error, field }: Placed, pool: number | undefined): void {
  if (pool !== undefined) view.session.choosePool(pool);
  else if (field) showField(view, field);
  else {
    const [group = ""] = error.path.replace(/^pools\[\d+]\./, "").split(".");
    const isGroup = error.code !== "unknown_key" && Object.hasOwn(GROUPS, group);
    const isAboutPool = ["name", "joins"].includes(group);
    view.choose({ settings: isGroup ? group : isAboutPool ? POOLS_TAB : JSON_TAB });
  }
}

export function faultElsewhere(view: View, placed: Placed) {
  const { t, session } = view;
  const { error, field } = placed;
  const named = Number(/^pools\[(\d+)]/.exec(error.path)?.[1] ?? session.poolIndex);
  const isOwn =
    field || named === session.poolIndex || isWithin(error.path, session.pathOf("fabric"));
  const pool = isOwn ? undefined : named;
  const poolName = pool === undefined ? "" : `${poolNames(session.scenario)[pool]}: `;
  return html`<div class="form-fault error" data-keeps-focus>${icon("error")}
    <p class="fault as-typed" id="fault" role="alert">${poolName}${phrase(writtenError(view, error))}</p>
    <div class="remedies">${pool === undefined ? remedyButtons(view, placed) : nothing}
      <button type="button" class="small" part="button" @click=${() => reveal(view, placed, pool)}>${t("showFault")}</button>
    </div>
  </div>`;
}
