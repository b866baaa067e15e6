/** The engine, with its WebAssembly inside: no file for a bundler or a host to lose. */

import packed from "../pkg/packed.js";
import { load } from "./load.js";
import { assemble } from "./packed/assemble.js";
import { unpack } from "./packed/unpack.js";

export * from "./api.js";

/** Compiles the engine. Await it once before any other call; calling it again costs nothing. */
export function init(): Promise<void> {
  return load(async () => assemble(unpack(packed)));
}
