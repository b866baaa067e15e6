/** A module from its parts. */

export interface Parts {
  /** All that comes before the code section. */
  before: Uint8Array;
  /** A function without a body traps. */
  bodies: readonly (Uint8Array | undefined)[];
  after: Uint8Array;
}

const CODE_SECTION = 10;
/** No locals, `unreachable`, `end`: it fits any signature. */
const TRAP = [0x00, 0x00, 0x0b];

/** An unsigned number as LEB128. */
export const leb = (value: number): number[] =>
  value < 128 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)];

const lengthOf = (runs: ArrayLike<number>[]) => runs.reduce((sum, run) => sum + run.length, 0);

export function assemble({ before, bodies, after }: Parts): Uint8Array<ArrayBuffer> {
  const sized = bodies.flatMap<ArrayLike<number>>((body) => [
    leb((body ?? TRAP).length),
    body ?? TRAP,
  ]);
  const code = [leb(bodies.length), ...sized];
  const runs = [before, [CODE_SECTION], leb(lengthOf(code)), ...code, after];
  const module = new Uint8Array(lengthOf(runs));
  let at = 0;
  for (const run of runs) {
    module.set(run, at);
    at += run.length;
  }
  return module;
}

/** Two pieces as one. Each has the bodies that the other lacks, and zeros where the other has data. */
export function join(first: Parts, rest: Parts): Parts {
  return {
    before: first.before,
    bodies: first.bodies.map((body, index) => body ?? rest.bodies[index]),
    after: first.after.map((byte, at) => byte | (rest.after[at] ?? 0)),
  };
}
