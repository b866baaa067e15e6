// The German labels against the English, as the package ships both.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { catalog, diagram, englishMessages, init, plan, renderMessages } from "fabricalc";
import { importTypeScript } from "../../scripts/wasm/typescript.mjs";

await init();
const read = (file) => JSON.parse(readFileSync(new URL(import.meta.resolve(`fabricalc/${file}`))));
const [english, german] = [read("labels.json"), read("labels-de.json")];

const PLACE = /{(@[\w.]+|\w+)(?:[:?*][^}]*)?}/g;
const placesIn = (text) => [...new Set([...text.matchAll(PLACE)].map(([, name]) => name))].sort();
const commandsIn = (text) => text.match(/`[^`]+`/g)?.sort() ?? [];
const inBoth = Object.keys(english).filter((label) => label in german);

const templates = Object.fromEntries(
  Object.entries(german)
    .filter(([label]) => label.startsWith("message."))
    .map(([label, text]) => [label.slice("message.".length), text]),
);

test("labels.json holds the engine's messages, and the names that have English words", () => {
  for (const [id, template] of Object.entries(englishMessages()))
    assert.equal(english[`message.${id}`], template);
  assert.ok("message.name.Generic rack" in english);
  assert.ok(!("message.name.NVIDIA DGX H100" in english));
});

test("German has every English label, and no other", () => {
  const missing = Object.entries(english).filter(([label]) => !(label in german));
  assert.deepEqual(
    missing,
    [],
    `Translate these in www/text/de/, or without "message." in www/text/de/messages/:\n${missing
      .map(([label, text]) => `${label}: ${text}`)
      .join("\n")}`,
  );
  // Any label with a count may have a singular that English does not need.
  const isKnown = (label) => english[label.replace(/\.one$/, "")] !== undefined;
  const stale = Object.keys(german).filter((label) => !isKnown(label));
  assert.deepEqual(stale, [], `Remove these from www/text/de/: ${stale.join(", ")}`);
});

test("each German text has the places and the commands of the English", () => {
  const fixedParts = (text) => [...placesIn(text), ...commandsIn(text)].join();
  const differing = inBoth
    .filter((label) => fixedParts(german[label]) !== fixedParts(english[label]))
    .map((label) => `${label}\n  ${english[label]}\n  ${german[label]}`);
  assert.deepEqual(differing, [], `Bring the German up to date:\n${differing.join("\n")}`);
});

test("the engine fills every place of every German template, for one and for several", () => {
  for (const [id, template] of Object.entries(englishMessages()))
    for (const number of [1, 2]) {
      const names = placesIn(template).filter((name) => !name.startsWith("@"));
      const message = { id, arguments: names.map((name) => ({ name, kind: "count", number })) };
      const [text] = renderMessages([message], { templates: { [id]: templates[id] ?? "" } });
      assert.doesNotMatch(text.replace(/`[^`]+`/g, ""), /{[\w@]|\|/, id);
    }
});

test("the engine translates a part's name where a host has a template for it", () => {
  const line = plan({ server: "hgx-h100" }).bom.find(({ part }) => part === "hgx-h100");
  const [name] = renderMessages([line.name_translatable], { templates });
  assert.match(name, /^HGX H100-Server \(generisch\)/);
});

test("the widget gives a drawing every template that it uses", async () => {
  const { drawnTemplates } = await importTypeScript("www/text/drawn.ts");
  const marked = Object.fromEntries(
    Object.entries(templates).map(([id, text]) => [id, `!${text}`]),
  );
  const saved = (name) =>
    JSON.parse(readFileSync(new URL(`../saved/version-1/${name}.json`, import.meta.url)));
  const fabrics = [
    { layout: "rail_only" },
    { layout: "top_of_rack", oversubscription: 3 },
    { enabled: false },
  ];
  const scenarios = [
    ...["pools", "whole-cluster", "racks"].map(saved),
    ...catalog().servers.map(({ id }) => ({ server: id, servers: 72 })),
    ...fabrics.map((fabric) => ({ gpus: 512, fabric })),
    { gpus: 131_072 },
  ];
  for (const scenario of scenarios) {
    for (const kind of ["topology", "racks"]) {
      const drawnWith = (templates) => diagram(scenario, kind, { language: { templates } });
      assert.equal(drawnWith(drawnTemplates(marked)), drawnWith(marked));
    }
  }
});

test("many messages are written as each is alone", () => {
  const messages = plan({ gpus: 2048 }).bom.map((line) => line.reason_translatable);
  const alone = messages.flatMap((message) => renderMessages([message], { templates }));
  assert.deepEqual(renderMessages(messages, { templates }), alone);
});

test("German says that a model translated it, and English says nothing", () => {
  assert.match(german.translationNote, /KI-Modell/);
  assert.equal(english.translationNote, "");
});
