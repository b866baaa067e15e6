/** One piece of slow work that a panel shows, of which only the latest matters. */

/** While the visitor is still typing or dragging, any result would be thrown away. */
const PAUSE_MS = 80;

export class Task<Result> {
  /** While `isBusy`, these are the outcome of an earlier request. */
  result: Result | undefined;
  error: unknown;
  isBusy = false;
  #inputs: readonly unknown[] | undefined;
  #running: AbortController | undefined;

  constructor(private readonly changed: () => void) {}

  /** Starts `work`, unless it is done or under way for the very same inputs. Safe to call while drawing. */
  request(inputs: readonly unknown[], work: (signal: AbortSignal) => Promise<Result>): this {
    const earlier = this.#inputs;
    if (earlier?.length === inputs.length && inputs.every((one, at) => one === earlier[at]))
      return this;
    this.stop();
    this.#inputs = inputs;
    this.#running = new AbortController();
    this.isBusy = true;
    const { signal } = this.#running;
    setTimeout(() => this.#run(work, signal), earlier ? PAUSE_MS : 0);
    return this;
  }

  stop(): void {
    this.#running?.abort();
    if (this.isBusy) this.#inputs = undefined;
    this.isBusy = false;
  }

  async #run(work: (signal: AbortSignal) => Promise<Result>, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    const outcome = await work(signal).then(
      (result) => ({ result, error: undefined }),
      (error: unknown) => ({ result: undefined, error }),
    );
    if (signal.aborted) return;
    Object.assign(this, outcome, { isBusy: false });
    this.changed();
  }
}
