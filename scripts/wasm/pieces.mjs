// Cuts the widget's engine in two: what a first answer needs, and the rest.

import { checkFirstAnswers, runFirstAnswers } from "./first-answer.mjs";
import { assemble, leb, takeApart } from "./module.mjs";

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

const isRepeated = (bytes, part) => bytes.indexOf(part) !== bytes.lastIndexOf(part);

/** Whether `code` holds the address, or any table does besides the one that lists all rows. */
function isNamed(address, code, memory) {
  // A number that is signed may take a fourth byte, and so set the third's top bit.
  const [low, middle, high] = leb(address);
  const inCode = [high, high | 128].some((third) => code.includes(Buffer.of(low, middle, third)));
  return inCode || isRepeated(memory, Buffer.from(Uint32Array.of(address).buffer));
}

/**
 * Moves the text of each message that `code` never says from `data` to the same place in a blank copy.
 * Saying a blank row would trap, like calling a function that is not there.
 */
function takeUnsaidMessages(data, code, memory) {
  const taken = Buffer.alloc(data.length);
  for (const { address, text } of messageRows(memory)) {
    const at = data.indexOf(text);
    if (at < 0 || isRepeated(data, text) || isNamed(address, code, memory)) continue;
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
  await checkFirstAnswers(assemble(first), glue);
  return { first, rest };
}
