// As much of WebAssembly's binary format as it takes to find and replace function bodies.

import { importTypeScript } from "./typescript.mjs";

export const { assemble, leb } = await importTypeScript("wasm/js/packed/assemble.ts");

const HEADER_BYTES = 8;
const SECTION = { custom: 0, imports: 2, code: 10, data: 11 };
const FUNCTION_NAMES = 1;

export class Reader {
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  /** An unsigned LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  sized() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }

  list(item) {
    return Array.from({ length: this.number() }, item);
  }
}

function* sections(bytes, from) {
  for (const reader = new Reader(bytes, from); !reader.isDone; ) {
    const start = reader.at;
    const id = reader.number();
    yield { id, start, content: reader.sized(), end: reader.at };
  }
}

const section = (module, isIt) => [...sections(module, HEADER_BYTES)].find(isIt);

/** The function bodies, with all that comes before and after their section. */
export function takeApart(module) {
  const { start, content, end } = section(module, ({ id }) => id === SECTION.code);
  const code = new Reader(content);
  const bodies = code.list(() => code.sized());
  return { before: module.subarray(0, start), bodies, after: module.subarray(end) };
}

/** The module with each body changed. One that becomes `undefined` traps. */
export function withBodies(module, change) {
  const parts = takeApart(module);
  return assemble({ ...parts, bodies: parts.bodies.map(change) });
}

/** The first segment of data, which holds the constants, and its address in memory. */
export function constants(module) {
  const data = new Reader(section(module, ({ id }) => id === SECTION.data).content);
  // The count of segments, this one's kind, and `i32.const`.
  data.at += 3;
  const address = data.number();
  data.at++;
  return { address, bytes: data.sized() };
}

/** Each body's name, if the module still has its names. All of its imports are functions. */
export function bodyNames(module) {
  const imported = new Reader(section(module, ({ id }) => id === SECTION.imports).content).number();
  const isNames = ({ id, content }) =>
    id === SECTION.custom && String(new Reader(content).sized()) === "name";
  const names = new Reader(section(module, isNames).content);
  names.sized();
  const { content } = [...sections(names.bytes, names.at)].find(({ id }) => id === FUNCTION_NAMES);
  const reader = new Reader(content);
  return new Map(reader.list(() => [reader.number() - imported, String(reader.sized())]));
}
