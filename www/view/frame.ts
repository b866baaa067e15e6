/** The calculator as a whole: header, inputs, notices, headline figures and panels. */

import { html, nothing } from "lit";
import type { Panel } from "../contract.js";
import { messageOf } from "../element/options.js";
import { form, showsError } from "../inputs/form.js";
import { PANELS } from "../panels/index.js";
import type { Answer } from "../state/answer.js";
import { withValue } from "../state/paths.js";
import { written } from "../text/engine.js";
import type { Translate } from "../text/translate.js";
import { actions } from "./actions.js";
import { callout, type Markup, phrase } from "./blocks.js";
import { headlineFigures, headlines } from "./headlines.js";
import { type Icon, icon } from "./icons.js";
import { summary } from "./phrases.js";
import { tabList } from "./tabs.js";
import type { View } from "./view.js";

export const placeholder = (t: Translate) =>
  html`<div class="frame loading" part="frame" role="status">${t("loading")}</div>`;

export const failure = (t: Translate, message: string) =>
  html`<div class="frame failed" part="frame" role="alert">${callout(
    "error",
    html`<p><b>${t("failed")}</b></p><p lang="en">${message}</p>`,
  )}</div>`;

const notice = (kind: Icon, content: Markup, action: Markup = nothing) =>
  html`<div class="notice ${kind}" part="notice">${icon(kind)}<div>${content}</div>${action}</div>`;

function notices(view: View) {
  const { t, session, priceFailure } = view;
  const { shownError: error, answer } = session;
  const shown: Markup[] = [];
  const detail = (message: string) => html` <span lang="en">${message}</span>`;

  if (priceFailure) shown.push(notice("warning", [t("pricesFailed"), detail(priceFailure)]));
  for (const given of view.notices) {
    const { kind, content, action } = given;
    const buttons = html`${action && html`<button type="button" part="button" @click=${action.act}>${action.label}</button>`}
      <button type="button" class="quiet" aria-label=${t("dismiss")} @click=${() => view.dismiss(given)}>${icon("close")}</button>`;
    shown.push(notice(kind, content, buttons));
  }
  if (answer?.calibration) {
    const [message] = written(view, [answer.calibration], "message");
    const remove = () => session.editPool((own) => withValue(own, "calibration", undefined));
    const button = html`<button type="button" part="button" @click=${remove}>${t("calibration.remove")}</button>`;
    shown.push(
      notice(
        answer.calibration.severity,
        phrase(message),
        session.policy.locks("calibration") ? nothing : button,
      ),
    );
  }
  if (error) {
    const undo = html`<button type="button" part="button" @click=${() => session.undo()}>${t("undo")}</button>`;
    const content = [
      t(answer ? "stale" : "noAnswer"),
      showsError(view) ? nothing : detail(error.message),
    ];
    shown.push(notice("warning", content, session.canUndo ? undo : nothing));
  }
  return html`<div role="status">${shown}</div>`;
}

function tabContent({ t, format }: View, { findings }: Answer, name: Panel) {
  const count =
    name === "findings" && findings[0]
      ? html` <span class="count ${findings[0].severity}">${format.number(findings.length)}</span>`
      : nothing;
  return [t(`panel.${name}`), count];
}

function panelContent(view: View, answer: Answer, name: Panel) {
  try {
    return PANELS[name](view, answer);
  } catch (error) {
    return callout("note", html`<p lang="en">${messageOf(error)}</p>`);
  }
}

/** Only the selected panel is worked out. */
function panels(view: View, answer: Answer) {
  const names = view.panels;
  const selected = names.find((name) => name === view.choices.panel) ?? names[0];
  if (selected !== "compare") view.comparison.stop();
  if (!selected) return nothing;
  return html`${tabList({
    id: "tab",
    label: view.t("panels"),
    items: names.map((name) => ({ name, content: tabContent(view, answer, name) })),
    selected,
    select: (panel) => view.choose({ panel }),
  })}<div class="panel" part="panel" id="tab-panel" role="tabpanel" tabindex="0" data-panel=${selected}
    aria-labelledby="tab-${selected}">${panelContent(view, answer, selected)}</div>`;
}

/** What a screen reader hears after each change. */
const spoken = (view: View, answer: Answer) =>
  headlineFigures(view, answer)
    .map(({ name, value, unit = "" }) => `${view.t(`headline.${name}`)}: ${value} ${unit}`)
    .join(". ");

export function frame(view: View) {
  const { answer, shownError: error } = view.session;
  return html`<div class="frame" part="frame">
    <div class="header" part="header">
      <div><slot name="heading"><h2>${view.t("title")}</h2></slot><p>${answer && summary(view, answer.plan)}</p></div>
      ${actions(view)}
    </div>
    ${form(view)}${notices(view)}
    ${
      answer
        ? html`<div class="results ${error ? "stale" : ""}">${headlines(view, answer)}${panels(view, answer)}</div>
          <p class="unseen" aria-live="polite">${view.announcement} ${spoken(view, answer)}</p>`
        : nothing
    }
  </div>`;
}
