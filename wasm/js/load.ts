/** Compiles the wasm module once, and explains the usual reasons why that fails. */

import * as core from "../pkg/fabricalc.js";

const WASM_MAGIC = [0x00, 0x61, 0x73, 0x6d];

let loading: Promise<void> | undefined;
let running: WebAssembly.Module | undefined;
let trapHandler: (() => Error) | undefined;

/** The compiled core. */
export function engine(): typeof core {
  if (!running) throw new Error("fabricalc is not ready: call `await init()` first.");
  return core;
}

/** The module that is running, which a worker can start without compiling it again. */
export const runningModule = (): WebAssembly.Module | undefined => running;

/** Starts the core. Later calls share the first; after a failure the next call tries again. */
export function load(source: () => Promise<BufferSource | WebAssembly.Module>): Promise<void> {
  loading ??= source()
    .then(start)
    .catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
  return loading;
}

/** Starts a module in place of the running one. The core keeps nothing between calls. */
export async function start(source: BufferSource | WebAssembly.Module): Promise<void> {
  try {
    // The glue's own loader looks up `Response`, which makes Node load its whole HTTP client.
    const module =
      source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source);
    core.initSync({ module });
    running = module;
  } catch (cause) {
    if (!/\bCSP\b|Content.Security.Policy|unsafe-eval|disallowed/i.test(String(cause))) throw cause;
    throw new Error(
      "This page's Content Security Policy forbids WebAssembly. Add 'wasm-unsafe-eval' to its script-src, or embed the iframe page.",
      { cause },
    );
  }
}

/** For a module that lacks some functions, and traps in their place: `handler` gives the error to throw. */
export function expectTraps(handler: (() => Error) | undefined): void {
  trapHandler = handler;
}

/** What to throw for a trap. One that is expected has left the stack half used, so the module starts again. */
export function afterTrap(trap: Error): Error {
  if (!trapHandler || !running) return trap;
  core.initSync({ module: running });
  return trapHandler();
}

/** The module's bytes. Compiling from bytes works whatever MIME type the host gives them. */
export async function download(url: string | URL): Promise<ArrayBuffer> {
  const failure = (reason: string, cause?: unknown) =>
    new Error(`Could not load fabricalc's WebAssembly from ${url}: ${reason}.`, { cause });
  const response = await fetch(url).catch((cause: unknown) => {
    throw failure(String(cause), cause);
  });
  if (!response.ok) throw failure(`the server answered with status ${response.status}`);
  const bytes = await response.arrayBuffer();
  const start = new Uint8Array(bytes.slice(0, WASM_MAGIC.length));
  if (!WASM_MAGIC.every((byte, index) => start[index] === byte)) {
    const type = response.headers.get("content-type") ?? "an unnamed type";
    throw failure(`the server sent ${bytes.byteLength} bytes of ${type}, which is not WebAssembly`);
  }
  return bytes;
}
