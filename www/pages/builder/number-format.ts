/** What a spreadsheet's number format adds to a number. Often it alone names the currency. */

export interface NumberFormat {
  isDate: boolean;
  /** The text beside the digits. */
  unit: string;
}

/** Quoted text, an escaped character, padding, a bracket, or any one character. */
const TOKEN = /"[^"]*"|\\.|[_*].|\[[^\]]*\]|./gsu;

function shownBy(token: string): string {
  if (token.startsWith('"')) return token.slice(1, -1);
  if (token.startsWith("\\")) return token.slice(1);
  // `[$€-407]` is a sign and a locale; other brackets are colours and conditions.
  if (token.startsWith("[")) return /^\[\$([^-\]]*)/.exec(token)?.[1] ?? "";
  return /^(\$|\P{ASCII})$/u.test(token) ? token : "";
}

/** A format without a `code` is one of the standard's, among which these ids are dates and times. */
export function numberFormat(id: number, code: string | undefined): NumberFormat {
  if (code === undefined)
    return { isDate: (id >= 14 && id <= 22) || (id >= 45 && id <= 47), unit: "" };
  const tokens: string[] = code.match(TOKEN) ?? [];
  // What follows a semicolon is for negative numbers.
  const positive = tokens.includes(";") ? tokens.slice(0, tokens.indexOf(";")) : tokens;
  const isDate = !/[0#]/.test(positive.filter((token) => token.length === 1).join(""));
  return {
    isDate: isDate && positive.some((token) => /^[dmyh]$/i.test(token)),
    unit: positive.map(shownBy).join("").trim(),
  };
}

const DAY_MS = 86_400_000;
const FIRST_DAY_MS = Date.UTC(1899, 11, 30);

/** A plain number stays one. Any other becomes text, so that the price reader sees what a person does. */
export function formatted(
  number: number,
  { isDate, unit }: NumberFormat,
  decimalSeparator: string,
) {
  if (isDate) return new Date(FIRST_DAY_MS + number * DAY_MS).toJSON()?.slice(0, 10) ?? "####";
  if (!unit) return number;
  // Exactly three decimals could be taken for thousands.
  const digits = String(number).replace(/\.\d{3}$/, "$&0");
  return `${digits.replace(".", decimalSeparator)} ${unit}`;
}
