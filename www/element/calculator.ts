/** The custom element: it turns options into a session, and the session's answers into events. */

import { html, LitElement, noChange, type PropertyValues, unsafeCSS } from "lit";
import type { ChangeDetail, FabricCalculator, QuoteDetail, Rules } from "../contract.js";
import { StandBy } from "../engine/stand-by.js";
import { Task } from "../engine/task.js";
import { NotLoaded } from "../engine/whole.js";
import { panelsNamed } from "../panels/names.js";
import type { Answer } from "../state/answer.js";
import { isSameDesign } from "../state/changes.js";
import { Notices } from "../state/notices.js";
import { Pins } from "../state/pins.js";
import { Session } from "../state/session.js";
import styles from "../styles/widget.css";
import { writtenError } from "../text/engine.js";
import { Format } from "../text/format.js";
import { translator } from "../text/translate.js";
import { failure, frame, placeholder } from "../view/frame.js";
import { laterStyles } from "../view/on-demand.js";
import { initialChoices, type View } from "../view/view.js";
import type { StartEngine } from "./define.js";
import { Downloads } from "./download.js";
import { holdFocus } from "./focus.js";
import { FormField } from "./form-field.js";
import { messageOf, words } from "./given.js";
import { Keeper } from "./keeper.js";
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
  static override styles = [unsafeCSS(styles), laterStyles];
  static override properties = {
    rules: byContent,
    scenario: byContent,
    locked: byContent,
    panels: byContent,
    catalog: byContent,
    prices: byContent,
    labels: byContent,
    hidePrices: { attribute: "hide-prices", type: Boolean },
    name: { noAccessor: true },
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

  readonly #field = new FormField(this);
  readonly #keeper = new Keeper(this, () => this.#view());
  readonly #pins = new Pins(() => this.requestUpdate());
  readonly #downloads = new Downloads();
  readonly #choices = initialChoices();
  readonly #notices = new Notices(
    () => this.#session?.revision,
    () => this.requestUpdate(),
  );
  readonly #standBy = new StandBy(
    () => this.#showWait(),
    () => this.#session?.adopt(this.#session.policy, false),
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
  #isDisabled = false;
  #isLoading = false;
  #text = translator({});
  #session?: Session;
  #announced?: Answer;
  #failure?: string;
  #priceFailure?: string;

  get name(): string {
    return this.getAttribute("name") ?? "";
  }

  /** A form reads the attribute. */
  set name(name: string | null | undefined) {
    if (name == null) this.removeAttribute("name");
    else this.setAttribute("name", name);
  }

  get plan() {
    return this.#session?.answer?.wholePlan ?? null;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#keeper.connect();
    this.#updateField();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    for (const task of this.#tasks.values()) task.stop();
    this.#keeper.disconnect();
  }

  formAssociatedCallback(): void {
    this.requestUpdate();
  }

  formDisabledCallback(isDisabled: boolean): void {
    this.#isDisabled = isDisabled;
    this.requestUpdate();
  }

  formResetCallback(): void {
    this.#session?.reset();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("panels")) this.#choosePanels();
    const reasons = LOADED_OPTIONS.filter((name) => changed.has(name));
    if (reasons.length && !(reasons.join() === "scenario" && this.#isEcho()))
      this.#load(changed.has("scenario") || changed.has("rules"));
  }

  /** Whether the host has only handed back the last answer's scenario, which is no new start. */
  #isEcho(): boolean {
    const [announced, given] = [this.#announced?.portable(), this.scenario];
    if (!announced || !given || this.#isLoading) return false;
    return typeof given === "string"
      ? given === JSON.stringify(announced)
      : isSameDesign(given, announced);
  }

  #choosePanels(): void {
    const names = this.#rules.panels ?? this.panels;
    this.#panels = panelsNamed(names == null ? null : words(names));
  }

  async #load(startChanged: boolean): Promise<void> {
    const load = ++this.#loads;
    this.#startChanged ||= startChanged;
    this.#isLoading = true;
    const earlier = this.#session;
    try {
      const engine = Calculator.startEngine(this);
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
        this.#keeper.begin();
      }
      this.#startChanged = false;
    } catch (error) {
      if (load !== this.#loads) return;
      this.#failure = error instanceof NotLoaded ? this.#text("partUnreachable") : messageOf(error);
      this.#session = undefined;
    }
    if (this.#standBy.hasMissed()) {
      this.#session = earlier;
      this.#failure = undefined;
      for (const notice of this.#notices.shown) this.#notices.remove(notice);
      await this.#standBy.waiting;
      return this.#load(startChanged);
    }
    this.#isLoading = false;
    this.#width ||= this.clientWidth;
    this.requestUpdate();
  }

  #task<Result>(name: string): Task<Result> {
    if (!this.#tasks.has(name)) this.#tasks.set(name, new Task(() => this.requestUpdate()));
    return this.#tasks.get(name) as Task<Result>;
  }

  #link(answer: Answer): string {
    return this.#keeper.address.linkTo(answer, this.#rules["share-url"] ?? this.shareUrl);
  }

  #quote(answer: Answer): QuoteDetail {
    return { ...answer.quote(), link: this.#link(answer) };
  }

  #emit(name: string, detail: ChangeDetail | QuoteDetail, cancelable = false): boolean {
    const options = { detail, cancelable, bubbles: true, composed: true };
    return this.dispatchEvent(new CustomEvent(name, options));
  }

  #requestQuote(answer: Answer): void {
    if (this.#field.wasJustSent) return;
    const goAhead = this.#emit("fabricalc-quote", this.#quote(answer), true);
    if (goAhead) this.#field.submit();
  }

  async #withAnswer(act: (answer: Answer) => unknown): Promise<void> {
    while (this.#standBy.waiting) {
      await this.#standBy.waiting;
      await this.updateComplete;
    }
    const session = this.#session;
    if (session?.answer && !session.error) act(session.answer);
  }

  /** Nothing is drawn during a wait, so this marks what is there already. */
  #showWait(): void {
    const isWaiting = Boolean(this.#standBy.waiting);
    const results = this.renderRoot?.querySelector(".results");
    if (results) results.ariaBusy = isWaiting ? "true" : null;
    if (isWaiting && this.#field.form) this.#field.block(this.#text("form.loading"));
  }

  protected override firstUpdated(): void {
    this.#standBy.watch(this.renderRoot);
  }

  protected override scheduleUpdate() {
    const update = () => super.scheduleUpdate();
    return this.#standBy.waiting?.then(update) ?? update();
  }

  protected override update(changed: PropertyValues): void {
    const restoreFocus = holdFocus(this.renderRoot as ShadowRoot);
    super.update(changed);
    restoreFocus();
  }

  #view(): View | undefined {
    if (!this.#session) return undefined;
    const offersQuote = this.quoteButton || this.#field.form;
    return {
      element: this,
      session: this.#session,
      pins: this.#pins,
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
        if (this.#isDisabled) return;
        this.#session?.edit(scenario);
        this.#notices.announce(this.#text("applied", { name }));
      },
      task: (name) => this.#task(name),
      withAnswer: (act) => this.#withAnswer(act),
      link: (answer) => this.#link(answer),
      requestQuote: offersQuote ? (answer) => this.#requestQuote(answer) : undefined,
    };
  }

  protected override render() {
    try {
      const page = this.#page();
      return this.#standBy.hasMissed() ? noChange : page;
    } catch (error) {
      if (this.#standBy.hasMissed()) return noChange;
      if (error instanceof NotLoaded) return failure(this.#text, this.#text("partUnreachable"));
      throw error;
    }
  }

  #page() {
    if (this.#failure) return failure(this.#text, this.#failure);
    const view = this.#view();
    if (!view) return placeholder(this.#text);
    // The host's own fieldset does not reach into a shadow tree.
    return html`<fieldset role="none" ?disabled=${this.#isDisabled}>${frame(view)}</fieldset>`;
  }

  /** Why the form must not be sent as things stand. */
  #hindrance(): string | undefined {
    const view = this.#view();
    if (!view) return this.#text(this.#failure ? "form.failed" : "form.loading");
    const { error } = view.session;
    return error && writtenError(view, error).text;
  }

  #updateField(): void {
    if (!this.#field.form) return;
    const answer = this.#session?.answer;
    this.#field.value = answer ? JSON.stringify(this.#quote(answer)) : null;
    this.#field.block(this.#hindrance());
  }

  protected override updated(): void {
    this.#showWait();
    if (this.#standBy.waiting) return;
    this.#updateField();
    if (this.syncUrl && this.#session) this.#keeper.follow(this.#session);
    const answer = this.#session?.answer;
    if (!answer || answer === this.#announced) return;
    this.#announced = answer;
    this.#emit("fabricalc-change", { scenario: answer.portable(), plan: answer.wholePlan });
  }
}
