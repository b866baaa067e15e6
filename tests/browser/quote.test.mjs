import assert from "node:assert/strict";
import { test } from "node:test";
import { panelText, restart, retype } from "./support/panels.mjs";
import {
  button,
  field,
  planOf,
  printQuote,
  shownText,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import { openSettings } from "./support/visitor.mjs";

const site = useSite();

test("the whole cluster is quoted to the customer who is typed in", async () => {
  const page = await site.open(tag({ scenario: { gpus: 64 }, panels: "bom" }));
  await button(page, "As a quote").click();
  assert.doesNotMatch(await page.locator(".bill").innerText(), /PDU/);
  await field(page, "Covers").selectOption("cluster");
  assert.match(await page.locator(".bill").innerText(), /PDU/);
  const particulars = { Customer: "Example Labs", Number: "1042", "Valid until": "31 January" };
  for (const [name, text] of Object.entries(particulars)) await retype(field(page, name), text);
  await button(page, "Undo").click();
  assert.equal((await planOf(page)).quote.valid_until, null);
  const printed = await printQuote(page);
  assert.match(printed, /Customer\s*Example Labs\s*Number\s*1042.*PDU/s);
  assert.doesNotMatch(printed, /‡/);

  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await restart(page, { gpus: 64, quote: { discount: 0.5, tax: 0.19 } });
  const halfMillions = ((await planOf(page)).cost.total / 2e6).toFixed(2);
  assert.match(await shownText(page), new RegExp(`${Number(halfMillions)}M in all`));
  const taxed = await printQuote(page);
  assert.match(taxed, /before discount and tax/);
  assert.doesNotMatch(taxed, /in all/);
});

test("a price that the visitor typed is marked, and the vendor's own is not", async () => {
  const server = (price_usd) => ({ gpus: 64, server: { base: "dgx-h100", price_usd } });
  const page = await site.open(tag({ scenario: server(250_000), panels: "bom" }));
  assert.doesNotMatch(await panelText(page), /‡/);
  await restart(page, { gpus: 64 });
  await openSettings(page, "json");
  await retype(page.locator("#json"), JSON.stringify(server(9)));
  assert.deepEqual(await page.locator("td", { hasText: "‡" }).allTextContents(), ["$9.00‡"]);
  assert.match(await printQuote(page), /not the seller's offer.*\$9\.00‡.*‡ Entered by the user/s);
});

test("the link in the PDF is alive, and its wrapped text opens the design too", async () => {
  const page = await site.open(
    tag({
      scenario: { training: { sequence_length: 4096, precision: "fp8" }, site: { pue: 1.2 } },
    }),
  );
  await retype(field(page, "GPUs"), "2048");
  await printQuote(page);
  const lines = await page.locator("[data-fabricalc-quote] a span").allTextContents();
  const pdf = (await page.pdf()).toString("latin1");
  const targets = [...pdf.matchAll(/\/URI \((.*?)\)/g)].map(([, target]) => target);
  assert.ok(lines.length > 1);
  assert.deepEqual([...new Set(targets)], [lines.join("")]);
  for (const link of [targets[0], lines.join(" ")]) {
    const opened = await site.visit(link);
    assert.equal(await switches(opened), "96");
  }
});
