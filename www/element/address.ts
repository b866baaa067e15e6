/** One calculator's share of the page's URL, and the links that it makes. */

import { readLink, shareLink } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { hasPrices } from "../state/content.js";
import { valueAt } from "../state/paths.js";
import { TAG } from "./define.js";
import { designsIn, fragmentOf, type LinkedDesign, placeNamedIn } from "./fragment.js";

/** Browsers limit how often a page may rewrite its history. */
const PAUSE_MS = 250;
/** Long enough that a value on the way to another is not written. */
const TYPING_PAUSE_MS = 1500;

/** These include the calculators in shadow trees, which no query finds. */
const connected = new Set<Element>();

/** A page that sets prices puts its own back when it opens a link, and leaves a visitor only the customer. */
function hasPrivateValues({ choices, policy }: Answer): boolean {
  const isVisitors = ([key, value]: [string, unknown]) =>
    value && value !== valueAt(policy.start.quote, key);
  const hasDetails = Object.entries(choices.quote ?? {}).some(isVisitors);
  return hasDetails || (!policy.setsPrices && hasPrices(choices));
}

export const linkedDesign = (answer: Answer): LinkedDesign => ({
  token: shareLink(answer.choices).replace("#fabricalc=", ""),
  lacksPrices: hasPrivateValues(answer),
});

/** Throws if the link is damaged. */
export const scenarioOf = ({ token }: LinkedDesign) => readLink(`#fabricalc=${token}`);

const withFragment = (url: string, fragment: string) => url.replace(/#.*/s, "") + fragment;

export class Address {
  #seenToken: string | undefined;
  #pendingWrite: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly element: Element) {}

  connect(): void {
    connected.add(this.element);
  }

  disconnect(): void {
    connected.delete(this.element);
    clearTimeout(this.#pendingWrite);
  }

  /** From 1. The page's first calculator is the one that opens links made elsewhere. */
  get place(): number {
    const all = new Set([...document.querySelectorAll(TAG), ...connected, this.element]);
    return [...all].indexOf(this.element) + 1;
  }

  get design(): LinkedDesign | undefined {
    return designsIn(location.hash).get(this.place);
  }

  /** The design in the URL, unless this calculator has opened or written it already. */
  takeNewDesign(): LinkedDesign | undefined {
    const { design } = this;
    const isNew = design?.token !== this.#seenToken;
    this.#seenToken = design?.token;
    return isNew ? design : undefined;
  }

  linkTo(answer: Answer, shareUrl: string | null): string {
    const given =
      shareUrl && URL.canParse(shareUrl, location.href) && new URL(shareUrl, location.href);
    const page = given && /^https?:$/.test(given.protocol) ? given : undefined;
    const place = page ? placeNamedIn(page.hash) : this.place;
    const fragment = fragmentOf(new Map([[place, linkedDesign(answer)]]));
    return withFragment((page ?? location).href, fragment);
  }

  /** Replaces any write that is still waiting. */
  writeSoon(answer: Answer, isTyping: boolean): void {
    clearTimeout(this.#pendingWrite);
    const pauseMs = isTyping ? TYPING_PAUSE_MS : PAUSE_MS;
    this.#pendingWrite = setTimeout(() => this.#write(answer), pauseMs);
  }

  #write(answer: Answer): void {
    const design = linkedDesign(answer);
    const fragment = fragmentOf(designsIn(location.hash).set(this.place, design));
    this.#seenToken = design.token;
    if (fragment === location.hash) return;
    history.replaceState(history.state, "", withFragment(location.href, fragment));
    // For the iframe page, since `replaceState` has no event of its own.
    dispatchEvent(new Event("fabricalc-address"));
  }
}
