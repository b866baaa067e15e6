/** Undo and redo from the keyboard. */

import type { Session } from "../state/session.js";

/** Text that is not a value of the design, such as a pasted log, keeps the browser's own undo. */
const OWN_UNDO =
  "textarea, [data-own-undo], input:not(.inputs *, [readonly], [type=range], [type=checkbox], [type=radio])";

function directionOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return undefined;
  // A layout without Latin letters has its shortcuts where a US keyboard has them.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
  if (letter.toLowerCase() === "z") return event.shiftKey ? "redo" : "undo";
  return letter.toLowerCase() === "y" && event.ctrlKey ? "redo" : undefined;
}

export function followShortcut(session: Session, event: KeyboardEvent): void {
  const direction = directionOf(event);
  if (!direction || (event.target as Element).matches(OWN_UNDO)) return;
  event.preventDefault();
  if (direction === "undo" ? session.canUndo : session.canRedo) session[direction]();
}
