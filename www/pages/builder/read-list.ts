/** Reads a price list for publication, and says which choices would settle a refusal. */

import { InputError, type inputs, type PriceList, readPrices } from "../../../wasm/js/slim.js";
import { faultOf } from "./engine.js";
import { isWorkbook, readWorkbook } from "./workbook.js";

/** How to read a file. An empty choice is left to the reader. */
export interface Choices {
  sheet: string;
  column: string;
  separator: string;
  currency: string;
}

export interface Reading {
  list?: PriceList;
  refusal?: string;
  /** The choice that the refusal asks for. */
  asks?: keyof Choices | undefined;
  /** The headings that may be the price's. */
  headings: string[];
  /** The workbook's sheets that hold prices. */
  sheets: string[];
}

const argumentOf = ({ fault_translatable }: InputError, name: string) =>
  fault_translatable?.arguments.find((argument) => argument.name === name);

function refused(error: unknown): Reading {
  const reading = { refusal: faultOf(error), headings: [], sheets: [] };
  if (!(error instanceof InputError)) return reading;
  const id = error.fault_translatable?.id;
  if (error.path === "price_column") {
    const headings = argumentOf(error, "headings")?.items?.map(({ text }) => text ?? "") ?? [];
    const refusal = "a column may be what you pay. Choose the one that anyone may see.";
    return { refusal, asks: "column", headings, sheets: [] };
  }
  if (id === "price_header_missing" || id === "price_column_missing") {
    const cells = argumentOf(error, "text")?.text?.split(" | ") ?? [];
    return {
      ...reading,
      asks: "column",
      headings: cells.filter((cell) => !/(…|\.{3})$/.test(cell)),
    };
  }
  if (id?.startsWith("price_separator")) return { ...reading, asks: "separator" };
  return { ...reading, asks: error.path === "currency" ? "currency" : undefined };
}

function readTable(content: Uint8Array | string, choices: Choices) {
  try {
    const list = readPrices(content, {
      for_publication: true,
      price_column: choices.column || null,
      decimal_separator: (choices.separator || null) as inputs.DecimalSeparator | null,
      currency: choices.currency || null,
    });
    return { list, headings: list.price_columns ?? [], sheets: [], holdsPrices: true };
  } catch (error) {
    return {
      ...refused(error),
      holdsPrices: !(error instanceof InputError && error.code === "missing"),
    };
  }
}

function readSheets(content: Uint8Array, choices: Choices): Reading {
  const all = readWorkbook(content, choices.separator || ".")
    .filter(({ name, rows }) => rows.length && (!choices.sheet || name === choices.sheet))
    .map(({ name, rows }) => ({ name, ...readTable(JSON.stringify(rows), choices) }));
  const priced = all.filter(({ holdsPrices }) => holdsPrices);
  const candidates = priced.length ? priced : all;
  const [first] = candidates;
  if (!first) throw new Error("this workbook has no visible sheet with anything on it");
  if (candidates.length > 1) {
    const refusal = "it has several sheets. Choose the one to publish.";
    return { refusal, asks: "sheet", headings: [], sheets: candidates.map(({ name }) => name) };
  }
  return first.refusal && all.length > 1
    ? { ...first, refusal: `sheet “${first.name}”: ${first.refusal}` }
    : first;
}

export function readList(content: Uint8Array, choices: Choices): Reading {
  try {
    return isWorkbook(content) ? readSheets(content, choices) : readTable(content, choices);
  } catch (error) {
    return refused(error);
  }
}
