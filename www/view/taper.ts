/** What oversubscription costs. A ring over neighbouring servers hides it, so other traffic has to show it. */

import { html, nothing } from "lit";
import type { inputs } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { collectiveTime, isTapered, nonBlocking } from "../state/taper.js";
import { present } from "./blocks.js";
import { icon } from "./icons.js";
import type { View } from "./view.js";

/** A smaller difference is within the rounding of the figures. */
const NOTICEABLE = 1.02;

type Times = readonly [tapered: number, nonBlocking: number];

export interface Taper {
  /** An all-reduce whose neighbours in the ring are far apart. */
  scattered: Times;
  allToAll: Times;
}

function measure(answer: Answer): Taper | undefined {
  // Neither bears on a collective, and both can be long.
  const { prices, jobs, ...tapered } = answer.resolved;
  const full = nonBlocking(tapered, answer.poolIndex);
  const times = (operation: inputs.Operation, placement: inputs.Placement): Times => [
    collectiveTime(answer, tapered, operation, placement),
    collectiveTime(answer, full, operation, placement),
  ];
  try {
    return { scattered: times("all_reduce", "scattered"), allToAll: times("all_to_all", "packed") };
  } catch {
    // These switches may not reach this size without a taper, and then there is nothing to compare with.
    return undefined;
  }
}

export const isSlower = ([tapered, full]: Times) => tapered > full * NOTICEABLE;

/** Undefined unless the fabric is oversubscribed enough for it to show. */
export function taperOf(answer: Answer): Taper | undefined {
  if (!isTapered(answer)) return undefined;
  const taper = answer.once("taper", () => measure(answer));
  return taper && (isSlower(taper.scattered) || isSlower(taper.allToAll)) ? taper : undefined;
}

export function taperNote({ t, format }: View, answer: Answer) {
  const taper = taperOf(answer);
  const { all_reduce: ring, training } = answer.plan;
  if (!taper || !ring) return nothing;
  const compared = (label: "taper.scattered" | "taper.allToAll", times: Times) =>
    isSlower(times) && t(label, { time: format.time(times[0]), full: format.time(times[1]) });
  const isSpared = !ring.bottleneck.endsWith("uplinks");
  const sentences = present([
    isSpared
      ? t("taper.spared", { share: format.percent(ring.uplink_shares[0] ?? 0) })
      : t("taper.felt"),
    compared("taper.scattered", taper.scattered),
    compared("taper.allToAll", taper.allToAll),
    training?.memory.fits &&
      t("taper.step", { share: format.percent(training.bandwidth.slowdown) }),
  ]);
  return html`<p class="taper note">${icon("note")}<span>${sentences.join(" ")}</span></p>`;
}
