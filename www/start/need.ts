/** Starting from a need: users, a deadline, a budget or a power limit. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { InputError, type inputs, type Relaxation } from "../../wasm/js/api.js";
import { renderField } from "../inputs/controls.js";
import type { Placed } from "../inputs/fault.js";
import { isFixed } from "../inputs/field.js";
import { memoryOf, remember } from "../inputs/memory.js";
import { currentMode } from "../inputs/mode.js";
import { servers } from "../inputs/offer.js";
import { DAYS, KW, MONEY } from "../inputs/quantity.js";
import { workFields } from "../inputs/start.js";
import { isHalfTyped } from "../inputs/typing.js";
import { withValue } from "../state/paths.js";
import { keyName, written, writtenError, writtenFault } from "../text/engine.js";
import { callout, hint, phrase } from "../view/blocks.js";
import { icon } from "../view/icons.js";
import { optionList } from "../view/picker.js";
import type { View } from "../view/view.js";
import { options } from "./options.js";
import { type Outcome, sizingTask } from "./sizing.js";

const LIMITS = { max_days: DAYS, budget: MONEY, max_power_kw: KW };
type Limit = keyof typeof LIMITS;

const isLimit = (key: string): key is Limit => Object.hasOwn(LIMITS, key);

function limitsOnOffer(view: View): Limit[] {
  const isOffered = {
    max_days: currentMode(view) === "train",
    budget: !view.session.policy.hidePrices,
    max_power_kw: true,
  };
  return (Object.keys(LIMITS) as Limit[]).filter((key) => isOffered[key]);
}

const setNeed = (view: View, change: Record<string, string>) =>
  remember(view, { need: { ...memoryOf(view).need, ...change } });

/** Text that is no number goes to the engine, which says what it wants. */
function typedNeed(view: View): inputs.Need {
  const { need: typed } = memoryOf(view);
  const given = limitsOnOffer(view).flatMap((key) => {
    const text = typed[key]?.trim() ?? "";
    const sofar = isHalfTyped(text) ? text.replace(/\P{N}+$/u, "") : text;
    return sofar ? [[key, LIMITS[key].read(view.format, sofar)]] : [];
  });
  return Object.fromEntries(given);
}

function limitField(view: View, key: Limit, error: InputError | undefined) {
  const { t, session } = view;
  const id = `need-${key}`;
  const fault = error?.path.endsWith(key) && error.fault_translatable;
  const currency = session.answer?.plan.cost.currency;
  const label = key === "budget" && currency ? t("need.budget", { currency }) : t(`key.${key}`);
  const type = ({ target }: Event) => setNeed(view, { [key]: (target as HTMLInputElement).value });
  return html`<div class="field" part="field">
    <label for=${id}>${label}</label>
    <input id=${id} part="control" inputmode=${LIMITS[key].keyboard} autocomplete="off" spellcheck="false" data-own-undo
      placeholder=${t("noLimit")} .value=${live(memoryOf(view).need[key] ?? "")} aria-invalid=${Boolean(fault)}
      aria-describedby=${fault ? "need-fault" : nothing} @input=${type}>
    ${fault ? html`<p class="fault" id="need-fault" role="alert">${phrase(writtenFault(view, fault))}</p>` : nothing}
  </div>`;
}

function chosenServer(view: View): string | undefined {
  const { server } = memoryOf(view).need;
  return servers(view).find(([id]) => id === server)?.[0];
}

function serverField(view: View) {
  const { t } = view;
  if (isFixed(view, "server")) return nothing;
  const pick = ({ target }: Event) =>
    setNeed(view, { server: (target as HTMLSelectElement).value });
  const list = optionList([["", t("need.anyServer")], ...servers(view)], chosenServer(view) ?? "");
  return html`<div class="field" part="field" data-path="server">
    <label for="need-server">${t("field.server")}</label>
    <span class="select"><select id="need-server" part="control" @change=${pick}>${list}</select>${icon("chevron")}</span>
  </div>`;
}

function relax(view: View, changes: readonly Relaxation[]): void {
  const { session, format } = view;
  const ofService = changes.filter(({ key }) => !isLimit(key));
  for (const { key, value } of changes)
    if (isLimit(key)) setNeed(view, { [key]: format.exact(value) });
  if (ofService.length)
    session.editPool((own) =>
      ofService.reduce((changed, { key, value }) => withValue(changed, key, value), own),
    );
}

function nothingQualifies(view: View, { sizing }: Outcome) {
  const { t, format } = view;
  if (sizing.options.length) return callout("note", t("need.allLocked"));
  const currency = view.session.answer?.plan.cost.currency;
  const ways = sizing.relax.filter((changes) => !changes.some(({ key }) => isFixed(view, key)));
  const buttons = ways.map((changes) => {
    const settings = changes.map(({ key, value }) =>
      t("remedy.set", {
        label: keyName(view, key) ?? key,
        value:
          key === "budget" && currency ? format.wholeMoney(value, currency) : format.exact(value),
      }),
    );
    return html`<button type="button" class="small" part="button" @click=${() => relax(view, changes)}
      >${t("remedy", { change: settings.join(", ") })}</button>`;
  });
  const [reason] = written(view, [sizing], "reason");
  return callout("warning", html`<p>${phrase(reason)}</p><div class="remedies">${buttons}</div>`);
}

function invitation(view: View) {
  const mode = currentMode(view);
  const asksFor = mode === "train" || mode === "serve" ? mode : "limits";
  return hint(view.t(`need.ask.${asksFor}${view.session.policy.hidePrices ? ".unpriced" : ""}`));
}

export function need(view: View, fault: Placed | undefined) {
  const { t, session } = view;
  const [limits, server] = [typedNeed(view), chosenServer(view)];
  const hasNeed = Object.keys(limits).length > 0 || session.poolScenario.inference?.users != null;
  const task =
    hasNeed && !session.error
      ? sizingTask(view, { ...limits, ...(server && { servers: [server] }) })
      : undefined;
  const error = task?.isBusy ? undefined : task?.error;
  const refusal = error instanceof InputError ? error : undefined;
  const isAtField = limitsOnOffer(view).some((key) => refusal?.path.endsWith(key));

  const outcome = () => {
    if (!task) return hasNeed ? nothing : invitation(view);
    if (error) return isAtField ? nothing : callout("error", phrase(writtenError(view, error)));
    if (!task.result) return hint(t("need.searching"));
    return (task.result.offered.length ? options : nothingQualifies)(view, task.result);
  };
  return html`<div class="fields">
      ${workFields(view).map((field) => renderField(view, field, fault))}
      ${limitsOnOffer(view).map((key) => limitField(view, key, refusal))}${serverField(view)}
    </div>
    <div class="outcome" aria-busy=${task?.isBusy ? "true" : nothing} ?inert=${task?.isBusy} data-keeps-focus>${outcome()}</div>`;
}
