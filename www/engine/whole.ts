/** An entry may start with only the part of the engine that a first answer needs. */

import { expectTraps } from "../../wasm/js/load.js";

/** A call has needed a part of the engine that is not here. The label `partUnreachable` says so. */
export class NotLoaded extends Error {
  override message = "part of the calculator could not be loaded";
}

let loadRest: (() => Promise<void>) | undefined;
let loading: Promise<void> | undefined;
let misses = 0;

/** Counts a miss, and gives the error to throw. */
export function miss(): NotLoaded {
  misses++;
  return new NotLoaded();
}

/** Says that the engine has started in part, and how to get the rest. */
export function deferRest(load: () => Promise<void>): void {
  loadRest = load;
  expectTraps(miss);
}

export const hasWholeEngine = (): boolean => !loadRest;

/** How many calls have thrown `NotLoaded`. It tells of those whose error was caught, too. */
export const missCount = (): number => misses;

async function complete(): Promise<void> {
  await loadRest?.().catch(() => Promise.reject(new NotLoaded()));
  loadRest = undefined;
  expectTraps(undefined);
}

/** Later calls share the first; after a failure the next call tries again. */
export function wholeEngine(): Promise<void> {
  loading ??= complete().finally(() => {
    loading = undefined;
  });
  return loading;
}
