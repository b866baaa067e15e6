/** Carries a design between the calculator and the browser: links in the URL, and work left in the tab. */

import type { Scenario } from "../../wasm/js/api.js";
import { wholeEngine } from "../engine/whole.js";
import type { Answer } from "../state/answer.js";
import { isSame } from "../state/changes.js";
import type { Session } from "../state/session.js";
import { openLink } from "../view/opening.js";
import type { View } from "../view/view.js";
import { Address } from "./address.js";
import type { LinkedDesign } from "./fragment.js";
import { storeWork, takeWork, type Work } from "./memory.js";

export class Keeper {
  readonly address: Address;
  #listening: AbortController | undefined;
  /** The page's first starting scenario, which a host may replace later. */
  #start: Scenario | undefined;
  /** Each can be taken only once, and a session may have to begin again. */
  #found: { work: Work | undefined; linked: LinkedDesign | undefined } | undefined;
  #written: { answer: Answer; isTyping: boolean; revision: number } | undefined;

  constructor(
    element: Element,
    /** Undefined until the calculator has started. */
    private readonly view: () => View | undefined,
  ) {
    this.address = new Address(element);
  }

  connect(): void {
    this.address.connect();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    addEventListener("hashchange", () => this.#openNewLink(), { signal });
    addEventListener("pagehide", () => this.#store(), { signal });
    // A phone may discard a hidden tab without a `pagehide`.
    document.addEventListener("visibilitychange", () => document.hidden && this.#store(), {
      signal,
    });
  }

  disconnect(): void {
    this.address.disconnect();
    this.#listening?.abort();
  }

  /** Starts a new session on the work that was left here, or else on the link in the URL. */
  begin(): void {
    const view = this.view();
    if (!view) return;
    this.#start = view.session.policy.start;
    this.#found ??= { work: takeWork(this.address.place), linked: this.address.takeNewDesign() };
    const { work, linked } = this.#found;
    if (work) view.pins.resume(work.pins);
    this.#open(view, linked);
  }

  /** Has the URL follow the last good answer. */
  follow(session: Session): void {
    const { answer, draft, edited, revision } = session;
    if (!answer || !edited) return;
    const isTyping = Boolean(draft?.byKey || draft?.isDragged);
    const last = this.#written;
    if (last?.answer === answer && last.isTyping === isTyping && last.revision === revision) return;
    this.#written = { answer, isTyping, revision };
    this.address.writeSoon(answer, isTyping);
  }

  async #openNewLink(): Promise<void> {
    const linked = this.view() && this.address.takeNewDesign();
    if (!linked) return;
    // If the rest cannot be had and the link needs it, opening it says so.
    await wholeEngine().catch(() => {});
    const view = this.view();
    if (view) this.#open(view, linked);
  }

  /**
   * Work that was left under the same link is newer than it, and has the prices that it cannot hold. A
   * frame gets its link only after it has started.
   */
  #open(view: View, linked: LinkedDesign | undefined): void {
    const { session } = view;
    const work = session.edited ? undefined : this.#found?.work;
    if (work?.steps.length && work.token === linked?.token && isSame(work.start, this.#start))
      session.resume(work.steps);
    else if (linked) openLink(view, linked);
  }

  #store(): void {
    const view = this.view();
    if (!view || !this.#start) return;
    const { session, pins } = view;
    if (!session.edited && !pins.all.length) return;
    storeWork(this.address.place, {
      start: this.#start,
      token: this.address.design?.token,
      steps: session.edited ? session.steps : [],
      pins: pins.all,
    });
  }
}
