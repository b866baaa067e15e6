/** The racks, and the power and cooling that they need. */

import { html, nothing } from "lit";
import type { Answer } from "../state/answer.js";
import { facts, hint, section, tag } from "../view/blocks.js";
import { drawing } from "../view/drawing.js";
import { stackedBar } from "../view/stacked-bar.js";
import { columnWidth, type View } from "../view/view.js";
import { review } from "./findings.js";

const OVERLOADS = ["rack_over_power", "rack_over_space", "cooling_insufficient"];

export function racks(view: View, answer: Answer) {
  const { t, format } = view;
  const { power, racks: floor } = answer.plan;
  const share = (label: string, amount: number, shade: number) => ({
    label,
    amount,
    shade,
    text: format.kw(amount),
  });
  const limits = t("racks.limits", {
    units: format.number(floor.rack_units),
    power: format.kw(floor.limit_kw),
  });
  const overloads = answer.findings.filter(({ code }) => OVERLOADS.includes(code));
  const overLimit = (code: string) =>
    overloads.some((finding) => finding.code === code)
      ? [tag(t("racks.overLimit"), "error"), " "]
      : nothing;
  return html`${overloads.length ? review(view, answer, overloads) : nothing}<div class="columns">
    ${section(t("racks.title"), drawing(view, answer, "racks", columnWidth(view)), hint(limits))}
    ${section(t("racks.power"), [
      stackedBar([
        share(t("racks.servers"), power.servers_kw, 1),
        share(t("racks.networks"), power.network_kw, 2),
        share(t("racks.other"), power.other_kw, 3),
        share(t("racks.overhead"), power.facility_kw - power.it_kw, 8),
      ]),
      facts("rows", [
        [
          t("racks.typical"),
          format.kw(power.it_kw),
          t("racks.atMeter", { power: format.kw(power.facility_kw) }),
        ],
        [
          t("racks.maximum"),
          format.kw(power.max_it_kw),
          t("racks.atMeter", { power: format.kw(power.max_facility_kw) }),
        ],
        [t("racks.hottest"), [overLimit("rack_over_power"), format.kw(power.max_rack_kw)]],
        [
          t("racks.cooling"),
          [overLimit("cooling_insufficient"), t.word(power.cooling)],
          `${format.compact(power.cooling_btu_h)} BTU/h`,
        ],
        !answer.hasSeveralPools && [
          t("racks.serversPerRack"),
          format.number(floor.servers_per_rack),
        ],
      ]),
      power.estimated_share > 0
        ? hint(t("racks.estimatedShare", { share: format.percent(power.estimated_share) }))
        : nothing,
    ])}
  </div>`;
}
