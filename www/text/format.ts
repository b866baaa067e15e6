/** Numbers as the visitor's locale writes them. */

import { type Expected, NumberReader } from "./numbers.js";

type Maybe = number | null | undefined;
type Scale = readonly (readonly [from: number, size: number, unit: string])[];

export const UNKNOWN = "–";
/** Keeps a number and its unit on one line. */
export const NO_BREAK = "\u00a0";

const steps = (step: number, units: string): Scale =>
  units.split(" ").map((unit, power) => [step ** power, step ** power, unit]);

const SHORT_TIMES: Scale = [
  [0, 1e-6, "µs"],
  [1e-3, 1e-3, "ms"],
  [1, 1, "s"],
];
const LONG_TIMES: Scale = [
  [300, 60, "minute"],
  [7200, 3600, "hour"],
  [172_800, 86_400, "day"],
];
const BYTES = steps(1000, "B kB MB GB TB PB");
const BINARY_BYTES = steps(1024, "B KiB MiB GiB TiB PiB");
const POWERS = steps(1000, "kW MW GW");
const BIT_RATES = steps(1000, "Gb/s Tb/s Pb/s");

const formats = new Map<string, Format>();

export class Format {
  readonly #writers = new Map<string, Intl.NumberFormat>();

  #dates: Intl.DateTimeFormat | undefined;
  #reader: NumberReader | undefined;
  #parts: Intl.NumberFormatPart[] | undefined;

  private constructor(readonly locale: string | undefined) {}

  /** A locale that the browser does not know gives the browser's own. */
  static of(locale: string | null | undefined): Format {
    const name = locale?.replace("_", "-") ?? "";
    const format = formats.get(name) ?? new Format(supported(name));
    formats.set(name, format);
    return format;
  }

  /** For the engine, which writes its own digits. */
  get separators() {
    this.#parts ??= new Intl.NumberFormat(this.locale, { numberingSystem: "latn" }).formatToParts(
      1234567.5,
    );
    const sign = (name: string) => this.#parts?.find(({ type }) => type === name)?.value ?? "";
    return { decimal_separator: sign("decimal"), group_separator: sign("group") };
  }

  #write(value: Maybe, options: Intl.NumberFormatOptions): string {
    if (value == null) return UNKNOWN;
    const key = JSON.stringify(options);
    const writer = this.#writers.get(key) ?? new Intl.NumberFormat(this.locale, options);
    this.#writers.set(key, writer);
    return writer.format(value);
  }

  /** Three significant digits, or all of the whole part. */
  number(value: Maybe, options?: Intl.NumberFormatOptions): string {
    const whole = Math.abs(value ?? 0) >= 100;
    const digits = whole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
    return this.#write(value, { ...digits, ...options });
  }

  /** Every digit, as a field shows its value. */
  exact(value: number): string {
    return this.#write(value, { maximumFractionDigits: 12 });
  }

  /** A number that the engine has written with a decimal point. */
  decimal = (text: string) => text.replace(".", this.separators.decimal_separator);

  compact(value: Maybe): string {
    return this.#write(value, { notation: "compact", maximumSignificantDigits: 3 });
  }

  /** With a decimal only near none and near all: `4.2%`, `35%`, `99.6%`. */
  percent(share: Maybe, signDisplay: "auto" | "exceptZero" = "auto"): string {
    const size = Math.abs(share ?? 0);
    const maximumFractionDigits = size < 0.1 || (size >= 0.99 && size < 1) ? 1 : 0;
    return this.#write(share, { style: "percent", maximumFractionDigits, signDisplay });
  }

  ratio(value: Maybe): string {
    return value == null ? UNKNOWN : `${this.number(value)}:1`;
  }

  unit(value: Maybe, unit: string): string {
    return value == null ? UNKNOWN : `${this.number(value)}${NO_BREAK}${unit}`;
  }

  #scaled(value: Maybe, scale: Scale): string {
    if (value == null) return UNKNOWN;
    const [, size = 1, unit = ""] = scale.findLast(([from]) => value >= from) ?? scale[0] ?? [];
    return this.unit(value / size, unit);
  }

  time(seconds: Maybe): string {
    if (seconds === 0) return this.unit(0, "s");
    const long = LONG_TIMES.findLast(([from]) => (seconds ?? 0) >= from);
    if (seconds == null || !long) return this.#scaled(seconds, SHORT_TIMES);
    return this.number(seconds / long[1], { style: "unit", unit: long[2], unitDisplay: "long" });
  }

  days(days: Maybe): string {
    return this.time(days == null ? days : days * 86_400);
  }

  bytes = (bytes: Maybe) => this.#scaled(bytes, BYTES);
  binaryBytes = (bytes: Maybe) => this.#scaled(bytes, BINARY_BYTES);
  kw = (kw: Maybe) => this.#scaled(kw, POWERS);
  gbps = (gbps: Maybe) => this.#scaled(gbps, BIT_RATES);

  /** A quantity's number, and the unit if one follows it. */
  split(quantity: string): [number: string, unit: string | undefined] {
    const [, number = quantity, unit] = /^(.*\p{Nd})\s(\P{Nd}+)$/u.exec(quantity) ?? [];
    return [number, unit];
  }

  /** `5.8–7.4 ms`, with the unit once where both ends share it. */
  range(low: string, high: string): string {
    const [[lowNumber, lowUnit], [, highUnit]] = [this.split(low), this.split(high)];
    return low === high ? low : `${lowUnit === highUnit ? lowNumber : low}–${high}`;
  }

  /** To the currency's smallest unit. */
  money(amount: Maybe, currency: string): string {
    return this.#write(amount, { style: "currency", currency });
  }

  /** To whole units, unless it is small: `$295,021`, `$1.42`. */
  wholeMoney(amount: Maybe, currency: string): string {
    const size = Math.abs(amount ?? 0);
    const small = size > 0 && size < 0.1 ? { maximumSignificantDigits: 3 } : {};
    const digits = size < 100 ? small : { maximumFractionDigits: 0 };
    return this.#write(amount, { style: "currency", currency, ...digits });
  }

  /** To three digits: `$18.4M`, `$5,120`, `$1.42`. */
  roughMoney(amount: Maybe, currency: string): string {
    const notation = Math.abs(amount ?? 0) >= 1e5 ? "compact" : "standard";
    const cents = Math.abs(amount ?? 0) < 100 && amount !== 0;
    const digits = cents ? {} : { maximumSignificantDigits: 3 };
    return this.#write(amount, { style: "currency", currency, notation, ...digits });
  }

  /** A rate as it was agreed: `7.7%`. */
  exactPercent(share: number): string {
    return this.#write(share, { style: "percent", maximumFractionDigits: 4 });
  }

  date(date: Date): string {
    this.#dates ??= new Intl.DateTimeFormat(this.locale, { dateStyle: "long" });
    return this.#dates.format(date);
  }

  /** The number in `text`, or else the text itself, for the engine to read or to refuse. */
  parse(text: string, expected: Expected = {}): number | string {
    this.#reader ??= new NumberReader(this.locale);
    return this.#reader.read(text, expected) ?? text.trim();
  }
}

function supported(locale: string): string | undefined {
  try {
    return Intl.NumberFormat.supportedLocalesOf(locale)[0];
  } catch {
    return undefined;
  }
}
