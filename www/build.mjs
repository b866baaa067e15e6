// Adds the element, its types and manifest, and the pages to dist/. Run it after the engine's bundle.

import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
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

/** The element exports no function of the engine, so it carries only those that it calls. */
const prunedEngine = {
  name: "pruned-engine",
  setup(bundler) {
    bundler.onResolve({ filter: /\/packed\.js$/ }, () => ({
      path: resolve("wasm/pkg/packed-widget.js"),
    }));
  },
};

await build({
  ...common,
  // Escapes keep the scripts right whatever character set their host declares.
  charset: "ascii",
  entryPoints: [
    "www/widget.ts",
    "www/widget-slim.ts",
    "www/pages/demo.ts",
    "www/pages/iframe.ts",
    "www/pages/builder.ts",
  ],
  entryNames: "[name]",
  outdir: "dist",
  format: "esm",
  plugins: [cssAsText, prunedEngine],
});

await build({
  ...common,
  entryPoints: ["www/pages/iframe-host.ts"],
  outdir: "dist",
  format: "iife",
});

for (const file of ["index.html", "iframe.html", "builder.html", "pages.css", "rules.json"]) {
  copyFileSync(`www/pages/${file}`, `dist/${file}`);
}
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const labels = readdirSync("www/text/labels").map((file) => readJson(`www/text/labels/${file}`));
writeFileSync("dist/labels.json", `${JSON.stringify(Object.assign({}, ...labels), null, 2)}\n`);
writeFileSync("dist/custom-elements.json", `${JSON.stringify(manifest, null, 2)}\n`);
writeFileSync(
  "dist/widget.d.ts",
  readFileSync("www/contract.ts", "utf8").replace("../wasm/js/api.js", "./api.js"),
);
