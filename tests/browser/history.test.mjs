import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  field,
  planOf,
  shownText,
  showPanel,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import {
  enter,
  hasFocusWithin,
  linked,
  openSettings,
  pasteScenario,
  typeOver,
  violations,
} from "./support/visitor.mjs";

const site = useSite();

const gpusOf = async (page) => (await planOf(page)).gpus;

test("a burst of typing is one step, and what it passes reaches neither Undo nor the URL", async () => {
  const page = await site.open(tag({ "sync-url": "", panels: "" }));
  const [gpus, undo, redo] = [field(page, "GPUs"), button(page, "Undo"), button(page, "Redo")];
  const addresses = [];
  page.on("framenavigated", (frame) => addresses.push(linked(frame.url()).gpus));
  assert.ok(await undo.isHidden(), "the first screen has nothing to undo");

  await typeOver(gpus, "1016", 300);
  await page.waitForURL((url) => linked(url)?.gpus === 1016);
  await typeOver(gpus, "1e9", 300);
  await page.getByText("Showing the last good answer").waitFor();
  assert.equal(await gpusOf(page), 1016);
  await undo.click();
  assert.equal(await gpus.inputValue(), "1,016");
  assert.deepEqual(addresses, [1016]);

  await undo.click();
  assert.equal(await gpus.inputValue(), "512");
  assert.ok(await undo.isDisabled());
  assert.ok(await hasFocusWithin(undo));
  await page.waitForURL((url) => linked(url).gpus === undefined);
  await redo.click();
  assert.equal(await gpusOf(page), 1016);

  // A slip that is corrected at once is no step, and a new change ends what could be redone.
  await typeOver(gpus, "129");
  await gpus.press("Backspace");
  await gpus.press("8");
  assert.ok(await redo.isDisabled());
  for (const [keys, expected] of [
    ["Control+z", "1,016"],
    ["Control+Shift+z", "128"],
    ["Meta+z", "1,016"],
    ["Control+y", "128"],
  ]) {
    await gpus.press(keys);
    assert.equal(await gpus.inputValue(), expected, keys);
  }

  await typeOver(gpus, "-");
  await gpus.press("Control+z");
  assert.equal(await gpus.inputValue(), "128", "half a number is all that is taken back");

  const { x, y, width, height } = await page.getByRole("slider").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + height / 2, { steps: 4 });
  await page.mouse.up();
  assert.ok((await gpusOf(page)) > 2048);
  await undo.click();
  assert.equal(await gpusOf(page), 128, "a drag is one step");
});

test("Undo takes back a fault, and keeps the sound changes made since", async () => {
  const page = await site.open(tag({ panels: "" }));
  const [gpus, pue] = [field(page, "GPUs"), field(page, "PUE")];
  const values = async () => [await gpus.inputValue(), await pue.inputValue()];
  await openSettings(page, "site");
  await enter(pue, "1.4");
  await enter(pue, "0");
  await enter(gpus, "2048");
  await field(page, "Fabric").first().selectOption("roce");
  await button(page, "Undo the faulty change").click();
  assert.deepEqual(await values(), ["2,048", "1.4"]);
  assert.equal((await planOf(page)).networks.compute.technology, "roce");
  assert.ok(await hasFocusWithin(page.locator(".frame")));

  await button(page, "Undo").click();
  assert.equal((await planOf(page)).networks.compute.technology, "infiniband");
  await button(page, "Undo").click();
  assert.deepEqual(await values(), ["512", "1.4"]);

  // A fault that the visitor has mended is not met again on the way back.
  await enter(pue, "0");
  await enter(gpus, "64");
  await enter(pue, "1.2");
  await button(page, "Undo").click();
  assert.deepEqual(await values(), ["64", "1.4"]);

  await openSettings(page, "json");
  await page.locator("#json").press("End");
  await page.locator("#json").pressSequentially("}}");
  await button(page, "Undo").click();
  assert.equal(JSON.parse(await page.locator("#json").inputValue()).gpus, 64);
});

test("each Apply, and Reset, is undone and redone, and the focus stays where it was", async () => {
  const page = await site.open(tag({ scenario: { gpus: 256, training: {} }, panels: "compare" }));
  const cost = async () => (await planOf(page)).cost.network;
  const costs = [await cost()];
  const proposals = [
    button(page, "Apply: Ethernet (RoCE)"),
    page
      .locator(".designs")
      .getByRole("button", { name: /^Apply/ })
      .last(),
  ];
  for (const proposal of proposals) {
    await showPanel(page, "compare");
    await proposal.focus();
    await page.keyboard.press("Enter");
    await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
    assert.ok(await hasFocusWithin(page.locator(".panel")));
    costs.push(await cost());
  }
  assert.equal(new Set(costs).size, 3);
  for (const [keys, step] of [
    ["Control+z", 1],
    ["Control+z", 0],
    ["Control+y", 1],
    ["Control+y", 2],
  ]) {
    await page.keyboard.press(keys);
    assert.equal(await cost(), costs[step]);
  }
  await openSettings(page, "json");
  await button(page, "Reset all").click();
  assert.equal(await cost(), costs[0]);
  await button(page, "Undo").click();
  assert.equal(await cost(), costs[2]);
});

/** The cells of a row of the pinned table. */
async function cells(page, name) {
  await page.locator(".pinned").waitFor();
  const heading = page.getByRole("rowheader", { name, exact: true });
  const texts = await page.locator(".pinned tr", { has: heading }).locator("td").allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}

test("pinned designs stand side by side, to return to or remove, wide and narrow", async () => {
  const page = await site.open(tag({ panels: "findings" }));
  assert.equal(await page.getByRole("tab", { name: "Pinned" }).count(), 0);
  const first = await planOf(page);
  await button(page, "Pin").click();
  await enter(field(page, "GPUs"), "1024");
  await openSettings(page, "site");
  await enter(field(page, "PUE"), "1.5");
  await button(page, "All settings").click();
  const second = await planOf(page);
  await button(page, "Pin").click();
  await button(page, "Pin").click();
  await button(page, "Show side by side").click();

  assert.deepEqual(await cells(page, "GPUs"), ["512", "1,024 +100%"]);
  assert.deepEqual(await cells(page, "Switches"), ["24 × QM9700", "48 × QM9700"]);
  assert.deepEqual(await cells(page, "PUE"), ["Default", "1.5"]);
  const shownRise = Number(/\+([\d.]+)%/.exec((await cells(page, "Network cost"))[1])[1]);
  assert.equal(shownRise, Math.round(100 * (second.cost.network / first.cost.network - 1)));

  await enter(field(page, "GPUs"), "64");
  await field(page, "Model").selectOption("llama-3.1-405b");
  assert.equal((await cells(page, "Time to train"))[2], "Does not fit");
  assert.equal((await cells(page, "Cost to train"))[2], "–");
  assert.deepEqual(await violations(page), []);

  await page.setViewportSize({ width: 360, height: 700 });
  assert.deepEqual(await violations(page), []);
  const overflow = await page
    .locator(".pinned")
    .evaluate((box) => box.scrollWidth - box.clientWidth);
  assert.equal(overflow, 0, "three designs fit a phone");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await button(page, "Return to Design A").click();
  assert.equal(await switches(page), "24");
  assert.ok(await hasFocusWithin(page.locator(".pinned")));
  await button(page, "Undo").click();
  assert.equal(await gpusOf(page), 64);

  await button(page, "Remove Design A").click();
  assert.deepEqual(await cells(page, "GPUs"), ["1,024", "64 -94%"]);
  await button(page, "Pin it again").click();
  await page.reload();
  await showPanel(page, "pinned");
  assert.deepEqual(await cells(page, "GPUs"), ["512", "1,024 +100%", "64 -88%"]);

  await page.locator("fabric-calculator").evaluate((element) => {
    element.hidePrices = true;
  });
  await page.getByRole("rowheader", { name: "Network cost" }).waitFor({ state: "detached" });
  assert.doesNotMatch(await shownText(page), /\$|XXX/);
});

test("the pinned table takes pools, serving and no fabric, and has room for six", async () => {
  const page = await site.open(tag({ panels: "" }));
  const pools = [
    { name: "train", gpus: 256, training: {} },
    { name: "serve", gpus: 32, inference: {}, fabric: { oversubscription: 2 } },
  ];
  const scenarios = [
    { pools },
    { gpus: 1 },
    { gpus: 64, inference: { concurrency: "max" } },
    { gpus: 64, server: { base: "dgx-h100", nics: 4, price_usd: 1 } },
    { gpus: 144, server: "gb200-nvl72", jobs: { days: 2 } },
    { gpus: 16, prices: { currency: "EUR", items: [{ part: "qm9700", unit_price: 9000 }] } },
    { gpus: 24 },
  ];
  for (const scenario of scenarios) {
    await pasteScenario(page, scenario);
    await button(page, "Pin").click();
  }
  assert.match(await shownText(page), /Six designs are pinned/);
  assert.equal((await cells(page, "GPUs")).length, 7);
  await page.locator('.pinned [aria-busy="true"]').first().waitFor({ state: "detached" });
  assert.match((await cells(page, "Mean wait")).join("|"), /^(–\|){4}\d[^|]*(\|–){2}$/);
  assert.equal((await cells(page, "NICs per server"))[3], "4");
  assert.doesNotMatch((await cells(page, "Network cost"))[5], /%/, "euros against dollars");
  assert.doesNotMatch(
    await page.locator(".panel").innerText(),
    /NaN|Infinity|undefined|\bnull\b|\[object|\{\w+\}|[a-z]\.[a-z]/,
  );
});
