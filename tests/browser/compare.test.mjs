import assert from "node:assert/strict";
import { test } from "node:test";
import { panelText, restart, retype, settled } from "./support/panels.mjs";
import { button, field, planOf, tag, useSite } from "./support/site.mjs";

const site = useSite();

async function openCompare(attributes) {
  const page = await site.open(tag({ panels: "compare", ...attributes }));
  await settled(page);
  return page;
}

const designNames = (page) => page.locator(".designs b").allTextContents();

test("each Apply gives the design that it showed, says what it changes, and keeps the focus", async () => {
  const page = await openCompare();
  const [first, names] = [await planOf(page), await designNames(page)];
  await button(page, "Apply: Ethernet (RoCE)").press("Enter");
  assert.equal((await planOf(page)).networks.compute.technology, "roce");
  assert.equal(await page.locator(".panel :focus").textContent(), "This design");

  const thin = page.locator(".designs li", { hasText: "4 × 400G" }).first();
  assert.match(await thin.innerText(), /NICs per server: 8 → 4/);
  const promised = Number((await thin.innerText()).match(/(\d+) switches/)[1]);
  await thin.getByRole("button").press("Enter");
  const { compute } = (await planOf(page)).networks;
  assert.deepEqual([compute.switches, compute.gbps_per_gpu], [promised, 200]);
  assert.equal(await thin.locator(":focus").textContent(), "This design");
  assert.deepEqual(await designNames(page), names);

  const infiniband = await page.locator(".sides > div").first().innerText();
  assert.match(infiniband, /Fabric: Ethernet \(RoCE\) → InfiniBand/);
  assert.match(infiniband, /NICs per server: 4 → 8/);
  await button(page, "Apply: InfiniBand").click();
  assert.deepEqual((await planOf(page)).bom, first.bom);
});

test("markers stand apart, and a tap on one selects its design without applying it", async () => {
  const page = await openCompare({ scenario: { gpus: 256, training: {} } });
  const centres = await page
    .locator(".marker .reach")
    .evaluateAll((all) => all.map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value]));
  assert.ok(centres.length >= 5);
  for (const [index, [x, y]] of centres.entries())
    for (const other of centres.slice(index + 1))
      assert.ok(Math.hypot(x - other[0], y - other[1]) >= 24);

  const before = await planOf(page);
  for (const marker of await page.locator(".chart").getByRole("button").all()) {
    await marker.click();
    const picked = page.locator('.designs [aria-current="true"] b').first();
    assert.equal(await picked.textContent(), await marker.locator("title").textContent());
  }
  assert.deepEqual(await planOf(page), before);
});

test("the limits test figures that the list shows, and the purpose admits thinner designs", async () => {
  const page = await openCompare({ scenario: { gpus: 128, training: {} } });
  const shown = async (pattern) =>
    (await page.locator("ol.designs li").allInnerTexts()).map((text) =>
      Number(text.match(pattern)[1]),
    );
  const [budget, power] = [
    field(page, "Budget in all (USD)"),
    field(page, "Limit at the meter (kW)"),
  ];

  const cheapest = Math.min(...(await shown(/\$([\d.]+)M in all/)));
  await retype(budget, `$${(cheapest + 0.01).toFixed(2)}M`);
  const totals = await shown(/\$([\d.]+)M in all/);
  assert.ok(totals.length && totals.every((total) => total <= cheapest + 0.011));
  await retype(budget, "$1,000,000");
  assert.match(await panelText(page), /No design fits the budget of \$1,000,000/);
  await retype(budget, "plenty");
  assert.match(await panelText(page), /not an amount/);
  await retype(budget, "");

  const least = Math.min(...(await shown(/up to (\d+)\skW at the meter/)));
  await retype(power, `${(least + 1) / 1000} MW`);
  const draws = await shown(/up to (\d+)\skW at the meter/);
  assert.ok(draws.length && draws.every((draw) => draw <= least + 1));
  await retype(power, "0.05 MW");
  assert.match(await panelText(page), /No design/);
  await retype(power, "");

  const thin = page.locator("ol.designs li", { hasText: /[24] × 400G|rail-only/i });
  assert.equal(await thin.count(), 0);
  await field(page, "Purpose").selectOption("dedicated");
  await settled(page);
  assert.ok(await thin.count());
});

test("nothing is offered that the vendor does not sell or the NICs cannot run", async () => {
  const small = { gpus: 128, training: {} };
  const dell = await openCompare({
    scenario: small,
    catalog: { only: ["z9864f-on", "z9664f-on"] },
  });
  const names = await designNames(dell);
  assert.ok(names.length && names.every((name) => name.startsWith("Dell")), String(names));
  assert.doesNotMatch(await panelText(dell), /InfiniBand|QM97/);

  const page = await openCompare({ scenario: small });
  assert.match(await panelText(page), /InfiniBand/);
  await restart(page, {
    ...small,
    server: { base: "hgx-h100", nic: "p1400gd" },
  });
  assert.ok((await designNames(page)).length);
  assert.doesNotMatch(await panelText(page), /InfiniBand|QM97/);
});

test("with hidden prices it ranks the vendor's own parts, and shows no amount", async () => {
  const own = { id: "acme-64", name: "Acme 64", technology: "roce", ports: 64, port_gbps: 400 };
  const page = await openCompare({
    scenario: { gpus: 128, training: {} },
    catalog: { switches: [own], only: [own.id] },
    "hide-prices": "",
  });
  assert.match((await designNames(page))[0], /Acme 64/);
  assert.doesNotMatch(await panelText(page), /No design|\$|USD|XXX|Budget/);
});
