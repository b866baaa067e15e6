/** Puts function bodies together again from their streams. */

import {
  Context,
  type Move,
  moveLocalDeclarations,
  moveNumber,
  moveOperands,
  NO_RESULT,
  Opcode,
  offsetStream,
  opensBlock,
  Shorthand,
  STREAMS,
  Stream,
  usesLocal,
  usesMemory,
} from "./instructions.js";

/** A shorthand's one byte can stand for three. */
const MOST_GROWTH = 3;

export class Streams {
  readonly #input: Uint8Array;
  /** Where each stream has got to. */
  readonly #next: Int32Array;
  readonly #output: Uint8Array;
  #written = 0;
  readonly #context = new Context();

  /** The input starts with a table of the streams' lengths. */
  constructor(input: Uint8Array) {
    const lengths = new Int32Array(input.buffer, 0, STREAMS);
    let end = lengths.byteLength;
    this.#input = input;
    this.#next = lengths.map((length) => {
      end += length;
      return end - length;
    });
    this.#output = new Uint8Array(MOST_GROWTH * input.length);
  }

  /** The next run of bytes in the outline. */
  run(): Uint8Array {
    const length = moveNumber(this.#take, Stream.outline);
    const start = this.#next[Stream.outline] ?? 0;
    this.#next[Stream.outline] = start + length;
    return this.#input.subarray(start, start + length);
  }

  body(): Uint8Array {
    const start = this.#written;
    this.#context.startFunction();
    moveLocalDeclarations(this.#move);
    for (let depth = 1, previous = 0; depth > 0; ) {
      const code = this.#take(Stream.opcode);
      const opcode = this.#instruction(code, previous);
      if (opensBlock(opcode)) depth++;
      if (opcode === Opcode.end) depth--;
      previous = code;
    }
    return this.#output.subarray(start, this.#written);
  }

  /** Writes one instruction, and gives its opcode. */
  #instruction(code: number, previous: number): number {
    const opcode = this.#put(spelledOut(code));
    if (usesLocal(opcode)) this.#local(code);
    else if (usesMemory(opcode)) this.#offset(opcode, previous);
    else if (code === Shorthand.address) moveNumber(this.#move, Stream.address);
    else if (code === Opcode.i32Const) this.#constant(previous);
    else if (opensBlock(code)) this.#put(NO_RESULT);
    else if (opensBlock(opcode)) moveNumber(this.#move, Stream.other);
    else moveOperands(this.#move, opcode);
    if (opcode === Opcode.globalSet) this.#context.setGlobal();
    return opcode;
  }

  #local(code: number): void {
    const stream = code === Opcode.localGet ? Stream.localRead : Stream.localWrite;
    const local = usesLocal(code)
      ? moveNumber(this.#take, stream)
      : (this.#context.known[code - Shorthand.frame] ?? 0);
    this.#putNumber(local, 128);
    this.#context.useLocal(local);
  }

  #offset(opcode: number, previous: number): void {
    moveNumber(this.#move, Stream.alignment);
    const stream = offsetStream(opcode, previous);
    let offset = this.#takeBytes(stream);
    if (stream !== Stream.frameLoad) {
      const place = this.#context.offsetPlace(opcode);
      offset += this.#context.offsets[place] ?? 0;
      this.#context.offsets[place] = offset;
    }
    this.#putNumber(offset, 128);
  }

  #constant(previous: number): void {
    const following = this.#input[this.#next[Stream.opcode] ?? 0] ?? 0;
    if (previous === Shorthand.frame && following === Opcode.i32Add)
      this.#putNumber(this.#takeBytes(Stream.frameSlot), 64);
    else moveNumber(this.#move, Stream.constant + following);
  }

  /** A distance in memory: one more than its count of words, or 0 and then its bytes. Either has its sign in bit 0. */
  #takeBytes(stream: number): number {
    const words = moveNumber(this.#take, stream);
    const folded = words ? words - 1 : moveNumber(this.#take, stream);
    return ((folded >>> 1) ^ -(folded & 1)) * (words ? 4 : 1);
  }

  /** As LEB128, whose last byte is below 128 if the number is unsigned and within 64 of 0 if signed. */
  #putNumber(value: number, limit: 64 | 128): void {
    let rest = value;
    for (; rest >= limit || rest < -64; rest >>= 7) this.#put(rest | 128);
    this.#put(rest & 127);
  }

  readonly #take: Move = (stream) => {
    const at = this.#next[stream] ?? 0;
    this.#next[stream] = at + 1;
    return this.#input[at] ?? 0;
  };

  #put(byte: number): number {
    this.#output[this.#written++] = byte;
    return byte;
  }

  readonly #move: Move = (stream) => this.#put(this.#take(stream));
}

function spelledOut(code: number): number {
  if (code < Shorthand.address || code > Shorthand.lastKnownLocal) return code;
  if (code >= Shorthand.frame) return Opcode.localGet;
  return code === Shorthand.address ? Opcode.i32Const : Opcode.block + code - Shorthand.typedBlock;
}
