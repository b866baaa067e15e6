import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { button, field, switches, tag, useSite } from "./support/site.mjs";
import { enter, hasFocusWithin, openSettings, violations } from "./support/visitor.mjs";

const site = useSite();

/** A form that posts to its own page. */
const form = (content) => `<form method="post">${content}<button>Send</button></form>`;
const calculator = (attributes) => tag({ name: "design", panels: "", ...attributes });

/** Notes what the form would send from now on, and keeps the page where it is. */
async function catchPosts(page) {
  await page.evaluate(() => {
    window.posts = [];
    addEventListener("submit", (event) => {
      event.preventDefault();
      window.posts.push(Object.fromEntries(new FormData(event.target)));
    });
  });
  return () => page.evaluate(() => window.posts);
}

// Chromium warns of an invalid field that it cannot prompt at, and any warning fails a test.
test("a form waits for a design, and says so, while loading and after a failure", async () => {
  const page = await site.visit(site.server.add("/blank.html", ""), { expectErrors: /404/ });
  const gate = new EventTarget();
  const isReleased = once(gate, "open");
  await page.route("**/slow.json", async (route) => {
    await isReleased;
    await route.fulfill({ json: {} });
  });
  await page.goto(site.publish(form(calculator({ catalog: "/slow.json" }))));
  await page.locator(".loading").waitFor();
  const posts = await catchPosts(page);
  await button(page, "Send").click();
  assert.deepEqual(await posts(), []);
  assert.ok(await hasFocusWithin(page.locator(".loading")));

  gate.dispatchEvent(new Event("open"));
  await switches(page);
  await button(page, "Send").click();
  assert.ok(JSON.parse((await posts())[0].design).items.length);

  await page.locator("fabric-calculator").evaluate((element) => {
    element.catalog = "/nowhere.json";
  });
  await page.locator(".failed").waitFor();
  await button(page, "Send").click();
  assert.equal((await posts()).length, 1);
  assert.ok(await hasFocusWithin(page.locator(".failed")));
});

test("a bad field that is out of sight stops the form with a prompt in sight", async () => {
  const page = await site.open(form(calculator()));
  const posts = await catchPosts(page);
  await openSettings(page, "site");
  await enter(field(page, "PUE"), "0");
  await button(page, "All settings").click();
  await button(page, "Send").click();
  assert.deepEqual(await posts(), []);
  assert.ok(await page.locator(".frame :focus").isVisible());
  assert.match(await page.locator(".frame").innerText(), /PUE/);

  await button(page, "Undo").click();
  await button(page, "Send").click();
  assert.equal((await posts()).length, 1);
});

test("a double click asks once, under the name that the property gives", async () => {
  const page = await site.open(form(`<input aria-label="Email" required>${tag({ panels: "" })}`));
  const posts = await catchPosts(page);
  await page.locator("fabric-calculator").evaluate((element) => {
    element.name = "cluster";
  });
  const ask = button(page, "Request a quote");
  await ask.click();
  assert.deepEqual(await posts(), [], "the host's own field is empty");

  await enter(field(page, "Email"), "a@b");
  await ask.dblclick();
  assert.deepEqual((await posts()).map(Object.keys), [["cluster"]]);

  await enter(field(page, "GPUs"), "64");
  await ask.click();
  assert.equal(JSON.parse((await posts())[1].cluster).scenario.gpus, 64);
});

test("a disabled fieldset disables the calculator, and sends nothing of it", async () => {
  const page = await site.open(form(`<fieldset disabled>${calculator()}</fieldset>`));
  const posts = await catchPosts(page);
  const usable = page.locator(".frame :is(input, select, button):enabled");
  assert.equal(await usable.count(), 0);
  assert.deepEqual(await violations(page), []);
  await button(page, "Send").click();
  assert.deepEqual(await posts(), [{}]);

  await page.locator("form > fieldset").evaluate((fieldset) => {
    fieldset.disabled = false;
  });
  await enter(field(page, "GPUs"), "2048");
  assert.equal(await switches(page), "96");
});

test("Back after sending the form finds the design as it was left", async () => {
  const page = await site.open(form(calculator()));
  await enter(field(page, "GPUs"), "2048");
  await Promise.all([page.waitForEvent("load"), button(page, "Request a quote").click()]);
  assert.equal(await switches(page), "24", "a new visit starts afresh");
  await page.goBack();
  assert.equal(await switches(page), "96");
  const sent = await page.evaluate(() => new FormData(document.forms[0]).get("design"));
  assert.equal(JSON.parse(sent).scenario.gpus, 2048);
});
