/** The builder's price list: the file, the controls for reading it, and the last list that was good. */

import { strFromU8, strToU8 } from "fflate";
import type { inputs, PriceList } from "../../../wasm/js/slim.js";
import { find, onFile, say } from "./dom.js";
import { inWords, startEngine } from "./engine.js";
import { recall, remember } from "./memory.js";
import { type Choices, type Reading, readList } from "./read-list.js";

const MOST_ROWS_LISTED = 5;
const MOST_FILE_BYTES = 64 << 20;
/** Browsers keep about five million characters for a site. */
const MOST_BYTES_KEPT = 2 << 20;
const AUTOMATIC = "As the list shows";
const OTHER_HEADING = "(other)";

/** A file, and what has been chosen and learnt about it. */
interface Source {
  name: string;
  content: Uint8Array;
  choices: Choices;
  headings: string[];
  sheets: string[];
}

/** Only what the element uses: no other column of the spreadsheet. */
type PublicList = Pick<PriceList, "currency" | "exchange_rates" | "items">;

interface GoodList {
  name: string;
  list: PublicList;
  notes: string[];
  /** The rows that priced no built-in part. */
  rows: { part: string | undefined; text: string }[];
  /** What a US dollar costs in the list's currency, as typed. */
  rate: string;
}

function described(name: string, list: PriceList, earlier: GoodList | undefined): GoodList {
  const {
    currency,
    exchange_rates,
    items,
    price_columns = [],
    unmatched,
    skipped,
    findings,
  } = list;
  const remarks = findings.filter(({ code }) => code !== "price_rows_unmatched");
  const keptRate = earlier?.list.currency === currency ? earlier.rate : "";
  return {
    name,
    list: { currency, exchange_rates, items },
    notes: [
      ...price_columns.map((heading) => `Prices are from the column “${heading}”.`),
      ...remarks.map(({ message, message_translatable }) => inWords(message_translatable, message)),
    ],
    rows: [...unmatched, ...skipped].map(({ row, text, reason }, index) => ({
      part: index < unmatched.length ? text.toLowerCase() : undefined,
      text: `Row ${row} (${text}): ${reason}`,
    })),
    rate: keptRate || String(exchange_rates?.USD ?? ""),
  };
}

/** Either mark may stand for the decimals. `1,350` could be thousands, and is not guessed at. */
function parseRate(text: string): number | undefined {
  if (!/^\d*[.,]?\d*$/.test(text) || /^[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const rate = Number(text.replace(",", "."));
  return rate >= 1e-9 && rate <= 1e9 ? rate : undefined;
}

export class PricePicker {
  #good = recall<GoodList>("prices");
  #source: Source | undefined;
  #refusal: Pick<Reading, "refusal" | "asks"> = {};
  #isKept = true;
  #turn = 0;
  readonly #controls = {
    sheet: find<HTMLSelectElement>("#price-sheet"),
    column: find<HTMLSelectElement>("#price-column"),
    separator: find<HTMLSelectElement>("#price-separator"),
    currency: find<HTMLInputElement>("#price-currency"),
  };
  readonly #heading = find<HTMLInputElement>("#price-heading");
  readonly #rate = find<HTMLInputElement>("#price-rate");

  constructor(private readonly changed: () => void) {
    onFile("#prices", (file) => this.#take(file));
    find("#price-reading").addEventListener("input", () => this.#choose());
    find("#remove-prices").addEventListener("click", () => this.#remove());
    this.#rate.value = this.#good?.rate ?? "";
    this.#rate.addEventListener("input", () => {
      if (this.#good) this.#keep({ ...this.#good, rate: this.#rate.value });
    });
    const kept = recall<Omit<Source, "content"> & { text: string }>("price-file", "sessionStorage");
    if (kept) this.#open({ ...kept, content: strToU8(kept.text, true) });
  }

  get #needsRate(): boolean {
    return (this.#good?.list.currency ?? "USD").toUpperCase() !== "USD";
  }

  /** Undefined until a file has been read. A later refusal leaves it as it was. */
  get list(): PublicList | undefined {
    if (!this.#good || !this.#needsRate) return this.#good?.list;
    const { currency, exchange_rates, items } = this.#good.list;
    const { USD: _, ...others } = exchange_rates ?? {};
    const USD = parseRate(this.#good.rate.trim());
    const rates = USD ? { ...others, USD } : others;
    return { currency, exchange_rates: Object.keys(rates).length ? rates : undefined, items };
  }

  /** Takes a list that came with the preview's design. */
  adopt(name: string, list: inputs.PriceList): void {
    this.#take(new File([JSON.stringify(list)], name));
  }

  /** A choice made for one file says nothing of the next. */
  async #take(file: File): Promise<void> {
    const turn = ++this.#turn;
    try {
      if (file.size > MOST_FILE_BYTES)
        throw new Error("it is over 64 MiB; save the price list alone");
      const content = new Uint8Array(await file.arrayBuffer());
      if (turn !== this.#turn) return;
      const choices = { sheet: "", column: "", separator: "", currency: "" };
      this.#open({ name: file.name, content, choices, headings: [], sheets: [] });
    } catch (error) {
      this.#refusal = { refusal: `${file.name}: ${(error as Error).message}` };
      this.changed();
    }
  }

  #open(source: Source): void {
    const { column, separator, currency } = source.choices;
    this.#source = source;
    this.#heading.value = column;
    this.#controls.separator.value = separator;
    this.#controls.currency.value = currency;
    this.#offer(source, column && !source.headings.includes(column) ? OTHER_HEADING : column);
    this.#read(source);
  }

  #offer({ sheets, headings, choices }: Source, column: string): void {
    const options = (names: string[]) => names.map((name) => new Option(name, name));
    const { sheet: sheetList, column: columnList } = this.#controls;
    sheetList.replaceChildren(new Option("Choose a sheet", ""), ...options(sheets));
    sheetList.value = choices.sheet;
    const other = new Option("Another heading…", OTHER_HEADING);
    columnList.replaceChildren(new Option(AUTOMATIC, ""), ...options(headings), other);
    columnList.value = column;
  }

  #choose(): void {
    const source = this.#source;
    const { sheet, column, separator, currency } = this.#controls;
    if (!source) return;
    if (sheet.value !== source.choices.sheet) [source.headings, column.value] = [[], ""];
    const code = currency.value.trim().toUpperCase();
    source.choices = {
      sheet: sheet.value,
      column: column.value === OTHER_HEADING ? this.#heading.value.trim() : column.value,
      separator: separator.value,
      // Half a code is no choice yet.
      currency: code.length < 3 ? "" : code,
    };
    this.#read(source);
  }

  async #read(source: Source): Promise<void> {
    const turn = ++this.#turn;
    const failure = await startEngine().catch((error: Error) => error.message);
    if (turn !== this.#turn) return;
    const { list, refusal, asks, headings, sheets }: Reading = failure
      ? { refusal: failure, headings: [], sheets: [] }
      : readList(source.content, source.choices);
    source.headings = [...new Set([...source.headings, ...headings])];
    if (sheets.length) source.sheets = sheets;
    this.#offer(source, this.#controls.column.value);
    this.#refusal = { refusal: refusal && `${source.name}: ${refusal}`, asks };
    const { content, ...known } = source;
    const text = content.length <= MOST_BYTES_KEPT && strFromU8(content, true);
    remember("price-file", text ? { ...known, text } : undefined, "sessionStorage");
    if (list) this.#keep(described(source.name, list, this.#good));
    this.#rate.value = this.#good?.rate ?? "";
    this.changed();
  }

  #keep(good: GoodList | undefined): void {
    this.#good = good;
    this.#isKept = remember("prices", good);
  }

  #remove(): void {
    this.#turn++;
    this.#source = undefined;
    this.#refusal = {};
    this.#keep(undefined);
    remember("price-file", undefined, "sessionStorage");
    find("#price-file").focus();
    this.changed();
  }

  /** `ownParts` are the names in the vendor's catalog, of which the reader knows nothing. */
  show(ownParts: ReadonlySet<string>): void {
    const [good, source, { refusal, asks }] = [this.#good, this.#source, this.#refusal];
    find("#price-reading").hidden = !source;
    find("#sheet-choice").hidden = !source?.sheets.length;
    find("#heading-choice").hidden = this.#controls.column.value !== OTHER_HEADING;
    find("#remove-prices").hidden = !good && !refusal;
    const [open] = this.#controls.column.options;
    if (open) open.text = asks === "column" ? "Choose a column" : AUTOMATIC;
    for (const [name, control] of Object.entries(this.#controls))
      control.setAttribute("aria-invalid", String(name === asks));
    say("#price-refusal", [
      refusal,
      !!refusal && good && `The last good list, ${good.name}, stays in use.`,
    ]);
    say("#price-report", good ? this.#report(good, ownParts) : []);
    this.#showRate();
  }

  #report({ name, list, notes, rows }: GoodList, ownParts: ReadonlySet<string>) {
    const idle = rows.filter(({ part }) => !part || !ownParts.has(part));
    return [
      `Parts read from ${name}: ${list.items.length}, in ${list.currency ?? "USD"}.`,
      ...notes,
      ...idle.slice(0, MOST_ROWS_LISTED).map(({ text }) => text),
      idle.length > MOST_ROWS_LISTED &&
        `${idle.length - MOST_ROWS_LISTED} more rows priced nothing.`,
      !this.#source && "To read it another way, choose the file again.",
      !this.#isKept && "This browser could not store the list, so it will not survive a reload.",
    ];
  }

  #showRate(): void {
    const { currency, exchange_rates } = this.list ?? {};
    const rate = exchange_rates?.USD;
    const isBad = !rate && this.#rate.value.trim() !== "";
    find("#rate-choice").hidden = !this.#needsRate;
    this.#rate.setAttribute("aria-invalid", String(isBad));
    const without = isBad
      ? "Write the rate without thousands, such as 0.92 or 1350."
      : `What 1 USD costs in ${currency}. Without it, parts that your list omits stay unpriced.`;
    find("#rate-hint").textContent = rate
      ? `1 USD = ${rate} ${currency}. Parts that your list omits get built-in prices at this rate.`
      : without;
  }
}
