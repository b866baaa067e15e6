// Finds the functions that the widget's first answer runs, by running it.
// `widget-lazy.js` starts with those alone; a design that needs another waits for the rest.

import { pathToFileURL } from "node:url";
import { leb, Reader, withBodies } from "./module.mjs";
import { importTypeScript } from "./typescript.mjs";

const { forEngine } = await importTypeScript("wasm/js/long-lists.ts");

const SIZES = [8, 64, 256, 1000, 1024, 4096, 16_384];
const SERVERS = ["dgx-h100", "hgx-b200", "ubb-mi300x", "dl580-gen10"];
const FABRICS = [{}, { technology: "roce", oversubscription: 2 }];
const HIDDEN_PRICES = { currency: "XXX", items: [] };
const OWN_PRICES = { currency: "EUR", items: [{ part: "qm9700", sku: "A", unit_price: 1 }] };
/** A list and a catalog as the builder writes them. The element tries each on 8 GPUs first. */
const BUILT_PRICES = {
  currency: "EUR",
  exchange_rates: { USD: 0.9 },
  items: [
    { part: "qm9700", unit_price: 1.5, sku: "A", lead_time: "6 weeks" },
    { part: "sn2201", unit_price: null, sku: null, lead_time: null },
    { part: "acme-8", unit_price: 1, sku: null, lead_time: null },
    { part: "forklift", unit_price: 1, sku: null, lead_time: null },
  ],
};
const OWN_CATALOG = {
  servers: [{ id: "acme-8", base: "hgx-h200", name: "Acme", price_usd: 1 }],
  only: ["acme-8"],
};

const USUAL_STARTS = [
  ...SIZES.flatMap((gpus) =>
    SERVERS.flatMap((server) => FABRICS.map((fabric) => ({ gpus, server, fabric, training: {} }))),
  ),
  { racks: 8, server: "gb200-nvl72", training: { model: "deepseek-v3" } },
  { inference: {} },
  { training: {}, prices: HIDDEN_PRICES },
  { training: {}, prices: OWN_PRICES },
  ...[{ gpus: 8 }, { gpus: 2048, training: {} }].flatMap((start) => [
    { ...start, prices: BUILT_PRICES },
    { ...start, prices: BUILT_PRICES, catalog: OWN_CATALOG },
    { ...start, catalog: { only: ["xe9680", "z9864f-on"] } },
  ]),
  { training: {} },
  {},
];

/** A long list goes to the engine as JSON, and one that names many parts runs code that a short one does not. */
function usualStarts(core) {
  const parts = Object.values(core.catalog()).filter(Array.isArray).flat();
  const ids = [...new Set(parts.map(({ id }) => id).filter(Boolean)), "forklift"];
  const items = ids.map((part) => ({ part, unit_price: 9.99, sku: part, lead_time: null }));
  return [...USUAL_STARTS, { training: {}, prices: { currency: "USD", items } }];
}

const language = {
  templates: { percent: "{value}\u00a0%" },
  // A long table runs code that a short one does not.
  key_labels: Object.fromEntries(
    Array.from({ length: 2000 }, (_, n) => [`key${(n * 7) % 2000}`, `“${n}”`]),
  ),
  decimal_separator: ",",
  group_separator: ".",
};

/** The calls that the element makes for its first screen. */
function answer(core, scenario) {
  const { findings, resolved } = core.plan(forEngine(scenario));
  const messages = findings.map((finding) => finding.message_translatable);
  core.renderMessages(messages, language);
  for (const width_px of [360, 1100])
    core.diagram(forEngine(resolved), "topology", { width_px, language });
  core.catalog();
  core.withValues(scenario, { gpus: 8, "fabric.switch": null });
  // How the element checks a lock's path.
  core.shareLink({ pools: [{ server: null }] }, "");
  core.readLink(core.shareLink(scenario, "https://example.com/"));
}

/** Each function first sets the byte at its index. Those lie at the far end of the stack, which nothing reaches. */
function instrumented(module) {
  const [I32_CONST, I32_STORE8] = [0x41, 0x3a];
  return withBodies(module, (body, index) => {
    const locals = new Reader(body);
    locals.list(() => [locals.number(), locals.number()]);
    const mark = Buffer.from([I32_CONST, 0, I32_CONST, 1, I32_STORE8, 0, ...leb(index)]);
    return Buffer.concat([body.subarray(0, locals.at), mark, body.subarray(locals.at)]);
  });
}

/** Gives a test of whether the function with an index ran, and the memory as it was before any did. */
export async function runFirstAnswers(module, glue) {
  const core = await import(pathToFileURL(glue));
  const compiled = new WebAssembly.Module(instrumented(module));
  // A new instance for each, since a first call runs code that later ones do not.
  const memoryAfter = (work) => {
    const { memory } = core.initSync({ module: compiled });
    work();
    return Buffer.from(memory.buffer);
  };
  core.initSync({ module: compiled });
  const answers = usualStarts(core).map((scenario) => () => answer(core, scenario));
  const marks = [core.catalog, ...answers].map(memoryAfter);
  return {
    hasRun: (index) => marks.some((memory) => memory[index] === 1),
    startingMemory: memoryAfter(() => {}),
  };
}

/** Throws if the module lacks anything that a first answer needs. */
export async function checkFirstAnswers(module, glue) {
  const core = await import(pathToFileURL(glue));
  core.initSync({ module });
  for (const scenario of usualStarts(core)) answer(core, scenario);
}
