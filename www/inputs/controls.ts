/** Draws a field as a list or a text box. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Markup } from "../view/blocks.js";
import { icon } from "../view/icons.js";
import { optionList } from "../view/picker.js";
import type { View } from "../view/view.js";
import { faultAt, type Placed } from "./fault.js";
import {
  chosenValue,
  type Field,
  givenValue,
  isLocked,
  labelOf,
  type Option,
  setField,
} from "./field.js";
import { NUMBER, TEXT } from "./quantity.js";
import { cameByKey, isHalfTyped, noteKey } from "./typing.js";
import { DESCRIBED, optionValue, shownValue } from "./values.js";

const FLAGS = new Map([
  ["true", true],
  ["false", false],
]);

function list(view: View, field: Field, offered: readonly Option[], faulty: boolean) {
  const { t } = view;
  const [given, chosen] = [givenValue(view, field), chosenValue(view, field)];
  const value = given ?? (field.showsChoice ? chosen : undefined);
  const listed = offered.find(([id]) => id.toLowerCase() === optionValue(value).toLowerCase());
  const selected = listed?.[0] ?? optionValue(value);
  const open =
    given === undefined && chosen !== undefined
      ? t("autoIs", { value: shownValue(view, field, chosen, offered) })
      : t(field.whenEmpty ?? "auto");
  const options: Option[] = [...offered];
  if (value !== undefined && !listed)
    options.unshift([selected, shownValue(view, field, value, offered)]);
  if (!field.showsChoice || value === undefined) options.unshift(["", open]);

  const pick = ({ target }: Event) => {
    const { value: picked } = target as HTMLSelectElement;
    if (picked !== DESCRIBED) setField(view, field, FLAGS.get(picked) ?? (picked || undefined));
  };
  return html`<span class="select"><select id=${field.path} part="control" class=${selected ? "" : "open"} ?disabled=${isLocked(view, field)}
    aria-invalid=${faulty} aria-describedby=${faulty ? "fault" : nothing} @change=${pick}
    >${optionList(options, selected)}</select>${icon("chevron")}</span>`;
}

function typed(view: View, field: Field, faulty: boolean) {
  const { session, format, t } = view;
  const { path, holds = NUMBER } = field;
  const chosen = chosenValue(view, field);
  const value = givenValue(view, field) ?? (field.showsChoice ? chosen : undefined);
  const draft = session.draft?.path === path ? session.draft.text : undefined;
  const placeholder =
    chosen === undefined ? t(field.whenEmpty ?? "auto") : shownValue(view, field, chosen);

  const enter = (text: string, byKey: boolean) => {
    const read = holds.read(format, text);
    setField(view, field, read === "" ? undefined : read, { text, byKey });
  };
  const waits = (text: string) => holds !== TEXT && isHalfTyped(text);
  const type = (event: Event) => {
    const { value: text } = event.target as HTMLInputElement;
    const byKey = cameByKey(session, event);
    if (byKey && waits(text)) session.hold({ path, text, byKey });
    else enter(text, byKey);
  };
  const finish = () => {
    const { draft: last } = session;
    // A press on the slider moves it first, and only then takes the focus from its field.
    if (last?.path !== path || last.isDragged) return;
    if (last.text !== undefined && waits(last.text)) enter(last.text, false);
    session.finishTyping();
  };
  return html`<input id=${path} part="control" inputmode=${holds.keyboard} autocomplete="off"
    spellcheck="false" ?disabled=${isLocked(view, field)} .value=${live(draft ?? shownValue(view, field, value))}
    placeholder=${placeholder} aria-invalid=${faulty} aria-describedby=${faulty ? "fault" : nothing}
    @keydown=${noteKey} @keyup=${noteKey} @input=${type} @change=${finish} @blur=${finish}>`;
}

/** `fault` is the form's, wherever it lies. */
export function renderField(
  view: View,
  field: Field,
  fault: Placed | undefined,
  extra: Markup = nothing,
) {
  const faulty = fault?.isInView === true && fault.field?.path === field.path;
  const control = field.options
    ? list(view, field, field.options(view), faulty)
    : typed(view, field, faulty);
  return html`<div class="field" part="field" data-path=${field.path}>
    <label for=${field.path}>${labelOf(view, field)}</label>
    ${control}${extra}${faulty ? faultAt(view, fault) : nothing}
  </div>`;
}
