// Packs a module, or some of its functions, as text that `wasm/js/packed/unpack.ts` reads.

import assert from "node:assert/strict";
import { compress } from "lzma1";
import { assemble, leb } from "./module.mjs";
import { importTypeScript } from "./typescript.mjs";

const { moveBody, STREAMS, Stream } = await importTypeScript("wasm/js/packed/instructions.ts");
const { unpack } = await importTypeScript("wasm/js/packed/unpack.ts");

const UNKNOWN_INSTRUCTION = "wasm/js/packed/instructions.ts does not know one of the instructions";

function sortIntoStreams({ before, bodies, after }) {
  const streams = Array.from({ length: STREAMS }, () => []);
  const held = bodies.map((body) => (body ? 1 : 0));
  streams[Stream.Frame] = [before, after, held].flatMap((run) => [...leb(run.length), ...run]);
  for (const body of bodies.filter(Boolean)) {
    let at = 0;
    moveBody((stream) => {
      assert.ok(at < body.length, UNKNOWN_INSTRUCTION);
      streams[stream].push(body[at]);
      return body[at++];
    });
  }
  return streams;
}

/** The streams, after a table of where each starts. */
function laidEndToEnd(streams) {
  const starts = Buffer.alloc(4 * STREAMS);
  let start = starts.length;
  streams.forEach((stream, index) => {
    starts.writeInt32LE(start, 4 * index);
    start += stream.length;
  });
  return Buffer.concat([starts, ...streams.map((stream) => Buffer.from(stream))]);
}

/** Base64, which a server's gzip takes back to the packed size. `effort` is from 1 to 9. */
export function pack(parts, effort) {
  const text = Buffer.from(compress(laidEndToEnd(sortIntoStreams(parts)), effort)).toString(
    "base64",
  );
  assert.ok(Buffer.from(assemble(unpack(text))).equals(assemble(parts)), UNKNOWN_INSTRUCTION);
  return text;
}
