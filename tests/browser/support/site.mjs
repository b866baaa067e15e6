/** A vendor's site with the packed package on it, under a strict policy. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import { launch, serve } from "./browser.mjs";
import { pack } from "./package.mjs";

export const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";

const attributeText = (value) =>
  (typeof value === "string" ? value : JSON.stringify(value))
    .replaceAll("&", "&amp;")
    .replaceAll('"', "&quot;");

export const tag = (attributes = {}, content = "") =>
  `<fabric-calculator${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${attributeText(value)}"`)
    .join("")}>${content}</fabric-calculator>`;

/** The iframe page asks for its rules, which a site need not have. */
const isAbsentRules = (message) =>
  message.location().url.endsWith("/fabricalc/rules.json") && message.text().includes("404");

/** Sets up the site for a test file. Any page error, console error or outside request fails its test. */
export function useSite() {
  const site = { problems: [], contexts: [] };
  let pages = 0;

  before(async () => {
    site.package = pack();
    site.server = await serve(site.package.dist, "/fabricalc/");
    site.server.add("/favicon.ico", "");
    site.browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(site.contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(site.problems.splice(0), []);
  });
  after(async () => {
    await site.browser?.close();
    site.server?.close();
  });

  site.visit = async (url, { width = 1200, expectErrors, ...options } = {}) => {
    const context = await site.browser.newContext({ viewport: { width, height: 900 }, ...options });
    site.contexts.push(context);
    const page = await context.newPage();
    const note = (text) => expectErrors?.test(text) || site.problems.push(text);
    page.on("pageerror", (error) => note(error.message));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type()) && !isAbsentRules(message))
        note(message.text());
    });
    page.on(
      "request",
      (request) =>
        /^(http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()) || note(request.url()),
    );
    await page.goto(new URL(url, site.server.origin).href);
    return page;
  };

  site.publish = (body, { script = "widget.js", policy = STRICT_POLICY } = {}) =>
    site.server.add(
      `/page-${++pages}.html`,
      `<!doctype html><html lang="en"><title>Vendor</title><script type="module" src="/fabricalc/${script}"></script>
      <main><h1>Vendor</h1>${body}</main></html>`,
      { "content-security-policy": policy },
    );

  /** Publishes a page, opens it and waits for the calculator to settle. */
  site.open = async (body = tag(), options = {}) => {
    const page = await site.visit(site.publish(body, options), options);
    await page.locator(".frame:not(.loading)").first().waitFor();
    return page;
  };
  return site;
}

export const field = (scope, name) => scope.getByLabel(name, { exact: true });
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const switches = (scope) => scope.locator('[data-figure="switches"] b').textContent();
export const shownText = (page) => page.locator(".frame").first().innerText();
export const planOf = (page) =>
  page
    .locator("fabric-calculator")
    .first()
    .evaluate(({ plan }) => plan);

export const PANELS = [
  "topology",
  "collectives",
  "workload",
  "racks",
  "bom",
  "reliability",
  "findings",
  "compare",
  "check",
];

export async function showPanel(page, name) {
  await page.locator(`#tab-${name}`).click();
  await page.locator('[aria-busy="true"]').waitFor({ state: "detached" });
}

export async function shareLink(scope) {
  await button(scope, "Share").click();
  return scope.locator(".link input").inputValue();
}

export async function download(page, name) {
  await page.locator("summary").click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(".menu-items").getByRole("button", { name }).click(),
  ]);
  return readFileSync(await file.path(), "utf8");
}

/** Leaves the page as it is when the print dialog opens, and gives the quote's text. */
export async function printQuote(page) {
  await page.evaluate(() => {
    window.print = () => {};
  });
  await button(page, "Print quote").click();
  await page.emulateMedia({ media: "print" });
  return page
    .locator("[data-fabricalc-quote]")
    .evaluate(({ shadowRoot }) => shadowRoot.textContent);
}

/** Collects the details of an event from now on. */
export async function record(page, type) {
  await page.evaluate((name) => {
    window[name] = [];
    addEventListener(name, ({ detail }) => window[name].push(detail));
  }, type);
  return () => page.evaluate((name) => window[name], type);
}
