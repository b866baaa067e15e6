/** The engine's long calls, kept out of the way of typing and drawing. */

import { InputError, type Recommendation, Recommender } from "../../wasm/js/api.js";
import { runningModule } from "../../wasm/js/load.js";
import { callHere, type LongCalls } from "./long-calls.js";
import { wholeEngine } from "./whole.js";

const SLICE_MS = 4;

async function letPageDraw(signal: AbortSignal | undefined): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal?.throwIfAborted();
}

async function recommendInSlices(args: unknown[], signal?: AbortSignal): Promise<Recommendation> {
  const search = new Recommender(...(args as Parameters<LongCalls["recommend"]>));
  try {
    for (let sliceEnd = 0; search.step(1) < 1; ) {
      if (performance.now() < sliceEnd) continue;
      await letPageDraw(signal);
      sliceEnd = performance.now() + SLICE_MS;
    }
    return search.finish();
  } finally {
    search.free();
  }
}

async function outcome(name: keyof LongCalls, args: unknown[], signal?: AbortSignal) {
  await wholeEngine();
  const { askWorker } = await import("./thread.js");
  const module = runningModule();
  const reply = module && (await askWorker({ module, name, args }, signal));
  if (!reply) {
    await letPageDraw(signal);
    return name === "recommend" ? recommendInSlices(args, signal) : callHere(name, args);
  }
  if ("result" in reply) return reply.result;
  throw "refusal" in reply ? new InputError(...reply.refusal) : reply.error;
}

/**
 * Runs in a worker where the page's policy allows one. Rejects with the engine's `InputError`, or with
 * the signal's reason once it is aborted.
 */
export function inBackground<Name extends keyof LongCalls>(
  name: Name,
  args: Parameters<LongCalls[Name]>,
  signal?: AbortSignal,
): Promise<ReturnType<LongCalls[Name]>> {
  return outcome(name, args, signal) as Promise<ReturnType<LongCalls[Name]>>;
}
