import assert from "node:assert/strict";
import { test } from "node:test";
import { allReduceLog } from "./support/logs.mjs";
import { pasteLog } from "./support/panels.mjs";
import {
  button,
  download,
  field,
  PANELS,
  planOf,
  printQuote,
  shareLink,
  shownText,
  showPanel,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";

const site = useSite();

test("on the demo page, changing the GPU count changes the switch count", async () => {
  const page = await site.visit("/fabricalc/index.html");
  assert.equal(await switches(page), "24");
  await field(page, "GPUs").fill("2048");
  assert.equal(await switches(page), "96");
  assert.match(await page.locator(".drawing title").textContent(), /32 spines, 64 leaves/);
});

test("the element's styles leave the racks and the floor their own colours", async () => {
  const page = await site.open();
  await showPanel(page, "racks");
  const colours = (selector) =>
    page
      .locator(selector)
      .evaluateAll((all) => [...new Set(all.map((one) => getComputedStyle(one).color))]);
  assert.deepEqual(await colours(".drawing .use-servers"), ["rgb(82, 119, 238)"]);
  assert.ok(await page.locator(".drawing .place.use-servers").count());
});

test("a bad value is marked at its field, and the last good answer stays as stale", async () => {
  const page = await site.open();
  await field(page, "GPUs").fill("1024");
  for (const bad of ["0", "-8", "many", "1.5", "9999999"]) {
    await field(page, "GPUs").fill(bad);
    assert.equal(await field(page, "GPUs").getAttribute("aria-invalid"), "true", bad);
    assert.equal(await field(page, "GPUs").inputValue(), bad);
    assert.ok(await page.locator('[data-path="gpus"] .fault').textContent());
    assert.equal(await switches(page.locator(".stale")), "48");
    assert.ok(await button(page, "Print quote").isDisabled());
  }
  await button(page, "Undo").click();
  assert.equal(await field(page, "GPUs").inputValue(), "1,024");
  assert.equal(await page.locator(".stale, .fault").count(), 0);
});

test("each headline figure opens to a working", async () => {
  const page = await site.open();
  const figures = await page.locator(".headline").all();
  assert.equal(figures.length, 5);
  for (const figure of figures) {
    await figure.click();
    assert.match(await page.locator(".working dd").last().textContent(), /\d/);
  }
});

test("every further setting is a key and a value that the engine knows", async () => {
  const page = await site.open(
    tag({ scenario: { gpus: 64, training: { model: "llama-3.1-8b" }, inference: {} }, panels: "" }),
  );
  await button(page, "All settings").click();
  for (const group of ["fabric", "training", "inference", "networks", "site"]) {
    await page.locator(`#group-${group}`).click();
    for (const id of await page
      .locator(".fields [part=control]")
      .evaluateAll((all) => all.map(({ id }) => id))) {
      const control = page.locator(`[id="${id}"]`);
      const options = await control.evaluate((element) =>
        [...(element.options ?? [])].map(({ value }) => value),
      );
      for (const value of options.length ? options.slice(0, 6) : ["1"]) {
        await (options.length ? control.selectOption(value) : control.fill(value));
        assert.doesNotMatch(
          (await page.locator(".fault, .notice").allTextContents()).join(),
          /unknown/,
          `${id} ${value}`,
        );
      }
      await button(page, "Reset all").click();
    }
  }
});

test("every panel draws every kind of cluster, with no label or number missing", async () => {
  const page = await site.open();
  const scenarios = [
    { gpus: 1 },
    { gpus: 8, training: { model: "llama-3.1-8b" } },
    { gpus: 64, inference: {} },
    { gpus: 1152, server: "gb200-nvl72", training: { model: "deepseek-v3" } },
    { gpus: 256, growth: { gpus: 4096 }, fabric: { technology: "roce" } },
    { gpus: 32, server: { nic_gbps: 100 }, fabric: { technology: "efa" } },
    { gpus: 100_000 },
  ];
  for (const scenario of scenarios) {
    await page
      .locator("fabric-calculator")
      .evaluate((element, value) => Object.assign(element, { scenario: value }), scenario);
    for (const panel of PANELS) {
      await showPanel(page, panel);
      const flaw =
        /NaN|Infinity|undefined|\bnull\b|\[object|\{\w+\}|Error:|last good|cannot be planned/;
      assert.doesNotMatch(await shownText(page), flaw, `${panel} of ${JSON.stringify(scenario)}`);
    }
  }
});

test("a recommended design, and the other technology, are applied with a click", async () => {
  const page = await site.open();
  await showPanel(page, "compare");
  await button(page, "Apply: Ethernet (RoCE)").click();
  assert.equal(await field(page, "Fabric").inputValue(), "roce");
  await showPanel(page, "compare");
  const best = page.locator(".designs li").first();
  const promised = (await best.textContent()).match(/(\d+) switches/)[1];
  await best.getByRole("button").click();
  assert.equal(await switches(page), promised);
});

test("a pasted log passes at the predicted speed and fails at a fifth of it", async () => {
  const page = await site.open(tag({ scenario: { gpus: 64 } }));
  const predicted = (await planOf(page)).all_reduce.busbw_gbyte_s;
  await showPanel(page, "check");
  for (const [share, verdict] of [
    [1.1, "Pass."],
    [0.2, "Fail."],
  ]) {
    await pasteLog(page, allReduceLog(64, predicted * share));
    assert.equal(await page.locator(".panel .callout b").textContent(), verdict);
    assert.equal(await page.locator(".dot.measured").count(), 6);
  }
});

test("a pass says what it covers, and a calibration stays in view until it is removed", async () => {
  const page = await site.open();
  await showPanel(page, "check");
  const allReduce = () => page.locator('[data-figure="all-reduce"] .figure').textContent();
  const builtIn = await allReduce();
  await pasteLog(page, allReduceLog(32, 290));
  assert.match(await shownText(page), /whole cluster was not tested/);

  await page.getByRole("button", { name: "Calibrate predictions" }).click();
  assert.match(await page.locator(".notice").textContent(), /calibrated: fabric bandwidth/);
  assert.notEqual(await allReduce(), builtIn);
  await pasteLog(page, allReduceLog(32, 210));
  assert.equal(await page.locator(".panel .callout b").textContent(), "Fail.");

  await field(page, "Server").selectOption("dgx-b200");
  assert.match(await page.locator(".notice").textContent(), /measured on other hardware/);
  await page.getByRole("button", { name: "Remove calibration" }).click();
  await field(page, "Server").selectOption("dgx-h100");
  assert.equal(await page.locator(".notice").count(), 0);
  assert.equal(await allReduce(), builtIn);
});

test("a pasted list of ports is read and judged", async () => {
  const page = await site.open();
  await showPanel(page, "check");
  const port = (nic) => `CA 'mlx5_${nic}'\n State: ${nic === 3 ? "Down" : "Active"}\n Rate: 400\n`;
  await pasteLog(page, [0, 1, 2, 3, 4, 5, 6, 7].map(port).join(""));
  assert.match(await shownText(page), /Fail\..*mlx5_3 is not active.*7 of 8 active/s);
});

test("a share link opens the same design, and a cut-off one says so", async () => {
  const page = await site.open();
  await field(page, "GPUs").fill("2048");
  const link = await shareLink(page);
  assert.equal(await switches(await site.visit(link)), "96");
  const cut = await site.visit(link.slice(0, -9));
  assert.equal(await switches(cut), "24");
  assert.match(await shownText(cut), /cut off/);
});

test("a saved scenario opens again, and another file changes nothing", async () => {
  const page = await site.open();
  await field(page, "GPUs").fill("2048");
  const saved = await download(page, "Save");
  assert.deepEqual(JSON.parse(saved), { version: 1, training: {}, gpus: 2048 });
  await field(page, "GPUs").fill("64");
  const open = async (content) => {
    await page.locator("summary").click();
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: "Open…" }).click(),
    ]);
    await chooser.setFiles({
      name: "mine.json",
      mimeType: "application/json",
      buffer: Buffer.from(content),
    });
  };
  await open('{"gpsu": 8}');
  await page.getByText(/mine.json: gpsu: unknown key/).waitFor();
  assert.equal(await switches(page), "1");
  await open(saved);
  await page.getByText("2,048 GPUs").first().waitFor();
});

test("unfolded, the bill shows every line", async () => {
  const page = await site.open(tag({ panels: "bom" }));
  for (const name of ["Storage network", "Front-end network", "Management network"])
    await button(page, name).click();
  assert.equal(await page.locator(".bill code").count(), (await planOf(page)).bom.length);
});

test("every export downloads", async () => {
  const page = await site.open(tag({ scenario: { gpus: 128 } }));
  const names = await page
    .locator(".menu-items button")
    .evaluateAll((all) => all.map((item) => item.textContent));
  assert.equal(names.length, 18);
  for (const name of names.slice(2)) {
    // Chromium drops a page's downloads beyond ten in a second.
    await page.waitForTimeout(150);
    const content = await download(page, new RegExp(`^${name.replace(".", " ?.")}$`));
    assert.ok(content.trim().includes("\n"), name);
  }
});

test("the quote prints alone, under the vendor's letterhead, and then goes", async () => {
  const page = await site.open(tag({}, '<p slot="letterhead">Acme Networks</p>'));
  const { cost } = await planOf(page);
  const text = await printQuote(page);
  assert.ok(text.includes(cost.total.toLocaleString("en", { style: "currency", currency: "USD" })));
  assert.match(text, /Budgetary quotation.*indicative prices/s);
  assert.ok(await page.locator("[data-fabricalc-quote] [slot]").isVisible());
  assert.ok(await page.locator("main").isHidden());
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.ok(await page.locator("main").isVisible());
});
