/** The builder's catalog: the vendor's own parts, and which parts are on offer. */

import type { inputs } from "../../../wasm/js/slim.js";
import { isObject } from "../../state/content.js";
import { checkCatalog } from "../../state/offer.js";
import { find, onFile, say } from "./dom.js";
import { startEngine } from "./engine.js";
import { recall, remember } from "./memory.js";

const MOST_FILE_BYTES = 8 << 20;

interface GoodCatalog {
  name: string;
  catalog: inputs.CatalogSpec;
}

/** A catalog, or a saved scenario that has one. */
async function readCatalog(file: File): Promise<inputs.CatalogSpec> {
  if (file.size > MOST_FILE_BYTES) throw new Error("it is over 8 MiB, which no catalog is");
  const [text] = await Promise.all([file.text(), startEngine()]);
  if (!/^\s*{/.test(text))
    throw new Error('a catalog is a JSON object, such as {"only": ["xe9680", "z9864f-on"]}');
  const given = JSON.parse(text);
  const catalog = isObject(given.catalog) ? given.catalog : given;
  checkCatalog(catalog);
  return catalog;
}

const partsOf = ({ only, ...kinds }: inputs.CatalogSpec = {}) =>
  Object.values(kinds).flatMap((parts) => (parts ?? []) as inputs.EquipmentSpec[]);

export class CatalogPicker {
  #good = recall<GoodCatalog>("catalog");
  #refusal: string | undefined;
  #isKept = true;

  constructor(private readonly changed: () => void) {
    onFile("#catalog", (file) => this.#take(file));
    find("#remove-catalog").addEventListener("click", () => {
      this.#keep(undefined);
      find("#catalog-file").focus();
      changed();
    });
  }

  get catalog(): inputs.CatalogSpec | undefined {
    return this.#good?.catalog;
  }

  /** Every name by which a price list may price one of its parts. */
  get partNames(): Set<string> {
    const names = partsOf(this.catalog).flatMap(({ id, aliases }) => [
      id ?? "",
      ...(aliases ?? []),
    ]);
    return new Set(names.map((name) => name.trim().toLowerCase()));
  }

  /** Takes a catalog that came with the preview's design. */
  adopt(name: string, catalog: inputs.CatalogSpec): void {
    this.#keep({ name, catalog });
  }

  async #take(file: File): Promise<void> {
    try {
      this.#keep({ name: file.name, catalog: await readCatalog(file) });
    } catch (error) {
      this.#refusal = `${file.name}: ${(error as Error).message}`;
    }
    this.changed();
  }

  #keep(good: GoodCatalog | undefined): void {
    this.#good = good;
    this.#refusal = undefined;
    this.#isKept = remember("catalog", good);
  }

  show(): void {
    const [good, refusal] = [this.#good, this.#refusal];
    const offered = good?.catalog.only?.length || "all";
    find("#remove-catalog").hidden = !good && !refusal;
    say("#catalog-refusal", [
      refusal,
      !!refusal && good && `The last good catalog, ${good.name}, stays in use.`,
    ]);
    say("#catalog-report", [
      good &&
        `From ${good.name}. Parts added or changed: ${partsOf(good.catalog).length}. On offer: ${offered}.`,
      !this.#isKept && "This browser could not store the catalog, so it will not survive a reload.",
    ]);
  }
}
