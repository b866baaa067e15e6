/** The public face of `<fabric-calculator>`. Importing `fabricalc/widget` defines the element. */

import type { inputs, Plan, PriceList, Scenario } from "../wasm/js/api.js";

export type Panel =
  | "topology"
  | "collectives"
  | "workload"
  | "racks"
  | "bom"
  | "reliability"
  | "findings"
  | "compare"
  | "check";

export interface ChangeDetail {
  /** What the visitor chose, with your catalog and without your price list. */
  scenario: Scenario;
  plan: Plan;
}

/** One line of a quote. */
export interface QuoteItem {
  part: string;
  /** Your own number for the part, from the price list. */
  sku: string | null;
  name: string;
  quantity: number;
  spare: boolean;
  /** Null if the part has no price, or if prices are hidden. */
  unit_price: number | null;
}

/** What the visitor asks a quote for. A form submits this as JSON. */
export interface QuoteDetail {
  /** What the visitor chose, with your catalog and without your price list. */
  scenario: Scenario;
  items: QuoteItem[];
  /** Null if prices are hidden. */
  currency: string | null;
  /** A share link that opens this design. */
  link: string;
}

/** A rules file: options under their attributes' names. A URL in it starts from the file. */
export interface Rules {
  scenario?: Scenario;
  locked?: readonly string[] | string;
  panels?: readonly Panel[] | string;
  catalog?: inputs.CatalogSpec | string;
  prices?: inputs.PriceList | PriceList | string | null;
  labels?: Readonly<Record<string, string>> | string;
  "hide-prices"?: boolean;
  "share-url"?: string;
}

export interface FabricCalculator extends HTMLElement {
  /** Options that win over those below, which can only add locks and hide prices: an object, its JSON, or a URL. */
  rules: Rules | string | null;
  /** The starting scenario, or its JSON. Default `{"training": {}}`. */
  scenario: Scenario | string | null;
  /** Paths that the visitor cannot change, such as `fabric.technology`. */
  locked: readonly string[] | string | null;
  /** The panels to show, in order. Default: all. */
  panels: readonly Panel[] | string | null;
  /** Parts to add or to offer: an object, its JSON, or a URL. */
  catalog: inputs.CatalogSpec | string | null;
  /** A price list: an object, its JSON, or the URL of a CSV, TSV or JSON file. */
  prices: inputs.PriceList | PriceList | string | null;
  /** Replacements for the texts in `fabricalc/labels.json`: an object, its JSON, or a URL. */
  labels: Readonly<Record<string, string>> | string | null;
  /** Whether to show no price anywhere. */
  hidePrices: boolean;
  /** How numbers are written and read, such as `de-DE`. Default: the page's language. */
  locale: string | null;
  /** `auto` follows the visitor's system. Default: the page's `color-scheme`. */
  theme: "light" | "dark" | "auto" | null;
  /** Whether to show the quote button outside a form. */
  quoteButton: boolean;
  /** The field's name in a form. */
  name: string;
  /** Whether to keep the design in the page's URL. */
  syncUrl: boolean;
  /** The page that share links open. Default: this one. */
  shareUrl: string | null;
  /** Where `fabricalc/widget/slim` finds `fabricalc.wasm`. Default: beside the script. */
  wasmUrl: string | null;
  /** The last good answer; null until there is one. */
  readonly plan: Plan | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "fabric-calculator": FabricCalculator;
  }
  interface GlobalEventHandlersEventMap {
    "fabricalc-change": CustomEvent<ChangeDetail>;
    "fabricalc-quote": CustomEvent<QuoteDetail>;
  }
}
