import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/package.mjs";
import { panelText, pasteLog, retype, settled } from "./support/panels.mjs";
import { field, planOf, tag, useSite } from "./support/site.mjs";
import { violations } from "./support/visitor.mjs";

const site = useSite();

const DUMP = readFileSync(join(ROOT, "examples/swapped-cable.ibnetdiscover"), "utf8");
const PLANNED = { servers: 8, server: "dgx-a100", fabric: { switch: "qm8700" } };

const faults = (page) => page.locator(".faults tbody tr").allInnerTexts();

test("swapped cables are listed with where they are and what to move, under the site's own names", async () => {
  const page = await site.open(tag({ scenario: PLANNED, panels: "check" }), { width: 360 });
  await pasteLog(page, DUMP);
  const found = await faults(page);
  assert.equal(found.length, 2);
  assert.match(found[0], /gpu003.*rack\d+.*U\d+.*miswired.*Swap the plugs in gpu003.*gpu006/s);
  assert.match(found[1], /gpu006.*rack\d+.*U\d+.*miswired.*swap listed for gpu003.*only once/s);
  assert.deepEqual(await violations(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);

  await pasteLog(page, DUMP.replaceAll("gpu00", "node"));
  await retype(field(page, "Servers' names"), "node{n}");
  assert.deepEqual(
    await faults(page),
    found.map((fault) => fault.replaceAll("gpu00", "node")),
  );
});

test("a fabric that is not this design offers the nearest one, and the workload stays", async () => {
  const page = await site.open(tag({ scenario: { gpus: 2048, training: {} }, panels: "check" }));
  await pasteLog(page, DUMP);
  assert.match(await panelText(page), /The nearest design is 64 GPUs/);
  await page.getByRole("button", { name: "Apply: 64 GPUs" }).click();
  await settled(page);
  const { servers, networks, training } = await planOf(page);
  assert.deepEqual([servers, networks.compute.switches], [8, DUMP.match(/^Switch/gm).length]);
  assert.ok(training);
  assert.equal((await faults(page)).length, 2);
});
