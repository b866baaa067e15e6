/** How each kind of value is shown in a field, and read back from it. */

import type { Format } from "../text/format.js";
import type { Expected } from "../text/numbers.js";

export interface Quantity {
  show(format: Format, value: number): string;
  /** Text that is no such value stays text, for the engine to refuse at its own field. */
  read(format: Format, text: string): number | string;
  /** A phone's number pad has no letters or colon. */
  keyboard: "decimal" | "text";
}

function quantity(expected: Expected, keyboard: Quantity["keyboard"] = "decimal"): Quantity {
  return {
    show: (format, value) => format.exact(value),
    read: (format, text) => format.parse(text, expected),
    keyboard,
  };
}

/** Shown in short only where that loses no digit. */
function abbreviated(expected: Expected, short: Quantity["show"]): Quantity {
  const plain = quantity(expected, "text");
  const show: Quantity["show"] = (format, value) => {
    const text = short(format, value);
    return plain.read(format, text) === value ? text : plain.show(format, value);
  };
  return { ...plain, show };
}

export const NUMBER = quantity({});
export const COUNT = quantity({ whole: true });
export const MONEY = quantity({ whole: true }, "text");
export const SECONDS = quantity({ unit: "s" });
export const DAYS = quantity({ unit: "days" });
export const KW = quantity({ unit: "kW", whole: true });
export const GBPS = quantity({ unit: "Gb/s", whole: true });
export const GBYTE_S = quantity({ unit: "GB/s" });
export const TOKENS = abbreviated({ whole: true }, (format, count) => format.compact(count));
export const BYTES = abbreviated({ unit: "bytes" }, (format, bytes) => format.bytes(bytes));

export const PERCENT: Quantity = {
  ...quantity({ unit: "%" }),
  show: (format, share) => format.exactPercent(share),
};

export const RATIO: Quantity = {
  show: (format, ratio) => `${format.exact(ratio)}:1`,
  read: (format, text) => {
    const sides = text.split(":").map((side) => format.parse(side));
    return sides.length > 1 ? sides.join(":") : (sides[0] ?? "");
  },
  keyboard: "text",
};

export const TEXT: Quantity = { ...NUMBER, read: (_, text) => text.trim(), keyboard: "text" };
