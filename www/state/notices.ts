/** What the visitor has been told about the design as it stands. It lapses when the design changes. */

import type { Notice } from "../view/view.js";

export class Notices {
  #shown: Notice[] = [];
  #announcement = "";
  #toldAt: number | undefined;

  constructor(
    private readonly revision: () => number | undefined,
    private readonly changed: () => void,
  ) {}

  get shown(): readonly Notice[] {
    this.#lapse();
    return this.#shown;
  }

  /** For a screen reader alone. */
  get announcement(): string {
    this.#lapse();
    return this.#announcement;
  }

  /** A notice replaces the last of its kind, so that trying again piles nothing up. */
  add(notice: Notice): void {
    this.#shown = [...this.shown.filter(({ kind }) => kind !== notice.kind), notice];
    this.changed();
  }

  remove(notice: Notice): void {
    this.#shown = this.shown.filter((other) => other !== notice);
    this.changed();
  }

  announce(text: string): void {
    this.#lapse();
    this.#announcement = text;
    this.changed();
  }

  #lapse(): void {
    if (this.#toldAt === this.revision()) return;
    this.#toldAt = this.revision();
    this.#shown = [];
    this.#announcement = "";
  }
}
