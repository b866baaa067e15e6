/** The builder page: options and files in; a live preview, a snippet and the site's files out. */

import type { inputs, Scenario } from "../../wasm/js/slim.js";
import type { ChangeDetail, FabricCalculator } from "../contract.js";
import { withoutPrices } from "../state/content.js";
import { CatalogPicker } from "./builder/catalog-picker.js";
import { find, say } from "./builder/dom.js";
import { startEngine } from "./builder/engine.js";
import { SiteFiles } from "./builder/files.js";
import { readForm, rememberForm, setUpForm } from "./builder/form.js";
import { forgetAll } from "./builder/memory.js";
import { PricePicker } from "./builder/price-picker.js";
import { snippet } from "./builder/snippet.js";
import { Start } from "./builder/start.js";
import { showPublished, showUnpriced } from "./builder/tables.js";

const preview = find<FabricCalculator>("fabric-calculator");
const start = new Start();
const files = new SiteFiles();
const prices = new PricePicker(refresh);
const catalogs = new CatalogPicker(() => {
  if (catalogs.catalog) start.keepTo(catalogs.catalog);
  refresh();
});

const withoutAmounts = (list: inputs.PriceList): inputs.PriceList => ({
  currency: null,
  items: list.items?.map((item) => ({ ...item, unit_price: null })),
});

function showTerms({ quote }: Scenario): void {
  const terms = Object.entries(quote ?? {}).filter(([, value]) => value != null);
  find("#terms").hidden = !terms.length;
  say("#terms div", [
    `Every quote will have these terms: ${terms.map((term) => term.join(" ")).join(", ")}.`,
    !!quote?.margin &&
      "Anyone can read this margin, and so your costs. Publish selling prices instead.",
  ]);
}

/** Hidden prices stay in the builder, and out of everything that it publishes. */
function publish(): void {
  const { way, rules: chosen, look, accent } = readForm();
  const hidePrices = chosen["hide-prices"] === true;
  const [{ list }, { catalog }] = [prices, catalogs];
  const rules = {
    scenario: start.published(hidePrices),
    catalog: catalog && "catalog.json",
    prices: list && "prices.json",
    ...chosen,
  };
  const publicList = list && hidePrices ? withoutAmounts(list) : list;
  files.offer({
    prices: publicList,
    catalog: hidePrices ? withoutPrices(catalog) : catalog,
    rules: way === "iframe" ? undefined : rules,
  });
  find("#snippet").textContent = snippet(way, { rules, look, accent });
  find("#copy").textContent = "Copy";
  for (const note of document.querySelectorAll<HTMLElement>("[data-way]"))
    note.hidden = note.dataset.way !== way;
  showTerms(rules.scenario);
  showPublished(publicList);
  showUnpriced((!hidePrices && (list || catalog) && preview.plan) || undefined);
}

/** A catalog or prices that were typed or opened in the preview become files like any other. */
function takeFilesFromPreview(): void {
  const { catalog, prices: list, ...design } = start.scenario;
  if (catalog && !catalogs.catalog) catalogs.adopt("the preview", catalog);
  if (list && !prices.list) prices.adopt("the preview", list);
  if (catalog || list) start.scenario = design;
}

function refresh(): void {
  takeFilesFromPreview();
  const { rules, look, accent } = readForm();
  const attributes = new Map(look);
  // The preview has the files in hand, and leaves this page's URL alone.
  Object.assign(preview, {
    scenario: start.scenario,
    catalog: catalogs.catalog ?? null,
    prices: prices.list ?? null,
    locked: rules.locked ?? null,
    panels: rules.panels ?? null,
    labels: rules.labels ?? null,
    hidePrices: rules["hide-prices"] === true,
    theme: attributes.get("theme") ?? null,
    locale: attributes.get("locale") ?? null,
    quoteButton: attributes.has("quote-button"),
  });
  preview.style.setProperty("--fabricalc-accent", accent?.color ?? "");
  preview.style.setProperty("--fabricalc-on-accent", accent?.textOnIt ?? "");
  prices.show(catalogs.partNames);
  catalogs.show();
  rememberForm();
  publish();
}

async function followPreview({ scenario }: ChangeDetail): Promise<void> {
  const { hidePrices, catalog } = preview;
  const { quote } = preview.scenario as Scenario;
  if (hidePrices) await startEngine();
  start.follow(catalog ? { ...scenario, catalog: undefined } : scenario, { quote, hidePrices });
  publish();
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

setUpForm();
document.addEventListener("input", ({ target }) => target !== preview && refresh());
preview.addEventListener("fabricalc-change", ({ detail }) => followPreview(detail));
// A file that is dropped beside its zone would otherwise replace the page.
for (const type of ["dragover", "drop"] as const)
  addEventListener(
    type,
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
find("#copy").addEventListener("click", copySnippet);
find("#remove-terms").addEventListener("click", () => {
  start.scenario = { ...start.scenario, quote: undefined };
  refresh();
  find("#copy").focus();
});
find("#start-again").addEventListener("click", () => {
  if (!confirm("Forget the options, the price list, the catalog and the design?")) return;
  addEventListener("pagehide", forgetAll);
  location.reload();
});
refresh();
