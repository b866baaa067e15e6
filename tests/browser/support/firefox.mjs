/** Stock Firefox, driven over WebDriver BiDi. Playwright needs a build of its own. */

import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { programPath } from "./browser.mjs";

const PATIENCE_MS = 60_000;

export function launchFirefox(downloadFolder) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: programPath("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: { width: 1200, height: 900 },
    timeout: PATIENCE_MS,
    extraPrefsFirefox: {
      // Without names it can reach only the test's own server.
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      // Its own request for an icon would count against a page's policy.
      "browser.chrome.site_icons": false,
      "browser.download.folderList": 2,
      "browser.download.dir": downloadFolder,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}

/** Puppeteer's own waiting compiles text in the page, which the strict policy forbids. */
export async function eventually(what, look) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await pause(50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** Works a page or a frame, and the calculator in it, as a visitor does. */
export function visitorOf(scope) {
  const match = (selector, words) => {
    const roots = [document.querySelector("fabric-calculator")?.shadowRoot, document];
    const all = roots.flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
    return all.find((one) => `${one.ariaLabel} ${one.textContent}`.includes(words));
  };
  const find = (selector, words = "") =>
    eventually(`${selector} ${words}`, async () =>
      (await scope.evaluateHandle(match, selector, words)).asElement(),
    );
  const click = async (selector, words) => (await find(selector, words)).click();
  return {
    find,
    click,
    plan: () => scope.evaluate(() => document.querySelector("fabric-calculator").plan),
    async retype(selector, text) {
      const control = await find(selector);
      await control.evaluate((input) => input.select());
      await control.type(text);
      await control.press("Tab");
    },
    async shareLink() {
      await click(".actions button", "Share");
      return (await find(".link input")).evaluate(({ value }) => value);
    },
  };
}
