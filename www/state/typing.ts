/** Where one burst of typing ends and the next begins. */

/** The field that an edit comes from. */
export interface Draft {
  path: string;
  /** What the visitor is typing, which must not be rewritten under their hands. */
  text?: string | undefined;
  /** Whether a key was pressed just now, so that the text may be half a value. */
  byKey?: boolean | undefined;
  /** Whether a slider is on its way. */
  isDragged?: boolean | undefined;
}

/** Deleting sooner than this after the last key corrects a slip; later, it starts on a new value. */
const SECOND_THOUGHTS_MS = 1000;

export const isUnderWay = (draft: Draft | undefined) =>
  draft?.text !== undefined || draft?.isDragged === true;

/** How many characters of `before` are gone from `after`. */
function removedCount(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return before.length - head - tail;
}

/** Whether `next` goes on with the value that `last` was on the way to, however slowly. */
export function continues(last: Draft | undefined, next: Draft | undefined, pauseMs: number) {
  if (!last || last.path !== next?.path) return false;
  if (last.text === undefined || next.text === undefined)
    return Boolean(last.isDragged && next.isDragged);
  const removed = removedCount(last.text, next.text);
  const isBackspace = removed === 1 && next.text.length === last.text.length - 1;
  return removed === 0 || (isBackspace && pauseMs < SECOND_THOUGHTS_MS);
}
