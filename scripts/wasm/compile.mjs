// Compiles the core with one of Cargo's profiles, and optimises it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { WASM_TARGET } from "../toolchain.mjs";
import { withPanicsAsTraps } from "./panics.mjs";

async function run(command, ...args) {
  const [status] = await once(spawn(command, args, { stdio: ["ignore", 2, 2] }), "exit");
  if (status !== 0) throw new Error(`${command} failed`);
}

/** Gives the path of the compiled module. */
export async function compile(profile) {
  const isDev = profile === "dev";
  // Panics' locations hold source paths, and the builder's home folder should not ship.
  const remap = JSON.stringify([`--remap-path-prefix=${homedir()}=~`]);
  const flags = isDev ? [] : ["--config", `build.rustflags=${remap}`];
  const what = ["-p", "fabricalc-wasm", "--target", WASM_TARGET, "--profile", profile];
  await run("cargo", "build", ...what, ...flags);
  const target = process.env.CARGO_TARGET_DIR ?? "target";
  return resolve(target, WASM_TARGET, isDev ? "debug" : profile, "fabricalc_wasm.wasm");
}

/** Writes the glue and the module that goes with it into `folder`, and gives the module's path. */
export async function bind(compiled, folder) {
  // Without a default path the glue holds no URL for a bundler to rewrite or lose.
  const flags = ["--target", "web", "--omit-default-module-path", "--out-name", "fabricalc"];
  await run("wasm-bindgen", compiled, "--out-dir", folder, ...flags);
  allowRestarts(join(folder, "fabricalc.js"));
  return join(folder, "fabricalc_bg.wasm");
}

/** The glue ignores a second module, but an engine that starts in part is later replaced by the whole. */
function allowRestarts(glue) {
  const guard = /(function initSync\(module\) \{)\s*if \(wasm !== undefined\) return wasm;/;
  const source = readFileSync(glue, "utf8");
  if (!guard.test(source))
    throw new Error("wasm-bindgen's initSync has changed: see allowRestarts");
  writeFileSync(glue, source.replace(guard, "$1"));
}

export function wasmOpt(from, to, flags) {
  const program = fileURLToPath(import.meta.resolve("binaryen/bin/wasm-opt"));
  return run(process.execPath, program, from, "-o", to, ...flags);
}

/** Optimises a module in place. */
export async function optimise(path) {
  writeFileSync(path, withPanicsAsTraps(readFileSync(path)));
  await wasmOpt(path, path, [
    "-Oz",
    // Inlining a function into its one caller saves a few bytes, but compresses worse.
    "--one-caller-inline-max-function-size=0",
    // So does moving values between locals, which makes like code unlike.
    "--skip-pass=local-cse",
    "--skip-pass=simplify-locals",
    "--skip-pass=simplify-locals-nostructure",
    // Like functions then stand together.
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
  ]);
}
