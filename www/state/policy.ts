/** The vendor's rules: what is locked, which parts and prices apply, and whether prices show. */

import type { inputs, Scenario } from "../../wasm/js/api.js";
import { isSame } from "./changes.js";
import { hasPrices, isObject, type Tree, without, withoutPrices } from "./content.js";
import { Locks } from "./locks.js";
import { Offer, type Place, placesIn } from "./offer.js";
import { isWithin, valueAt } from "./paths.js";
import { poolScenario, withValueKeepingPools } from "./pools.js";

interface Rules {
  start: Scenario;
  locked: readonly string[];
  hidePrices: boolean;
  catalog: inputs.CatalogSpec | undefined;
  prices: inputs.PriceList | undefined;
}

/** Something in a scenario that the rules replaced or left out. */
export interface PolicyChange {
  path: string;
  reason: "locked" | "not-offered" | "price" | "terms" | "catalog";
}

const CUSTOMER = "quote.customer";

/** These decide which row of the price list prices a part, and how many of it that price buys. */
const PRICING_KEYS = ["id", "aliases", "servers_per_order", "switches_per_order"];

const withoutClaims = (part: Tree) =>
  without(withoutPrices(part), (key) => PRICING_KEYS.includes(key));

/** What a described part is, apart from its NICs: those are a buyer's to choose, and have their own lines. */
function productOf(part: Tree): unknown {
  const { nics, nic, nic_gbps, ...product } = part;
  return withoutPrices(product);
}

function termsIn(quote: unknown): Tree | undefined {
  if (!isObject(quote)) return undefined;
  const { customer, ...terms } = quote;
  return isSame(terms, {}) ? undefined : terms;
}

/** A scenario on its way through the rules. */
class Review {
  readonly changes: PolicyChange[] = [];

  constructor(public scenario: Scenario) {}

  at(path: string): unknown {
    return valueAt(this.scenario, path);
  }

  /** Without a `reason`, the visitor loses nothing by it. */
  put(path: string, value: unknown, reason?: PolicyChange["reason"] | false): void {
    if (isSame(this.at(path), value)) return;
    if (reason) this.changes.push({ path, reason });
    this.scenario = withValueKeepingPools(this.scenario, path, value);
  }
}

export class Policy {
  readonly start: Scenario;
  readonly hidePrices: boolean;
  /** Whether the page gives any price or term, or hides prices. A visitor can then give none. */
  readonly setsPrices: boolean;
  readonly catalog: inputs.CatalogSpec | undefined;
  readonly offer: Offer;
  readonly #prices: inputs.PriceList | undefined;
  readonly #quote: inputs.QuoteSpec | undefined;
  readonly #locks: Locks;

  constructor(rules: Rules) {
    const given = { ...rules.start, catalog: rules.catalog ?? rules.start.catalog };
    const { catalog, prices: _, quote, ...start } = rules.hidePrices ? withoutPrices(given) : given;
    const prices = rules.prices ?? rules.start.prices ?? undefined;
    const customer = quote?.customer;
    this.start = customer ? { ...start, quote: { customer } } : start;
    this.#quote = (rules.hidePrices ? withoutAmounts(quote) : quote) ?? undefined;
    this.catalog = catalog ?? undefined;
    this.offer = new Offer(this.catalog);
    this.hidePrices = rules.hidePrices;
    this.#prices = rules.hidePrices ? unpriced(prices) : prices && withoutReport(prices);
    this.setsPrices = Boolean(this.#prices || termsIn(quote)) || hasPrices(given);
    this.#locks = new Locks(rules.locked, this.start);
  }

  /** Whether the vendor decides the prices, if only by hiding them. */
  get hasPriceList(): boolean {
    return this.#prices !== undefined;
  }

  /** A catalog could redefine a locked part, or price one. */
  get #fixesCatalog(): boolean {
    return Boolean(this.catalog || this.#locks.paths.length || this.setsPrices);
  }

  /** Whether the value at `path` is fixed. */
  locks(path: string): boolean {
    const isTerm = path.startsWith("quote.") && path !== CUSTOMER;
    const isCommercial = isTerm || isWithin(path, "prices") || isWithin(path, "extras");
    return this.#locks.covers(path) || (this.setsPrices && isCommercial);
  }

  /** Whether a scenario leaves every locked value as it is, and names only parts on sale. */
  allows(scenario: Scenario): boolean {
    const { changes } = this.review(scenario);
    return !changes.some(({ reason }) => reason === "locked" || reason === "not-offered");
  }

  admit(scenario: Scenario): Scenario {
    return this.review(scenario).scenario;
  }

  /** The visitor's own part of a scenario from anywhere, and what the rules changed in it. */
  review(scenario: Scenario): { scenario: Scenario; changes: readonly PolicyChange[] } {
    const review = new Review(this.#locks.withFixedPools(scenario));
    if (review.scenario !== scenario) review.changes.push({ path: "pools", reason: "locked" });
    if (this.#fixesCatalog)
      review.put("catalog", undefined, !isSame(scenario.catalog, this.catalog) && "catalog");
    this.#keepLocks(review);
    this.#keepToOffer(review);
    if (this.setsPrices) {
      this.#keepPartPrices(review);
      this.#keepTerms(review);
    }
    return review;
  }

  #keepLocks(review: Review): void {
    for (const { path, value, groupPath, groupValue } of this.#locks.valuesIn(review.scenario)) {
      // A link has lost the vendor's prices on the way.
      const differs = !isSame(withoutPrices(review.at(path)), withoutPrices(value));
      if (differs) review.changes.push({ path, reason: "locked" });
      if (review.at(groupPath) === undefined) review.put(groupPath, groupValue);
      review.put(path, value);
    }
  }

  /** What the vendor starts from is on offer, whatever `only` says. */
  #isOffered({ kind }: Place, choice: unknown): boolean {
    if (this.offer.has(kind, choice)) return true;
    const identity = (part: unknown) => (isObject(part) ? (part.base ?? productOf(part)) : part);
    return this.#vendorsParts(kind).some((part) => isSame(identity(part), identity(choice)));
  }

  #vendorsParts(kind: Place["kind"]): unknown[] {
    const places = placesIn(this.start).filter((place) => place.kind === kind);
    return places.map(({ path }) => valueAt(this.start, path));
  }

  #keepToOffer(review: Review): void {
    for (const place of placesIn(review.scenario)) {
      const choice = review.at(place.path);
      if (choice === undefined || this.#isOffered(place, choice)) continue;
      // The engine picks a switch or a NIC that suits the rest, which the vendor's first choice may not.
      const isServer = place.kind === "servers";
      const fallback = isServer ? valueAt(poolScenario(this.start, 0), place.key) : undefined;
      review.put(place.path, fallback, "not-offered");
    }
  }

  /** The part as the vendor described it, if this is the same product. */
  #vendorsOwn({ kind }: Place, part: Tree): Tree | undefined {
    const described = this.#vendorsParts(kind).filter(isObject);
    return described.find((own) => isSame(productOf(own), productOf(part)));
  }

  #keepPartPrices(review: Review): void {
    for (const place of placesIn(review.scenario)) {
      const part = review.at(place.path);
      if (!isObject(part)) continue;
      const own = this.#vendorsOwn(place, part);
      // A NIC is a place of its own, which comes next.
      const { nics, nic, nic_gbps } = part;
      const kept = { ...(own ?? withoutClaims(part)), nics, nic, nic_gbps };
      const lostOnlyInLink = own !== undefined && !hasPrices({ ...part, nic: undefined });
      review.put(place.path, kept, !lostOnlyInLink && "price");
    }
  }

  #keepTerms(review: Review): void {
    const { prices, extras, quote } = review.scenario;
    const isOwnList = !isSame(prices && withoutReport(prices), this.#prices);
    review.put("prices", undefined, isOwnList && "price");
    const isFromLink = isSame(extras, withoutPrices(this.start.extras));
    review.put("extras", this.start.extras, extras != null && !isFromLink && "price");
    const customer = review.at(CUSTOMER);
    const hasOwnTerms = !!termsIn(quote) && !isSame(termsIn(quote), termsIn(this.#quote));
    review.put("quote", customer === undefined ? undefined : { customer }, hasOwnTerms && "terms");
  }

  /** Whether the visitor has described a part in their own words or figures, while it keeps the vendor's price. */
  hasAlteredParts(choices: Scenario): boolean {
    const isAltered = (place: Place) => {
      const part = valueAt(choices, place.path);
      if (!isObject(part) || this.#vendorsOwn(place, part)) return false;
      return !isSame(productOf(part), { base: part.base });
    };
    return this.setsPrices && placesIn(choices).some(isAltered);
  }

  /** With the vendor's catalog, so that it can be planned anywhere. */
  withCatalog(choices: Scenario): Scenario {
    return this.catalog ? { ...choices, catalog: this.catalog } : choices;
  }

  /** What the engine plans. */
  complete(choices: Scenario): Scenario {
    const own = this.withCatalog(choices);
    const scenario = this.#quote ? { ...own, quote: { ...this.#quote, ...own.quote } } : own;
    return this.#prices ? { ...scenario, prices: this.#prices } : scenario;
  }
}

/** What is left of the terms where there is no amount for them to apply to. */
export function withoutAmounts(quote: inputs.QuoteSpec | null | undefined) {
  if (!quote) return undefined;
  const { margin, discount, tax, ...rest } = quote;
  return rest;
}

/** The reader's report on a list would otherwise go through the engine on every change. */
function withoutReport({
  unmatched,
  skipped,
  findings,
  ...prices
}: inputs.PriceList): inputs.PriceList {
  return prices;
}

/**
 * SKUs and lead times alone. XXX is ISO 4217 for "no currency": no built-in price converts to it, so
 * the engine has no amount that it could put in a finding, a working or an export.
 */
function unpriced(prices: inputs.PriceList | undefined): inputs.PriceList {
  const items = prices?.items?.map((item) => ({ ...item, unit_price: null }));
  return { currency: "XXX", items: items ?? [] };
}
