/** What oversubscription costs. A ring over neighbouring servers hides it, so other traffic has to show it. */

import { html, nothing } from "lit";
import { collective, type Scenario } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { withPoolChanged } from "../state/pools.js";
import { present } from "./blocks.js";
import { icon } from "./icons.js";
import type { View } from "./view.js";

/** A smaller difference is within the rounding of the figures. */
const NOTICEABLE = 1.02;

/** Rounding to whole ports leaves some non-blocking fabrics a little above 1:1. */
const LEAST_RATIO = 1.05;

type Times = readonly [tapered: number, nonBlocking: number];

export interface Taper {
  /** An all-reduce whose neighbours in the ring are far apart. */
  scattered: Times;
  allToAll: Times;
}

function nonBlocking(own: Scenario): Scenario {
  const {
    servers_per_leaf: _,
    servers_per_pod: __,
    spines_per_pod: ___,
    ...fabric
  } = own.fabric ?? {};
  return { ...own, fabric: { ...fabric, oversubscription: 1, core_oversubscription: 1 } };
}

function measure({ resolved, poolIndex, poolOption, plan }: Answer): Taper | undefined {
  const size = plan.all_reduce?.size_bytes;
  if (!size) return undefined;
  // Neither bears on a collective, and both can be long.
  const { prices: _, jobs: __, ...tapered } = resolved;
  const full = withPoolChanged(tapered, poolIndex, nonBlocking);
  const times = (
    operation: "all_reduce" | "all_to_all",
    placement: "packed" | "scattered",
  ): Times => {
    const on = (scenario: Scenario) =>
      collective(scenario, operation, size, { ...poolOption, placement }).time_s;
    return [on(tapered), on(full)];
  };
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
  const { oversubscription: leaves, core_oversubscription: pods } = answer.pool.compute;
  if (Math.max(leaves ?? 1, pods ?? 1) < LEAST_RATIO) return undefined;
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
