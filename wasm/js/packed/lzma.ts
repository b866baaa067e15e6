/**
 * Unpacks the `.lzma` stream in which an entry carries the engine.
 *
 * LZMA makes that a fifth smaller than gzip does. The libraries' decoders add 14 KB and take nearly twice
 * as long; this one trusts its input, which only the build writes.
 */

const HEADER_BYTES = 13;
const STATES = 12;
/** States below this follow a literal. */
const LITERAL_STATES = 7;
const PROBABILITY_BITS = 11;
const ADAPTATION_BITS = 5;

/** Probabilities that the next bit is 0, each starting at a half. */
const model = (size: number) => new Uint16Array(size).fill(1 << (PROBABILITY_BITS - 1));

/** `range` and `code` are unsigned, but kept as signed integers, which engines do not box. */
class RangeDecoder {
  private range = -1;
  private code = 0;
  private next = HEADER_BYTES + 1;

  constructor(private readonly input: Uint8Array) {
    for (let count = 0; count < 4; count++) this.readByte();
  }

  bit(probabilities: Uint16Array, index: number): number {
    const probability = probabilities[index] ?? 0;
    const bound = Math.imul(this.range >>> PROBABILITY_BITS, probability);
    const bit = this.split(bound, (this.range - bound) | 0);
    probabilities[index] = bit
      ? probability - (probability >> ADAPTATION_BITS)
      : probability + (((1 << PROBABILITY_BITS) - probability) >> ADAPTATION_BITS);
    return bit;
  }

  /** A number whose bits, highest first, are each predicted from those before. */
  tree(probabilities: Uint16Array, offset: number, bits: number): number {
    let node = 1;
    while (node >> bits === 0) node = (node << 1) | this.bit(probabilities, offset + node);
    return node - (1 << bits);
  }

  /** The same, lowest bit first. */
  reverseTree(probabilities: Uint16Array, offset: number, bits: number): number {
    const forwards = this.tree(probabilities, offset, bits);
    let value = 0;
    for (let index = 0; index < bits; index++) value = (value << 1) | ((forwards >> index) & 1);
    return value;
  }

  /** A number whose bits are not predicted. */
  direct(bits: number): number {
    let value = 0;
    for (let index = 0; index < bits; index++) {
      value = (value << 1) | this.split(this.range >>> 1, this.range >>> 1);
    }
    return value;
  }

  /** Narrows the range to the part that holds the code, and says which that is. */
  private split(lower: number, upper: number): number {
    const bit = this.code >>> 0 < lower >>> 0 ? 0 : 1;
    this.range = bit ? upper : lower;
    if (bit) this.code = (this.code - lower) | 0;
    if (this.range >>> 24 === 0) {
      this.range <<= 8;
      this.readByte();
    }
    return bit;
  }

  private readByte(): void {
    this.code = (this.code << 8) | (this.input[this.next++] ?? 0);
  }
}

/** Reads match lengths, less the shortest of 2. */
function lengthReader(coder: RangeDecoder): (phase: number) => number {
  const [choices, short, medium, long] = [model(2), model(128), model(128), model(256)];
  return (phase) => {
    if (!coder.bit(choices, 0)) return coder.tree(short, phase << 3, 3);
    return coder.bit(choices, 1)
      ? 16 + coder.tree(long, 0, 8)
      : 8 + coder.tree(medium, phase << 3, 3);
  };
}

/** Reads how far back a match starts, less 1. */
function distanceReader(coder: RangeDecoder): (length: number) => number {
  const [slots, near, aligned] = [model(256), model(128), model(16)];
  return (length) => {
    const slot = coder.tree(slots, Math.min(length, 3) << 6, 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < 14) return base + coder.reverseTree(near, base - slot, bits);
    return base + (coder.direct(bits - 4) << 4) + coder.reverseTree(aligned, 0, 4);
  };
}

/** Reads a byte. Straight after a match, `matched` is the byte that would have continued it; otherwise -1. */
function literalReader(coder: RangeDecoder): (previous: number, matched: number) => number {
  const literals = model(8 * 0x300);
  return (previous, matched) => {
    const offset = (previous >> 5) * 0x300;
    let node = 1;
    for (let shift = 7, agrees = matched >= 0; shift >= 0; shift--) {
      const expected = (matched >> shift) & 1;
      const bit = coder.bit(literals, offset + (agrees ? (1 + expected) << 8 : 0) + node);
      agrees &&= bit === expected;
      node = (node << 1) | bit;
    }
    return node & 0xff;
  };
}

/** Needs the size in the header, and the usual properties: lc 3, lp 0, pb 2. */
export function inflate(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(new DataView(input.buffer, input.byteOffset).getUint32(5, true));
  const coder = new RangeDecoder(input);
  const [readLiteral, readDistance] = [literalReader(coder), distanceReader(coder)];
  const [readLength, readRepeatLength] = [lengthReader(coder), lengthReader(coder)];
  const [isMatch, isLong, isRepeat, isOlder] = [
    model(STATES * 4),
    model(STATES * 4),
    model(STATES),
    model(STATES * 3),
  ];
  /** The last four distances, latest first. */
  const recent = new Int32Array(4);
  let state = 0;

  const promote = (distance: number, age: number) => {
    for (let index = age; index > 0; index--) recent[index] = recent[index - 1] ?? 0;
    recent[0] = distance;
  };

  /** Updates `recent` and `state`, and returns the match's length. */
  const readMatch = (phase: number): number => {
    const afterLiteral = state < LITERAL_STATES;
    if (!coder.bit(isRepeat, state)) {
      const length = readLength(phase);
      promote(readDistance(length), 3);
      state = afterLiteral ? 7 : 10;
      return length + 2;
    }
    let age = 0;
    while (age < 3 && coder.bit(isOlder, state * 3 + age)) age++;
    if (age === 0 && !coder.bit(isLong, state * 4 + phase)) {
      state = afterLiteral ? 9 : 11;
      return 1;
    }
    promote(recent[age] ?? 0, age);
    state = afterLiteral ? 8 : 11;
    return readRepeatLength(phase) + 2;
  };

  const matchedAt = (at: number) => output[at - (recent[0] ?? 0) - 1] ?? 0;
  for (let at = 0; at < output.length; ) {
    if (coder.bit(isMatch, state * 4 + (at & 3))) {
      for (const end = at + readMatch(at & 3); at < end; at++) output[at] = matchedAt(at);
    } else {
      const previous = at > 0 ? (output[at - 1] ?? 0) : 0;
      output[at] = readLiteral(previous, state < LITERAL_STATES ? -1 : matchedAt(at));
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      at++;
    }
  }
  return output;
}
