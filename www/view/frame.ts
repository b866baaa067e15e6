/** The calculator as a whole: header, inputs, notices, headline figures and panels. */

import { html, nothing } from "lit";
import type { Panel } from "../contract.js";
import { followShortcut } from "../element/shortcuts.js";
import { form } from "../inputs/form.js";
import { topology } from "../panels/topology.js";
import type { Answer } from "../state/answer.js";
import { writtenError } from "../text/engine.js";
import type { Translate } from "../text/translate.js";
import { actions } from "./actions.js";
import { callout, phrase } from "./blocks.js";
import { headlineFigures, headlines } from "./headlines.js";
import { historyTools } from "./history-tools.js";
import { forSiteOwner, notices } from "./notices.js";
import { drawnLater } from "./on-demand.js";
import { summary, translationNote } from "./phrases.js";
import { PINNED_TAB } from "./pinning.js";
import { tabList } from "./tabs.js";
import type { View } from "./view.js";

export const placeholder = (t: Translate) =>
  html`<div class="frame loading" part="frame" tabindex="-1" role="status">${t("loading")}</div>`;

export const failure = (t: Translate, message: string) =>
  html`<div class="frame failed" part="frame" tabindex="-1" role="alert">${callout(
    "error",
    html`<p><b>${t("failed")}</b></p>${forSiteOwner(t, message)}`,
  )}</div>`;

type Tab = Panel | typeof PINNED_TAB;

function tabContent({ t, format, pins }: View, { findings }: Answer, name: Tab) {
  if (name === PINNED_TAB)
    return html`${t("pinned.tab")} <span class="count accent">${format.number(pins.all.length)}</span>`;
  const count =
    name === "findings" && findings[0]
      ? html` <span class="count ${findings[0].severity}">${format.number(findings.length)}</span>`
      : nothing;
  return [t(`panel.${name}`), count];
}

function panelContent(view: View, answer: Answer, name: Tab) {
  try {
    if (name === "topology") return topology(view, answer);
    return drawnLater(view, ({ pinned, PANELS }) =>
      (name === PINNED_TAB ? pinned : PANELS[name])(view, answer),
    );
  } catch (error) {
    return callout("note", html`<p>${phrase(writtenError(view, error))}</p>`);
  }
}

/** Only the selected panel is worked out. */
function panels(view: View, answer: Answer) {
  const names: readonly Tab[] = view.pins.all.length ? [...view.panels, PINNED_TAB] : view.panels;
  const selected = names.find((name) => name === view.choices.panel) ?? names[0];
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
  return html`<div class="frame" part="frame" @keydown=${(event: KeyboardEvent) => followShortcut(view.session, event)}>
    <div class="header" part="header">
      <div><slot name="heading"><h2>${view.t("title")}</h2></slot><p>${answer && summary(view, answer.plan)}</p></div>
      ${historyTools(view)}${actions(view)}
    </div>
    ${form(view)}${notices(view)}
    ${
      answer
        ? html`<div class="results ${error ? "stale" : ""}">${headlines(view, answer)}${panels(view, answer)}</div>
          <p class="unseen" aria-live="polite">${view.announcement} ${spoken(view, answer)}</p>`
        : nothing
    }${translationNote(view)}
  </div>`;
}
