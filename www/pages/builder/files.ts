/** The files that go on the vendor's site, and whether each has changed since it was downloaded. */

import { saveFile } from "../../element/files.js";
import { find, say } from "./dom.js";
import { recall, remember } from "./memory.js";

export const FILE_NAMES = ["prices", "catalog", "rules"] as const;
type Name = (typeof FILE_NAMES)[number];

/** FNV-1a, so that no price is stored a second time. */
function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

export class SiteFiles {
  #texts: Partial<Record<Name, string>> = {};
  readonly #downloaded = recall<Partial<Record<Name, number>>>("downloads") ?? {};

  constructor() {
    for (const name of FILE_NAMES)
      find(`#save-${name}`).addEventListener("click", () => this.#save(name));
  }

  /** A file that is undefined is not needed. */
  offer(contents: Record<Name, object | undefined>): void {
    const needed = Object.entries(contents).filter(([, content]) => content);
    this.#texts = Object.fromEntries(
      needed.map(([name, content]) => [name, `${JSON.stringify(content, null, 2)}\n`]),
    );
    this.#show();
  }

  #save(name: Name): void {
    const text = this.#texts[name] ?? "";
    saveFile(`${name}.json`, text);
    this.#downloaded[name] = fingerprint(text);
    remember("downloads", this.#downloaded);
    this.#show();
  }

  #warning(name: Name): string | undefined {
    const [text, downloaded] = [this.#texts[name], this.#downloaded[name]];
    if (downloaded === undefined || (text && downloaded === fingerprint(text))) return undefined;
    if (text)
      return `The ${name}.json that you downloaded is out of date. Download it again and replace it on your site, where anyone can still read the old one.`;
    return name === "rules"
      ? "If rules.json is on your site, it still decides what the iframe shows. Delete it if you want no rules."
      : `${name}.json is no longer used. Delete it from your site, where anyone can still read it.`;
  }

  #show(): void {
    for (const name of FILE_NAMES) find(`#save-${name}`).hidden = !this.#texts[name];
    say(
      "#stale",
      FILE_NAMES.map((name) => this.#warning(name)),
    );
  }
}
