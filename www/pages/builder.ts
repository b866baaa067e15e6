/** The builder page: options in, a live preview and a snippet out. */

import type { Scenario } from "../../wasm/js/slim.js";
import type { FabricCalculator, Panel } from "../contract.js";
import { english } from "../text/english.js";
import { element, find } from "./dom.js";
import { PricePicker } from "./price-list.js";
import { type Embedding, iframeSnippet, PRICES_URL, tagSnippet } from "./snippet.js";

const LOCKABLE = [
  "gpus",
  "server",
  "training.model",
  "fabric.technology",
  "fabric.oversubscription",
  "fabric.switch",
] as const;
const PANELS = Object.keys(english).flatMap((label) =>
  label.startsWith("panel.") ? [label.slice(6) as Panel] : [],
);

const form = find<HTMLFormElement>("#options");
const preview = find<FabricCalculator>("fabric-calculator");

let start: Scenario = { training: {} };
const prices = new PricePicker(refresh);

function checkbox(name: string, value: string, text: string, checked: boolean): void {
  const box = Object.assign(element("input"), { type: "checkbox", name, value, checked });
  find(`#${name}`).append(element("label", box, text));
}

/** Black or white, whichever contrasts more with a `#rrggbb` colour. */
function textOn(color: string): string {
  const linear = (at: number) => (Number.parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5) > 0.179 ? "#000" : "#fff";
}

function embedding(options: FormData): Embedding {
  const attributes: [string, string][] = [["scenario", JSON.stringify(start)]];
  const [locked, panels] = [options.getAll("locked"), options.getAll("panels")];
  if (locked.length) attributes.push(["locked", locked.join(" ")]);
  if (panels.length < PANELS.length) attributes.push(["panels", panels.join(" ")]);
  if (prices.list) attributes.push(["prices", PRICES_URL]);
  for (const name of ["theme", "locale", "hide-prices", "quote-button", "sync-url"]) {
    const value = String(options.get(name) ?? "").trim();
    if (value) attributes.push([name, value === "on" ? "" : value]);
  }
  const { value: color, defaultValue } = find<HTMLInputElement>("[name=accent]");
  return {
    attributes,
    accent: color === defaultValue ? undefined : { color, textOnIt: textOn(color) },
  };
}

function writeSnippet(): Embedding {
  const options = new FormData(form);
  const chosen = embedding(options);
  find("#snippet").textContent = (options.get("embed") === "iframe" ? iframeSnippet : tagSnippet)(
    chosen,
  );
  find("#copy").textContent = "Copy";
  return chosen;
}

function refresh(): void {
  const { attributes, accent } = writeSnippet();
  // The preview has the list in hand, and leaves this page's URL alone.
  const previewed = new Map(
    attributes.filter(([name]) => name !== "prices" && name !== "sync-url"),
  );
  for (const name of preview.getAttributeNames())
    if (!previewed.has(name)) preview.removeAttribute(name);
  for (const [name, value] of previewed) preview.setAttribute(name, value);
  preview.prices = prices.list ?? null;
  prices.show(previewed.has("hide-prices"));
  preview.style.setProperty("--fabricalc-accent", accent?.color ?? "");
  preview.style.setProperty("--fabricalc-on-accent", accent?.textOnIt ?? "");
}

async function copySnippet(): Promise<void> {
  getSelection()?.selectAllChildren(find("#snippet"));
  try {
    await navigator.clipboard.writeText(find("#snippet").textContent ?? "");
    find("#copy").textContent = "Copied";
  } catch {
    find("#copy").textContent = "Selected; copy it with the keyboard";
  }
}

for (const path of LOCKABLE) checkbox("locked", path, english[`field.${path}`], false);
for (const panel of PANELS) checkbox("panels", panel, english[`panel.${panel}`], true);

document.addEventListener("input", ({ target }) => target !== preview && refresh());
form.addEventListener("submit", (event) => event.preventDefault());
preview.addEventListener("fabricalc-change", ({ detail }) => {
  start = detail.scenario;
  writeSnippet();
});
const priceFile = find<HTMLInputElement>("#price-file");
priceFile.addEventListener("change", () => prices.take(priceFile.files?.[0]));
form.addEventListener("dragover", (event) => event.preventDefault());
form.addEventListener("drop", (event) => {
  event.preventDefault();
  prices.take(event.dataTransfer?.files[0]);
});
find("#copy").addEventListener("click", copySnippet);
refresh();
