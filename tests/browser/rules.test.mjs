import assert from "node:assert/strict";
import { test } from "node:test";
import { fragmentFor } from "./support/links.mjs";
import {
  button,
  field,
  planOf,
  printQuote,
  shareLink,
  shownText,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import { typeOver } from "./support/visitor.mjs";

const site = useSite();

const DELL = { only: ["xe9680", "z9864f-on", "z9664f-on", "s5232f-on", "s3248t-on"] };
const PRICES = {
  items: [
    { part: "dgx-h100", unit_price: 300_000 },
    { part: "qm9700", unit_price: 30_000 },
    { part: "bracket", unit_price: 7 },
  ],
};

const partsIn = ({ bom }, ...kinds) => [
  ...new Set(bom.filter(({ kind }) => kinds.includes(kind)).map(({ part }) => part)),
];

/** Pastes all but the end, which is typed. */
async function enter(page, scenario) {
  if (await page.locator("#json").isHidden()) {
    await button(page, "All settings").click();
    await page.locator("#group-json").click();
  }
  const text = JSON.stringify(scenario);
  await page.locator("#json").fill(text.slice(0, -3));
  await page.locator("#json").pressSequentially(text.slice(-3));
  const plan = await planOf(page);
  assert.equal(plan.gpus, scenario.gpus ?? plan.gpus, await shownText(page));
  return plan;
}

async function openFile(page, scenario) {
  await page.locator(".menu summary").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: /^Open/ }).click(),
  ]);
  await chooser.setFiles({
    name: "design.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(scenario)),
  });
}

test("no link, file or typed JSON leads to a part that the vendor does not sell", async () => {
  const url = site.publish(tag({ catalog: DELL, scenario: { server: "xe9680" } }));
  const assertDell = (plan) =>
    assert.deepEqual(
      partsIn(plan, "server", "switch").filter((part) => !DELL.only.includes(part)),
      [],
    );
  const foreign = { server: "dgx-b200", fabric: { technology: "infiniband", switch: "qm9700" } };
  const page = await site.visit(url + fragmentFor({ gpus: 64, ...foreign }));
  await page.locator(".header").getByText("64 GPUs").waitFor();
  assert.match(await page.locator(".notice").innerText(), /Server/);
  assertDell(await planOf(page));
  await openFile(page, { gpus: 128, ...foreign });
  await page.locator(".header").getByText("128 GPUs").waitFor();
  assertDell(await planOf(page));

  const attempts = [
    { fabric: { switch: " SN5610 ", spine_switch: { base: "sn5610" } } },
    { fabric: { switch: { ports: 64, port_gbps: 400 } }, server: { id: "xe9680", gpus: 8 } },
    {
      storage: { technology: "infiniband" },
      frontend: { switch: "sn4600c" },
      management: { switch: "sn2201" },
    },
    { catalog: { only: ["qm9700", "dgx-b200"] }, ...foreign },
  ];
  for (const [index, attempt] of attempts.entries())
    assertDell(await enter(page, { gpus: 256 + 8 * index, ...attempt }));
  const pooled = await enter(page, { pools: [{ gpus: 64 }, { gpus: 32, ...foreign }] });
  assert.equal(pooled.gpus, 96);
  assertDell(pooled);
  assert.ok(
    partsIn(await enter(page, { gpus: 512, fabric: { switch: "z9664f-on" } }), "switch").includes(
      "z9664f-on",
    ),
  );
});

test("an alias in `only` offers its part, and restricts its kind", async () => {
  const catalog = {
    only: ["920-9B210-00FN-0M0", "acme-sw"],
    switches: [{ id: "qm9790", aliases: ["ACME-SW"] }],
  };
  const page = await site.open(tag({ catalog }));
  const chosen = async (id, gpus) =>
    (await enter(page, { gpus, fabric: { switch: id } })).resolved.fabric.switch;
  assert.deepEqual(
    [await chosen("qm9790", 64), await chosen("q3400-ra", 128)],
    ["qm9790", "qm9700"],
  );
});

test("no key puts a visitor's price or terms on the vendor's quote", async () => {
  const start = { extras: [{ name: "Installation", unit_price: 9000 }], quote: { tax: 0.1 } };
  const page = await site.open(tag({ prices: PRICES, scenario: start }));
  const { total } = (await enter(page, { gpus: 64 })).quote;
  const attempts = [
    { server: { base: "dgx-h100", price_usd: 1 } },
    {
      server: { base: "dgx-h100", id: "bracket" },
      fabric: { switch: { base: "qm9700", aliases: ["bracket"] } },
    },
    { frontend: { switch: { base: (await planOf(page)).resolved.frontend.switch, price_usd: 1 } } },
    { catalog: { transceivers: [{ id: "mma4z00-ns", price_usd: 1 }] } },
    { prices: { items: [{ part: "dgx-h100", unit_price: 1 }] } },
    { extras: [{ name: "Installation", unit_price: 1 }] },
    { extras: [] },
    { fabric: { switch: { base: "qm9700", switches_per_order: 8 } } },
    { quote: { discount: 0.9, tax: 0, valid_until: "for ever", customer: "Example Labs" } },
  ];
  for (const attempt of attempts) {
    await enter(page, { gpus: 8 });
    assert.equal(
      (await enter(page, { gpus: 64, ...attempt })).quote.total,
      total,
      JSON.stringify(attempt),
    );
  }
  const quote = await printQuote(page);
  assert.match(quote, /Example Labs/);
  assert.doesNotMatch(quote, /for ever|not the seller's offer/);
});

test("the quote says so when a visitor has redescribed a part that keeps the vendor's price", async () => {
  const page = await site.open(tag({ prices: PRICES }));
  await enter(page, { gpus: 64, server: { base: "dgx-h100", name: "NVIDIA DGX B300" } });
  assert.match(await printQuote(page), /changed the description.*not the seller's offer/);
});

test("a part that the vendor priced in the scenario keeps that price in a link, and no other", async () => {
  const server = { base: "hgx-h100", price_usd: 222_222 };
  const page = await site.open(tag({ scenario: { server } }));
  const price = ({ bom }) => bom.find(({ kind }) => kind === "server").unit_price;
  assert.equal(
    price(await enter(page, { gpus: 64, server: { ...server, price_usd: 1, nics: 4 } })),
    222_222,
  );
  const opened = await site.visit(await shareLink(page));
  await opened.locator(".header").getByText("64 GPUs").waitFor();
  assert.equal(price(await planOf(opened)), 222_222);
  assert.notEqual(
    price(await enter(page, { gpus: 72, server: { ...server, base: "dgx-b300" } })),
    222_222,
  );
});

test("a rules file wins over the attributes, which can only add to it", async () => {
  site.server.add("/shop/list.json", JSON.stringify(PRICES));
  const file = {
    scenario: { gpus: 1024 },
    locked: ["server"],
    panels: "bom",
    prices: "list.json",
    "share-url": "plan.html",
  };
  const rules = site.server.add("/shop/rules.json", JSON.stringify(file));
  const page = await site.open(
    tag({ rules, scenario: { gpus: 8 }, locked: "gpus", panels: "racks", prices: { items: [] } }),
  );
  assert.equal(await switches(page), "48");
  for (const name of ["GPUs", "Server"]) assert.ok(await field(page, name).isDisabled());
  assert.deepEqual(await page.locator('[id^="tab-"][role="tab"]').allInnerTexts(), [
    "Bill of materials",
  ]);
  assert.equal((await planOf(page)).bom.find(({ part }) => part === "qm9700").unit_price, 30_000);
  assert.ok((await shareLink(page)).startsWith(`${site.server.origin}/shop/plan.html#`));
});

test("a file that hangs, or has the wrong shape, ends in a message", async () => {
  const silent = site.server.add("/silent.json", () => {});
  const stalled = site.server.add("/stalled.json", (response) => response.write('{"items": ['));
  const cases = [
    [
      { prices: stalled, labels: silent },
      /prices are not shown.*stalled\.json.*sent nothing for 8 seconds/s,
    ],
    [{ catalog: silent }, /could not start.*catalog.*sent nothing/s],
    [{ rules: silent }, /could not start.*rules.*sent nothing/s],
    [{ rules: { "hide-prices": "yes" } }, /could not start.*"hide-prices" must be true or false/s],
    [{ catalog: { servers: { id: "acme" } } }, /could not start.*catalog\.servers/s],
    [{ catalog: { only: "xe9680" } }, /could not start.*catalog\.only/s],
    [{ scenario: { catalog: { switches: [7] } } }, /could not start.*catalog\.switches\[0\]/s],
    [{ catalog: { servers: [{ base: "nothing" }], only: ["xe9680"] } }, /catalog\.servers\[0\]/],
  ];
  const pages = [];
  for (const [attributes] of cases)
    pages.push(
      await site.visit(site.publish(tag(attributes)), { expectErrors: /labels.*sent nothing/ }),
    );
  for (const [index, page] of pages.entries()) {
    await page.locator(".frame:not(.loading)").waitFor();
    assert.match(await shownText(page), cases[index][1]);
  }
  await typeOver(field(pages[0], "GPUs"), "2048");
  assert.equal(await switches(pages[0]), "96");
});
