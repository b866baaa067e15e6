// The calculator in German, as a visitor meets it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { allReduceLog } from "./support/logs.mjs";
import { pasteLog, restart, settled } from "./support/panels.mjs";
import { button, field, PANELS, shownText, showPanel, tag, useSite } from "./support/site.mjs";
import { enter } from "./support/visitor.mjs";

const site = useSite();
const GERMAN = { labels: "/fabricalc/labels-de.json", locale: "de" };
const NOTE = "Von einem KI-Modell aus dem Englischen übersetzt.";

const UNITS = "ms µs kW MW kB MB GB TB PB KiB MiB GiB Gb Tb BTU Mio Mrd Bio Stunde Minute";
const MONTHS = Array.from({ length: 12 }, (_, month) =>
  new Date(2026, month).toLocaleString("de", { month: "long" }),
);
/** Keywords that the engine quotes as NCCL spells them, and the kinds of file. */
const KEYWORDS =
  "all_reduce all_gather reduce_scatter all_to_all send_recv ring tree nvls csv json html dot md conf zip";
const OTHER_IDS = ["osfp-flat", "slingshot-port"];
const ENGLISH_NUMBER = /\S*(\d\.\d{1,2}(?!\d)|(?<![\d,])[1-9]\d*,\d{3}|\d%|\$\d)\S*/g;

const wordsIn = (text) => text.match(/(?<![\p{L}\d])\p{L}{2,}(?![\p{L}\d])/gu) ?? [];

/** Gives what in a text is neither from the German file, nor a proper name, nor a German number. */
async function strangerFinder() {
  const { catalog, init } = await import(`${site.package.dist}/index.js`);
  await init();
  const german = JSON.parse(readFileSync(`${site.package.dist}/labels-de.json`, "utf8"));
  const parts = Object.values(catalog()).filter(Array.isArray).flat();
  const names = parts.map(({ name }) => name).filter((name) => !german[`message.name.${name}`]);
  const prose = Object.values(german).map((text) => text.replace(/{@?[\w.]+|`[^`]+`/g, " "));
  const known = new Set(wordsIn([prose, names, UNITS, MONTHS, KEYWORDS].flat().join(" ")));
  const ids = [...parts.map(({ id }) => id).filter((id) => /[\d-]/.test(id)), ...OTHER_IDS];
  const proper = [...names, ...ids, ...ids.map((id) => id.toUpperCase())].sort(
    (one, other) => other.length - one.length,
  );
  return (text) => {
    const rest = proper.reduce((left, name) => left.replaceAll(name, " "), text);
    const words = wordsIn(rest).filter((word) => !known.has(word));
    return [...words, ...(rest.match(ENGLISH_NUMBER) ?? [])];
  };
}

/** All that a host's shadow root shows or says, but for code, links and the scenario's JSON. */
const textsOf = (host) =>
  host.evaluate(({ shadowRoot }) => {
    const spoken = ["aria-label", "title", "placeholder"];
    const own = (element) => [
      ...[...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : [])),
      ...spoken.map((name) => element.getAttribute(name) ?? ""),
      element.matches('input:not([type="range"], [type="checkbox"], [type="radio"])')
        ? element.value
        : "",
    ];
    return [...shadowRoot.querySelectorAll(":not(code, style, textarea, a *)")]
      .flatMap(own)
      .join("\n");
  });

/** Opens a German page. `look` notes any stranger on it. */
async function tour(scenario) {
  const page = await site.open(tag({ ...GERMAN, scenario }));
  const strangersIn = await strangerFinder();
  const found = {};
  const look = async (place, host = page.locator("fabric-calculator")) => {
    await settled(page);
    for (const stranger of strangersIn(await textsOf(host))) found[stranger] ??= place;
  };
  const lookAtEach = async (selector) => {
    const controls = await page.locator(selector).all();
    assert.ok(controls.length, selector);
    for (const control of controls) {
      await control.click();
      await look(await control.innerText());
    }
  };
  return { page, found, look, lookAtEach };
}

test("English words and numbers are told from German", async () => {
  const strangersIn = await strangerFinder();
  assert.deepEqual(strangersIn("Llama 3.1 70B: 2.048 GPUs, 8,13 ms, 0,125, 35\u00a0%"), []);
  assert.deepEqual(strangersIn("Generic rack: 2,048 8.13 35% $5"), [
    "Generic",
    "rack",
    "2,048",
    "8.13",
    "35%",
    "$5",
  ]);
});

test("no English is left in any mode, panel, working or setting", async () => {
  const { page, found, look, lookAtEach } = await tour({
    server: "hgx-h100",
    fabric: { technology: "roce", oversubscription: 2 },
    training: { model: "30B" },
  });
  await enter(field(page, "GPUs"), "1.020");
  await lookAtEach("[data-figure]");
  for (const panel of PANELS) {
    await showPanel(page, panel);
    await look(panel);
  }
  await pasteLog(page, allReduceLog(16, 40));
  await look("a slow run");
  await showPanel(page, "bom");
  for (const name of ["Als Angebot", "Kauf oder Miete"]) {
    await page.getByText(name, { exact: true }).click();
    await look(name);
  }
  await page.getByTitle("Diesen Entwurf für einen Vergleich merken").click();
  await showPanel(page, "pinned");
  await look("pinned");

  await showPanel(page, "workload");
  await enter(field(page, "GPUs"), "128");
  for (const mode of ["Inferenz", "Mischbetrieb", "Training"]) {
    await page.locator(".modes").getByText(mode).click();
    await look(mode);
    await lookAtEach("[data-figure]");
  }
  await button(page, "Referenzentwürfe").click();
  await look("references");
  await button(page, "Vom Bedarf ausgehen").click();
  await enter(field(page, "Frist (Tage)"), "90");
  await look("need");
  await button(page, "Vom Bedarf ausgehen").click();
  await button(page, "Alle Einstellungen").click();
  await lookAtEach('[role="tab"][id^="group-"]');
  assert.deepEqual(found, {});
});

test("an error, its remedy and a whole cluster's printed quote are German", async () => {
  const { page, found, look } = await tour({});
  await button(page, "Alle Einstellungen").click();
  await page.locator("#group-site").click();
  await enter(field(page, "PUE"), "0,5");
  assert.match(await page.locator(".fault").innerText(), /^0,5 ist unzulässig; geben Sie/);
  await look("error");
  await button(page, "Übernehmen: 1").click();
  assert.equal(await page.locator(".fault").count(), 0);

  await restart(page, { training: { model: "7.5B" } });
  await showPanel(page, "workload");
  assert.match(await shownText(page), /Training: 7,5B-Modell/);

  // The engine makes up names for parts that are missing, and for those that have none.
  for (const scenario of [
    { server: { base: "hgx-h100", nic: "mcx75310aas-neat" }, fabric: { switch: "qm8700" } },
    { fabric: { technology: "infiniband" }, catalog: { only: ["xe9680", "z9864f-on"] } },
    { fabric: { switch: { ports: 64, port_gbps: 400 } } },
    { fabric: { technology: "slingshot" } },
  ]) {
    await restart(page, scenario);
    for (const panel of ["bom", "findings"]) {
      await showPanel(page, panel);
      await look(`${panel} of ${JSON.stringify(scenario)}`);
    }
  }

  await restart(page, {
    scope: "cluster",
    pools: [
      { name: "Training", racks: 4, server: "gb200-nvl72", training: {} },
      { name: "Login", servers: 4, server: "cpu-server" },
    ],
    quote: { discount: 0.075, tax: 0.19 },
  });
  for (const panel of ["topology", "racks", "bom", "findings"]) {
    await showPanel(page, panel);
    await look(panel);
  }
  await page.evaluate(() => {
    window.print = () => {};
  });
  await button(page, "Angebot drucken").click();
  const quote = page.locator("[data-fabricalc-quote]");
  await look("quote", quote);
  assert.deepEqual(found, {});
  assert.ok((await textsOf(quote)).includes(NOTE));
  assert.ok((await shownText(page)).includes(NOTE));
});

test("the lazy entry answers in German with no more of itself than English needs", async () => {
  const scriptsFor = async (attributes) => {
    const page = await site.open(tag(attributes), { script: "widget-lazy.js" });
    await page.locator(".drawing svg").waitFor();
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map(({ name }) => name),
    );
    return loaded.filter((name) => name.endsWith(".js")).sort();
  };
  const scripts = await scriptsFor(GERMAN);
  assert.ok(!scripts.some((name) => name.includes("packed-rest")));
  assert.deepEqual(scripts, await scriptsFor({}));
});

test("the whole of labels.json, given as labels, changes nothing", async () => {
  const scenario = { gpus: 1020, server: "hgx-h100", training: {} };
  const textsWith = async (attributes) => {
    const page = await site.open(tag({ scenario, ...attributes }));
    const texts = [];
    for (const panel of ["topology", "workload", "bom", "findings"]) {
      await showPanel(page, panel);
      texts.push(await textsOf(page.locator("fabric-calculator")));
    }
    assert.equal(await page.locator(".translation").count(), 0);
    return texts;
  };
  assert.deepEqual(await textsWith({ labels: "/fabricalc/labels.json" }), await textsWith({}));
});
