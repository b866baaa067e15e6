// Adds the element, its types and manifest, and the pages to dist/. Run it after the engine's bundle.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import manifest from "./manifest.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const common = {
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome123", "firefox126", "safari17.5"],
};

/** The element adopts its styles as text, since a strict policy forbids style elements. */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ ...common, entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** A worker's script travels as text, since an entry may be all that its host has copied. */
const scriptAsText = {
  name: "script-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path, suffix }) => {
      if (suffix !== "?script") return undefined;
      const options = { ...common, entryPoints: [path], format: "esm", write: false };
      return { contents: (await build(options)).outputFiles[0].text, loader: "text" };
    });
  },
};

/** A minifier leaves templates as they are, with the source's indentation. */
const unindented = {
  name: "unindented",
  setup(bundler) {
    bundler.onLoad({ filter: /www.(inputs|panels|start|view).[\w-]+\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^ +/gm, ""),
      loader: "ts",
    }));
  },
};

const modules = {
  ...common,
  // Escapes keep the scripts right whatever character set their host declares.
  charset: "ascii",
  entryNames: "[name]",
  outdir: "dist",
  format: "esm",
  plugins: [cssAsText, scriptAsText, unindented],
};

await build({
  ...modules,
  entryPoints: [
    "www/widget.ts",
    "www/widget-slim.ts",
    "www/pages/demo.ts",
    "www/pages/iframe.ts",
    "www/pages/builder.ts",
  ],
});

// The hashes keep a cache from joining pieces of two releases.
await build({
  ...modules,
  entryPoints: ["www/widget-lazy.ts"],
  splitting: true,
  chunkNames: "lazy/[name]-[hash]",
});

await build({
  ...common,
  entryPoints: ["www/pages/iframe-host.ts"],
  outdir: "dist",
  format: "iife",
});

// No rules.json: copying a release over a vendor's folder would replace theirs, and unlock their iframe.
for (const file of ["index.html", "iframe.html", "builder.html", "pages.css"]) {
  copyFileSync(`www/pages/${file}`, `dist/${file}`);
}

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The JSON files of a folder, as one object. */
function joined(folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return Object.assign({}, ...files.map((file) => readJson(`${folder}/${file}`)));
}

function writeLabels(file, labels, messages) {
  const asLabels = Object.entries(messages).map(([id, text]) => [`message.${id}`, text]);
  const all = { ...labels, ...Object.fromEntries(asLabels) };
  writeFileSync(file, `${JSON.stringify(all, null, 2)}\n`);
}

/** A word to translate, as against a maker's name and a model number. */
const ENGLISH_WORD = /^(Generic|Dense) |[ (][a-z]{2}/;

const engine = await import("../dist/index.js");
await engine.init();
const parts = Object.values(engine.catalog()).filter(Array.isArray).flat();
const names = [
  ...parts.map(({ name }) => name).filter((name) => ENGLISH_WORD.test(name)),
  ...readJson("www/text/made-up-names.json"),
].map((name) => [`name.${name}`, name]);
writeLabels("dist/labels.json", joined("www/text/labels"), {
  ...engine.englishMessages(),
  ...Object.fromEntries(names),
});
writeLabels("dist/labels-de.json", joined("www/text/de"), joined("www/text/de/messages"));

writeFileSync("dist/custom-elements.json", `${JSON.stringify(manifest, null, 2)}\n`);
writeFileSync(
  "dist/widget.d.ts",
  readFileSync("www/contract.ts", "utf8").replace("../wasm/js/api.js", "./api.js"),
);
