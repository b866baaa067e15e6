/** What a RoCE fabric needs in order to drop nothing. */

import { html } from "lit";
import type { Lossless } from "../../wasm/js/api.js";
import { facts, hint, said, section, table } from "../view/blocks.js";
import type { View } from "../view/view.js";

export function losslessPlan(view: View, { headroom, ecmp, settings, ...plan }: Lossless) {
  const { t, format } = view;
  const headings = [
    t("lossless.ports"),
    t("lossless.speed"),
    t("lossless.cable"),
    t("lossless.perPort"),
  ];
  const rows = headroom.map(({ tier, link_gbps, cable_m, per_port_bytes }) => [
    t.word(tier),
    format.gbps(link_gbps),
    format.unit(cable_m, "m"),
    format.bytes(per_port_bytes),
  ]);
  const slower = (share: number) => format.percent(share, "exceptZero");
  const perSwitch = t("lossless.perSwitch", {
    size: format.bytes(plan.headroom_per_switch_bytes),
    mtu: format.number(plan.mtu_bytes),
  });
  return html`<div class="columns">
    ${section(
      t("lossless.settings"),
      html`<dl class="terms">${settings.map((setting) => html`<div><dt>${said(view, setting, "name")}</dt><dd>${said(view, setting, "value")}</dd></div>`)}</dl>`,
    )}
    <div class="stack">
      ${section(t("lossless.headroom"), [table(t("lossless.headroom"), headings, rows), hint(perSwitch)])}
      ${section(
        t("lossless.ecmp"),
        facts("rows", [
          [t.word("all_reduce"), slower(ecmp.all_reduce_slowdown)],
          [t("lossless.scattered"), slower(ecmp.scattered_all_reduce_slowdown)],
          [t.word("all_to_all"), slower(ecmp.all_to_all_slowdown)],
          ecmp.step_slowdown !== null && [t("workload.step"), slower(ecmp.step_slowdown)],
        ]),
      )}
    </div>
  </div>`;
}
