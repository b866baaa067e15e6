/** The pieces that panels are built from. */

import { html, nothing } from "lit";
import { type Written, written } from "../text/engine.js";
import { type Icon, icon } from "./icons.js";
import type { View } from "./view.js";

/** Anything that Lit can draw. */
export type Markup = unknown;
type Absent = false | null | undefined;

export const present = <T>(items: readonly (T | Absent)[]) => items.filter(Boolean) as T[];

/** Phrases on one line. */
export const joined = (...phrases: (string | Absent)[]) => present(phrases).join("\u00a0· ");

export const section = (title: string, content: Markup, aside: Markup = nothing) =>
  html`<section><header><h3>${title}</h3>${aside}</header>${content}</section>`;

export const hint = (text: Markup) => html`<p class="hint">${text}</p>`;

export const tag = (text: string, tone = "") => html`<span class="tag ${tone}">${text}</span>`;

export const empty = (text: string) => html`<p class="empty">${text}</p>`;

export const callout = (kind: Icon, content: Markup) =>
  html`<div class="callout ${kind}">${icon(kind)}<div>${content}</div></div>`;

export type Fact = readonly [label: string, value: Markup, detail?: Markup];

/** Labelled values: `rows` lists them, and `tiles` sets them side by side. */
export const facts = (look: "rows" | "tiles", items: readonly (Fact | Absent)[]) =>
  html`<dl class=${look}>${present(items).map(
    ([label, value, detail]) =>
      html`<div><dt>${label}</dt><dd>${value}${detail ? html`<small>${detail}</small>` : nothing}</dd></div>`,
  )}</dl>`;

/** Lets a table scroll sideways where it must. */
export const scroller = (name: string, content: Markup) =>
  html`<div class="scroller" role="group" aria-label=${name} tabindex="0">${content}</div>`;

/** A table whose first column names its rows. In a narrow panel, each row of a `wide` one becomes a list. */
export const table = (
  name: string,
  headings: readonly Markup[],
  rows: readonly (readonly Markup[] | Absent)[],
  look?: "wide",
) =>
  scroller(
    name,
    html`<table class=${look ?? nothing}>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${present(rows).map(
      ([first, ...rest]) =>
        html`<tr><th scope="row">${first}</th>${rest.map((cell, at) => html`<td data-heading=${look ? headings[at + 1] : nothing}>${cell}</td>`)}</tr>`,
    )}</tbody>
  </table>`,
  );

/** The engine's text, marked with its language. */
export const phrase = (said: Written | undefined, markUp = (text: string): Markup => text) =>
  said ? html`<span lang=${said.lang}>${markUp(said.text)}</span>` : nothing;

/** One of an item's texts, as the engine writes it for this visitor. */
export const said = <Key extends string>(
  view: View,
  item: Parameters<typeof written<Key>>[1][number],
  key: Key,
) => phrase(written<Key>(view, [item], key)[0]);
