/** The custom element: it turns options into a session, and the session's answers into events. */

import { LitElement, type PropertyValues, unsafeCSS } from "lit";
import type { ChangeDetail, FabricCalculator, QuoteDetail, Rules } from "../contract.js";
import { Task } from "../engine/task.js";
import { panelsNamed } from "../panels/index.js";
import type { Answer } from "../state/answer.js";
import { Comparison } from "../state/comparison.js";
import { Notices } from "../state/notices.js";
import { Session } from "../state/session.js";
import styles from "../styles/widget.css";
import { Format } from "../text/format.js";
import { translator } from "../text/translate.js";
import { failure, frame, placeholder } from "../view/frame.js";
import { initialChoices, type View } from "../view/view.js";
import { linkedScenario, linkTo, writeAddress } from "./address.js";
import type { StartEngine } from "./define.js";
import { Downloads } from "./download.js";
import { holdFocus } from "./focus.js";
import { messageOf, words } from "./given.js";
import { readOptions } from "./options.js";

type Option<Name extends keyof FabricCalculator> = FabricCalculator[Name];

/** Frameworks hand over an equal object on every render, which must not undo the visitor's work. */
const byContent = {
  hasChanged: (value: unknown, old: unknown) => JSON.stringify(value) !== JSON.stringify(old),
};

const LOADED_OPTIONS = ["rules", "scenario", "locked", "catalog", "prices", "hidePrices", "labels"];

export class Calculator extends LitElement implements FabricCalculator {
  static startEngine: StartEngine;
  static readonly formAssociated = true;
  static override styles = unsafeCSS(styles);
  static override properties = {
    rules: byContent,
    scenario: byContent,
    locked: byContent,
    panels: byContent,
    catalog: byContent,
    prices: byContent,
    labels: byContent,
    hidePrices: { attribute: "hide-prices", type: Boolean },
    locale: {},
    theme: { reflect: true },
    quoteButton: { attribute: "quote-button", type: Boolean },
    syncUrl: { attribute: "sync-url", type: Boolean },
    shareUrl: { attribute: "share-url" },
    wasmUrl: { attribute: "wasm-url" },
  };

  rules: Option<"rules"> = null;
  scenario: Option<"scenario"> = null;
  locked: Option<"locked"> = null;
  panels: Option<"panels"> = null;
  catalog: Option<"catalog"> = null;
  prices: Option<"prices"> = null;
  labels: Option<"labels"> = null;
  hidePrices = false;
  locale: Option<"locale"> = null;
  theme: Option<"theme"> = null;
  quoteButton = false;
  syncUrl = false;
  shareUrl: Option<"shareUrl"> = null;
  wasmUrl: Option<"wasmUrl"> = null;

  readonly #internals = this.attachInternals();
  readonly #downloads = new Downloads();
  readonly #choices = initialChoices();
  readonly #comparison = new Comparison(() => this.requestUpdate());
  readonly #notices = new Notices(
    () => this.#session?.revision,
    () => this.requestUpdate(),
  );
  readonly #tasks = new Map<string, Task<unknown>>();
  readonly #resizes = new ResizeObserver(() => {
    // A frame later, since redrawing changes the height that is being observed.
    if (this.clientWidth !== this.#width) requestAnimationFrame(() => this.requestUpdate());
    this.#width = this.clientWidth;
  });
  #panels = panelsNamed(null);
  #rules: Rules = {};
  #width = 0;
  #loads = 0;
  #startChanged = false;
  #text = translator({});
  #session?: Session;
  #announced?: Answer;
  #failure?: string;
  #priceFailure?: string;

  get plan() {
    return this.#session?.answer?.wholePlan ?? null;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    addEventListener("hashchange", this.#openLink);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#comparison.stop();
    for (const task of this.#tasks.values()) task.stop();
    removeEventListener("hashchange", this.#openLink);
  }

  formAssociatedCallback(): void {
    this.requestUpdate();
  }

  formResetCallback(): void {
    this.#session?.reset();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("panels")) this.#choosePanels();
    if (LOADED_OPTIONS.some((name) => changed.has(name)))
      this.#load(changed.has("scenario") || changed.has("rules"));
  }

  #choosePanels(): void {
    const names = this.#rules.panels ?? this.panels;
    this.#panels = panelsNamed(names == null ? null : words(names));
  }

  async #load(startChanged: boolean): Promise<void> {
    const load = ++this.#loads;
    this.#startChanged ||= startChanged;
    try {
      const engine = Calculator.startEngine(this.wasmUrl);
      const { policy, priceFailure, labels, rules } = await readOptions(
        this,
        this.#downloads,
        engine,
      );
      if (load !== this.#loads) return;
      this.#rules = rules;
      this.#choosePanels();
      this.#text = translator(labels);
      this.#priceFailure = priceFailure;
      this.#failure = undefined;
      if (this.#session) this.#session.adopt(policy, this.#startChanged);
      else {
        this.#session = new Session(policy, () => this.requestUpdate());
        this.#openLink();
      }
      this.#startChanged = false;
    } catch (error) {
      if (load !== this.#loads) return;
      this.#failure = messageOf(error);
      this.#session = undefined;
    }
    this.#width ||= this.clientWidth;
    this.requestUpdate();
  }

  readonly #openLink = (): void => {
    try {
      const linked = this.#session && linkedScenario(this);
      if (linked) this.#session?.open(linked);
    } catch (error) {
      this.#notices.add({ kind: "error", content: messageOf(error) });
    }
  };

  #task<Result>(name: string): Task<Result> {
    if (!this.#tasks.has(name)) this.#tasks.set(name, new Task(() => this.requestUpdate()));
    return this.#tasks.get(name) as Task<Result>;
  }

  #link(answer: Answer): string {
    return linkTo(this, answer.choices, this.#rules["share-url"] ?? this.shareUrl);
  }

  #quote(answer: Answer): QuoteDetail {
    return { ...answer.quote(), link: this.#link(answer) };
  }

  #emit(name: string, detail: ChangeDetail | QuoteDetail, cancelable = false): boolean {
    const options = { detail, cancelable, bubbles: true, composed: true };
    return this.dispatchEvent(new CustomEvent(name, options));
  }

  #requestQuote(answer: Answer): void {
    const goAhead = this.#emit("fabricalc-quote", this.#quote(answer), true);
    if (goAhead) this.#internals.form?.requestSubmit();
  }

  protected override update(changed: PropertyValues): void {
    const restoreFocus = holdFocus(this.renderRoot as ShadowRoot);
    super.update(changed);
    restoreFocus();
  }

  protected override render() {
    if (this.#failure) return failure(this.#text, this.#failure);
    if (!this.#session) return placeholder(this.#text);
    const offersQuote = this.quoteButton || this.#internals.form;
    const view: View = {
      element: this,
      session: this.#session,
      comparison: this.#comparison,
      choices: this.#choices,
      t: this.#text,
      format: Format.of(this.locale ?? this.closest("[lang]")?.getAttribute("lang")),
      width: this.#width,
      panels: this.#panels,
      priceFailure: this.#priceFailure,
      choose: (change) => {
        Object.assign(this.#choices, change);
        this.requestUpdate();
      },
      notices: this.#notices.shown,
      announcement: this.#notices.announcement,
      notify: (notice) => this.#notices.add(notice),
      dismiss: (notice) => this.#notices.remove(notice),
      apply: (scenario, name) => {
        this.#session?.edit(scenario);
        this.#notices.announce(this.#text("applied", { name }));
      },
      task: (name) => this.#task(name),
      link: (answer) => this.#link(answer),
      requestQuote: offersQuote ? (answer) => this.#requestQuote(answer) : undefined,
    };
    return frame(view);
  }

  protected override updated(): void {
    const { answer, error, edited } = this.#session ?? {};
    if (this.#internals.form) {
      const field = this.renderRoot.querySelector<HTMLElement>('[aria-invalid="true"]');
      this.#internals.setValidity({ customError: !!error }, error?.message, field ?? undefined);
      this.#internals.setFormValue(answer ? JSON.stringify(this.#quote(answer)) : null);
    }
    if (!answer || answer === this.#announced) return;
    this.#announced = answer;
    if (this.syncUrl && edited) writeAddress(this, answer.choices);
    this.#emit("fabricalc-change", { scenario: answer.portable(), plan: answer.wholePlan });
  }
}
