// Bundles the engine's two entries, with their types and the wasm file, into dist/.

import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: ["wasm/js/index.ts", "wasm/js/slim.ts"],
  outdir: "dist",
  bundle: true,
  format: "esm",
  target: "es2022",
});
copyFileSync("wasm/pkg/widget/fabricalc_bg.wasm", "dist/fabricalc.wasm");
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "wasm/js"], {
  stdio: ["ignore", 2, 2],
});
