// What `widget-lazy.js` fetches and when, and where long work runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { init, plan, shareLink } from "fabricalc";
import {
  button,
  field,
  planOf,
  STRICT_POLICY,
  showPanel,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import { enter, linked } from "./support/visitor.mjs";

const site = useSite();
const LAZY = { script: "widget-lazy.js" };
const REST = "**/packed-rest-*";
const UNUSUAL = { gpus: 512, scope: "cluster", growth: { gpus: 2048 }, jobs: { mix: "research" } };
await init();

const fetched = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
const hasFetched = async (page, piece) => (await fetched(page)).some((url) => url.includes(piece));

async function gzippedKb(page) {
  const names = (await fetched(page)).flatMap((url) => url.split("/fabricalc/").slice(1));
  const files = names.map((name) => readFileSync(join(site.package.dist, name)));
  return files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length / 1000, 0);
}

/** Keeps the rest of the engine back until the function that this gives is called. */
async function holdBackRest(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(REST, (route) => released.then(() => route.continue()));
  return release;
}

test("the first answer comes after 350 KB gzipped at most", async (t) => {
  const row = (_, n) => ({ part: `part-${n}`, unit_price: n + 1, sku: `S${n}`, lead_time: null });
  const prices = { currency: "USD", items: Array.from({ length: 300 }, row) };
  const starts = [
    { prices, locked: "pools[0].server" },
    { scenario: { gpus: 2048, server: "hgx-b200" }, "hide-prices": "" },
    {},
  ];
  for (const attributes of starts) {
    const page = await site.open(tag(attributes), LAZY);
    assert.ok(Number(await switches(page)) > 0);
    const size = await gzippedKb(page);
    t.diagnostic(`${size} KB`);
    assert.ok(size <= 350, `${size} KB`);
  }
});

test("a calculator far down holds its place, and starts when the visitor comes near", async () => {
  const page = await site.visit(site.publish(`${"<p>Text</p>".repeat(150)}${tag()}`, LAZY));
  await page.locator(".loading").waitFor();
  assert.ok((await page.locator("fabric-calculator").boundingBox()).height > 600);
  await page.waitForLoadState("networkidle");
  assert.equal(await hasFetched(page, "packed-"), false);
  await page.locator("fabric-calculator").scrollIntoViewIfNeeded();
  assert.ok(Number(await switches(page)) > 0);
});

test("a start or a link that needs the rest gets the whole engine's answer", async () => {
  const started = await site.open(tag({ scenario: UNUSUAL }), LAZY);
  const linked = await site.visit(shareLink(UNUSUAL, site.publish(tag(), LAZY)));
  for (const page of [started, linked]) {
    await switches(page);
    assert.deepEqual(await planOf(page), plan(UNUSUAL));
    assert.equal(await page.locator(".notice").count(), 0);
    assert.ok(await hasFetched(page, "packed-rest"));
  }
});

test("a link or a panel that comes before the rest waits for it", async () => {
  const page = await site.open(tag(), LAZY);
  const release = await holdBackRest(page);
  await page.goto(shareLink(UNUSUAL, page.url()));
  await page.locator("#tab-compare").click();
  release();
  await page.getByText("InfiniBand against Ethernet").waitFor();
  assert.deepEqual(await planOf(page), plan(UNUSUAL));
  assert.equal(await page.locator(".notice").count(), 0);
});

test("typing is answered before the rest arrives, and nothing typed is lost to the wait", async () => {
  const page = await site.open(tag(), LAZY);
  const release = await holdBackRest(page);
  const gpus = field(page, "GPUs");
  await gpus.selectText();
  await gpus.pressSequentially("1024");
  assert.equal((await planOf(page)).gpus, 1024);

  await field(page, "Server").selectOption("gb200-nvl72");
  await showPanel(page, "topology");
  await page.locator('[data-figure="switches"]').click();
  release();
  await page.locator(".working").waitFor();
  assert.equal((await planOf(page)).scenario.server, "gb200-nvl72");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("during a wait nothing sends the design that the fields have left behind", async () => {
  const page = await site.open(`<form>${tag({ name: "design" })}</form>`, LAZY);
  const release = await holdBackRest(page);
  const canBeSent = () => page.locator("form").evaluate((form) => form.checkValidity());
  await field(page, "Share").check();
  await page.locator('.results[aria-busy="true"]').waitFor();
  assert.equal(await canBeSent(), false);
  await enter(field(page, "GPUs"), "1,016");
  await button(page, "Share").click();
  await page.locator("form").evaluate((form) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      window.sent = JSON.parse(new FormData(form).get("design"));
    });
  });
  await button(page, "Request a quote").click();
  release();
  const link = await page.locator(".link input").inputValue();
  assert.deepEqual(linked(link), { version: 1, gpus: 1016, jobs: {} });
  assert.equal(await page.evaluate(() => window.sent.scenario.gpus), 1016);
});

test("a design that was entered during a wait is the last good one", async () => {
  const page = await site.open(tag(), LAZY);
  const release = await holdBackRest(page);
  await field(page, "Share").check();
  await enter(field(page, "GPUs"), "1,016");
  await enter(field(page, "GPUs"), "1e9");
  release();
  await page.locator(".stale").waitFor();
  assert.equal((await planOf(page)).gpus, 1016);
});

test("if the rest cannot be had, the visitor is told", async () => {
  const page = await site.open(tag(), { ...LAZY, expectErrors: /Failed to load resource/ });
  await page.route(REST, (route) => route.abort());
  await showPanel(page, "compare");
  await page.getByText("could not be loaded").first().waitFor();
});

const recommendation = async (page) => {
  await showPanel(page, "compare");
  return page.locator(".panel").innerText();
};

test("a search runs in a worker where the policy allows one, and ends the same where not", async () => {
  const policy = `${STRICT_POLICY}; worker-src 'none'`;
  const alone = await site.open(tag(), { policy, expectErrors: /worker-src/ });
  const expected = await recommendation(alone);
  assert.equal(alone.workers().length, 0);
  for (const script of ["widget.js", "widget-lazy.js", "widget-slim.js"]) {
    const page = await site.open(tag(), { script });
    assert.equal(await recommendation(page), expected);
    assert.equal(page.workers().length, 1, script);
  }
});

test("an entry under another name starts its worker from a blob", async () => {
  site.server.add("/fabricalc/bundle.js", readFileSync(join(site.package.dist, "widget.js")));
  const policy = `${STRICT_POLICY}; worker-src blob:`;
  const page = await site.open(tag(), { script: "bundle.js", policy });
  await recommendation(page);
  assert.match(page.workers()[0].url(), /^blob:/);
});
