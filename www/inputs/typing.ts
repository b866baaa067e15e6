/** Tells typing from pasting, since half a number is no reason for an error and a pasted one is. */

import type { Session } from "../state/session.js";

/** After this long without a key, the text is taken as meant. */
const PAUSE_MS = 1200;

/** Text that may yet become a number or a ratio: `2,`, `2,04`, `1e`, `3:`, `-`, `$`. */
const HALF_TYPED = /^[^\p{L}\p{N}]+$|\p{N}([,.'’:\s]|e[+-]?)$/iu;

const keyed = new WeakSet<EventTarget>();
const pauses = new WeakMap<Session, ReturnType<typeof setTimeout>>();

/** Listens to a text field's `keydown` and `keyup`. */
export function noteKey({ type, target, ctrlKey, metaKey }: KeyboardEvent): void {
  if (!target) return;
  if (type === "keyup") keyed.delete(target);
  else if (!ctrlKey && !metaKey) keyed.add(target);
}

/** Whether an `input` event comes from a key. If so, the session hears when the keys pause. */
export function cameByKey(session: Session, { target }: Event): boolean {
  clearTimeout(pauses.get(session));
  if (!target || !keyed.delete(target)) return false;
  pauses.set(
    session,
    setTimeout(() => session.pauseTyping(), PAUSE_MS),
  );
  return true;
}

export const isHalfTyped = (text: string) => HALF_TYPED.test(text);
