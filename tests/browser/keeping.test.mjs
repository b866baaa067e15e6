import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  download,
  field,
  planOf,
  shareLink,
  shownText,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import {
  enter,
  linked,
  openFile,
  pasteScenario,
  typeOver,
  violations,
} from "./support/visitor.mjs";

const site = useSite();

const PRICED = { gpus: 1024, prices: { items: [{ part: "qm9700", unit_price: 12_345 }] } };

async function switchPrice(page) {
  await switches(page);
  return (await planOf(page)).bom.find(({ part }) => part === "qm9700").unit_price;
}

test("the visitor's own prices last over a reload, and both ends of a link hear that it lacks them", async () => {
  const page = await site.open(tag({ "sync-url": "", panels: "" }));
  await shareLink(page);
  assert.doesNotMatch(await shownText(page), /own prices/);
  await pasteScenario(page, PRICED);
  await page.waitForURL(/#fabricalc=/);
  // This one has not reached the URL yet.
  await typeOver(field(page, "GPUs"), "2048");
  await page.reload();
  assert.deepEqual([await switchPrice(page), await switches(page)], [12_345, "96"]);
  assert.equal(await page.locator(".notice").count(), 0);

  const link = await shareLink(page);
  assert.deepEqual(linked(link), { version: 1, gpus: 2048 });
  assert.match(await shownText(page), /never holds your own prices/);
  assert.deepEqual(await violations(page), []);
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Save a file").click(),
  ]);
  assert.equal(file.suggestedFilename(), "scenario.json");
  assert.deepEqual(JSON.parse(await download(page, "Save")).prices, PRICED.prices);

  const received = await site.visit(link);
  assert.notEqual(await switchPrice(received), 12_345);
  assert.match(await shownText(received), /made with prices .* that a link cannot hold/);
});

test("the page's own prices are not missed in a link", async () => {
  const quote = { tax: 0.1, customer: "Example Labs" };
  const scenario = { server: { base: "dgx-h100", price_usd: 250_000 }, quote };
  const page = await site.open(tag({ scenario, panels: "" }));
  await enter(field(page, "GPUs"), "64");
  assert.doesNotMatch(await shareLink(page), /without/);
  assert.doesNotMatch(await shownText(page), /own prices/);
});

test("in the iframe page, the visitor's own prices last over a reload of the page around it", async () => {
  const page = await site.visit(
    site.server.add(
      "/host.html",
      `<iframe src="/fabricalc/iframe.html?sync-url&panels=" width="900" height="700"></iframe>
      <script src="/fabricalc/iframe-host.js"></script>`,
    ),
  );
  const frame = page.frameLocator("iframe");
  await pasteScenario(frame, PRICED);
  await page.waitForURL(/#fabricalc=/);
  await page.reload();
  await frame.getByText("1,024 GPUs").first().waitFor();
  assert.equal(await switchPrice(frame), 12_345);
});

test("a file or link keeps all that the page allows, and the rest is named", async () => {
  const scenario = { gpus: 1024, server: "dgx-b200", fabric: { oversubscription: 2 } };
  const page = await site.open(tag({ scenario, panels: "" }));
  const { hash } = new URL(await shareLink(page));
  const prices = { items: [{ part: "qm9700", unit_price: 30_000 }] };
  await page.goto(site.publish(tag({ locked: "server", prices, panels: "" })) + hash);
  const kept = async () => {
    const { gpus, server_name, scenario } = await planOf(page);
    return [gpus, server_name, scenario.fabric.oversubscription];
  };
  await page.getByText("This page fixes “Server”").waitFor();
  assert.deepEqual(await kept(), [1024, "NVIDIA DGX H100", 2]);

  await enter(field(page, "GPUs"), "64");
  assert.equal(await page.locator(".notice").count(), 0);
  await openFile(page, { ...PRICED, ...scenario, gpus: 2048 });
  await page.getByText(/This page fixes “Server”.*its own prices/).waitFor();
  assert.deepEqual(await kept(), [2048, "NVIDIA DGX H100", 2]);
  assert.equal(await switchPrice(page), 30_000);

  await openFile(page, await download(page, "Save").then((saved) => saved.replace("2048", "256")));
  await page.getByText("256 GPUs").first().waitFor();
  assert.equal(await page.locator(".notice").count(), 0, "nothing of the page's own file is lost");

  await openFile(page, "part,price");
  await page.getByText("mine.json is not a saved design").waitFor();
  await button(page, "Undo").click();
  assert.equal((await planOf(page)).gpus, 2048);
});

test("two calculators with sync-url each keep their design in the one URL", async () => {
  const options = { "sync-url": "", panels: "" };
  const page = await site.open(tag(options) + tag(options));
  const nth = (on, place) => on.locator("fabric-calculator").nth(place);
  const both = (on) => Promise.all([0, 1].map((place) => switches(nth(on, place))));
  await enter(field(nth(page, 1), "GPUs"), "2048");
  await enter(field(nth(page, 0), "GPUs"), "1024");
  await page.waitForURL(/fabricalc=.*fabricalc-2=/);

  // Another tab has nothing but the URL to go on.
  const other = await site.visit(page.url());
  assert.deepEqual(await both(other), ["48", "96"]);

  await enter(field(nth(page, 1), "GPUs"), "64");
  await other.goto(await shareLink(nth(page, 1)));
  await nth(other, 1).getByText("64 GPUs").first().waitFor();
  assert.deepEqual(await both(other), ["48", "1"]);
});

test("a framed calculator keeps its work when the page around it reloads", async () => {
  const framed = site.publish(tag({ panels: "" }));
  const frames = `<iframe src="${framed}" width="900" height="400"></iframe>`.repeat(2);
  const page = await site.visit(site.server.add("/framed.html", frames));
  const frame = (place) => page.locator("iframe").nth(place).contentFrame();
  await enter(field(frame(1), "GPUs"), "2048");
  await page.reload();
  assert.deepEqual([await switches(frame(0)), await switches(frame(1))], ["24", "96"]);
});

test("a host that hands each scenario back does not make it the start", async () => {
  const page = await site.open(tag({ scenario: { gpus: 128 }, panels: "" }));
  await page.locator("fabric-calculator").evaluate((element) => {
    element.addEventListener("fabricalc-change", ({ detail }) => {
      element.scenario = detail.scenario;
    });
  });
  await enter(field(page, "GPUs"), "1016");
  await typeOver(field(page, "GPUs"), "1e9");
  assert.equal(await field(page, "GPUs").inputValue(), "1e9");
  await button(page, "Undo").click();
  assert.equal(await field(page, "GPUs").inputValue(), "1,016");
  await button(page, "All settings").click();
  await button(page, "Reset all").click();
  assert.equal(await field(page, "GPUs").inputValue(), "128");
});

test("the lazy entry fetches what an opened file and the hand-over archive need", async () => {
  const page = await site.open(tag({ panels: "" }), { script: "widget-lazy.js" });
  await openFile(page, { gpus: 16, fabric: { technology: "roce" } });
  await page.getByText("16 GPUs").first().waitFor();
  const zip = await download(page, "Hand-over archive");
  assert.ok(zip.startsWith("PK\x03\x04"));
  assert.match(zip, /cables\.csv/);
});
