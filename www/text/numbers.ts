/** Reads a number as the calculator writes it, and as people type it: `2,048`, `15T`, `$90M`, `5%`, `2 MW`. */

/** What a field holds, which settles what its text could mean in two ways. */
export interface Expected {
  /** A count or a large amount. Three digits after any separator are then thousands: `2,000` in German. */
  whole?: boolean;
  /** The unit of the result. It may follow the number, as may a larger or smaller one of its kind. */
  unit?: Unit;
}

const DAY_S = 86_400;
const scaled = (names: string, step: number) =>
  names.split(" ").map((name, power): [string, number] => [name, step ** power]);

/** Each unit's spellings, and their sizes in that unit. */
const UNITS = {
  kW: [["W", 1e-3], ...scaled("kW MW GW", 1000)],
  "Gb/s": [["G", 1], ...scaled("Gb/s Tb/s Pb/s", 1000)],
  "GB/s": [["MB/s", 1e-3], ...scaled("GB/s TB/s", 1000)],
  bytes: [...scaled("B kB MB GB TB PB", 1000), ...scaled("B KiB MiB GiB TiB PiB", 1024)],
  s: [...scaled("s min h", 60), ...scaled("s ms µs", 1e-3)],
  days: [["d", 1]],
  /** A bare number is in hundredths too. */
  "%": [],
} satisfies Record<string, [string, number][]>;

export type Unit = keyof typeof UNITS;

const SECONDS = { second: 1, minute: 60, hour: 3600, day: DAY_S, week: 7 * DAY_S };
/** Between them, these take every plural form of a word in any language. */
const PLURAL_SAMPLES = [0, 1, 2, 5, 11, 100, 1.5];
const MULTIPLES: [string, number][] = [
  ...scaled(" k M B T", 1000),
  ["G", 1e9],
  ["bn", 1e9],
  ["%", 0.01],
  ["٪", 0.01],
];

const DIRECTION_MARKS = /[\u200e\u200f\u061c]/g;
const NUMBER = /-?[.,٫]?\d(?:[\d.,'’٫٬]|\s(?=\d))*(?:e[+-]?\d+)?/i;
const GROUPED = /^-?[1-9]\d{0,2}([,.'’٬\s]\d{2,3})*[,.'’٬\s]\d{3}$/;
const PLAIN = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Spaces and the full stop of an abbreviation do not count, and nor does case. */
const spelling = (text: string) => text.replace(/[\s.]/g, "").toLowerCase();

export class NumberReader {
  readonly #mark: string;
  readonly #digits: string[];
  readonly #suffixes = new Map<Unit | undefined, Map<string, number>>();

  constructor(private readonly locale: string | undefined) {
    this.#mark = this.#parts(1.5, {}).find(({ type }) => type === "decimal")?.value ?? ".";
    this.#digits = [...(9_876_543_210).toLocaleString(locale, { useGrouping: false })].reverse();
  }

  read(text: string, { whole = false, unit }: Expected): number | undefined {
    const latin = this.#inLatinDigits(text);
    const [digits] = NUMBER.exec(latin) ?? [];
    if (!digits) return undefined;
    const rest = latin.replace(digits, " ");
    const size = this.#sizeOf(rest, unit);
    if (size === undefined) return undefined;
    const value = this.#valueOf(digits, whole && size === 1);
    if (value === undefined) return undefined;
    const signed = rest.startsWith("-") ? -value : value;
    // Rounded, since 7.7 × 0.01 is not 0.077 in binary.
    return size === 1 ? signed : Number((signed * size).toPrecision(15));
  }

  #parts(value: number, options: Intl.NumberFormatOptions) {
    return new Intl.NumberFormat(this.locale, options).formatToParts(value);
  }

  #inLatinDigits(text: string): string {
    const signs = [...text.replace(DIRECTION_MARKS, "").replace("−", "-").trim()];
    return signs
      .map((sign) => (this.#digits.includes(sign) ? this.#digits.indexOf(sign) : sign))
      .join("");
  }

  #valueOf(digits: string, isWhole: boolean): number | undefined {
    const withoutGroups = (text: string) => text.replace(/[^\d-]/g, "");
    const [whole = "", ...fractions] = digits.split(this.#mark);
    // No number has two decimal marks, so these are another language's thousands.
    if ((isWhole || fractions.length > 1) && GROUPED.test(digits)) {
      const separators = new Set(digits.match(/[^\d-]/g));
      if (separators.size === 1) return Number(withoutGroups(digits));
    }
    // Only a separator before groups of three is one: in German, "1.5" is not 15.
    const plain = [GROUPED.test(whole) ? withoutGroups(whole) : whole, ...fractions].join(".");
    return PLAIN.test(plain) ? Number(plain) : undefined;
  }

  /** What the text around the digits multiplies them by. */
  #sizeOf(around: string, unit: Unit | undefined): number | undefined {
    const rest = around.replace(/^-/, "");
    if (!rest.trim()) return unit === "%" ? 0.01 : 1;
    const suffixes = this.#suffixes.get(unit) ?? this.#suffixesFor(unit);
    this.#suffixes.set(unit, suffixes);
    return (
      suffixes.get(spelling(rest)) ??
      (unit ? undefined : suffixes.get(spelling(withoutCurrency(rest))))
    );
  }

  /** Later spellings win: the locale's own over English ones, and a unit's over both. */
  #suffixesFor(unit: Unit | undefined): Map<string, number> {
    const powers = Array.from({ length: 12 }, (_, power) => 10 ** (power + 3));
    const compact = powers.map((value): [string, number] => {
      const parts = this.#parts(value, { notation: "compact", numberingSystem: "latn" });
      const shown = textOf(parts, "integer");
      return [textOf(parts, "compact"), value / Number(shown)];
    });
    const all = [...MULTIPLES, ...compact, ...(unit ? UNITS[unit] : []), ...this.#timeWords(unit)];
    return new Map(all.map(([name, size]) => [spelling(name), size]));
  }

  #timeWords(unit: Unit | undefined): [string, number][] {
    if (unit !== "s" && unit !== "days") return [];
    return Object.entries(SECONDS).flatMap(([name, seconds]) =>
      PLURAL_SAMPLES.map((count): [string, number] => [
        textOf(this.#parts(count, { style: "unit", unit: name, unitDisplay: "long" }), "unit"),
        seconds / (unit === "s" ? 1 : DAY_S),
      ]),
    );
  }
}

const textOf = (parts: Intl.NumberFormatPart[], wanted: string) =>
  parts.flatMap(({ type, value }) => (type === wanted ? [value] : [])).join("");

/** Countries are listed, since the letter in `5M$` is none. */
const COUNTRY = "(US|CA|AU?|NZ|HK|SG|MX|NT|R|JP|CN|GB)";
const SIGN_WITH_COUNTRY = new RegExp(`${COUNTRY}\\p{Sc}|\\p{Sc}\\s?${COUNTRY}$`, "gu");

let currencyCodes: Set<string> | undefined;

/** Without a sign such as `$`, `CA$` or `kr`, or a code such as `EUR`. */
function withoutCurrency(text: string): string {
  currencyCodes ??= new Set(Intl.supportedValuesOf("currency"));
  return text
    .replace(SIGN_WITH_COUNTRY, "")
    .replace(/\p{Sc}|(?<!\p{L})(kr|zł|Kč|Ft)(?!\p{L})/gu, "")
    .replace(/\b[A-Z]{3}\b/gi, (code) => (currencyCodes?.has(code.toUpperCase()) ? "" : code));
}
