/** Keeps the visitor's work over a reload, or Back and Forward. It stays in the tab, and ends with it. */

import type { Scenario } from "../../wasm/js/api.js";
import type { Step } from "../state/history.js";
import type { Pin } from "../state/pins.js";

export interface Work {
  /** The page's starting scenario, and the link in its URL. If either changes, the design is not resumed. */
  start: Scenario;
  token: string | undefined;
  steps: Step[];
  pins: readonly Pin[];
}

interface Stored extends Work {
  /** Tells this load of the page from others. */
  loadedAt: number;
}

/** Taken at the start, since the other frames may be gone by the time that this one is closed. */
const FRAME_INDEX = Array.from({ length: parent.length }, (_, at) => parent[at]).indexOf(window);

/** Which visit to which page this is, as nearly as the browser can say. */
function visit(): string {
  const page = location.pathname + location.search;
  if (parent === window) {
    const { navigation } = window as { navigation?: { currentEntry?: { key: string } | null } };
    return `${page} ${navigation?.currentEntry?.key ?? ""}`;
  }
  return `${page} ${FRAME_INDEX}`;
}

const keyOf = (place: number) => `fabricalc.1 ${place} ${visit()}`;

function isReturn(): boolean {
  // A frame is loaded afresh when the page around it reloads.
  if (parent !== window) return true;
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload" || load?.type === "back_forward";
}

export function storeWork(place: number, work: Work): void {
  const stored: Stored = { ...work, loadedAt: performance.timeOrigin };
  try {
    sessionStorage.setItem(keyOf(place), JSON.stringify(stored));
  } catch {
    // Storage may be forbidden or full, and the calculator works without it.
  }
}

/** What an earlier load of this page stored. It is given only once. */
export function takeWork(place: number): Work | undefined {
  try {
    const stored: Stored | null = JSON.parse(sessionStorage.getItem(keyOf(place)) ?? "null");
    if (!stored || !isReturn() || stored.loadedAt === performance.timeOrigin) return undefined;
    sessionStorage.removeItem(keyOf(place));
    return Array.isArray(stored.steps) && Array.isArray(stored.pins) ? stored : undefined;
  } catch {
    return undefined;
  }
}
