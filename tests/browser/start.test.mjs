import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { ROOT } from "./support/package.mjs";
import { button, field, planOf, shownText, tag, useSite } from "./support/site.mjs";
import { enter, openSettings, violations } from "./support/visitor.mjs";

const site = useSite();

/** A short list keeps each search quick. */
const FEW_SERVERS = { only: ["dgx-h200", "dgx-b200", "ubb-mi300x"] };

const open = (attributes, options) => site.open(tag({ panels: "", ...attributes }), options);
const cards = (page) => page.locator(".start .cards > li");
const settled = (page) => page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });

async function give(page, typed) {
  for (const [label, text] of Object.entries(typed)) await enter(field(page, label), text);
  await settled(page);
}

/** Enough of TOML for these files: keys with numbers, text or inline tables, and one section. */
function readDesign(file) {
  const design = {};
  let section = design;
  for (const line of readFileSync(file, "utf8").split("\n")) {
    const [, name] = /^\[(\w+)]/.exec(line) ?? [];
    const [, key, value] = /^(\w+) = (.+)/.exec(line) ?? [];
    if (name) section = Object.assign(design, { [name]: {} })[name];
    if (key) section[key] = JSON.parse(value.replace(/(\w+) = /g, '"$1": '));
  }
  return design;
}

test("a deadline gives clusters that meet it, and Apply takes one as it was shown", async () => {
  const page = await open({ catalog: FEW_SERVERS, scenario: { training: {}, site: { pue: 1.2 } } });
  await button(page, "Start from a need").click();
  await give(page, {
    "Token budget": "2T",
    "Deadline (days)": "60",
    "Budget (USD)": "$90,000,000",
  });
  assert.equal(await cards(page).count(), 3);
  assert.equal((await planOf(page)).gpus, 512);
  assert.deepEqual(await violations(page), []);

  const shown = await cards(page).allInnerTexts();
  for (const [place, text] of shown.entries()) {
    await cards(page).nth(place).locator("header button").click();
    const { gpus, server_name, training, cost, scenario } = await planOf(page);
    assert.ok(text.startsWith(`${gpus} GPUs`) && text.includes(server_name), text);
    assert.ok(text.includes(`$${Number((cost.total / 1e6).toPrecision(3))}M`), text);
    assert.ok(training.days <= 60 && training.tokens === 2e12 && scenario.site.pue === 1.2);
    assert.match(await cards(page).nth(place).innerText(), /In use/);
  }
  await cards(page).first().locator("footer button").click();
  assert.ok((await planOf(page)).training.days_range[1] <= 60);

  await give(page, { "Deadline (days)": "soon" });
  assert.equal(await field(page, "Deadline (days)").getAttribute("aria-invalid"), "true");
});

test("a need that nothing meets says what to relax, and Apply relaxes it", async () => {
  const page = await open({ catalog: FEW_SERVERS }, { width: 360 });
  await field(page, "Serve").check();
  await button(page, "Start from a need").click();
  await give(page, { "Concurrent users": "5k", "Budget (USD)": "1M" });
  assert.match(await shownText(page), /No cluster qualifies, because of the budget/);
  assert.deepEqual(await violations(page), []);
  await page.getByRole("button", { name: /^Apply: set “Budget”/ }).click();
  await settled(page);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await cards(page).first().locator("header button").click();
  const { inference, training } = await planOf(page);
  assert.deepEqual([inference.users_served, training], [5000, null]);
});

test("a need and the reference designs keep to locks and hidden prices", async () => {
  const scenario = { server: "dgx-b200", fabric: { technology: "infiniband" }, training: {} };
  const page = await open({ scenario, locked: "server fabric.technology", "hide-prices": "" });
  await button(page, "Start from a need").click();
  await give(page, { "Power limit (kW)": "0.5 MW" });
  assert.doesNotMatch(await shownText(page), /\$|USD|XXX|Budget|Cost|cheapest/);
  const offered = await cards(page).allInnerTexts();
  assert.ok(offered.length && offered.every((text) => /DGX B200\s+InfiniBand/.test(text)), offered);
  await cards(page).first().locator("header button").click();
  const { max_facility_kw: kw } = (await planOf(page)).power;
  assert.ok(kw <= 500 && kw > 400, kw);

  await button(page, "Reference designs").click();
  assert.deepEqual(await cards(page).locator("h3").allInnerTexts(), ["NVIDIA DGX BasePOD"]);

  await page.locator("fabric-calculator").evaluate((element) => {
    element.locked = "gpus";
  });
  await button(page, "Reference designs").waitFor({ state: "detached" });
  assert.equal(await button(page, "Start from a need").count(), 0);
});

test("the reference designs are those of examples/designs, and keep the visitor's site", async () => {
  const folder = `${ROOT}/examples/designs`;
  const published = readdirSync(folder).map((name) => readDesign(`${folder}/${name}`));
  const page = await open({ scenario: { fabric: { oversubscription: 3 }, site: { pue: 1.2 } } });
  await button(page, "Reference designs").click();
  await cards(page).first().waitFor();
  assert.deepEqual(await violations(page), []);
  const applied = [];
  for (const card of await cards(page).all()) {
    await card.getByRole("button").click();
    const { gpus, scenario } = await planOf(page);
    const { version: _, site: kept, ...design } = scenario;
    assert.deepEqual(kept, { pue: 1.2 });
    assert.match(await card.innerText(), new RegExp(`In use\\s+${gpus.toLocaleString("en")} `));
    applied.push(design);
  }
  assert.deepEqual(new Set(applied), new Set(published));
});

test("pools are added, named, joined and removed", async () => {
  const start = { gpus: 128, fabric: { technology: "roce" }, training: { model: "llama-3.1-8b" } };
  const page = await open({ scenario: start });
  const pools = async () => (await planOf(page)).scenario.pools;
  const name = (place) => field(page, "Pool name").nth(place);
  await openSettings(page, "pools");
  await button(page, "Add a GPU pool").click();
  await field(page, "Fabric of gpu").selectOption({ label: "On the fabric of main" });
  await button(page, "Add a CPU pool").click();
  await enter(field(page, "Servers"), "6");
  await enter(name(0), "train");
  // On its way, this name passes through the first pool's.
  await enter(name(1), "train 2");
  assert.deepEqual(await pools(), [
    { name: "train", ...start },
    { name: "train 2", servers: 8, joins: "train" },
    { name: "cpu", servers: 6, server: "cpu-server" },
  ]);

  await name(2).fill("Train");
  await name(2).blur();
  assert.equal(await page.locator(".fault").textContent(), "Another pool has this name");
  assert.equal((await pools())[2].name, "cpu");
  assert.deepEqual(await violations(page), []);

  await button(page, "Edit train 2").click();
  await field(page, "Share").check();
  await enter(name(1), "old");
  assert.deepEqual((await planOf(page)).scenario.jobs, { pool: "old" });
  await button(page, "Remove train").click();
  await button(page, "Remove cpu").click();
  const { scenario } = await planOf(page);
  assert.deepEqual(scenario, { version: 1, servers: 8, fabric: start.fabric, jobs: {} });
});
