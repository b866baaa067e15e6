/** The calculator as a field of its host's form. */

/** A second request this soon after the first was sent is the same request. */
const REPEAT_MS = 2000;

export class FormField {
  readonly #internals: ElementInternals;
  #sent: { value: string | null; atMs: number } | undefined;
  #value: string | null = null;

  constructor(element: HTMLElement) {
    this.#internals = element.attachInternals();
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  set value(value: string | null) {
    this.#value = value;
    this.#internals.setFormValue(value);
  }

  /** Stops the form from being sent, with a prompt. No `reason` lets it go again. */
  block(reason: string | undefined): void {
    this.#internals.setValidity({ customError: reason !== undefined }, reason, this.#promptPlace());
  }

  /** Whether this very design has only just been sent. */
  get wasJustSent(): boolean {
    return this.#sent?.value === this.#value && performance.now() - this.#sent.atMs < REPEAT_MS;
  }

  submit(): void {
    const { form } = this;
    const noteSent = () => {
      this.#sent = { value: this.#value, atMs: performance.now() };
    };
    // The event comes at once, or not at all if another field is invalid.
    form?.addEventListener("submit", noteSent);
    form?.requestSubmit();
    form?.removeEventListener("submit", noteSent);
  }

  /** A browser prompts only at something that can take the focus. */
  #promptPlace(): HTMLElement | undefined {
    const root = this.#internals.shadowRoot;
    return [
      '[aria-invalid="true"]:enabled',
      "#fault-notice",
      ".frame[tabindex]",
      ".actions > :enabled",
    ]
      .flatMap((selector) => [...(root?.querySelectorAll<HTMLElement>(selector) ?? [])])
      .find((place) => !place.closest("[hidden], details:not([open])"));
  }
}
