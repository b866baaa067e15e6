// Finds or installs what a wasm build needs: a Rust with the wasm target, and wasm-bindgen.
// As a command, `node scripts/toolchain.mjs` prints the PATH that has both.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "fabricalc");

/** What a command prints, or `undefined` if it is missing or fails. */
function outputOf(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs an installer with its output on stderr, which keeps stdout for the PATH. */
function install(command, ...args) {
  console.error(`Installing: ${command} ${args.join(" ")}`);
  execFileSync(command, args, { stdio: ["ignore", 2, 2] });
}

function putFirstOnPath(folder) {
  process.env.PATH = join(folder, "bin") + delimiter + process.env.PATH;
}

function hasWasmTarget(rustc) {
  const library = outputOf(rustc, "--print", "target-libdir", "--target", WASM_TARGET);
  return library !== undefined && existsSync(library);
}

function useRust() {
  if (hasWasmTarget("rustc")) return;
  const folder = join(CACHE, `rust-${CONDA_RUST}`);
  if (hasWasmTarget(join(folder, "bin", "rustc"))) {
    putFirstOnPath(folder);
  } else if (outputOf("micromamba", "--version")) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    install("micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", ...packages);
    putFirstOnPath(folder);
  } else if (outputOf("rustup", "--version")) {
    install("rustup", "target", "add", WASM_TARGET);
  } else {
    throw new Error(`No Rust with the ${WASM_TARGET} target: install rustup or micromamba.`);
  }
}

/** The command must have exactly the version of the crate that is compiled in. */
function useWasmBindgen() {
  const lock = readFileSync(new URL("../Cargo.lock", import.meta.url), "utf8");
  const [, version] = lock.match(/name = "wasm-bindgen"\s+version = "([^"]+)"/);
  const matches = () => outputOf("wasm-bindgen", "--version")?.split(" ")[1] === version;
  if (matches()) return;
  const folder = join(CACHE, `wasm-bindgen-${version}`);
  putFirstOnPath(folder);
  if (matches()) return;
  // A debug build compiles in a third of the time and is quick enough for one small module.
  install(
    "cargo",
    "install",
    "wasm-bindgen-cli",
    "--version",
    version,
    "--debug",
    "--config",
    "profile.dev.debug=false",
    "--root",
    folder,
  );
}

/** Puts both tools on this process's PATH, installing them first if they are missing. */
export function useToolchain() {
  useRust();
  useWasmBindgen();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  useToolchain();
  console.log(process.env.PATH);
}
