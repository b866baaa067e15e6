/** The engine's long calls, kept out of the way of typing and drawing. */

import { check, recommend, simulate, sizeCluster } from "../../wasm/js/api.js";
import { wholeEngine } from "./whole.js";

const LONG_CALLS = { check, recommend, simulate, sizeCluster };
type LongCalls = typeof LONG_CALLS;

/** Rejects with the engine's `InputError`, or with the signal's reason once it is aborted. */
export async function inBackground<Name extends keyof LongCalls>(
  name: Name,
  args: Parameters<LongCalls[Name]>,
  signal?: AbortSignal,
): Promise<ReturnType<LongCalls[Name]>> {
  await wholeEngine();
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
  return Reflect.apply(LONG_CALLS[name], undefined, args);
}
