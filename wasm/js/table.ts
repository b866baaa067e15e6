/** Puts a sweep together from the parts in which the engine hands it over. */

import type { Sweep } from "./results.js";

/** The sweep's axes, and each column's name with its values if they are not numbers. */
type Heading = [axes: string[], columns: [string, unknown[] | null][]];
/** `cells` has some rows, column by column: numbers with NaN for null, or places among a column's values. */
type Take = (heading: Heading, cells: Float64Array) => void;

interface Part {
  cells: Float64Array;
  values: unknown[] | null;
}

export function collectSweep(handOver: (take: Take) => void): Sweep {
  const parts = new Map<string, Part[]>();
  const table: Sweep = { axes: [], columns: {} };
  let rowCount = 0;
  handOver(([axes, columns], cells) => {
    const rows = cells.length / columns.length;
    table.axes = axes;
    rowCount += rows;
    columns.forEach(([name, values], index) => {
      if (!parts.has(name)) parts.set(name, []);
      parts.get(name)?.push({ cells: cells.subarray(index * rows, (index + 1) * rows), values });
    });
  });
  for (const [name, own] of parts)
    table.columns[name] = onlyNumbers(own, rowCount) ?? anyValues(own, rowCount);
  return table;
}

/** An array that is only ever given numbers holds them unboxed, which is several times quicker. */
function onlyNumbers(parts: Part[], rowCount: number): number[] | undefined {
  if (parts.some((part) => part.values)) return undefined;
  const column = new Array<number>(rowCount);
  let row = 0;
  for (const { cells } of parts) {
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as number;
      if (!Number.isFinite(cell)) return undefined;
      column[row++] = cell;
    }
  }
  return column;
}

function anyValues(parts: Part[], rowCount: number): unknown[] {
  const column = new Array<unknown>(rowCount);
  let row = 0;
  for (const { cells, values } of parts) {
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] as number;
      column[row++] = values ? values[cell] : Number.isFinite(cell) ? cell : null;
    }
  }
  return column;
}
