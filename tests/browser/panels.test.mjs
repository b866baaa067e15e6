import assert from "node:assert/strict";
import { test } from "node:test";
import { allReduceLog } from "./support/logs.mjs";
import { panelText, pasteLog, restart, retype, settled } from "./support/panels.mjs";
import { button, field, planOf, showPanel, tag, useSite } from "./support/site.mjs";

const site = useSite();

const tile = (page, name) =>
  page
    .locator(".panel .tiles > div", { has: page.getByText(name, { exact: true }) })
    .locator("dd")
    .innerText();
const codes = async (page) => (await planOf(page)).findings.map(({ code }) => code);

test("oversubscription shows what it costs, and why servers in order do not feel it", async () => {
  const page = await site.open(tag({ scenario: { gpus: 1024, training: {} } }));
  assert.doesNotMatch(await panelText(page), /costs/);
  await retype(field(page, "Oversubscription"), "3:1");
  const change = (name) => page.getByRole("row", { name }).locator("td").last().innerText();
  assert.equal(await change("servers in order"), "none");
  for (const traffic of ["servers scattered", "all-to-all"])
    assert.ok(Number.parseFloat(await change(traffic)) > 25, traffic);
  assert.match(await panelText(page), /What 3:1 costs.*saves 16 switches.*climbs the uplinks/s);
});

test("a job that does not fit has no days or cost until its remedy is applied", async () => {
  const scenario = { training: { model: "llama-3.1-405b" } };
  const page = await site.open(tag({ scenario, panels: "workload compare" }));
  await retype(field(page, "GPUs"), "64");
  await showPanel(page, "compare");
  assert.match(await panelText(page), /No design qualifies/);
  assert.doesNotMatch(await panelText(page), /Step time/);
  await showPanel(page, "workload");
  assert.match(await panelText(page), /does not fit/);
  assert.doesNotMatch(await panelText(page), /days|Cost to train|Tokens per second/);
  await button(page, "Apply: GPUs: 64 → 128").press("Enter");
  assert.match(await panelText(page), /\d+\sdays/);
  assert.equal(await page.locator(".panel:focus, .panel :focus").count(), 1);
});

test("an overloaded rack looks it, and its remedy speaks the form's words and works", async () => {
  const scenario = { gpus: 64, site: { servers_per_rack: 4 } };
  const page = await site.open(tag({ scenario, panels: "racks findings" }));
  assert.equal(await page.locator(".overloaded").count(), 0);
  await restart(page, { gpus: 64, site: { servers_per_rack: 4, rack_kw: 25 } });
  assert.ok(await page.locator(".drawing .overloaded").count());
  assert.match(await panelText(page), /Hottest rack\s+over the limit/);

  await showPanel(page, "findings");
  await page.getByRole("button", { name: "Apply: Servers per rack: 4 →" }).click();
  assert.ok(!(await codes(page)).includes("rack_over_power"));
  assert.ok((await planOf(page)).power.max_rack_kw <= 25);
});

test("findings name no key, give no advice for the vendor, and offer nothing that is locked", async () => {
  const catalog = { only: ["qm9700"] };
  const page = await site.open(tag({ catalog, panels: "findings", locked: "site.cooling" }));
  const scenarios = [
    { gpus: 64, inference: {}, fabric: { enabled: true } },
    { gpus: 64, inference: { users: 100_000 } },
    {
      gpus: 512,
      server: { base: "dgx-h100", nics: 2 },
      fabric: { layout: "top-of-rack" },
      training: {},
    },
    { racks: 2, server: "gb200-nvl72" },
  ];
  for (const scenario of scenarios) {
    await restart(page, scenario);
    assert.ok((await codes(page)).includes("kinds_left_open"));
    assert.doesNotMatch(await panelText(page), /[a-z][._][a-z]|catalog|Parts on offer/i);
  }
  assert.ok((await codes(page)).includes("air_cooling_exceeded"));
  assert.equal(await page.getByRole("button", { name: "Apply: Cooling" }).count(), 0);

  await restart(page, scenarios[0]);
  await page.getByRole("button", { name: /Apply: .*Yes → No/ }).click();
  assert.equal((await planOf(page)).networks.compute.switches, 0);
});

test("serving shows its curve, the chosen load and what limits it", async () => {
  const inference = { users: 800, min_tokens_per_s_per_user: 30 };
  const page = await site.open(tag({ scenario: { gpus: 128, inference }, panels: "workload" }));
  const service = (await planOf(page)).inference;
  assert.equal(await page.locator(".dot:not(.marker)").count(), service.curve.length);
  assert.match(await page.locator(".marker title").textContent(), /^800 users/);
  assert.ok(
    (await panelText(page)).includes(`up to ${service.max_users} users at once. With more`),
  );
  await restart(page, { gpus: 32, inference });
  assert.match(await panelText(page), /only \d+ of the 800 users/);
});

test("a shared cluster shows its waits by size, and a thinner fabric slows its jobs", async () => {
  // Sharded weights cross the fabric at every layer.
  const training = {
    model: "8B",
    sharding: "zero3",
    sequence_length: 2048,
    global_batch: 256,
    parallelism: { tensor: 1, pipeline: 1 },
  };
  const jobs = { mix: [{ gpus: 8 }, { gpus: 256, training }], days: 5, placement: "random" };
  const page = await site.open(tag({ scenario: { gpus: 1024, jobs }, panels: "workload" }));
  await settled(page);
  assert.match(await tile(page, "Slowed by the fabric"), /^0%/);
  assert.ok(Number.parseFloat(await tile(page, "GPUs in use")) > 50);
  const sizes = await page.getByLabel("Jobs by size").locator("tbody th").allTextContents();
  assert.deepEqual(sizes, ["8", "256"]);
  await retype(field(page, "Oversubscription"), "7");
  assert.ok(Number.parseFloat(await tile(page, "Slowed by the fabric")) > 1);
});

test("own or rent turns at the use where the two cost the same", async () => {
  const page = await site.open(tag({ scenario: { gpus: 64 }, panels: "bom" }));
  await button(page, "Own or rent").click();
  await retype(field(page, "Rent per GPU-hour (USD)"), "$2.50");
  const { total, years } = (await planOf(page)).cost.ownership;
  const breakEven = (100 * total) / (2.5 * 64 * 8760 * years);
  const shown = Number((await panelText(page)).match(/cheaper above ([\d.]+)%/)[1]);
  assert.ok(Math.abs(shown - breakEven) < 0.2);

  const use = field(page, "Hours in use (%)");
  await retype(use, `${Math.ceil(breakEven) + 1}%`);
  assert.match(await panelText(page), /owning saves/);
  await retype(use, String(Math.floor(breakEven) - 1));
  assert.match(await panelText(page), /renting saves/);
  await retype(use, "most");
  assert.match(await panelText(page), /from 1 to 100/);
});

test("with eight good runs and a slow one, the slow one is drawn first", async () => {
  const page = await site.open(tag({ scenario: { gpus: 64 }, panels: "check" }));
  const rate = (await planOf(page)).all_reduce.busbw_gbyte_s;
  const runs = [...Array(8).fill(1.1), 0.2].map((share) => allReduceLog(64, rate * share));
  await pasteLog(page, runs.join("\n"));
  const verdicts = await page.locator("section:has(.chart) > header .tag").allTextContents();
  assert.deepEqual(verdicts, ["Fail", ...Array(7).fill("Pass")]);
});

test("the engine's text in the panels is translated, with the locale's numbers", async () => {
  const labels = { "message.mtu_setting": "Nutzlast: {payload} Bytes" };
  const scenario = { gpus: 2048, fabric: { technology: "roce" } };
  const page = await site.open(tag({ scenario, labels, locale: "de-DE", panels: "findings bom" }));
  await settled(page);
  assert.match(await panelText(page), /Nutzlast: 4\.096 Bytes/);
  await showPanel(page, "bom");
  const reasons = (await page.locator(".bill small span").allTextContents()).join();
  assert.match(reasons, /2\.048/);
  assert.doesNotMatch(reasons, /\d,\d{3}/);
});
