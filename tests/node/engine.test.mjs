// The built npm package in Node: loading, and what the typed layer adds to the wasm glue.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { test } from "node:test";

const wasm = await readFile(new URL(import.meta.resolve("fabricalc/fabricalc.wasm")));
let copies = 0;
/** A copy of an entry that has not been started. */
const fresh = (entry) => import(`${import.meta.resolve(entry)}?${copies++}`);

const engine = await fresh("fabricalc");
await engine.init();

test("the default entry starts without the network, and says when it has not been started", async (t) => {
  t.mock.method(globalThis, "fetch", () => assert.fail("fetched"));
  const { init, plan } = await fresh("fabricalc");
  assert.throws(() => plan(), /await init\(\)/);
  await Promise.all([init(), init()]);
  assert.equal(plan().gpus, 512);
});

test("the slim entry names what a host sent in place of the module, and can try again", async (t) => {
  const server = createServer((request, response) => {
    response.writeHead(request.url === "/missing" ? 404 : 200, { "content-type": "text/html" });
    response.end(request.url === "/wrong-mime-type" ? wasm : "<!doctype html>");
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const host = `http://127.0.0.1:${server.address().port}`;

  const { init, plan } = await fresh("fabricalc/slim");
  await assert.rejects(init(), /needs the URL/);
  await assert.rejects(init(`${host}/missing`), /\/missing.*404/);
  await assert.rejects(init(`${host}/page`), /\/page.*text\/html/);
  await init(new URL("/wrong-mime-type", host));
  assert.equal(plan().gpus, 512);
});

test("bad input throws an InputError", () => {
  const misspelt = () => engine.plan({ fabric: { swtich: "qm9700" } });
  assert.throws(misspelt, engine.InputError);
  assert.throws(misspelt, { name: "InputError", code: "unknown_key", path: "fabric.swtich" });
});

test("content is text, a buffer or a view of part of one", () => {
  const text = "Part,Price\nqm9700,1000 €";
  const padded = new TextEncoder().encode(`xx${text}`);
  for (const content of [text, padded.subarray(2), padded.buffer.slice(2)]) {
    assert.equal(engine.readPrices(content).currency, "EUR");
  }
  assert.throws(() => engine.readPrices(new Blob([text])), /arrayBuffer/);
});

test("a list of sizes gives a list of collectives", () => {
  const sizes = engine.collective({}, "all_reduce", [1024, "1 MiB"]).map((each) => each.size_bytes);
  assert.deepEqual(sizes, [1024, 2 ** 20]);
});

test("a search in steps ends where recommend does", () => {
  const scenario = { gpus: 128, training: { model: "llama-3.1-8b" } };
  const search = new engine.Recommender(scenario);
  assert.ok(search.step() < 1);
  while (search.step(5) < 1);
  assert.deepEqual(search.finish(), engine.recommend(scenario));
  search.free();
  assert.throws(() => search.step(), /has ended/);
});

test("a share link gives the scenario back", () => {
  const link = engine.shareLink({ gpus: 64 }, new URL("https://example.com/"));
  assert.deepEqual(engine.readLink(link), { version: 1, gpus: 64 });
});

test("an error can be written in the host's language", () => {
  const templates = { too_many_gpus: "{gpus} GPUs sind zu viele" };
  assert.ok("too_many_gpus" in engine.englishMessages());
  assert.throws(
    () => engine.plan({ gpus: 2e6 }),
    ({ fault_translatable }) => {
      const [text] = engine.renderMessages([fault_translatable], {
        templates,
        group_separator: ".",
      });
      return text === "2.000.000 GPUs sind zu viele";
    },
  );
});

test("undefined removes a key, as null does", () => {
  const changed = engine.withValues({ gpus: 64, site: { pue: 1.2 } }, { "site.pue": undefined });
  assert.deepEqual(changed, { gpus: 64 });
});

test("a message that contains itself is refused", () => {
  const message = { id: "key_unknown", arguments: [] };
  message.arguments.push({ name: "remedy", kind: "phrase", message });
  assert.throws(() => engine.renderMessages([message]), { code: "limit_exceeded" });
});

test("a sweep that comes in several parts has each row's own figures, and null where it fails", () => {
  const parallelism = { tensor: 8, pipeline: 4, context: 1, virtual_stages: 1 };
  const training = { micro_batch: 1, recompute: "full", parallelism };
  const batches = Array.from({ length: 700 }, (_, index) => index);
  const axes = { "fabric.technology": ["infiniband", "roce"], "training.global_batch": batches };
  const { columns } = engine.sweep({ training }, axes);
  assert.ok(Object.values(columns).every((column) => column.length === 1400));
  assert.deepEqual([columns.step_s[700], columns.currency[700]], [null, null]);
  assert.match(columns.error[700], /global_batch/);
  for (const row of [1, 699, 1023, 1024, 1399]) {
    const technology = row < 700 ? "infiniband" : "roce";
    const job = { ...training, global_batch: row % 700 };
    const planned = engine.plan({ fabric: { technology }, training: job }).training;
    assert.deepEqual(
      ["fabric.technology", "step_s", "required_gbps_per_gpu", "error"].map(
        (name) => columns[name][row],
      ),
      [technology, planned.step_s, planned.required_gbps_per_gpu, null],
    );
  }
});

test("a long price list is read and refused as a short one is", () => {
  const idle = Array.from({ length: 200 }, (_, row) => ({ part: `other-${row}`, unit_price: 1 }));
  const outcome = (first, others) => {
    try {
      return engine.plan({ gpus: 64, prices: { items: [first, ...others] } }).cost.total;
    } catch (error) {
      return error.message;
    }
  };
  for (const unit_price of [5, null, undefined, -1, Number.NaN, new Date(0), 5n, "5"]) {
    const row = { part: "qm9700", unit_price, sku: unit_price === null ? "\ud800" : "×" };
    assert.equal(outcome(row, idle), outcome(row, []));
  }
});
