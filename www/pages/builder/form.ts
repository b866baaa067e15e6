/** The builder's options, as its form has them. */

import type { Panel } from "../../contract.js";
import { english } from "../../text/english.js";
import { element, find } from "./dom.js";
import { recall, remember } from "./memory.js";
import type { Embedding, Way } from "./snippet.js";

const LOCKABLE = [
  "gpus",
  "server",
  "training.model",
  "fabric.technology",
  "fabric.oversubscription",
  "fabric.switch",
] as const;
const PANELS = Object.keys(english).flatMap((label) =>
  /^panel\.\w+$/.test(label) ? [label.slice(6) as Panel] : [],
);

const form = find<HTMLFormElement>("#options");

function checkbox(name: string, value: string, text: string, checked: boolean): void {
  const box = Object.assign(element("input"), { type: "checkbox", name, value, checked });
  find(`#${name}`).append(element("label", box, text));
}

const controls = () => ([...form.elements] as HTMLInputElement[]).filter(({ name }) => name);
const isTicked = ({ type }: HTMLInputElement) => type === "checkbox" || type === "radio";
const keyOf = (control: HTMLInputElement) =>
  control.name + (isTicked(control) ? `=${control.value}` : "");

/** Adds the lists of fields and panels, and puts every option back as it was left. */
export function setUpForm(): void {
  for (const path of LOCKABLE) checkbox("locked", path, english[`field.${path}`], false);
  for (const panel of PANELS) checkbox("panels", panel, english[`panel.${panel}`], true);
  const kept = recall<Record<string, string | boolean>>("options") ?? {};
  for (const control of controls()) {
    const value = kept[keyOf(control)];
    if (typeof value === "boolean") control.checked = value;
    if (typeof value === "string") control.value = value;
  }
  form.addEventListener("submit", (event) => event.preventDefault());
}

export function rememberForm(): void {
  const entries = controls().map((control) => [
    keyOf(control),
    isTicked(control) ? control.checked : control.value,
  ]);
  remember("options", Object.fromEntries(entries));
}

/** Black or white, whichever contrasts more with a `#rrggbb` colour. */
function textOn(color: string): string {
  const linear = (at: number) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.179 ? "#000" : "#fff";
}

/** All but the design and the vendor's files. */
export function readForm(): Embedding & { way: Way } {
  const options = new FormData(form);
  const text = (name: string) => String(options.get(name) ?? "").trim();
  const [locked, panels] = [
    options.getAll("locked") as string[],
    options.getAll("panels") as Panel[],
  ];
  const language = text("language");
  const values = { theme: text("theme"), locale: text("locale") || language };
  const flags = ["quote-button", "sync-url"].filter((name) => options.has(name));
  const { value: color, defaultValue } = find<HTMLInputElement>("[name=accent]");
  return {
    way: text("embed") as Way,
    rules: {
      locked: locked.length ? locked : undefined,
      panels: panels.length < PANELS.length ? panels : undefined,
      labels: language ? `labels-${language}.json` : undefined,
      "hide-prices": options.has("hide-prices") || undefined,
      "share-url": text("share-url") || undefined,
    },
    look: [
      ...Object.entries(values).filter(([, value]) => value),
      ...flags.map((name) => [name, ""] as const),
    ],
    accent: color === defaultValue ? undefined : { color, textOnIt: textOn(color) },
  };
}
