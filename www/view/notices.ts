/** The messages between the inputs and the results. */

import { html, nothing } from "lit";

import { withValue } from "../state/paths.js";
import { written } from "../text/engine.js";
import type { Translate } from "../text/translate.js";
import { type Markup, phrase } from "./blocks.js";
import { icon } from "./icons.js";
import type { Notice, View } from "./view.js";

/** A fault in the page's own setup. The visitor cannot mend it, but can pass it on. */
export const forSiteOwner = (t: Translate, message: string) =>
  html`<small>${t("forSiteOwner")} <span lang="en">${message}</span></small>`;

const notice = ({ kind, content, action }: Notice, dismiss: Markup = nothing) =>
  html`<div class="notice ${kind}" part="notice">${icon(kind)}<div>${content}</div>${
    action &&
    html`<button type="button" part="button" @click=${action.act}>${action.label}</button>`
  }${dismiss}</div>`;

const dismissible = (view: View, given: Notice) =>
  notice(
    given,
    html`<button type="button" class="quiet" aria-label=${view.t("dismiss")}
      @click=${() => view.dismiss(given)}>${icon("close")}</button>`,
  );

function priceFailure({ t, priceFailure }: View) {
  if (!priceFailure) return nothing;
  return notice({ kind: "warning", content: [t("pricesFailed"), forSiteOwner(t, priceFailure)] });
}

function calibration(view: View) {
  const { t, session } = view;
  const finding = session.answer?.calibration;
  if (!finding) return nothing;
  const act = () => session.editPool((own) => withValue(own, "calibration", undefined));
  return notice({
    kind: finding.severity,
    content: phrase(written(view, [finding], "message")[0]),
    action: session.policy.locks("calibration")
      ? undefined
      : { label: t("calibration.remove"), act },
  });
}

function fault(view: View) {
  const { t, session } = view;
  const { shownError, answer } = session;
  if (!shownError) return nothing;

  return html`<div id="fault-notice" tabindex="-1">${notice({
    kind: "warning",
    content: t(answer ? "stale" : "noAnswer"),
    action: session.canUndo ? { label: t("undoFault"), act: () => session.undo() } : undefined,
  })}</div>`;
}

export const notices = (view: View) =>
  html`<div role="status" data-keeps-focus>${[
    priceFailure(view),
    view.notices.map((given) => dismissible(view, given)),
    calibration(view),
    fault(view),
  ]}</div>`;
