// Sorts a module's parts into the streams of `wasm/js/packed/instructions.ts`.

import assert from "node:assert/strict";
import { leb, Reader } from "./module.mjs";
import { importTypeScript } from "./typescript.mjs";

const format = await importTypeScript("wasm/js/packed/instructions.ts");
const { Context, Opcode, Shorthand, Stream, moveNumber, opensBlock, usesLocal, usesMemory } =
  format;

/** Rust's data starts after a stack of 1 MiB. */
const isAddress = (value) => value >= 1 << 20 && value < 1 << 21;
const signInLowBit = (value) => ((value << 1) ^ (value >> 31)) >>> 0;

class Sorter {
  streams = Array.from({ length: format.STREAMS }, () => []);
  #context = new Context();
  #body;
  #previous = 0;
  /** An `i32.const` that waits for the next code, under which it is filed. */
  #constant;

  add(body) {
    this.#body = new Reader(body);
    this.#context.startFunction();
    format.moveLocalDeclarations(this.#move);
    while (!this.#body.isDone) this.#instruction(this.#byte());
  }

  #instruction(opcode) {
    const previous = this.#previous;
    if (usesLocal(opcode)) return this.#local(opcode);
    if (opcode === Opcode.i32Const) return this.#i32Const(previous);
    if (opensBlock(opcode)) return this.#block(opcode);
    this.#code(opcode);
    if (usesMemory(opcode)) return this.#offset(opcode, previous);
    if (opcode === Opcode.globalSet) this.#context.setGlobal();
    return format.moveOperands(this.#move, opcode);
  }

  #code(code) {
    if (this.#constant) this.#fileConstant(this.#constant, code);
    this.#constant = undefined;
    this.streams[Stream.opcode].push(code);
    this.#previous = code;
  }

  #local(opcode) {
    const local = this.#body.number();
    const isRead = opcode === Opcode.localGet;
    const place = isRead ? this.#context.known.indexOf(local) : -1;
    this.#code(place < 0 ? opcode : Shorthand.frame + place);
    if (place < 0) this.streams[isRead ? Stream.localRead : Stream.localWrite].push(...leb(local));
    this.#context.useLocal(local);
  }

  #block(opcode) {
    const hasResult = this.#body.bytes[this.#body.at] !== format.NO_RESULT;
    this.#code(hasResult ? Shorthand.typedBlock + opcode - Opcode.block : opcode);
    if (hasResult) moveNumber(this.#move, Stream.other);
    else this.#byte();
  }

  #i32Const(previous) {
    const start = this.#body.at;
    const unsigned = moveNumber(this.#byte);
    const bytes = this.#body.bytes.subarray(start, this.#body.at);
    const spareBits = Math.max(32 - 7 * bytes.length, 0);
    const value = (unsigned << spareBits) >> spareBits;
    this.#code(isAddress(value) ? Shorthand.address : Opcode.i32Const);
    if (isAddress(value)) this.streams[Stream.address].push(...bytes);
    else this.#constant = { value, bytes, previous };
  }

  #fileConstant({ value, bytes, previous }, following) {
    if (previous === Shorthand.frame && following === Opcode.i32Add)
      this.#putBytes(Stream.frameSlot, value);
    else this.streams[Stream.constant + following].push(...bytes);
  }

  #offset(opcode, previous) {
    moveNumber(this.#move, Stream.alignment);
    const [offset, stream] = [this.#body.number(), format.offsetStream(opcode, previous)];
    if (stream === Stream.frameLoad) return this.#putBytes(stream, offset);
    const { offsets } = this.#context;
    const place = this.#context.offsetPlace(opcode);
    const last = offsets[place] ?? 0;
    offsets[place] = offset;
    return this.#putBytes(stream, offset - last);
  }

  #putBytes(stream, distance) {
    const inWords = distance % 4 === 0;
    const numbers = inWords ? [signInLowBit(distance / 4) + 1] : [0, signInLowBit(distance)];
    this.streams[stream].push(...numbers.flatMap(leb));
  }

  #byte = () => {
    assert.ok(!this.#body.isDone, "a function ends within an instruction");
    return this.#body.bytes[this.#body.at++];
  };

  #move = (stream) => {
    const byte = this.#byte();
    this.streams[stream].push(byte);
    return byte;
  };
}

export function sortIntoStreams({ before, bodies, after }) {
  const sorter = new Sorter();
  for (const body of bodies) if (body) sorter.add(body);
  const held = bodies.map((body) => (body ? 1 : 0));
  const outline = [before, after, held].flatMap((run) => [...leb(run.length), ...run]);
  return sorter.streams.with(Stream.outline, outline);
}
