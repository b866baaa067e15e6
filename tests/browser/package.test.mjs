import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { ROOT } from "./support/package.mjs";
import { useSite } from "./support/site.mjs";

const site = useSite();
const packed = (name) => readFileSync(join(site.package.dist, name));
const gzippedKb = (...names) =>
  names.reduce((sum, name) => sum + gzipSync(packed(name), { level: 9 }).length / 1000, 0);

test("publint is clean", () => {
  const report = execFileSync("npx", ["publint", "run", "--strict", site.package.tarball], {
    cwd: ROOT,
  });
  assert.match(String(report), /All good/);
});

test("the element imports no function that its engine leaves out", () => {
  const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
  const sources = readdirSync(join(ROOT, "www"), { recursive: true }).filter((name) =>
    name.endsWith(".ts"),
  );
  const imports = sources.flatMap(
    (name) => read("www", name).match(/import \{[^}]*\} from "[./]*wasm\/js\//g) ?? [],
  );
  const imported = new Set(imports.join().match(/\w+/g));
  assert.ok(imported.has("plan"));
  const leftOut = JSON.parse(read("wasm/not-in-widget.json"));
  assert.deepEqual(
    leftOut.filter((name) => imported.has(name)),
    [],
  );
});

test("the single file gzips to 600 KB at most", (t) => {
  const size = gzippedKb("widget.js");
  t.diagnostic(`${size} KB`);
  assert.ok(size <= 600, `${size} KB`);
});

// A ceiling against growth: half as much again as the single file, which is pruned and packed.
// `make bench` reports the target.
test("the slim entry and its wasm have not grown past 900 KB gzipped", (t) => {
  const size = gzippedKb("widget-slim.js", "fabricalc.wasm");
  t.diagnostic(`${size} KB`);
  assert.ok(size <= 900, `${size} KB`);
});

test("a server can import any entry, which leaves its globals alone", async () => {
  const globals = Object.keys(globalThis);
  for (const entry of ["widget.js", "widget-lazy.js", "widget-slim.js"])
    await import(join(site.package.dist, entry));
  await new Promise(setImmediate);
  assert.deepEqual(Object.keys(globalThis), globals);
});

test("the manifest and the manual list what the element has", async () => {
  const [element] = JSON.parse(packed("custom-elements.json")).modules[0].declarations;
  const names = (entries) => entries.map(({ name }) => name).sort();
  const code = String(packed("widget-slim.js"));
  const found = (pattern) =>
    [...new Set([...code.matchAll(pattern)].flatMap(([, list]) => list.split(" ")))].sort();

  const page = await site.open();
  const observed = await page.evaluate(
    () => customElements.get("fabric-calculator").observedAttributes,
  );
  assert.deepEqual(names(element.attributes), observed.sort());
  assert.deepEqual(names(element.cssProperties), found(/var\((--fabricalc-[\w-]+)/g));
  assert.deepEqual(names(element.cssParts), found(/ part=(?:\$\{\w+\?)?"([\w -]+)"/g));
  assert.deepEqual(names(element.slots), found(/<slot name="(\w+)"/g));

  const manual = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");
  const listed = ["attributes", "events", "slots", "cssProperties", "cssParts"].flatMap((kind) =>
    names(element[kind]),
  );
  assert.deepEqual(
    listed.filter((name) => !manual.includes(`\`${name}\``)),
    [],
  );
});
