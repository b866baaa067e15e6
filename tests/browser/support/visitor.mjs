/** What a visitor does with their hands, and what a test then asks. */

import axe from "axe-core";

/** Types over whatever the field holds, key by key, and stays in it. */
export async function typeOver(control, text, delay = 0) {
  await control.selectText();
  await control.pressSequentially(text, { delay });
}

/** The same, and then leaves the field. */
export async function enter(control, text) {
  await typeOver(control, text);
  await control.blur();
}

/** Replaces the whole scenario in the JSON settings. */
export async function pasteScenario(scope, scenario) {
  await openSettings(scope, "json");
  await scope.locator("#json").fill(JSON.stringify(scenario));
  await scope.locator("#json").blur();
}

export async function openSettings(scope, group) {
  const toggle = scope.getByRole("button", { name: "All settings" });
  if ((await toggle.getAttribute("aria-expanded")) !== "true") await toggle.click();
  await scope.locator(`#group-${group}`).click();
}

export async function openFile(page, content) {
  await page.locator(".menu summary").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Open…" }).click(),
  ]);
  const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer });
}

/** The scenario in a link's first design, read without the engine. */
export function linked(url) {
  const [, payload] = new URL(url).hash.split(".");
  return payload && JSON.parse(Buffer.from(payload, "base64url"));
}

export const hasFocusWithin = (locator) =>
  locator.evaluate((element) => element.matches(":focus-within"));

export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations: found } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"] }),
  );
  return found.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
}
