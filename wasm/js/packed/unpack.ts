/** Reads the text in which an entry carries the engine, or a piece of it. `scripts/wasm/pack.mjs` writes it. */

import type { Parts } from "./assemble.js";
import { Streams } from "./bodies.js";
import { inflate } from "./lzma.js";

function fromBase64(packed: string): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function unpack(packed: string): Parts {
  const streams = new Streams(inflate(fromBase64(packed)));
  const [before, after, held] = [streams.run(), streams.run(), streams.run()];
  const bodies = Array.from(held, (isHeld) => (isHeld ? streams.body() : undefined));
  return { before, after, bodies };
}
