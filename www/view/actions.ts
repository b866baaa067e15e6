/** Share, files, print and ask for a quote. */

import { html, nothing } from "lit";
import { linkedDesign } from "../element/address.js";
import type { Answer } from "../state/answer.js";
import { fileMenu, saveScenario } from "./file-menu.js";
import { icon } from "./icons.js";
import { doneLater } from "./on-demand.js";
import type { View } from "./view.js";

async function share(view: View, answer: Answer): Promise<void> {
  const { t, session } = view;
  const [link, { revision }] = [view.link(answer), session];
  // Plain HTTP has no clipboard, and a frame may be refused it; the link is shown either way.
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  if (session.revision !== revision) return;
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  view.notify({
    kind: "good",
    content: html`<label class="link">${t(copied ? "linkCopied" : "copyLink")}<input readonly .value=${link} @focus=${select}></label>`,
  });
  if (linkedDesign(answer).lacksPrices) {
    const action = { label: t("saveInstead"), act: () => saveScenario(answer) };
    view.notify({ kind: "warning", content: t("linkLacksPrices"), action });
  }
}

/** A stale answer is not what the inputs say, so it cannot be shared, exported or quoted. */
export function actions(view: View) {
  const { t, session, requestQuote } = view;
  const looksReady = session.answer && !session.shownError;
  const button = (
    content: unknown,
    act: (answer: Answer, click: MouseEvent) => unknown,
    primary = false,
  ) =>
    html`<button type="button" class=${primary ? "primary" : ""} part=${primary ? "button quote-button" : "button"}
      ?disabled=${!looksReady} @click=${(click: MouseEvent) => view.withAnswer((answer) => act(answer, click))}>${content}</button>`;
  const print = (quoted: Answer) =>
    doneLater(view, ({ printAlone, printedQuote }) =>
      printAlone(view.element, printedQuote(view, quoted)),
    );
  const askOnce = (quoted: Answer, { detail: clicks }: MouseEvent) =>
    clicks < 2 && requestQuote?.(quoted);
  return html`<div class="actions" part="actions">
    ${button([icon("link"), t("share")], (shared) => share(view, shared))}
    ${fileMenu(view)}
    ${button([icon("print"), t("print")], print)}
    ${requestQuote ? button(t("requestQuote"), askOnce, true) : nothing}
  </div>`;
}
