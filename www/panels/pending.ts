/** Work that is too slow to do while drawing, and how a panel looks until it ends. */

import { html, nothing } from "lit";
import { wholeEngine } from "../engine/whole.js";
import type { Answer } from "../state/answer.js";
import { isAboutSame } from "../state/comparison.js";
import { writtenError } from "../text/engine.js";
import { callout, empty, type Markup, phrase } from "../view/blocks.js";
import type { View } from "../view/view.js";

export interface Pending<Result> {
  /** While `isBusy`, that of an earlier design. */
  result: Result | undefined;
  error: unknown;
  isBusy: boolean;
}

/** Does `work` once for this answer and these further inputs. */
export function pending<Result>(
  view: View,
  name: string,
  [answer, ...inputs]: readonly [Answer, ...unknown[]],
  work: (signal: AbortSignal) => Result | Promise<Result>,
): Pending<Result> {
  const { result, error, isBusy } = view
    .task<{ answer: Answer; value: Result }>(name)
    .request([answer, ...inputs], async (signal) => {
      // The result is kept, so none of it may be missing for want of the engine.
      await wholeEngine();
      return { answer, value: await work(signal) };
    });
  // A result from under other rules may hold prices that are now hidden.
  const isRelevant = result && isAboutSame(result.answer, answer);
  return {
    result: isRelevant ? result.value : undefined,
    error,
    isBusy,
  };
}

/** Lets the page draw and take keys between two steps of a piece of work. */
export async function breathe(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve));
  signal.throwIfAborted();
}

export const busyWhile = (isBusy: boolean, content: Markup) =>
  html`<div class="stack" aria-busy=${isBusy}>${content}</div>`;

/** The result as `draw` shows it, or why there is none yet. */
export function outcome<Result>(
  view: View,
  { result, error, isBusy }: Pending<Result>,
  draw: (result: Result) => Markup,
) {
  if (error && !isBusy) return callout("warning", phrase(writtenError(view, error)));
  if (result !== undefined) return draw(result);
  return isBusy ? empty(view.t("pending")) : nothing;
}
