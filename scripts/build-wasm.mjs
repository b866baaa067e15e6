// Compiles the core to wasm/pkg twice: for speed, as the default entry's engine, and for size, as every other's.
// With FABRICALC_UNOPTIMISED set it compiles once and skips optimisation, for a quick edit-and-reload loop.

import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { useToolchain } from "./toolchain.mjs";
import { bind, compile, optimise, wasmOpt } from "./wasm/compile.mjs";
import { takeApart } from "./wasm/module.mjs";
import { pack } from "./wasm/pack.mjs";
import { cutInTwo } from "./wasm/pieces.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const dev = Boolean(process.env.FABRICALC_UNOPTIMISED);
const OUT = "wasm/pkg";
const WIDGET_OUT = join(OUT, "widget");
const GLUE = "fabricalc.js";
const NOT_IN_WIDGET = "wasm/not-in-widget.json";

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const RECIPE = [
  fileURLToPath(import.meta.url),
  NOT_IN_WIDGET,
  ...["scripts/wasm", "wasm/js/packed"].flatMap(filesIn),
];

const packed = (parts) => pack(parts, dev ? 1 : 7);

function embed(name, text) {
  writeFileSync(join(OUT, `${name}.js`), `export default "${text}";\n`);
  writeFileSync(
    join(OUT, `${name}.d.ts`),
    "declare const packed: string;\nexport default packed;\n",
  );
  console.error(`${name}: ${Math.round((text.length * 3) / 4000)} KB`);
}

/** Compiles, and then runs `finish` on the bound module unless `folder` already holds its outcome. */
async function build(profile, folder, finish) {
  const compiled = await compile(profile);
  const hash = createHash("sha256");
  for (const path of [compiled, ...RECIPE]) hash.update(readFileSync(path));
  const [digest, stamp] = [hash.digest("hex"), join(folder, "built-from")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  await finish(await bind(compiled, folder));
  writeFileSync(stamp, digest);
}

async function finishEngine(path) {
  await optimise(path);
  embed("packed", packed(takeApart(readFileSync(path))));
}

/** Without the functions that the element never calls, or hints of alignment, which cost 10 KB. */
async function pruned(path) {
  const unused = JSON.parse(readFileSync(NOT_IN_WIDGET, "utf8"));
  const removals = unused.map((name) => `--remove-exports=${name}`);
  const output = join(WIDGET_OUT, "pruned.wasm");
  await wasmOpt(path, output, [...removals, "--remove-unused-module-elements", "--dealign"]);
  return output;
}

/** The slim entries' file, and the other entries' engine: whole, and in two pieces. */
async function finishWidget(path) {
  await optimise(path);
  const module = readFileSync(await pruned(path));
  const { first, rest } = await cutInTwo(module, join(WIDGET_OUT, GLUE));
  embed("packed-widget", packed(takeApart(module)));
  embed("packed-first", packed(first));
  embed("packed-rest", packed(rest));
}

/** One module serves every entry, and is all of the lazy entry's first piece. */
function finishUnoptimised(path) {
  const whole = packed(takeApart(readFileSync(path)));
  for (const name of ["packed", "packed-widget", "packed-first"]) embed(name, whole);
  embed("packed-rest", packed({ before: Buffer.alloc(0), bodies: [], after: Buffer.alloc(0) }));
  rmSync(WIDGET_OUT, { recursive: true, force: true });
  cpSync(path, join(WIDGET_OUT, "fabricalc_bg.wasm"));
}

async function buildBoth() {
  // Each compilation ends in a long step on one core, so two take little longer than one.
  await Promise.all([build("wasm", OUT, finishEngine), build("widget", WIDGET_OUT, finishWidget)]);
  const [glue, widgetGlue] = [OUT, WIDGET_OUT].map((folder) => readFileSync(join(folder, GLUE)));
  if (!glue.equals(widgetGlue)) throw new Error("The two engines must share their glue.");
}

useToolchain();
await (dev ? build("dev", OUT, finishUnoptimised) : buildBoth());
