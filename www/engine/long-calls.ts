/** The engine's calls that can take longer than a frame, and how a worker answers them. */

import {
  archive,
  check,
  exportFile,
  InputError,
  recommend,
  simulate,
  sizeCluster,
} from "../../wasm/js/api.js";
import { load } from "../../wasm/js/load.js";

export const LONG_CALLS = { archive, check, exportFile, recommend, simulate, sizeCluster };
export type LongCalls = typeof LONG_CALLS;

export const WORKER_NAME = "fabricalc";

export interface Request {
  module: WebAssembly.Module;
  name: keyof LongCalls;
  args: unknown[];
}

/** An error's own fields do not survive the way back, so they travel beside it. */
export type Reply =
  { result: unknown } | { refusal: ConstructorParameters<typeof InputError> } | { error: unknown };

export const callHere = (name: keyof LongCalls, args: unknown[]): unknown =>
  Reflect.apply(LONG_CALLS[name], undefined, args);

async function replyTo({ module, name, args }: Request): Promise<Reply> {
  try {
    await load(async () => module);
    return { result: callHere(name, args) };
  } catch (error) {
    if (!(error instanceof InputError)) return { error };
    return { refusal: [error.message, error.code, error.path, error.fault_translatable] };
  }
}

/** Does nothing outside the calculator's own worker. */
export function serveLongCalls(): void {
  if (typeof document !== "undefined" || globalThis.self?.name !== WORKER_NAME) return;
  addEventListener("message", async ({ data }) => postMessage(await replyTo(data)));
}
