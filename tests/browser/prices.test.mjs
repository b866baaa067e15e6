import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  download,
  field,
  PANELS,
  planOf,
  printQuote,
  record,
  shareLink,
  shownText,
  showPanel,
  tag,
  useSite,
} from "./support/site.mjs";

const site = useSite();

const CSV = "Part;Unit price;SKU\nqm9700;31.337,00 €;ACME-SW-1\n";
const AMOUNT = /[$€¤]\s?\d|\d\s?(USD|EUR|XXX)|(USD|EUR|XXX)\s?\d|31[,.]?337|424[,.]?242/;

test("a vendor's list sets the currency, and a total that it leaves incomplete says so", async () => {
  const page = await site.open(tag({ prices: site.server.add("/prices.csv", CSV) }));
  assert.match(await page.locator('[data-figure="cost"]').innerText(), /≥.€.*incomplete/s);
  await showPanel(page, "bom");
  assert.match(await shownText(page), /ACME-SW-1.*€31,337\.00.*Total of the priced lines/s);
  const [, payload] = new URL(await shareLink(page)).hash.split(".");
  assert.deepEqual(JSON.parse(Buffer.from(payload, "base64url")), { version: 1, training: {} });
});

test("remarks on the vendor's list are kept from the visitor", async () => {
  const prices = site.server.add("/stray.csv", "part,price\nqm9700,30000\nforklift,9000\n");
  const page = await site.open(tag({ prices, panels: "findings" }));
  assert.doesNotMatch(await shownText(page), /forklift|price list/);
});

test("built-in prices are marked as indicative", async () => {
  const page = await site.open();
  assert.match(await page.locator('[data-figure="cost"]').innerText(), /indicative/);
  await showPanel(page, "bom");
  assert.match(await shownText(page), /at indicative prices of/);
});

test("a price list that fails to load is explained, and no other prices take its place", async () => {
  const cases = [
    ["/nowhere.csv", /nowhere\.csv.*404/],
    [site.server.add("/moved.csv", "<!DOCTYPE html><p>Moved"), /moved\.csv.*web page/],
    [site.server.add("/negative.csv", "part,price\nqm9700,-5\n"), /negative\.csv.*row 2/i],
  ];
  for (const [prices, message] of cases) {
    const text = await shownText(await site.open(tag({ prices }), { expectErrors: /404/ }));
    assert.match(text, message);
    assert.doesNotMatch(text, /Network cost/);
  }
});

test("hidden prices reach no panel, working, export, event, form or printed quote", async () => {
  const options = {
    "hide-prices": "",
    name: "design",
    prices: site.server.add("/hidden.csv", CSV),
    catalog: { servers: [{ id: "acme-8", base: "dgx-h100", price_usd: 424_242 }] },
    // Just over a tier limit, where findings price the ways round it.
    scenario: { server: "acme-8", gpus: 2048, training: {}, inference: {} },
  };
  const page = await site.open(`<form>${tag(options)}</form>`);
  const [changes, quotes] = [
    await record(page, "fabricalc-change"),
    await record(page, "fabricalc-quote"),
  ];
  await field(page, "GPUs").fill("2112");
  const seen = [];
  const markup = () =>
    page.locator(".frame").evaluate((frame) => frame.innerHTML.replace(/<!--.*?-->/g, ""));
  for (const panel of PANELS) {
    await showPanel(page, panel);
    seen.push(await markup());
  }
  for (const figure of await page.locator(".headline").all()) {
    await figure.click();
    seen.push(await markup());
  }
  const bill = await download(page, "Bill of materials");
  assert.match(bill, /ACME-SW-1/);
  seen.push(bill, await download(page, "Save"), await download(page, "Acceptance sheet"));
  await page.evaluate(() => addEventListener("fabricalc-quote", (event) => event.preventDefault()));
  await button(page, "Request a quote").click();
  seen.push(await page.evaluate(() => new FormData(document.forms[0]).get("design")));
  const [[change], [quote]] = [await changes(), await quotes()];
  seen.push(
    JSON.stringify([change.scenario, change.plan.resolved, change.plan.findings, quote]),
    await printQuote(page),
  );

  for (const text of seen) assert.equal(text.match(AMOUNT)?.[0], undefined);
  assert.equal(change.plan.cost.total, 0);
  assert.ok([...change.plan.bom, ...quote.items].every(({ unit_price }) => unit_price === null));
});

test("hiding prices leaves the parts as they were", async () => {
  const parts = async (attributes) =>
    (await planOf(await site.open(tag(attributes)))).bom.map(({ part, quantity }) => [
      part,
      quantity,
    ]);
  assert.deepEqual(await parts({ "hide-prices": "" }), await parts({}));
});

test("the lazy entry reads a list in any form, and refuses a bad one in the builder's", async () => {
  const lazy = { script: "widget-lazy.js" };
  const { bom } = await planOf(
    await site.open(tag({ prices: site.server.add("/lazy.csv", CSV) }), lazy),
  );
  assert.equal(bom.find(({ part }) => part === "qm9700").unit_price, 31_337);
  const items = [{ part: "qm9700", unit_price: -5, sku: null, lead_time: null }];
  const page = await site.open(tag({ prices: { currency: null, items } }), lazy);
  assert.match(await shownText(page), /prices are not shown.*negative price/s);
});
