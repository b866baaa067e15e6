/**
 * Sorts the bytes of a function's body into streams of like bytes, which LZMA packs an eighth smaller
 * than the mixture. One walk serves both directions: the caller's `move` does the copying.
 */

export enum Stream {
  /** The rest of the module, and which functions a piece holds. */
  Frame,
  Opcode,
  Local,
  Alignment,
  Offset,
  /** A constant just after a local is read: mostly a place in the stack frame. */
  FrameOffset,
  Constant,
  Callee,
  Label,
  Other,
}
export const STREAMS = Stream.Other + 1;

/** Copies the next byte between the body and a stream, and returns it. */
export type Move = (stream: Stream) => number;

const OPCODE = {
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
  tableSet: 0x26,
  firstLoad: 0x28,
  lastStore: 0x3e,
  memoryGrow: 0x40,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  refNull: 0xd0,
  prefix: 0xfc,
} as const;

/** How many numbers follow each instruction behind the prefix, from `memory.init` on. */
const PREFIXED_OPERANDS = [2, 1, 2, 1, 2, 1, 2, 1, 1, 1];
const MEMORY_INIT = 8;

/** Moves a LEB128 number. */
export function moveNumber(move: Move, stream: Stream): number {
  let value = 0;
  for (let shift = 0, byte = 128; byte & 128; shift += 7) {
    byte = move(stream);
    value |= (byte & 127) << shift;
  }
  return value;
}

function moveNumbers(move: Move, stream: Stream, count: number): void {
  for (let left = count; left > 0; left--) moveNumber(move, stream);
}

function moveOperands(move: Move, opcode: number, previous: number): void {
  if (opcode >= OPCODE.localGet && opcode <= OPCODE.localTee) {
    moveNumber(move, Stream.Local);
  } else if (opcode >= OPCODE.firstLoad && opcode <= OPCODE.lastStore) {
    moveNumber(move, Stream.Alignment);
    moveNumber(move, Stream.Offset);
  } else if (opcode === OPCODE.i32Const) {
    moveNumber(move, previous === OPCODE.localGet ? Stream.FrameOffset : Stream.Constant);
  } else if (opcode === OPCODE.call) {
    moveNumber(move, Stream.Callee);
  } else if (opcode === OPCODE.br || opcode === OPCODE.brIf) {
    moveNumber(move, Stream.Label);
  } else if (opcode === OPCODE.brTable) {
    moveNumbers(move, Stream.Label, moveNumber(move, Stream.Label) + 1);
  } else if (opcode === OPCODE.f32Const || opcode === OPCODE.f64Const) {
    for (let left = opcode === OPCODE.f32Const ? 4 : 8; left > 0; left--) move(Stream.Other);
  } else if (opcode === OPCODE.prefix) {
    const operands = PREFIXED_OPERANDS[moveNumber(move, Stream.Opcode) - MEMORY_INIT];
    moveNumbers(move, Stream.Other, operands ?? 0);
  } else if (opensBlock(opcode)) {
    moveNumber(move, Stream.Opcode);
  } else {
    moveNumbers(move, Stream.Other, otherOperands(opcode));
  }
}

const opensBlock = (opcode: number) => opcode >= OPCODE.block && opcode <= OPCODE.if;

function otherOperands(opcode: number): number {
  if (opcode === OPCODE.callIndirect) return 2;
  const isGlobalOrTable = opcode > OPCODE.localTee && opcode <= OPCODE.tableSet;
  const isMemorySize = opcode > OPCODE.lastStore && opcode <= OPCODE.memoryGrow;
  const isConstant = opcode === OPCODE.i64Const || opcode === OPCODE.refNull;
  return isGlobalOrTable || isMemorySize || isConstant ? 1 : 0;
}

/** Knows the instructions that Rust emits. The build fails if a module does not come back as it was. */
export function moveBody(move: Move): void {
  const groupsOfLocals = moveNumber(move, Stream.Other);
  moveNumbers(move, Stream.Other, 2 * groupsOfLocals);
  for (let depth = 1, previous = 0; depth > 0; ) {
    const opcode = move(Stream.Opcode);
    if (opensBlock(opcode)) depth++;
    if (opcode === OPCODE.end) depth--;
    moveOperands(move, opcode, previous);
    previous = opcode;
  }
}
