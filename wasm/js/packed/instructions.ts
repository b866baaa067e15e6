/**
 * How a function's instructions are sorted into streams of like numbers, which LZMA packs a fifth smaller
 * than the mixture. `scripts/wasm/sort.mjs` writes the streams and `bodies.ts` reads them.
 */

export const Stream = {
  /** The rest of the module, and which functions a piece holds. */
  outline: 0,
  opcode: 1,
  localRead: 2,
  localWrite: 3,
  alignment: 4,
  frameLoad: 5,
  load: 6,
  store: 7,
  frameSlot: 8,
  address: 9,
  callee: 10,
  label: 11,
  wide: 12,
  other: 13,
  /** The first of 256: a constant is filed under the opcode that follows it. */
  constant: 14,
} as const;
export const STREAMS = Stream.constant + 256;

export const Opcode = {
  block: 0x02,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  localTee: 0x22,
  globalSet: 0x24,
  tableSet: 0x26,
  firstLoad: 0x28,
  firstStore: 0x36,
  lastStore: 0x3e,
  memoryGrow: 0x40,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32Add: 0x6a,
  refNull: 0xd0,
  prefix: 0xfc,
} as const;

/** Codes that no instruction has, and that stand for a common one. */
export const Shorthand = {
  /** `i32.const` of a place in the module's data. */
  address: 0xe0,
  /** A block, loop or `if` with a result, in that order. The plain opcodes have none. */
  typedBlock: 0xe1,
  /** `local.get` of the stack frame, and then of each of the locals used last. */
  frame: 0xe4,
  lastKnownLocal: 0xe8,
} as const;

export const NO_RESULT = 0x40;

export const opensBlock = (opcode: number) => opcode >= Opcode.block && opcode <= Opcode.if;
export const usesLocal = (opcode: number) => opcode >= Opcode.localGet && opcode <= Opcode.localTee;
export const usesMemory = (opcode: number) =>
  opcode >= Opcode.firstLoad && opcode <= Opcode.lastStore;

/** What the instructions so far lead one to expect. Writer and reader keep the same. */
export class Context {
  /** The local that holds the stack frame, and then the others that were used last. */
  readonly known = new Int32Array(Shorthand.lastKnownLocal - Shorthand.frame + 1);
  /** The last offset loaded through each local. Stores share the first place. */
  readonly offsets: number[] = [];
  #local = 0;

  startFunction(): void {
    this.known.fill(-1);
  }

  useLocal(local: number): void {
    const { known } = this;
    this.#local = local;
    if (local === known[0]) return;
    for (let place = 1, moved = local; place < known.length; place++) {
      const next = known[place] ?? 0;
      known[place] = moved;
      if (next === local) return;
      moved = next;
    }
  }

  /** A function begins by moving the stack pointer, and keeps it in a local. */
  setGlobal(): void {
    if (this.known[0] === -1) this.known[0] = this.#local;
  }

  offsetPlace(opcode: number): number {
    return opcode >= Opcode.firstStore ? 0 : this.#local + 1;
  }
}

export function offsetStream(opcode: number, previous: number): number {
  if (opcode >= Opcode.firstStore) return Stream.store;
  return previous === Shorthand.frame ? Stream.frameLoad : Stream.load;
}

/** Copies the next byte between the body and a stream, and returns it. */
export type Move = (stream: number) => number;

/** Moves a LEB128 number as it stands. */
export function moveNumber(move: Move, stream: number): number {
  let value = 0;
  for (let shift = 0, byte = 128; byte & 128; shift += 7) {
    byte = move(stream);
    value |= (byte & 127) << shift;
  }
  return value;
}

function moveNumbers(move: Move, stream: number, count: number): void {
  for (let left = count; left > 0; left--) moveNumber(move, stream);
}

export function moveLocalDeclarations(move: Move): void {
  moveNumbers(move, Stream.other, 2 * moveNumber(move, Stream.other));
}

/** How many numbers follow each instruction behind the prefix, from `memory.init` on. */
const PREFIXED_OPERANDS = [2, 1, 2, 1, 2, 1, 2, 1, 1, 1];
const MEMORY_INIT = 8;

/** For the instructions whose operands are stored as they stand. It knows those that Rust emits. */
export function moveOperands(move: Move, opcode: number): void {
  if (opcode === Opcode.call) {
    moveNumber(move, Stream.callee);
  } else if (opcode === Opcode.br || opcode === Opcode.brIf) {
    moveNumber(move, Stream.label);
  } else if (opcode === Opcode.brTable) {
    moveNumbers(move, Stream.label, moveNumber(move, Stream.label) + 1);
  } else if (opcode === Opcode.i64Const) {
    moveNumber(move, Stream.wide);
  } else if (opcode === Opcode.f32Const || opcode === Opcode.f64Const) {
    for (let left = opcode === Opcode.f32Const ? 4 : 8; left > 0; left--) move(Stream.wide);
  } else if (opcode === Opcode.prefix) {
    const operands = PREFIXED_OPERANDS[moveNumber(move, Stream.opcode) - MEMORY_INIT];
    moveNumbers(move, Stream.other, operands ?? 0);
  } else if (opcode === Opcode.callIndirect) {
    moveNumbers(move, Stream.other, 2);
  } else {
    const isGlobalOrTable = opcode > Opcode.localTee && opcode <= Opcode.tableSet;
    const isMemorySize = opcode > Opcode.lastStore && opcode <= Opcode.memoryGrow;
    if (isGlobalOrTable || isMemorySize || opcode === Opcode.refNull)
      moveNumber(move, Stream.other);
  }
}
