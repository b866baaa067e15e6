// In WebAssembly a panic ends in a trap and its message goes nowhere, so trapping at once loses nothing.

import { bodyNames, constants, withBodies } from "./module.mjs";

/** The standard library's functions that start a panic. None returns. */
const STARTS_PANIC =
  /^(core|alloc)(\[\w+\])?::(panicking::|(\w+::)+(unwrap_failed|expect_failed|slice_\w+_fail|len_mismatch_fail|panic_\w+|handle_error|capacity_overflow|handle_alloc_error)\b)/;

/** A file's address and length, a line and a column. */
const LOCATION_BYTES = 16;

/** Blanks the source paths that panics would report, and the locations that point at them. */
function blankLocations({ address, bytes }) {
  const text = bytes.toString("latin1");
  const paths = [];
  for (let at = 0; at + LOCATION_BYTES <= bytes.length; at += 4) {
    const start = bytes.readUInt32LE(at) - address;
    const end = start + bytes.readUInt32LE(at + 4);
    const endsAsPath = start >= 0 && text.startsWith(".rs\0", end - 3);
    if (!endsAsPath || text.slice(start, end).includes("\0")) continue;
    paths.push([start, end]);
    bytes.fill(0, at, at + LOCATION_BYTES);
  }
  for (const [start, end] of paths) bytes.fill(0, start, end);
}

export function withPanicsAsTraps(module) {
  const names = bodyNames(module);
  blankLocations(constants(module));
  return withBodies(module, (body, index) =>
    STARTS_PANIC.test(names.get(index)) ? undefined : body,
  );
}
