// The default entry's unpacker, against an independent packer.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { compress } from "lzma1";
import { importTypeScript } from "../../scripts/wasm/typescript.mjs";
import packed from "../../wasm/pkg/packed.js";
import first from "../../wasm/pkg/packed-first.js";
import rest from "../../wasm/pkg/packed-rest.js";
import widget from "../../wasm/pkg/packed-widget.js";

const { assemble, join } = await importTypeScript("wasm/js/packed/assemble.ts");
const { inflate } = await importTypeScript("wasm/js/packed/lzma.ts");
const { unpack } = await importTypeScript("wasm/js/packed/unpack.ts");

test("the default entry carries exactly the module that was built for it", async () => {
  const wasm = await readFile(new URL("../../wasm/pkg/fabricalc_bg.wasm", import.meta.url));
  assert.ok(wasm.equals(assemble(unpack(packed))));
});

test("the lazy entry's two pieces make up the single file's engine", () => {
  const joined = assemble(join(unpack(first), unpack(rest)));
  assert.ok(Buffer.from(joined).equals(assemble(unpack(widget))));
});

test("short, repetitive and patternless data come back as they were", () => {
  const noise = Array.from(
    { length: 5000 },
    (_, index) => Math.imul(index, index * 2654435761) >>> 24,
  );
  for (const bytes of [
    [7],
    Array(5000).fill(255),
    noise,
    [...noise, ...noise.slice(9), ...noise],
  ]) {
    assert.deepEqual([...inflate(compress(Uint8Array.from(bytes), 1))], bytes);
  }
});
