/** A workbook's XML parts, read within limits, since a small archive can stand for any amount of XML. */

import { unzipSync } from "fflate";
import { Parser } from "saxen";

const MOST_PARTS = 10_000;
const MOST_XML_BYTES = 128 << 20;

/** The message is the limit that a workbook is over. */
export class OverLimit extends Error {}

/** Names come without their prefixes, which differ between the programs that write workbooks. */
export interface Visitor {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  close?(name: string): void;
  text?(text: string): void;
}

const unprefixed = (name: string) => name.slice(name.indexOf(":") + 1);
const plainPath = (path: string) => path.replaceAll("\\", "/").replace(/^\//, "").toLowerCase();

export class Archive {
  /** Many sheets may name one part, so each reading counts. */
  #allowance = MOST_XML_BYTES;

  constructor(private readonly content: Uint8Array) {}

  /** Nothing is unpacked beyond the size that its entry states. */
  #unpack(path: string): Uint8Array | undefined {
    let parts = 0;
    const files = unzipSync(this.content, {
      filter: ({ name, size, originalSize }) => {
        if (++parts > MOST_PARTS) throw new OverLimit("10,000 parts");
        if (plainPath(name) !== plainPath(path)) return false;
        this.#allowance -= Math.max(size, originalSize);
        if (this.#allowance < 0) throw new OverLimit("128 MiB of XML");
        return true;
      },
    });
    return Object.values(files)[0];
  }

  visit(path: string, visitor: Visitor): void {
    const part = this.#unpack(path);
    if (!part) throw new Error(`it has no ${path}`);
    const parser = new Parser();
    parser.on("openTag", (name, attributes, decode) =>
      visitor.open?.(unprefixed(name), (wanted) => {
        const found = Object.entries(attributes()).find(([key]) => unprefixed(key) === wanted);
        return found && decode(found[1]);
      }),
    );
    parser.on("closeTag", (name) => visitor.close?.(unprefixed(name)));
    parser.on("text", (text, decode) => visitor.text?.(decode(text)));
    parser.on("cdata", (text) => visitor.text?.(text));
    parser.parse(new TextDecoder().decode(part));
  }

  /** The parts that one part refers to. The archive's own are those of the path "". */
  relationships(path: string) {
    const found: { id: string | undefined; kind: string | undefined; path: string }[] = [];
    this.visit(path.replace(/[^/]*$/, "_rels/$&.rels"), {
      open(name, attribute) {
        if (name !== "Relationship" || attribute("TargetMode") === "External") return;
        const { pathname } = new URL(attribute("Target") ?? "", `file:///${plainPath(path)}`);
        const kind = attribute("Type")?.split("/").at(-1);
        found.push({ id: attribute("Id"), kind, path: decodeURIComponent(pathname) });
      },
    });
    return found;
  }
}
