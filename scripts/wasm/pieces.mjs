// Cuts the widget's engine in two: what a first answer needs, and the rest.

import { runFirstAnswers } from "./first-answer.mjs";
import { leb, takeApart } from "./module.mjs";

/** As `Entry` in the core lays out a row of its English table. */
const MESSAGE_ROW = /^[a-z][a-z0-9_]* ([a-z0-9_]+ )*\n[^\0]*$/;
const LONGEST_ROW = 4000;

/** Each row's text, with the address of the pointer by which code names it. */
function* messageRows(memory) {
  for (let address = 0; address + 8 <= memory.length; address += 4) {
    const [start, length] = [memory.readUInt32LE(address), memory.readUInt32LE(address + 4)];
    if (!start || !length || length > LONGEST_ROW) continue;
    const text = memory.subarray(start, start + length);
    if (MESSAGE_ROW.test(text.toString())) yield { address, text };
  }
}

/** Moves the text of each message that `code` never says from `data` to the same place in a blank copy. */
function takeUnsaidMessages(data, code, memory) {
  const taken = Buffer.alloc(data.length);
  for (const { address, text } of messageRows(memory)) {
    // The last byte of a signed number may differ from an unsigned one's in its top bit.
    const [low, middle] = leb(address);
    const high = (address >> 14) & 127;
    const isSaid = [high, high | 128].some((last) =>
      code.includes(Buffer.from([low, middle, last])),
    );
    const at = data.indexOf(text);
    if (isSaid || at < 0 || at !== data.lastIndexOf(text)) continue;
    text.copy(taken, at);
    data.fill(0, at, at + text.length);
  }
  return taken;
}

/** `join` in `wasm/js/packed/assemble.ts` puts the pieces together again. */
export async function cutInTwo(module, glue) {
  const { before, bodies, after } = takeApart(module);
  const { hasRun, startingMemory } = await runFirstAnswers(module, glue);
  const first = {
    before,
    bodies: bodies.map((body, index) => (hasRun(index) ? body : undefined)),
    after: Buffer.from(after),
  };
  const firstCode = Buffer.concat(first.bodies.filter(Boolean));
  const rest = {
    before: Buffer.alloc(0),
    bodies: bodies.map((body, index) => (hasRun(index) ? undefined : body)),
    after: takeUnsaidMessages(first.after, firstCode, startingMemory),
  };
  return { first, rest };
}
