/** Hides from the visitor that the engine has started in part: work that needs more is done again once it is whole. */

import { hasWholeEngine, missCount, NotLoaded, wholeEngine } from "./whole.js";

const SIGNS_OF_USE = ["pointerdown", "focusin"];
const CHANGES = ["input", "change", "click"];

export class StandBy {
  /** Set while something waits for the rest of the engine. Drawing waits too. */
  waiting: Promise<void> | undefined;
  #hasFailed = false;
  #missesSeen = missCount();

  constructor(
    /** Called when a wait begins. What is drawn then lags behind the fields. */
    private readonly pause: () => void,
    /** Forgets what was worked out with the part, and draws again. */
    private readonly redo: () => void,
  ) {}

  /** Fetches the rest when the visitor starts, and repeats any event of theirs that came too early. */
  watch(root: EventTarget): void {
    for (const type of SIGNS_OF_USE) root.addEventListener(type, () => this.#whole());
    for (const type of CHANGES) root.addEventListener(type, this.#repeatIfMissed, true);
  }

  /** Whether any call has thrown `NotLoaded` since the last time. If so, `redo` follows. */
  hasMissed(): boolean {
    if (missCount() === this.#missesSeen || this.#hasFailed) return false;
    this.#missesSeen = missCount();
    this.waiting ??= this.#whole().then(() => {
      this.waiting = undefined;
      this.redo();
    });
    this.pause();
    return true;
  }

  async #whole(): Promise<void> {
    this.#hasFailed = await wholeEngine().then(
      () => false,
      () => true,
    );
  }

  readonly #repeatIfMissed = ({ type, target }: Event): void => {
    if (hasWholeEngine()) return;
    const repeat = (uncaught: ErrorEvent) => {
      if (!(uncaught.error instanceof NotLoaded)) return;
      uncaught.preventDefault();
      const again = () => target?.dispatchEvent(new Event(type, { bubbles: true }));
      this.#whole().then(() => this.#hasFailed || again());
      this.hasMissed();
    };
    addEventListener("error", repeat);
    setTimeout(() => removeEventListener("error", repeat));
  };
}
