/** An `.xlsx` workbook's sheets as rows of cells, for the engine's price reader to judge. */

import { Archive, OverLimit, type Visitor } from "./archive.js";
import { formatted, type NumberFormat, numberFormat } from "./number-format.js";

const MOST_SHEETS = 1000;
/** One stray cell far from the table would otherwise make billions of blank ones. */
const MOST_CELLS = 4_000_000;
const MOST_FILLED_ROWS = 200_000;
/** Any number of cells can share one long text. */
const MOST_CHARACTERS = 32 << 20;

type Cell = string | number | null;

export interface Sheet {
  name: string;
  /** Blank rows are kept, so that errors give the right row. */
  rows: Cell[][];
}

export const isWorkbook = (content: Uint8Array) =>
  [0x50, 0x4b, 0x03, 0x04].every((byte, index) => content[index] === byte);

/** Gathers the text of a cell or a shared string, without its formula or its phonetic guide. */
class TextGatherer {
  #text = "";
  #isShown = false;
  #isPhonetic = false;

  enter(name: string, isInside: boolean): void {
    if (name === "rPh") this.#isPhonetic = isInside;
    if (name === "t" || name === "v") this.#isShown = isInside && !this.#isPhonetic;
  }

  readonly add = (text: string): void => {
    if (this.#isShown) this.#text += text;
  };

  take(): string {
    const text = this.#text;
    this.#text = "";
    return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number(`0x${code}`)));
  }
}

function sharedStrings(archive: Archive, path: string): string[] {
  const [strings, gatherer] = [[] as string[], new TextGatherer()];
  archive.visit(path, {
    open: (name) => gatherer.enter(name, true),
    text: gatherer.add,
    close(name) {
      gatherer.enter(name, false);
      if (name === "si") strings.push(gatherer.take());
    },
  });
  return strings;
}

/** The number format of each cell style. */
function styleFormats(archive: Archive, path: string): NumberFormat[] {
  const [formats, defined] = [[] as NumberFormat[], new Map<number, NumberFormat>()];
  let list = "";
  archive.visit(path, {
    open(name, attribute) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(name)) list = name;
      const id = Number(attribute("numFmtId"));
      if (name === "numFmt" && list === "numFmts")
        defined.set(id, numberFormat(id, attribute("formatCode")));
      if (name === "xf" && list === "cellXfs")
        formats.push(defined.get(id) ?? numberFormat(id, undefined));
    },
  });
  return formats;
}

/** From 0, for a reference such as `AB12`. */
const columnOf = (reference: string) =>
  [...reference.replace(/[^A-Z]/g, "")].reduce(
    (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64,
    0,
  ) - 1;

class Workbook {
  readonly #strings: readonly string[];
  readonly #formats: readonly NumberFormat[];
  readonly #path: string;
  readonly #parts: ReturnType<Archive["relationships"]>;
  #cells = 0;
  #filledRows = 0;
  #characters = 0;

  constructor(
    private readonly archive: Archive,
    private readonly decimalSeparator: string,
  ) {
    const main = archive.relationships("").find(({ kind }) => kind === "officeDocument");
    this.#path = main?.path ?? "xl/workbook.xml";
    this.#parts = archive.relationships(this.#path);
    const [strings, styles] = ["sharedStrings", "styles"].map((wanted) =>
      this.#parts.find(({ kind }) => kind === wanted),
    );
    this.#strings = strings ? sharedStrings(archive, strings.path) : [];
    this.#formats = styles ? styleFormats(archive, styles.path) : [];
  }

  visibleSheets(): Sheet[] {
    const listed: { name: string; path: string }[] = [];
    this.archive.visit(this.#path, {
      open: (name, attribute) => {
        if (name !== "sheet" || (attribute("state") ?? "visible") !== "visible") return;
        const part = this.#parts.find(({ id }) => id === attribute("id"));
        if (part?.kind === "worksheet")
          listed.push({ name: attribute("name") ?? "", path: part.path });
        if (listed.length > MOST_SHEETS) throw new OverLimit("1,000 sheets");
      },
    });
    return listed.map(({ name, path }) => {
      const rows: Cell[][] = [];
      this.archive.visit(path, this.#filler(rows));
      return { name, rows };
    });
  }

  /** A row or a cell that does not say where it is follows the last. */
  #filler(rows: Cell[][]): Visitor {
    const gatherer = new TextGatherer();
    let [row, column, type, style] = [-1, -1, "n", 0];
    return {
      open(name, attribute) {
        gatherer.enter(name, true);
        if (name === "row") [row, column] = [Number(attribute("r") ?? row + 2) - 1, -1];
        if (name !== "c") return;
        const reference = attribute("r");
        column = reference ? columnOf(reference) : column + 1;
        [type, style] = [attribute("t") ?? "n", Number(attribute("s") ?? 0)];
      },
      text: gatherer.add,
      close: (name) => {
        gatherer.enter(name, false);
        const text = name === "c" && gatherer.take();
        if (text) this.#put(rows, row, column, this.#value(text, type, style));
      },
    };
  }

  #value(text: string, type: string, style: number): Cell {
    if (type === "s") return this.#strings[Number(text)] ?? null;
    if (type === "b") return text === "1" ? "TRUE" : "FALSE";
    const [number, format] = [Number(text), this.#formats[style]];
    if (type !== "n" || !Number.isFinite(number)) return text;
    return format ? formatted(number, format, this.decimalSeparator) : number;
  }

  #put(rows: Cell[][], row: number, column: number, value: Cell): void {
    if (!(row >= 0 && column >= 0)) throw new Error("a cell has no place");
    const width = rows[row]?.length ?? 0;
    this.#cells += Math.max(row - rows.length, 0) + Math.max(column + 1 - width, 0);
    this.#filledRows += width ? 0 : 1;
    this.#characters += String(value).length;
    if (this.#cells > MOST_CELLS) throw new OverLimit("4,000,000 cells");
    if (this.#filledRows > MOST_FILLED_ROWS) throw new OverLimit("200,000 rows");
    if (this.#characters > MOST_CHARACTERS) throw new OverLimit("32 MiB of text in its cells");
    while (rows.length <= row) rows.push([]);
    const cells = rows[row] as Cell[];
    while (cells.length < column) cells.push(null);
    cells[column] = value;
  }
}

/** The visible sheets. A number that is shown with a unit is written with `decimalSeparator`. */
export function readWorkbook(content: Uint8Array, decimalSeparator: string): Sheet[] {
  try {
    return new Workbook(new Archive(content), decimalSeparator).visibleSheets();
  } catch (cause) {
    const { message } = cause as Error;
    throw new Error(
      cause instanceof OverLimit
        ? `this workbook is over the limit of ${message}; save the price list alone, as CSV`
        : `this cannot be read as an .xlsx workbook (${message}); save the price list as CSV`,
      { cause },
    );
  }
}
