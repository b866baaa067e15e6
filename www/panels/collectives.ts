/** Bus bandwidth against message size, as nccl-tests would measure it. */

import { html } from "lit";
import { collective, type inputs } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { empty, facts, hint, joined, section } from "../view/blocks.js";
import { type Axis, Chart, chartKey, type Point, roundTicks } from "../view/chart.js";
import { picker } from "../view/picker.js";
import { columnWidth, type View } from "../view/view.js";
import { oversubscription } from "./oversubscription.js";

const OPERATIONS: inputs.Operation[] = [
  "all_reduce",
  "all_gather",
  "reduce_scatter",
  "all_to_all",
  "broadcast",
  "reduce",
  "send_recv",
];

const GIB = 2 ** 30;
/** 4 KiB to 16 GiB, in steps of four. */
const SIZES = Array.from({ length: 12 }, (_, step) => 4096 * 4 ** step);

export function bandwidthChart(
  { t, format }: View,
  width: number,
  sizes: readonly number[],
  peak: number,
) {
  const x: Axis = {
    title: t("collectives.size"),
    ticks: sizes,
    text: format.binaryBytes,
    logarithmic: true,
  };
  const y: Axis = {
    title: t("collectives.axis"),
    ticks: roundTicks(0, peak),
    text: (value) => format.number(value),
  };
  return new Chart(width, x, y);
}

export function collectives(view: View, answer: Answer) {
  const { t, format, choices } = view;
  if (!answer.plan.all_reduce) return empty(t("collectives.none"));
  const { gpus, server, pools, fabric, growth, calibration, catalog } = answer.resolved;
  const hardware = { gpus, server, pools, fabric, growth, calibration, catalog };
  const operation = picker({
    label: t("collectives.operation"),
    options: OPERATIONS.map((name) => [name, t.word(name)]),
    value: choices.operation,
    pick: (picked) => view.choose({ operation: picked }),
  });
  const results = answer.once(choices.operation, () =>
    collective(hardware, choices.operation, SIZES, answer.poolOption),
  );
  const curve = (pick: (result: (typeof results)[number]) => number) =>
    results.map((result): Point => [result.size_bytes, pick(result)]);
  const highs = curve((result) => result.busbw_range_gbyte_s[1]);
  const chart = bandwidthChart(
    view,
    columnWidth(view),
    SIZES,
    Math.max(...highs.map(([, high]) => high)),
  );
  const rate = (gbyteS: number) => format.unit(gbyteS, "GB/s");
  const readouts = results.map(
    ({ size_bytes, busbw_gbyte_s, time_s }) =>
      `${format.binaryBytes(size_bytes)}: ${rate(busbw_gbyte_s)}, ${format.time(time_s)}`,
  );
  const expected = curve((result) => result.busbw_gbyte_s);
  const picture = chart.draw(readouts.join("; "), [
    chart.band(
      curve((result) => result.busbw_range_gbyte_s[0]),
      highs,
    ),
    chart.line(expected),
    expected.map((point, index) => chart.dot(point, readouts[index] ?? "")),
  ]);

  const large = results[SIZES.indexOf(GIB)];
  const details = large && [
    facts("rows", [
      [
        t("collectives.busbw"),
        rate(large.busbw_gbyte_s),
        format.range(rate(large.busbw_range_gbyte_s[0]), rate(large.busbw_range_gbyte_s[1])),
      ],
      [t("collectives.time"), format.time(large.time_s)],
      [t("collectives.algorithm"), t.word(large.algorithm)],
      [t("collectives.bottleneck"), t.word(large.bottleneck)],
      large.uplink_shares.length > 0 && [
        t("collectives.uplinkShare"),
        format.percent(large.uplink_shares[0]),
      ],
      [
        t("collectives.latency", { size: format.binaryBytes(SIZES[0]) }),
        format.time(results[0]?.time_s),
      ],
      large.textbook_time_s !== null && [
        t("collectives.textbook"),
        format.time(large.textbook_time_s),
      ],
    ]),
    hint(t("collectives.note")),
  ];
  return html`<div class="columns">
    ${section(
      t("collectives.title"),
      [
        picture,
        chartKey([
          ["line", joined(t("predicted"), answer.isCalibrated && t("calibration.mark"))],
          ["band", t("likelyRange")],
        ]),
      ],
      operation,
    )}
    ${section(t("collectives.at", { size: format.binaryBytes(GIB), count: format.number(large?.ranks) }), details)}
  </div>${oversubscription(view, answer)}`;
}
