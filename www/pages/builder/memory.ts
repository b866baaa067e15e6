/** What the builder keeps over a reload. A browser may refuse, or run out of room. */

const PREFIX = "fabricalc-builder.";

/** `sessionStorage` ends with the tab, so it is the place for a file that may hold the seller's costs. */
type Store = "localStorage" | "sessionStorage";

export function recall<T>(name: string, store: Store = "localStorage"): T | undefined {
  try {
    return JSON.parse(window[store].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether it was kept. If not, neither is the older value. */
export function remember(name: string, value: unknown, store: Store = "localStorage"): boolean {
  try {
    window[store].removeItem(PREFIX + name);
    if (value !== undefined) window[store].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The preview's own memory of its design goes too. */
export function forgetAll(): void {
  try {
    for (const store of [localStorage, sessionStorage])
      for (const key of Object.keys(store)) if (key.startsWith("fabricalc")) store.removeItem(key);
  } catch {
    // Then nothing was kept.
  }
}
