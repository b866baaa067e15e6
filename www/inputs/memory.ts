/** What the form remembers apart from the design, for as long as its session lasts. */

import type { Session } from "../state/session.js";
import type { View } from "../view/view.js";

export interface Memory {
  /** The way to start afresh that is open. */
  start?: "need" | "reference" | undefined;
  /** The limits of a need, as typed, and the server to consider. */
  need: Readonly<Record<string, string>>;
  /** A pool's name while it is typed. */
  naming?: { pool: number; text: string; isFinished: boolean } | undefined;
}

const memories = new WeakMap<Session, Memory>();

export const memoryOf = ({ session }: View): Readonly<Memory> =>
  memories.get(session) ?? { need: {} };

export function remember(view: View, change: Partial<Memory>): void {
  memories.set(view.session, { ...memoryOf(view), ...change });
  view.choose({});
}
