// The custom-elements manifest, which editors and documentation tools read.

const ATTRIBUTES = [
  ["rules", "Rules | string | null", "Options that win over the attributes: JSON or a URL."],
  ["scenario", "Scenario | string | null", "The starting scenario, as JSON."],
  ["locked", "string[] | string | null", "Paths that the visitor cannot change."],
  ["panels", "Panel[] | string | null", "The panels to show, in order."],
  ["catalog", "CatalogSpec | string | null", "Parts to add or to offer: JSON or a URL."],
  ["prices", "PriceList | string | null", "A price list: JSON or a URL. It is public."],
  ["labels", "Record<string, string> | string | null", "Translated labels: JSON or a URL."],
  ["hide-prices", "boolean", "Shows no price anywhere."],
  ["locale", "string | null", "How numbers are written and read."],
  ["theme", '"light" | "dark" | "auto" | null', "Default: the page's color-scheme."],
  ["quote-button", "boolean", "Shows the quote button outside a form."],
  ["name", "string", "The field's name in a form."],
  ["sync-url", "boolean", "Keeps the design in the page's URL."],
  ["share-url", "string | null", "The page that share links open."],
  ["wasm-url", "string | null", "Where the slim entry finds fabricalc.wasm."],
].map(([name, text, description]) => ({
  name,
  fieldName: name.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
  type: { text },
  description,
}));

const described = (entries) =>
  Object.entries(entries).map(([name, description]) => ({ name, description }));

const element = {
  kind: "class",
  name: "FabricCalculator",
  tagName: "fabric-calculator",
  customElement: true,
  description: "What network a GPU cluster needs, and what it will deliver, cost and draw.",
  attributes: ATTRIBUTES,
  members: [
    ...ATTRIBUTES.map(({ name, fieldName, ...rest }) => ({
      kind: "field",
      name: fieldName,
      attribute: name,
      ...rest,
    })),
    {
      kind: "field",
      name: "plan",
      readonly: true,
      type: { text: "Plan | null" },
      description: "The last good answer.",
    },
  ],
  events: [
    {
      name: "fabricalc-change",
      type: { text: "CustomEvent<ChangeDetail>" },
      description: "There is a new answer.",
    },
    {
      name: "fabricalc-quote",
      type: { text: "CustomEvent<QuoteDetail>" },
      description: "The visitor asks for a quote. Cancel it to stop the form from submitting.",
    },
  ],
  slots: described({
    heading: "Replaces the title.",
    letterhead: "Heads the printed quote, and is not shown on screen.",
  }),
  cssProperties: described({
    "--fabricalc-accent": "Charts, selection and the quote button.",
    "--fabricalc-on-accent": "Text on the accent.",
    "--fabricalc-background": "The card.",
    "--fabricalc-text": "Text.",
    "--fabricalc-border": "Dividing lines.",
    "--fabricalc-radius": "The corners of controls.",
  }),
  cssParts: described({
    frame: "The card.",
    header: "The title and the actions.",
    actions: "Share, files, print and quote.",
    button: "Any button.",
    "quote-button": "The quote button.",
    inputs: "The band of inputs.",
    purpose: "Its first row: the pool, Train, Serve or Share, and the ways to start.",
    settings: "The further settings.",
    field: "A label with its control.",
    control: "An input, list or text area.",
    notice: "A message under the inputs.",
    headlines: "The row of headline figures.",
    headline: "One of them.",
    working: "An opened working.",
    tabs: "A row of tabs.",
    tab: "One tab.",
    panel: "The visible panel.",
    drawing: "The topology or the racks.",
    chart: "A chart.",
  }),
};

const declaration = { name: element.name, module: "dist/widget.js" };

export default {
  schemaVersion: "2.1.0",
  modules: [
    {
      kind: "javascript-module",
      path: declaration.module,
      declarations: [element],
      exports: [{ kind: "custom-element-definition", name: element.tagName, declaration }],
    },
  ],
};
