import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ROOT } from "./support/package.mjs";
import { button, field, planOf, shownText, showPanel, tag, useSite } from "./support/site.mjs";
import { enter, hasFocusWithin, openSettings, typeOver, violations } from "./support/visitor.mjs";

const site = useSite();

const open = (attributes, options) => site.open(tag({ panels: "", ...attributes }), options);
const scenarioOf = async (page) => {
  const { version: _, ...scenario } = (await planOf(page)).scenario;
  return scenario;
};
const control = (page, path) => page.locator(`[id="${path}"]`);
const figure = (page, name) => page.locator(`[data-figure="${name}"]`).innerText();
const optionsOf = (list) => list.locator("option").allTextContents();
const invalid = (page) =>
  page.locator('[aria-invalid="true"]').evaluateAll((all) => all.map(({ id }) => id));

test("Train, Serve and Share each run their own work, and switching back loses nothing", async () => {
  const page = await open();
  const figures = () =>
    page.locator(".headline").evaluateAll((all) => all.map(({ dataset }) => dataset.figure));
  await field(page, "Model").selectOption("llama-3.1-8b");
  await field(page, "Fabric").selectOption("roce");
  await openSettings(page, "training");
  await enter(field(page, "Token budget"), "15T");
  const trained = await scenarioOf(page);
  assert.deepEqual(trained.training, { model: "llama-3.1-8b", tokens: 15e12 });

  await field(page, "Serve").check();
  assert.deepEqual(await scenarioOf(page), { inference: { model: "llama-3.1-8b" } });
  assert.deepEqual(await figures(), ["users", "throughput", "switches", "token-cost", "power"]);
  await enter(field(page, "Concurrent users"), "5M");
  assert.match(await figure(page, "users"), /5,000,000 needed\s+short/);
  await enter(field(page, "Concurrent users"), String((await planOf(page)).inference.max_users));
  assert.match(await figure(page, "users"), /needed\s+may fall short/);
  await enter(field(page, "Concurrent users"), "2,000");
  assert.match(await figure(page, "users"), /2,000 needed\s+enough/);
  const served = await scenarioOf(page);

  await field(page, "Share").check();
  await enter(field(page, "Load (%)"), "70");
  await field(page, "Jobs").selectOption("llm-lab");
  const shared = { fabric: { technology: "roce" }, jobs: { load: 0.7, mix: "llm-lab" } };
  assert.deepEqual(await scenarioOf(page), shared);
  await page.locator(".headline.waiting").first().waitFor({ state: "detached" });
  assert.match(await figure(page, "wait"), /\d+% of GPUs in use/);
  await page.locator('[data-figure="slowdown"]').click();
  assert.match(await page.locator(".working").innerText(), /jobs over 30 days/);
  assert.deepEqual(await violations(page), []);

  for (const [mode, scenario] of Object.entries({ Train: trained, Serve: served, Share: shared })) {
    await field(page, mode).check();
    assert.deepEqual(await scenarioOf(page), scenario, mode);
  }

  await field(page, "Train").check();
  await field(page, "Train a model").selectOption("false");
  await field(page, "Train a model").selectOption("true");
  assert.deepEqual(await scenarioOf(page), trained);
});

test("a service can be given a fabric, and be rid of it again", async () => {
  const page = await open({ scenario: { inference: {} } });
  const switches = async () => (await planOf(page)).networks.compute.switches;
  assert.equal(await field(page, "Fabric").inputValue(), "no-fabric");
  for (const wayBack of ["Auto", "None"]) {
    await field(page, "Fabric").selectOption("roce");
    assert.ok(await switches());
    await field(page, "Fabric").selectOption({ label: wayBack });
    assert.equal(await switches(), 0, wayBack);
  }
});

test("a setting out of sight is listed, and a switch does not outlast its server", async () => {
  const page = await open();
  const listed = () => page.locator(".also-set li").allInnerTexts();
  await openSettings(page, "fabric");
  await field(page, "Switch").selectOption("qm8700");
  await enter(field(page, "NICs per server"), "4");
  await button(page, "All settings").click();
  assert.deepEqual(await listed(), ["NICs per server: 4", "Switch: NVIDIA QM8700"]);
  assert.equal(await field(page, "Server").inputValue(), "dgx-h100");
  assert.equal((await planOf(page)).networks.compute.gbps_per_gpu, 100);
  await button(page, "Clear NICs per server").click();
  assert.equal((await scenarioOf(page)).server, "dgx-h100");

  await field(page, "Server").selectOption("dgx-b300");
  assert.deepEqual(await listed(), []);
  assert.equal((await planOf(page)).networks.compute.switch, "q3400-ra");

  // Its NICs speak only Ethernet.
  await field(page, "Server").selectOption("ubb-mi300x");
  assert.deepEqual(await optionsOf(control(page, "fabric.technology")), ["Ethernet (RoCE)"]);
  assert.equal((await scenarioOf(page)).fabric, undefined);
  const h200s = field(page, "Server").locator('optgroup[label="NVIDIA H200 SXM"]');
  assert.ok((await optionsOf(h200s)).includes("Supermicro SYS-821GE-TNHR"));
});

test("the lists and the choice of use keep to the vendor's catalog and locks", async () => {
  const catalog = {
    switches: [{ id: "z9864f-on", aliases: ["210-TEST"] }],
    only: ["xe9680", "210-test", "s3248t-on"],
  };
  const scenario = { server: "xe9680", training: {} };
  const prices = { items: [{ part: "z9864f-on", unit_price: 40_000 }] };
  const page = await open({ catalog, scenario, prices, locked: "training.model" });
  assert.deepEqual(await optionsOf(control(page, "fabric.technology")), ["Ethernet (RoCE)"]);
  assert.equal(await page.getByRole("radio").count(), 0);
  await openSettings(page, "fabric");
  assert.deepEqual((await optionsOf(field(page, "Switch"))).slice(1), ["Dell Z9864F-ON"]);
  await openSettings(page, "networks");
  const storage = await optionsOf(field(page, "Storage technology"));
  assert.deepEqual(storage.slice(1), ["Ethernet (RoCE)"]);

  await openSettings(page, "quote");
  await enter(field(page, "Customer"), "Example Labs, Inc.");
  assert.equal((await planOf(page)).quote.customer, "Example Labs, Inc.");
  assert.equal(await field(page, "Discount (%)").count(), 0);
});

test("scope, terms and finance are typed as the page writes them", async () => {
  const page = await open({ scenario: { gpus: 64 } });
  await openSettings(page, "quote");
  await field(page, "Scope").selectOption("cluster");
  const typed = {
    "Storage capacity": "2 PB",
    "Quote number": "1042",
    "Discount (%)": "5%",
    "Tax (%)": "7.7",
    "Rent per GPU-hour": "$2.50",
    "Utilization (%)": "80",
  };
  for (const [label, text] of Object.entries(typed)) await enter(field(page, label), text);
  assert.equal(await field(page, "Tax (%)").inputValue(), "7.7%");
  await openSettings(page, "site");
  await enter(field(page, "Spares (0–1)"), "5%");
  assert.deepEqual(await scenarioOf(page), {
    gpus: 64,
    scope: "cluster",
    storage: { capacity_bytes: 2e15 },
    quote: { number: "1042", discount: 0.05, tax: 0.077 },
    finance: { rent_per_gpu_hour: 2.5, utilization: 0.8 },
    spares: 0.05,
  });

  await openSettings(page, "quote");
  await enter(field(page, "Utilization (%)"), "150");
  assert.match(await page.locator(".fault").textContent(), /^150% is out of range.* to 100%$/);
});

test("a trace file takes the place of the preset, and a bad one changes nothing", async () => {
  const page = await open({ scenario: { gpus: 128, jobs: { mix: "llm-lab" } } });
  const choose = async (content) => {
    const chooser = page.waitForEvent("filechooser");
    // A browser opens the dialog only for a visitor who has just done something.
    await field(page, "Load (%)").click();
    await field(page, "Jobs").selectOption("file");
    const file = { name: "jobs.txt", mimeType: "text/plain", buffer: Buffer.from(content) };
    await (await chooser).setFiles(file);
  };
  await choose("no,jobs\nin,here\n");
  await page.getByText("jobs.txt:").waitFor();
  assert.equal(await field(page, "Jobs").inputValue(), "llm-lab");

  await choose(readFileSync(`${ROOT}/examples/jobs.sacct`));
  await page
    .locator("option:checked", { hasText: "Trace of 8 jobs" })
    .waitFor({ state: "attached" });
  await field(page, "Jobs").selectOption("research");
  await field(page, "Jobs").selectOption("trace");
  const { jobs } = await scenarioOf(page);
  assert.deepEqual([Object.keys(jobs), jobs.trace.length], [["trace"], 8]);
});

test("no error flashes while a number is typed, and a wrong one shows once typing stops", async () => {
  const page = await open({ scenario: { gpus: 64 } });
  await openSettings(page, "site");
  const typed = { GPUs: "2,048", Oversubscription: "2.5:1", "Grow to (GPUs)": "16,384" };
  for (const [label, text] of Object.entries(typed)) {
    await field(page, label).selectText();
    for (const key of text) {
      await page.keyboard.type(key);
      assert.equal(await page.locator(".fault, .notice, .stale").count(), 0, `${key} of ${text}`);
    }
  }
  assert.equal((await planOf(page)).growth.final_gpus, 16_384);

  await typeOver(field(page, "PUE"), "0");
  await page.locator('[data-path="site.pue"] .fault').waitFor();
  await enter(field(page, "PUE"), "1.2");
  await enter(field(page, "GPUs"), "2,");
  assert.deepEqual(await invalid(page), ["gpus"]);
});

test("an error names its own field, offers its remedy and goes with its cause", async () => {
  const page = await open({ scenario: { gpus: 64 } });
  const fault = () => page.locator(".fault").textContent();
  await openSettings(page, "site");
  await enter(field(page, "PUE"), "0");
  await enter(field(page, "GPUs"), "128");
  assert.deepEqual(await invalid(page), ["site.pue"]);
  await button(page, "All settings").click();
  assert.deepEqual(await invalid(page), []);
  assert.match(await fault(), /^“PUE”: 0 is out of range/);
  assert.deepEqual(await violations(page), []);
  await button(page, "Show").click();
  await button(page, "Apply: 1").click();
  assert.deepEqual(await scenarioOf(page), { gpus: 128, site: { pue: 1 } });
  await page.locator('[id="site.pue"]:focus').waitFor();

  await enter(field(page, "Grow to (GPUs)"), "4,096");
  await button(page, "All settings").click();
  await enter(field(page, "GPUs"), "8,192");
  assert.match(await fault(), /^“Grow to \(GPUs\)”: 4,096 GPUs is fewer than/);
  await button(page, "Apply: clear “Grow to (GPUs)”").click();
  assert.equal((await planOf(page)).gpus, 8192);

  await openSettings(page, "fabric");
  await field(page, "Layout").selectOption("pair");
  assert.doesNotMatch(await fault(), /fabric\.|_/);
  await page.getByRole("button", { name: /^Apply: (Auto|clear “Layout”)$/ }).click();
  assert.equal(await page.locator(".fault, .stale").count(), 0);
  assert.ok(await hasFocusWithin(page.locator("fabric-calculator")));
});

test("every key that the engine's messages name has a label", async () => {
  const { englishMessages, init } = await import(`${site.package.dist}/index.js`);
  await init();
  const labels = JSON.parse(readFileSync(`${site.package.dist}/labels.json`, "utf8"));
  const named = Object.values(englishMessages())
    .join()
    .matchAll(/{@(.+?)}/g);
  const keys = [...new Set([...named].map(([, key]) => key))];
  assert.ok(keys.includes("fabric.enabled"));
  assert.deepEqual(
    keys.filter((key) => !labels[`field.${key}`] && !labels[`key.${key}`]),
    [],
  );
});

test("a German page reads either thousands mark, and writes all money one way", async () => {
  const prices = {
    currency: "EUR",
    exchange_rates: { USD: 0.9 },
    items: [{ part: "qm9700", unit_price: 30_000 }],
  };
  const scenario = { inference: {} };
  const page = await open({ locale: "de-DE", prices, scenario, panels: "findings" });
  await enter(field(page, "GPUs"), "2,000");
  assert.equal((await planOf(page)).gpus, 2000);
  assert.equal(await field(page, "GPUs").inputValue(), "2.000");
  await showPanel(page, "findings");
  assert.match(await page.locator(".findings").innerText(), /\d\.\d{3}\s€/);
  assert.doesNotMatch(await shownText(page), /\d\s?EUR|fabric\.enabled/);
});

test("the headline shows what a taper costs, and a job or a rack that does not fit", async () => {
  const page = await open({ scenario: { gpus: 1024, training: {} }, theme: "dark" });
  assert.equal(await page.locator(".taper").count(), 0);
  await enter(field(page, "Oversubscription"), "3:1");
  const { collective, init } = await import(`${site.package.dist}/index.js`);
  await init();
  const ms = (oversubscription) => {
    const scenario = { gpus: 1024, fabric: { oversubscription } };
    const { time_s } = collective(scenario, "all_reduce", "1 GiB", { placement: "scattered" });
    return `${Number((time_s * 1000).toPrecision(3))}\u00a0ms`;
  };
  assert.ok((await figure(page, "all-reduce")).includes(`${ms(3)} if scattered`));
  const note = await page.locator(".taper").innerText();
  assert.match(note, /ring over neighbouring servers sends only [\d.]+%/);
  assert.ok(note.includes(`${ms(3)}, against ${ms(1)} at 1:1`), note);

  assert.deepEqual(await violations(page), []);

  await field(page, "Model").selectOption("llama-3.1-405b");
  await enter(field(page, "GPUs"), "64");
  assert.match(await figure(page, "bandwidth"), /does not fit/);
  assert.doesNotMatch(await figure(page, "bandwidth"), /enough/);

  await openSettings(page, "site");
  await enter(field(page, "Rack limit (kW)"), "5");
  assert.match(await figure(page, "power"), /rack overloaded/);
});

test("at 360 px every model's name fits, and a working opens in view", async () => {
  const page = await open({}, { viewport: { width: 360, height: 640 } });
  const cut = await field(page, "Model").evaluate((list) => {
    const { font, paddingLeft, paddingRight } = getComputedStyle(list);
    const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
    return [...list.options]
      .map(({ text }) => text)
      .filter((text) => ruler.measureText(text).width > room);
  });
  assert.deepEqual(cut, []);

  const first = page.locator(".headline").first();
  await first.click();
  await page.waitForFunction(
    (heading) => heading.getBoundingClientRect().bottom < innerHeight / 2,
    await page.locator(".working h3").first().elementHandle(),
  );
  const [tile, working] = [await first.boundingBox(), await page.locator(".working").boundingBox()];
  assert.ok(tile.y >= 0 && Math.abs(working.y - tile.y - tile.height) < 3);
});
