/** How often a job stops, and what each kind of failure takes down. */

import { html, nothing } from "lit";
import type { Answer } from "../state/answer.js";
import { facts, hint, said, section, table } from "../view/blocks.js";
import { stackedBar } from "../view/stacked-bar.js";
import type { View } from "../view/view.js";

export function reliability(view: View, answer: Answer) {
  const { t, format } = view;
  const { reliability: figures } = answer.plan;
  const causes = figures.causes.map(({ part, interruptions_per_year: amount }, index) => ({
    label: t.word(part),
    amount,
    text: format.number(amount),
    shade: index + 1,
  }));
  const domains = figures.domains.map((domain) => [
    t.word(domain.part),
    format.number(domain.gpus_cut_off),
    html`${format.percent(domain.bandwidth_left)}<small>${t("reliability.of")} ${said(view, domain, "bandwidth_of")}</small>`,
  ]);
  const headings = [t("reliability.lost"), t("reliability.cutOff"), t("reliability.bandwidthLeft")];
  return html`${facts("tiles", [
    [t("reliability.between"), format.time(figures.time_between_interruptions_s)],
    figures.goodput !== null && [t("reliability.goodput"), format.percent(figures.goodput)],
    figures.checkpoint_interval_s !== null && [
      t("reliability.interval"),
      format.time(figures.checkpoint_interval_s),
    ],
    figures.checkpoint_pause_s !== null && [
      t("reliability.pause"),
      format.time(figures.checkpoint_pause_s),
    ],
    [t("reliability.recovery"), format.time(figures.recovery_s)],
  ])}
  ${answer.hasSeveralPools ? hint(t("reliability.firstPool")) : nothing}
  <div class="columns">
    ${section(t("reliability.domains"), table(t("reliability.domains"), headings, domains))}
    ${section(t("reliability.causes"), [stackedBar(causes), hint(said(view, figures, "basis"))])}
  </div>`;
}
