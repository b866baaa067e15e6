// The widget's size, and how long it takes from an input event to its next frame, in Chromium.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { launch, serve } from "../tests/browser/support/browser.mjs";
import { PANELS } from "../tests/browser/support/site.mjs";
import { report } from "./support/report.mjs";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const FRAME_MS = 16.7;
const GPU_COUNTS = [64, 256, 512, 1000, 1024, 2048, 4096, 8192, 16_384];

/** Enters each count as a frame starts, and times all of that frame: script, style, layout and paint. */
async function timeChanges(input, counts) {
  const times = [];
  for (const gpus of counts) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = gpus;
    input.dispatchEvent(new Event("input"));
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    times.push(performance.now() - start);
  }
  return times;
}

/** The longest that the page goes without a chance to handle a key, while a search runs to its end. */
async function longestPause(input, gpus) {
  input.value = gpus;
  input.dispatchEvent(new Event("input"));
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  let longest = 0;
  while (input.getRootNode().querySelector('[aria-busy="true"]')) {
    const start = performance.now();
    await scheduler.postTask(() => {});
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

const compressedKb = (compress, ...names) =>
  names.reduce((sum, name) => sum + compress(readFileSync(join(DIST, name))).length / 1000, 0);
const gzip = (bytes) => gzipSync(bytes, { level: 9 });
const slim = ["widget-slim.js", "fabricalc.wasm"];
report("single file, gzipped", compressedKb(gzip, "widget.js"), "KB", { atMost: 600 });
report("slim entry and its wasm, gzipped", compressedKb(gzip, ...slim), "KB", { atMost: 300 });
report("slim entry and its wasm, with Brotli", compressedKb(brotliCompressSync, ...slim), "KB");

const server = await serve(DIST);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 1200 } });
await page.addInitScript(() => {
  window.firstAnswer = new Promise((resolve) =>
    addEventListener("fabricalc-change", () => resolve(performance.now())),
  );
});
await page.goto(`${server.origin}/index.html`);
report("page load to first answer", await page.evaluate(() => window.firstAnswer), "ms");
const fetched = await page.evaluate(() =>
  performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
);
const lazy = fetched.filter((path) => path.includes("lazy"));
report("lazy entry to its first answer, gzipped", compressedKb(gzip, ...lazy), "KB", {
  atMost: 350,
});

const gpus = page.getByLabel("GPUs", { exact: true });
for (const panel of PANELS) {
  await page.locator(`#tab-${panel}`).click();
  await gpus.evaluate(timeChanges, GPU_COUNTS);
  const times = await gpus.evaluate(timeChanges, Array(5).fill(GPU_COUNTS).flat());
  report(`input to paint, ${panel}`, median(times), "ms", { atMost: FRAME_MS });
}

await page.locator("#tab-compare").click();
const pauses = [];
for (const count of [4096, 4104, 4096, 4104, 4096])
  pauses.push(await gpus.evaluate(longestPause, count));
report("longest pause during a search at 4,096 GPUs", median(pauses), "ms", { atMost: FRAME_MS });

await browser.close();
server.close();
