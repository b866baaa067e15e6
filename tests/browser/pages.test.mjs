import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { serve } from "./support/browser.mjs";
import { fragmentFor } from "./support/links.mjs";
import {
  button,
  field,
  planOf,
  record,
  shareLink,
  shownText,
  showPanel,
  switches,
  useSite,
} from "./support/site.mjs";
import { typeOver } from "./support/visitor.mjs";

const site = useSite();
const RULES_PATH = "/fabricalc/rules.json";
afterEach(() => site.server.remove(RULES_PATH));

/** A page on another origin, with a frame for each query. `{page}` in a query is that page's URL. */
async function shopWith(t, ...queries) {
  const shop = await serve(site.package.scratch, "/nothing/");
  t.after(shop.close);
  const [folder, url] = [`${site.server.origin}/fabricalc`, `${shop.origin}/shop.html`];
  const frames = queries.map(
    (query) =>
      `<iframe src="${folder}/iframe.html?${query.replace("{page}", url)}" width="1000" height="300" allow="clipboard-write"></iframe>`,
  );
  shop.add(
    "/shop.html",
    `<!doctype html><link rel="icon" href="data:,">${frames.join("")}<script src="${folder}/iframe-host.js" defer></script>`,
  );
  return { shop, url };
}

const frameAt = (page, index = 0) => page.locator("iframe").nth(index).contentFrame();
const showsGpus = (scope, count) => scope.locator(".header").getByText(`${count} GPUs`).waitFor();

test("the iframe takes its options from its URL, and reports its height and quotes to another origin", async (t) => {
  const shop = await serve(site.package.scratch, "/nothing/");
  t.after(shop.close);
  const folder = `${site.server.origin}/fabricalc`;
  const query = new URLSearchParams({
    scenario: '{"gpus": 2048}',
    locked: "server",
    "quote-button": "",
  });
  const page = await site.visit(
    shop.add(
      "/shop.html",
      `<!doctype html><link rel="icon" href="data:,"><iframe src="${folder}/iframe.html?${query}" width="1000" frameborder="0"></iframe>
      <script src="${folder}/iframe-host.js"></script>`,
    ),
  );
  const frame = page.frameLocator("iframe");
  assert.equal(await switches(frame), "96");
  assert.ok(await field(frame, "Server").isDisabled());

  for (const panel of ["bom", "findings"]) {
    await showPanel(frame, panel);
    const { height } = await frame.locator("fabric-calculator").boundingBox();
    await page.waitForFunction(
      (wanted) => document.querySelector("iframe").clientHeight === wanted,
      Math.ceil(height),
    );
  }
  const quotes = await record(page, "fabricalc-quote");
  await button(frame, "Request a quote").click();
  await page.waitForFunction(() => window["fabricalc-quote"].length);
  assert.equal((await quotes())[0].scenario.gpus, 2048);
});

test("an iframe's share link opens its design on the page around it, in the frame that made it", async (t) => {
  const { url } = await shopWith(t, "share-url={page}", "share-url={page}");
  const page = await site.visit(url);
  await typeOver(field(frameAt(page, 1), "GPUs"), "2048");
  const link = await shareLink(frameAt(page, 1));
  assert.ok(link.startsWith(`${url}#`), link);
  assert.equal(page.url(), url);

  const opened = await site.visit(link);
  assert.equal(await switches(frameAt(opened)), "24");
  await showsGpus(frameAt(opened, 1), "2,048");
  await opened.evaluate(
    (hash) => Object.assign(location, { hash }) && null,
    fragmentFor({ gpus: 1024 }),
  );
  await showsGpus(frameAt(opened), "1,024");
});

test("with sync-url an iframe keeps its design in the URL of the page around it", async (t) => {
  const { url } = await shopWith(t, "sync-url");
  const page = await site.visit(url);
  await typeOver(field(frameAt(page), "GPUs"), "2048");
  await field(frameAt(page), "GPUs").blur();
  await page.waitForURL(/#fabricalc=/);
  await showsGpus(frameAt(await site.visit(page.url())), "2,048");
});

test("neither side of an iframe heeds another window", async (t) => {
  const { shop, url } = await shopWith(t, "sync-url");
  const page = await site.visit(url);
  await switches(frameAt(page));
  const quotes = await record(page, "fabricalc-quote");
  const [fragment, advert] = [
    fragmentFor({ gpus: 8 }),
    shop.add("/advert.html", "<!doctype html>"),
  ];
  const [other] = await Promise.all([
    page.waitForEvent("framenavigated", (frame) => frame.url() === advert),
    page.evaluate(
      (src) => document.body.append(Object.assign(document.createElement("iframe"), { src })),
      advert,
    ),
  ]);
  await other.evaluate((fragment) => {
    parent.frames[0].postMessage({ type: "fabricalc-open", fragment }, "*");
    for (const type of ["fabricalc-address", "fabricalc-quote"])
      parent.postMessage({ type, fragment, detail: {} }, "*");
  }, fragment);
  // The frame answers this after it has seen the other.
  await page.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("message", ({ data }) => data.type === "fabricalc-ready" && done());
        frames[0].postMessage({ type: "fabricalc-ask-height" }, "*");
      }),
  );
  assert.deepEqual([await switches(frameAt(page)), await quotes(), page.url()], ["24", [], url]);
});

test("with a rules file, no change to the iframe's address unlocks anything", async () => {
  const prices = site.server.add("/fabricalc/sell.csv", "part,price\nqm9700,31337\n");
  const rules = {
    scenario: { server: "dgx-h200" },
    locked: ["server"],
    "hide-prices": true,
    prices: "sell.csv",
  };
  site.server.add(RULES_PATH, JSON.stringify(rules));
  const scenario = JSON.stringify({ server: "dgx-b200", quote: { discount: 0.9 } });
  const tampered = new URLSearchParams({
    rules: "labels.json",
    locked: "",
    "hide-prices": "false",
    scenario,
    prices,
    labels: '{"title": "Bargain"}',
  });
  for (const query of ["", tampered]) {
    const page = await site.visit(
      `/fabricalc/iframe.html?${query}${fragmentFor({ gpus: 64, server: "dgx-b200" })}`,
    );
    await showsGpus(page, 64);
    assert.ok(await field(page, "Server").isDisabled());
    const { server_name, cost, quote } = await planOf(page);
    assert.deepEqual([server_name, cost.total, quote.discount_share], ["NVIDIA DGX H200", 0, 0]);
    assert.doesNotMatch(await shownText(page), /Bargain/);
  }
});

test("the iframe does not start unless it knows its rules", async () => {
  const failing = (response) => response.writeHead(503).end();
  const cases = [
    ["{}", "?rules", /rules\.json, which is missing or empty/],
    [null, "?rules", /missing or empty/],
    [failing, "", /status 503/],
    ['{"lockd": "server"}', "", /no rule "lockd"/],
    ['{"locked": "server"', "", /rules.*JSON/],
  ];
  for (const [body, query, message] of cases) {
    site.server.add(RULES_PATH, body);
    const page = await site.visit(`/fabricalc/iframe.html${query}`, { expectErrors: /404|503/ });
    assert.match(await page.getByRole("alert").textContent(), message);
    assert.equal(await page.locator("fabric-calculator").count(), 0);
  }
  site.server.remove(RULES_PATH);
  const shipped = await fetch(site.server.origin + RULES_PATH);
  assert.equal(shipped.status, 404, "a release would overwrite the vendor's rules");
  const withoutFile = await site.visit("/fabricalc/iframe.html?locked=server");
  assert.ok(await field(withoutFile, "Server").isDisabled());
});

test("the demo and the builder offer German", async () => {
  const demo = await site.visit("/fabricalc/index.html");
  await typeOver(field(demo, "GPUs"), "2048");
  await field(demo, "GPUs").blur();
  await demo.waitForURL(/#fabricalc=/);
  await demo.getByRole("link", { name: "Deutsch" }).click();
  await field(demo, "Überbuchung").waitFor();
  assert.equal(await field(demo, "GPUs").inputValue(), "2.048");
  await demo.getByRole("link", { name: "English" }).click();
  assert.equal(await field(demo, "GPUs").inputValue(), "2,048");

  const builder = await site.visit("/fabricalc/builder.html");
  await builder.locator("[name=language]").selectOption("de");
  await field(builder, "Überbuchung").waitFor();
  assert.match(
    await builder.locator("#snippet").textContent(),
    /widget-lazy\.js.*labels="\/fabricalc\/labels-de\.json".*locale="de"/s,
  );
});
