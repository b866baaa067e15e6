import assert from "node:assert/strict";
import { test } from "node:test";
import { allReduceLog } from "./support/logs.mjs";
import { pasteLog } from "./support/panels.mjs";
import {
  button,
  field,
  PANELS,
  shareLink,
  showPanel,
  switches,
  tag,
  useSite,
} from "./support/site.mjs";
import { violations } from "./support/visitor.mjs";

const site = useSite();

const BUSY_SCENARIO = {
  gpus: 512,
  fabric: { technology: "roce", oversubscription: 2 },
  site: { servers_per_rack: 4, rack_kw: 40 },
  finance: { rent_per_gpu_hour: 2.5 },
  jobs: { days: 3 },
  growth: { gpus: 4096 },
  training: {},
  inference: {},
};

/** Puts the calculator in each state in turn. */
async function eachState(page, inspect) {
  for (const panel of PANELS) {
    await showPanel(page, panel);
    if (panel === "check") await pasteLog(page, allReduceLog(512, 40));
    await inspect(panel);
  }
  await showPanel(page, "bom");
  for (const name of ["As a quote", "Own or rent"]) {
    await button(page, name).click();
    await inspect(name);
  }
  await showPanel(page, "findings");
  await page.locator(".headline").first().click();
  await button(page, "All settings").click();
  await shareLink(page);
  await inspect("settings, working and link");
  await page.locator("summary").click();
  await inspect("menu");
  await page.locator("#group-json").focus();
  await page.locator("#group-json").click();
  await field(page, "GPUs").fill("0");
  await inspect("stale");
}

for (const theme of ["light", "dark"]) {
  test(`axe finds nothing in any panel, in ${theme}`, async () => {
    const page = await site.open(tag({ theme, scenario: BUSY_SCENARIO, "quote-button": "" }));
    await eachState(page, async (state) => assert.deepEqual(await violations(page), [], state));
  });

  test(`axe finds nothing on the demo, builder and iframe pages, in ${theme}`, async () => {
    for (const name of ["index", "builder", "iframe"]) {
      const page = await site.visit(`/fabricalc/${name}.html`, { colorScheme: theme });
      await switches(page);
      assert.deepEqual(await violations(page), [], name);
    }
  });
}

test("at 360 px nothing sticks out or is cut off", async () => {
  const page = await site.open(tag({ scenario: BUSY_SCENARIO, "quote-button": "" }), {
    width: 360,
  });
  const strays = () =>
    page.locator(".frame").evaluate((frame) => {
      const edges = frame.getBoundingClientRect();
      const isOut = (element) => {
        const { left, right, width } = element.getBoundingClientRect();
        return width > 0 && (left < edges.left - 1 || right > edges.right + 1);
      };
      const shown = [...frame.querySelectorAll("*")].filter((element) => element.checkVisibility());
      return shown.filter(isOut).map((element) => element.outerHTML.slice(0, 80));
    });
  await eachState(page, async (state) => {
    assert.deepEqual(await strays(), [], state);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, state);
  });
});

test("it works by keyboard alone", async () => {
  const page = await site.open();
  const { keyboard } = page;
  const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus-visible"));
  const tabTo = async (locator) => {
    for (let presses = 0; presses < 40 && !(await hasFocus(locator)); presses++)
      await keyboard.press("Tab");
    assert.ok(await hasFocus(locator), String(locator));
  };

  await tabTo(page.locator("summary"));
  await keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "Save" }));
  await keyboard.press("Escape");
  assert.ok(
    (await page.locator(".menu-items").isHidden()) && (await hasFocus(page.locator("summary"))),
  );

  await tabTo(field(page, "GPUs"));
  await keyboard.type("768");
  await tabTo(page.getByRole("slider"));
  await keyboard.press("ArrowRight");
  assert.equal(await switches(page), "48");

  await tabTo(page.locator('[data-figure="power"]'));
  await keyboard.press("Space");
  assert.ok(await page.locator(".working").isVisible());

  await tabTo(page.locator("#tab-topology"));
  await keyboard.press("End");
  await keyboard.press("ArrowLeft");
  await page.locator('[aria-busy="false"]').waitFor();
  await tabTo(button(page, "Apply: Ethernet (RoCE)"));
  await keyboard.press("Enter");
  assert.equal(await field(page, "Fabric").inputValue(), "roce");
});
