import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { build } from "esbuild";
import { ROOT } from "./support/package.mjs";

const { outputFiles } = await build({
  entryPoints: [`${ROOT}/www/text/format.ts`],
  bundle: true,
  format: "esm",
  write: false,
});
const { Format } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

test("English numbers are written as Rust and Python write them", () => {
  const table = JSON.parse(readFileSync(`${ROOT}/tests/formats.json`, "utf8"));
  const methods = { count: "number", size: "bytes", binary_size: "binaryBytes", power: "kw" };
  const format = Format.of("en");
  // Money alone follows the locale's own pattern.
  for (const [kind, cases] of Object.entries(table).filter(([kind]) => kind !== "money"))
    for (const [value, text] of cases)
      assert.equal(format[methods[kind] ?? kind](value).replace("\u00a0", " "), text, kind);
});

test("whatever a locale writes, it reads back", () => {
  for (const locale of "en en-IN de de-CH fr es pt-BR pl sv tr ja zh ar-EG".split(" ")) {
    const format = Format.of(locale);
    const cases = [
      [1_234_567.25, format.exact(1_234_567.25)],
      [-0.125, format.exact(-0.125)],
      [15e12, format.compact(15e12), { whole: true }],
      [1.25e6, format.compact(1.25e6), { whole: true }],
      [90e6, format.wholeMoney(90e6, "USD"), { whole: true }],
      [1.5e6, format.roughMoney(1.5e6, "EUR"), { whole: true }],
      [2.5, format.money(2.5, "EUR")],
      [0.077, format.exactPercent(0.077)],
      [0.077, format.exactPercent(0.077), { unit: "%" }],
      [2500, format.kw(2500), { unit: "kW", whole: true }],
      [2e15, format.bytes(2e15), { unit: "bytes" }],
      [1600, format.gbps(1600), { unit: "Gb/s" }],
      [0.25, format.time(0.25), { unit: "s" }],
      [600, format.time(600), { unit: "s" }],
      [60, format.days(60), { unit: "days" }],
    ];
    for (const [value, text, expected] of cases)
      assert.equal(format.parse(text, expected), value, `${locale}: ${text}`);
  }
});

test("what people type is read as they mean it, or else refused", () => {
  const whole = { whole: true };
  const cases = [
    ["de", "2,000", whole, 2000],
    ["de", "2.000", whole, 2000],
    ["de", "$90,000,000", whole, 90e6],
    ["de", "1,250", {}, 1.25],
    ["de", "1.5", {}, 1.5],
    ["de", "1,5 Mrd. €", whole, 1.5e9],
    ["de", "15T", whole, 15e12],
    ["en", "2.000", whole, 2000],
    ["en", "1.500T", whole, 1.5e12],
    ["en", "5m", whole, 5e6],
    ["en", "5M$", whole, 5e6],
    ["en", "CA$1.5B", whole, 1.5e9],
    ["en", "40M USD", whole, 40e6],
    ["en", "1e9", whole, 1e9],
    ["en", "80", { unit: "%" }, 0.8],
    ["en", "8 weeks", { unit: "days" }, 56],
    ...["many", "2,04", "1.2.3", "5 apples", "8x8", "3:1", "2 MW", "$90MM", ""].map((text) => [
      "en",
      text,
      whole,
      text,
    ]),
  ];
  for (const [locale, text, expected, value] of cases)
    assert.equal(Format.of(locale).parse(text, expected), value, `${locale}: ${text}`);
});

test("a range names its unit once", () => {
  const format = Format.of("en");
  assert.equal(format.range(format.days(53), format.days(73.6)), "53–73.6 days");
  assert.equal(format.range(format.time(0.9), format.time(1.2)), "900\u00a0ms–1.2\u00a0s");
});
