// Plans, sweeps and searches in Node, on the build that ships.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { init, plan, readPrices, recommend, sizeCluster, sweep } from "fabricalc";
import * as slim from "fabricalc/slim";
import { medianMs, mediansMs, report } from "./support/report.mjs";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const printed = (command, ...args) => Number(execFileSync(command, args, { encoding: "utf8" }));

const started = performance.now();
await init();
report("init()", performance.now() - started, "ms");
report(
  "wasm, gzipped",
  gzipSync(readFileSync(path("../dist/fabricalc.wasm")), { level: 9 }).length / 1000,
  "KB",
);

const [small, large] = [16_384, 163_840];
const [smallMs, largeMs] = [small, large].map((gpus) => medianMs(() => plan({ gpus }), 201));
const [smallBytes, largeBytes] = [small, large].map((gpus) =>
  printed(process.execPath, path("support/plan-memory.mjs"), gpus),
);
report("plan, 16,384 GPUs", smallMs, "ms", { atMost: 2 });
report("plan, ten times the GPUs", largeMs / smallMs, "times the time", { atMost: 10 });
report("plan, ten times the GPUs", largeBytes / smallBytes, "times the memory", { atMost: 10 });

const yardstick = printed(process.env.PYTHON ?? "python3", path("support/llm_analysis_rate.py"));
report("llm-analysis", yardstick, "step estimates/s");

for (const model of ["llama-3.1-70b", "deepseek-v3"]) {
  const scenario = { gpus: 4096, training: { model } };
  const planMs = medianMs(() => plan(scenario));
  const searchMs = medianMs(() => recommend(scenario), 9);
  const rate = (recommend(scenario).step_estimates / searchMs) * 1000;
  report(`${model} on 4,096 GPUs: plan with free parallelism`, planMs, "ms", { atMost: 10 });
  report(`${model} on 4,096 GPUs: recommend`, searchMs, "ms", { atMost: 300 });
  report(`${model} on 4,096 GPUs: step estimates`, rate / yardstick, "times llm-analysis", {
    atLeast: 50,
  });
}

await slim.init(readFileSync(path("../dist/fabricalc.wasm")));
const searches = [recommend, slim.recommend].map(
  (search) => () => search({ gpus: 4096, training: {} }),
);
const [defaultMs, slimMs] = mediansMs(searches, 9);
report("recommend on the slim entry", slimMs / defaultMs, "times the time");

const multiples = (step, count) => Array.from({ length: count }, (_, index) => step * (index + 1));
const fixedJob = {
  training: {
    model: "llama-3.1-70b",
    micro_batch: 1,
    recompute: "selective",
    parallelism: { tensor: 8, pipeline: 4, context: 1, expert: 1, virtual_stages: 1 },
  },
};
const axes = {
  gpus: multiples(256, 10),
  "fabric.oversubscription": [1, 2, 3, 7],
  "training.global_batch": multiples(128, 50),
  "training.sequence_length": multiples(256, 50),
};
const rows = sweep(fixedJob, axes).columns.step_s.filter((step) => step > 0).length;
const rowsPerS = (rows / medianMs(() => sweep(fixedJob, axes), 5)) * 1000;
const sweepName = `sweep of ${rows.toLocaleString("en")} rows with fixed parallelism`;
report(sweepName, rowsPerS, "rows/s");
report(sweepName, rowsPerS / yardstick, "times llm-analysis", { atLeast: 60 });

/** As `readPrices` gives it, with its report on each row that names no part. */
function priceList(unusedRows) {
  const unused = multiples(1, unusedRows).map((row) => `other-${row},${row}.50,SKU-${row}`);
  return readPrices(["Part,Price,SKU", "qm9700,30000.00,SKU-0", ...unused].join("\n"));
}

const halfAgain = { atMost: 1.5 };
const training = { gpus: 4096, training: {} };
const withPrices = [
  ["recommend", (prices) => recommend({ ...training, prices }), halfAgain],
  ["sizeCluster", (prices) => sizeCluster({ ...training, prices }, { max_days: 30 }), halfAgain],
  ["sweep", (prices) => sweep({ ...fixedJob, prices }, axes), halfAgain],
  // A plan takes a few milliseconds, less than to read such a list once and hand it back.
  ["plan", (prices) => plan({ ...training, prices }), {}],
];
const lists = [0, 3000, 20_000].map(priceList);
for (const [name, work, target] of withPrices) {
  const [shortMs, ...longMs] = mediansMs(
    lists.map((prices) => () => work(prices)),
    5,
  );
  longMs.forEach((ms, index) => {
    const unused = lists[index + 1].unmatched.length.toLocaleString("en");
    report(`${name} with ${unused} unused price rows`, ms / shortMs, "times the time", target);
  });
}
