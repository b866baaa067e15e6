/** Where the entry was loaded from, since a strict policy allows a worker only from the page's own origin. */

/** An entry as it ships. Under any other name it may be part of the host's own bundle. */
const OWN_FILE = /\/widget(-lazy|-slim)?\.js$/;

let entry: URL | undefined;

export function noteEntry(url: string): void {
  entry = URL.canParse(url) ? new URL(url) : undefined;
}

/** The entry's address, if it can serve as a worker's script. */
export const ownFile = (): URL | undefined =>
  entry?.origin === location.origin && OWN_FILE.test(entry.pathname) ? entry : undefined;
