// Packs a module, or some of its functions, as text that `wasm/js/packed/unpack.ts` reads.

import assert from "node:assert/strict";
import { compress } from "lzma1";
import { assemble } from "./module.mjs";
import { sortIntoStreams } from "./sort.mjs";
import { importTypeScript } from "./typescript.mjs";

const { unpack } = await importTypeScript("wasm/js/packed/unpack.ts");

const UNKNOWN_INSTRUCTION = "wasm/js/packed/instructions.ts does not know one of the instructions";

/** The streams, after a table of their lengths. */
function laidEndToEnd(streams) {
  const lengths = Int32Array.from(streams, (stream) => stream.length);
  return Buffer.concat([lengths.buffer, ...streams].map((bytes) => Buffer.from(bytes)));
}

/** Base64, which a server's gzip takes back to the packed size. `effort` is from 1 to 9. */
export function pack(parts, effort) {
  const text = Buffer.from(compress(laidEndToEnd(sortIntoStreams(parts)), effort)).toString(
    "base64",
  );
  assert.ok(Buffer.from(assemble(unpack(text))).equals(assemble(parts)), UNKNOWN_INSTRUCTION);
  return text;
}
