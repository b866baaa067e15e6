import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { button, field, planOf, switches, useSite } from "./support/site.mjs";
import { typeOver } from "./support/visitor.mjs";
import { workbook } from "./support/workbook.mjs";

const site = useSite();

const CATALOG = {
  servers: [{ id: "acme-8", base: "hgx-h200", name: "Acme Eight", price_usd: 424_242 }],
  only: ["acme-8"],
};

async function openBuilder(options) {
  const builder = await site.visit("/fabricalc/builder.html", options);
  await switches(builder);
  return builder;
}

const give = (builder, kind, name, content) =>
  builder
    .locator(`#${kind}-file`)
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const told = (builder, text) => builder.locator("#options").getByText(text).waitFor();
const published = (builder, text) => builder.locator("#published").getByText(text).waitFor();
const snippetOf = (builder) => builder.locator("#snippet").textContent();
const previewOf = (builder) => builder.locator("fabric-calculator");

async function saved(builder, name) {
  const [file] = await Promise.all([
    builder.waitForEvent("download"),
    button(builder, `Download ${name}.json`).click(),
  ]);
  return JSON.parse(readFileSync(await file.path()));
}

test("each snippet, with the builder's files, gives what its preview shows", async (t) => {
  const builder = await openBuilder();
  await typeOver(field(previewOf(builder), "GPUs"), "2048");
  await give(builder, "catalog", "ours.json", JSON.stringify(CATALOG));
  await told(builder, "From ours.json");
  await field(builder.locator("#locked"), "Server").check();
  await give(
    builder,
    "price",
    "list.csv",
    "Part,Price,Margin\nqm9700,31337,0.4\nwidget-9,5,0.1\nacme-8,400000,0.2\n",
  );
  await told(builder, /Row 3.*widget-9/);
  assert.doesNotMatch(await builder.locator("#price-report").innerText(), /Row 4/);
  const { cost, bom, gpus } = await planOf(builder);
  const priceOf = (id) => bom.find(({ part }) => part === id).unit_price;
  assert.deepEqual([gpus, priceOf("qm9700"), priceOf("acme-8")], [2048, 31_337, 400_000]);

  const upload = async (name) => {
    site.server.add(`/fabricalc/${name}.json`, JSON.stringify(await saved(builder, name)));
    t.after(() => site.server.remove(`/fabricalc/${name}.json`));
  };
  await upload("prices");
  await upload("catalog");
  const ways = {
    "Script and tag": /in your page/,
    iframe: /protects nothing/,
    "iframe with a rules file": /unlocks nothing/,
  };
  for (const [way, promise] of Object.entries(ways)) {
    await field(builder, way).check();
    assert.match(await builder.locator(".snippet").innerText(), promise);
    if (way.includes("rules")) await upload("rules");
    const page = await site.visit(
      site.server.add("/built.html", `<!doctype html>${await snippetOf(builder)}`),
    );
    const scope = way.includes("iframe") ? page.frameLocator("iframe") : page;
    assert.ok(await field(scope, "Server").isDisabled());
    assert.deepEqual((await planOf(scope)).cost, cost);
    const fetched = await scope.locator("body").evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .join(),
    );
    assert.match(fetched, /packed-first/);
    assert.doesNotMatch(fetched, /packed-rest/, "the first answer waited for the whole engine");
  }
  assert.doesNotMatch(await snippetOf(builder), /locked|prices|scenario/);
});

test("it asks before it publishes what may be a cost, and shows what it will publish", async () => {
  const builder = await openBuilder();
  const pairs = [
    ["Cost", "Retail"],
    ["Cost", "List price"],
    ["Our cost", "MSRP"],
    ["Einkaufspreis", "Listenpreis"],
    ["Cost", "Price"],
  ];
  for (const [cost, sale] of pairs) {
    await give(builder, "price", "list.csv", `Part,${cost},${sale}\nqm9700,21111,31337\n`);
    await told(builder, "list.csv: a column may be what you pay");
    assert.ok(await button(builder, "Download prices.json").isHidden());
    assert.ok(await builder.locator("#published").isHidden());
    assert.doesNotMatch(await snippetOf(builder), /prices/);

    await field(builder, "Price column").selectOption(sale);
    await published(builder, "$31,337.00");
    assert.deepEqual(await saved(builder, "prices"), {
      currency: null,
      items: [{ part: "qm9700", unit_price: 31_337, sku: null, lead_time: null }],
    });
    await button(builder, "Remove the price list").click();
  }
});

test("each refusal names a control that settles it, and the last good list stays until then", async () => {
  const builder = await openBuilder();
  await give(builder, "price", "good.csv", "Part,Price\nqm9700,31337\n");
  await published(builder, "$31,337.00");
  await give(builder, "price", "nordic.csv", "Part;Our figure\nqm9700;329.870 kr\n");
  await told(builder, /nordic\.csv: row 1.*“Price column”/);
  await field(builder, "Price column").selectOption("Another heading…");
  await typeOver(field(builder, "Its heading"), "Our figure");
  await told(builder, /SEK.*“Currency”/);
  await typeOver(field(builder, "Currency"), "sek");
  await told(builder, "“Decimal separator”");
  await told(builder, "good.csv, stays in use");
  assert.equal((await saved(builder, "prices")).items[0].unit_price, 31_337);

  await field(builder, "Decimal separator").selectOption(",");
  await published(builder, "329,870.00");
  const cable = builder.locator("#unpriced tr", { hasText: "mfp7e10" }).first();
  await cable.getByText("Unpriced").waitFor();
  assert.equal(await builder.locator("#unpriced tr", { hasText: "qm9700" }).count(), 0);

  await typeOver(field(builder, "Exchange rate"), "1,350");
  await told(builder, "without thousands");
  await typeOver(field(builder, "Exchange rate"), "10,5");
  await cable.getByText("Built-in price").waitFor();
  const { currency, exchange_rates } = await saved(builder, "prices");
  assert.deepEqual([currency, exchange_rates], ["SEK", { USD: 10.5 }]);

  await builder.evaluate(axe.source);
  const { violations } = await builder.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"] }),
  );
  assert.deepEqual(violations, []);
  await builder.setViewportSize({ width: 360, height: 800 });
  await builder.waitForFunction(() => document.documentElement.scrollWidth === 360);
});

test("it reads a workbook's visible sheets, with the currency of their number formats", async () => {
  const builder = await openBuilder();
  const sheet = (name, price, state) => ({
    name,
    state,
    rows: [
      ["R&D list"],
      [],
      ["Part", "SKU", "Price", "Valid from"],
      ["qm9700", "R&D-1", price, [46_000, "dd/mm/yyyy"]],
    ],
  });
  const notes = { name: "Notes", rows: [["Call us"]] };
  const sheets = [
    notes,
    sheet("Costs", 9, "hidden"),
    sheet("EU", [29_500.125, "#,##0.00\\ [$€-407]"]),
    sheet("UK", [25_000, '"£"#,##0']),
  ];
  await give(builder, "price", "list.xlsx", workbook(...sheets));
  await told(builder, "several sheets");
  assert.deepEqual(await field(builder, "Sheet").locator("option").allTextContents(), [
    "Choose a sheet",
    "EU",
    "UK",
  ]);
  await field(builder, "Sheet").selectOption("EU");
  await published(builder, "€29,500.125");
  await published(builder, "R&D-1");

  const refusals = [
    [workbook(notes, sheet("EU", "#REF!")), /sheet “EU”: row 4: "#REF!" is not a price/],
    [
      workbook({ name: "Far", xml: '<row r="99999999"><c><v>1</v></c></row>' }),
      /over the limit of 4,000,000 cells/,
    ],
    [workbook(notes).subarray(0, 200), /cannot be read as an \.xlsx workbook/],
  ];
  for (const [content, message] of refusals) {
    await give(builder, "price", "bad.xlsx", content);
    await told(builder, message);
    await published(builder, "€29,500.125");
  }
});

test("its work survives a reload, until it is told to start again", async () => {
  const builder = await openBuilder();
  await typeOver(field(previewOf(builder), "GPUs"), "2048");
  await field(builder.locator("#locked"), "Server").check();
  await field(builder, "iframe").check();
  await give(builder, "catalog", "ours.json", JSON.stringify(CATALOG));
  await give(builder, "price", "list.csv", "Part,Cost,Retail,MSRP\nqm9700,€21111,€31337,€40000\n");
  await told(builder, "may be what you pay");
  await field(builder, "Price column").selectOption("Retail");
  await typeOver(field(builder, "Exchange rate"), "0.9");
  await give(builder, "catalog", "typo.json", '{"only": ["qm9070"]}');
  await told(builder, /typo\.json: catalog\.only\[0\].*qm9070/);
  const state = async () => [
    await snippetOf(builder),
    await saved(builder, "prices"),
    await saved(builder, "catalog"),
    (await planOf(builder)).cost,
  ];
  const before = await state();
  await builder.reload();
  await switches(builder);
  assert.deepEqual(await state(), before);
  assert.doesNotMatch(await builder.evaluate(() => JSON.stringify(localStorage)), /21111/);
  await field(builder, "Price column").selectOption("MSRP");
  await published(builder, "€40,000.00");

  builder.once("dialog", (dialog) => dialog.accept());
  await Promise.all([builder.waitForEvent("load"), button(builder, "Start again").click()]);
  assert.equal(await switches(builder), "24");
  assert.doesNotMatch(await snippetOf(builder), /prices|catalog|locked|iframe/);
});

test("hiding prices keeps them out of all that is published, flags the old files, and can be undone", async () => {
  const builder = await openBuilder();
  const scenario = {
    catalog: CATALOG,
    fabric: { switch: { base: "sn5610", price_usd: 55_555 } },
    quote: { margin: 0.25 },
  };
  await button(builder, "All settings").click();
  await builder.locator("#group-json").click();
  await builder.locator("#json").fill(JSON.stringify(scenario));
  await builder.getByText("Anyone can read this margin").waitFor();
  await give(builder, "price", "list.csv", "Part,Price,SKU\nsn2201,31337,A-1\n");
  await published(builder, "$31,337.00");
  const everything = async () =>
    JSON.stringify([
      await saved(builder, "prices"),
      await saved(builder, "catalog"),
      await snippetOf(builder),
    ]);
  const amounts = /31337|424242|55555|margin/g;
  assert.equal((await everything()).match(amounts).length, 4);

  await field(builder, "Hide all prices").check();
  assert.match(
    await builder.locator("#stale").innerText(),
    /prices\.json.*out of date.*catalog\.json.*out of date/s,
  );
  await typeOver(field(previewOf(builder), "GPUs"), "2048");
  assert.equal((await everything()).match(amounts), null);
  assert.equal(await builder.locator("#stale").innerText(), "");

  await field(builder, "Hide all prices").uncheck();
  assert.equal((await everything()).match(amounts).length, 4);
  assert.match(await snippetOf(builder), /"gpus":2048/);
});
