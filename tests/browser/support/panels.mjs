/** Working a panel as a visitor does. */

import { enter } from "./visitor.mjs";

export const panelText = (page) => page.locator(".panel").innerText();

/** Waits for the panel's slow work. */
export const settled = (page) =>
  page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });

/** Replaces a field's text key by key, leaves it, and waits for the work that this starts. */
export async function retype(control, text) {
  await control.clear();
  await enter(control, text);
  await settled(control.page());
}

/** Gives the calculator a new starting scenario, which is quicker than a new page. */
export async function restart(page, scenario) {
  await page.locator("fabric-calculator").evaluate(
    (element, start) =>
      new Promise((resolve) => {
        element.addEventListener("fabricalc-change", resolve, { once: true });
        element.scenario = start;
      }),
    scenario,
  );
  await settled(page);
}

export async function pasteLog(page, log) {
  await page.locator(".panel textarea").fill(log);
  await settled(page);
}
