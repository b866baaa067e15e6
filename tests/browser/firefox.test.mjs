import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { serve } from "./support/browser.mjs";
import { eventually, launchFirefox, visitorOf } from "./support/firefox.mjs";
import { pack } from "./support/package.mjs";
import { STRICT_POLICY, tag } from "./support/site.mjs";
import { workbook } from "./support/workbook.mjs";

const problems = [];
let [scratch, server, browser, page, visitor] = [];
let pages = 0;

before(async () => {
  const packed = pack();
  scratch = packed.scratch;
  server = await serve(packed.dist, "/fabricalc/");
  browser = await launchFirefox(scratch);
});
beforeEach(async () => {
  page = await browser.newPage();
  visitor = visitorOf(page);
  // Whatever breaks the page's policy is reported as one of these.
  page.on("pageerror", ({ message }) => problems.push(message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(problems.splice(0), []);
});
after(async () => {
  await browser?.close();
  server?.close();
});

const showsSwitches = (count, who = visitor) =>
  who.find('[data-figure="switches"] b', String(count));

async function open(body = tag(), script = "widget-lazy.js") {
  const html = `<!doctype html><html lang="en"><script type="module" src="/fabricalc/${script}"></script>${body}`;
  await page.goto(
    server.add(`/page-${++pages}.html`, html, { "content-security-policy": STRICT_POLICY }),
  );
  await showsSwitches(24);
}

const downloaded = (name) =>
  eventually(
    name,
    () => existsSync(join(scratch, name)) && readFileSync(join(scratch, name), "utf8"),
  );

test("each entry gives a first answer under the strict policy, and follows typing", async () => {
  for (const script of ["widget.js", "widget-slim.js", "widget-lazy.js"]) {
    await open(tag(), script);
    await visitor.retype("#gpus", "2,048");
    await showsSwitches(96);
  }
});

test("undo and redo go by whole entries, and a share link opens the design", async () => {
  await open();
  await visitor.retype("#gpus", "1024");
  await visitor.retype("#gpus", "2048");
  await visitor.click("button", "Undo");
  await showsSwitches(48);
  await visitor.click("button", "Redo");
  await showsSwitches(96);
  const link = await visitor.shareLink();
  await open();
  await page.goto(link);
  await showsSwitches(96);
});

test("Train, Serve and Share each show their results", async () => {
  await open();
  await visitor.click("#tab-workload");
  for (const [mode, key, shown] of [
    ["Serve", "inference", "tokens"],
    ["Share", "jobs", "wait"],
    ["Train", "training", "Step"],
  ]) {
    await visitor.click(".modes label", mode);
    await visitor.find('.panel:not(:has([aria-busy="true"]))', shown);
    const { scenario } = await visitor.plan();
    assert.deepEqual(
      ["training", "inference", "jobs"].filter((name) => scenario[name]),
      [key],
    );
  }
});

test("a need gives a cluster within its budget", async () => {
  await open();
  await visitor.click("#start-need");
  await visitor.retype("#need-budget", "$5M");
  await visitor.click('#start:not(:has([aria-busy="true"])) button:enabled', "Apply");
  const { gpus, cost } = await visitor.plan();
  assert.ok(gpus > 0 && gpus < 512 && cost.total <= 5e6, `${gpus} GPUs for ${cost.total}`);
});

test("Compare applies the other technology, and the export follows", async () => {
  await open();
  await visitor.click("#tab-compare");
  await visitor.find(".designs li");
  await visitor.click("button:enabled", "Apply: Ethernet (RoCE)");
  const { networks, bom } = await visitor.plan();
  assert.equal(networks.compute.technology, "roce");
  await visitor.click(".menu summary");
  await visitor.click(".menu-items button", "Bill of materials");
  const bill = (await downloaded("bill-of-materials.csv")).toLowerCase();
  assert.deepEqual(
    bom.filter(({ part }) => !bill.includes(part)),
    [],
  );
});

test("a form posts the design once, and Back keeps it", async () => {
  const posts = [];
  const action = server.add("/thanks.html", async (response) => {
    posts.push(new URLSearchParams(await text(response.req)).get("design"));
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Thanks</h1>");
  });
  await open(`<form method="post" action="${action}">${tag({ name: "design" })}</form>`);
  await visitor.retype("#gpus", "2048");
  await Promise.all([page.waitForNavigation(), visitor.click("button", "Request a quote")]);
  assert.deepEqual(
    posts.map((design) => JSON.parse(design).scenario.gpus),
    [2048],
  );
  await page.evaluate(() => void setTimeout(() => history.back()));
  // The page is between documents for a moment.
  await eventually("the design", () => showsSwitches(96).catch(() => false));
});

test("an iframe on another origin obeys its rules, fits its content and keeps its design in the page's URL", async (t) => {
  const shop = await serve(scratch, "/nothing/");
  server.add("/fabricalc/rules.json", '{"locked": ["server"]}');
  t.after(() => [shop.close(), server.remove("/fabricalc/rules.json")]);
  const folder = `${server.origin}/fabricalc`;
  const html = `<!doctype html><iframe src="${folder}/iframe.html?rules&sync-url" width="1000" height="200"></iframe>
    <script src="${folder}/iframe-host.js" defer></script>`;
  const framed = async () => visitorOf(await (await visitor.find("iframe[style]")).contentFrame());
  await page.goto(shop.add("/shop.html", html));
  const inside = await framed();
  await inside.find("#server:disabled");
  await inside.retype("#gpus", "2048");
  const hash = await eventually("the address", () => page.evaluate(() => location.hash));
  assert.ok(await page.evaluate(() => document.querySelector("iframe").clientHeight > 600));
  await page.goto(shop.add("/other.html", html) + hash);
  await showsSwitches(96, await framed());
});

test("the builder reads a workbook, survives a reload and writes prices.json", async () => {
  const path = join(scratch, "list.xlsx");
  writeFileSync(
    path,
    workbook({
      name: "Prices",
      rows: [
        ["Part", "Price"],
        ["qm9700", [29_500, "#,##0 [$€-407]"]],
      ],
    }),
  );
  await page.goto(`${server.origin}/fabricalc/builder.html`);
  await showsSwitches(24);
  await (await visitor.find("#price-file")).uploadFile(path);
  await visitor.find("#published td", "€29,500.00");
  await visitor.retype("#price-rate", "0,92");
  await visitor.click('[name="locked"][value="server"]');
  await page.reload();
  await visitor.find("#server:disabled");
  await visitor.click("#save-prices");
  const { currency, exchange_rates, items } = JSON.parse(await downloaded("prices.json"));
  assert.deepEqual([currency, exchange_rates, items[0].unit_price], ["EUR", { USD: 0.92 }, 29_500]);
});
