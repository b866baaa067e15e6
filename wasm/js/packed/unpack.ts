/** Reads the text in which an entry carries the engine, or a piece of it. `scripts/wasm/pack.mjs` writes it. */

import type { Parts } from "./assemble.js";
import { type Move, moveBody, moveNumber, STREAMS, Stream } from "./instructions.js";
import { inflate } from "./lzma.js";

function fromBase64(packed: string): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

export function unpack(packed: string): Parts {
  const input = inflate(fromBase64(packed));
  const header = new DataView(input.buffer);
  const next = Int32Array.from({ length: STREAMS }, (_, at) => header.getInt32(4 * at, true));
  const output = new Uint8Array(input.length);
  let written = 0;
  const move: Move = (stream) => {
    const at = next[stream] ?? 0;
    const byte = input[at] ?? 0;
    next[stream] = at + 1;
    output[written++] = byte;
    return byte;
  };
  const run = () => {
    const length = moveNumber(move, Stream.Frame);
    const start = next[Stream.Frame] ?? 0;
    next[Stream.Frame] = start + length;
    return input.subarray(start, start + length);
  };
  const body = (isHere: number) => {
    if (!isHere) return undefined;
    const start = written;
    moveBody(move);
    return output.subarray(start, written);
  };
  const [before, after, held] = [run(), run(), run()];
  return { before, after, bodies: Array.from(held, body) };
}
