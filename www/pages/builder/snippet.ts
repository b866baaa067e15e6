/** The HTML that embeds the calculator with given options, for each way in. */

import type { Rules } from "../../contract.js";

const FOLDER = "/fabricalc/";

export type Way = "tag" | "iframe" | "rules";

export interface Embedding {
  /** Files are named from the folder. */
  rules: Rules;
  /** The other attributes. An empty value is a flag. */
  look: readonly (readonly [name: string, value: string])[];
  accent: { color: string; textOnIt: string } | undefined;
}

const FILE_KEYS = ["prices", "catalog", "labels"];

function attributeValue(name: string, value: unknown): string {
  if (FILE_KEYS.includes(name)) return FOLDER + value;
  if (Array.isArray(value)) return value.join(" ");
  if (value === true) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

const attributesOf = ({ rules, look }: Embedding) => [
  ...Object.entries(rules)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, attributeValue(name, value)] as const),
  ...look,
];

/** Single quotes keep JSON readable. */
function quoted(value: string): string {
  const safe = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return value.includes('"') ? `'${safe.replaceAll("'", "&#39;")}'` : `"${safe}"`;
}

function tagSnippet(embedding: Embedding): string {
  const { accent } = embedding;
  const lines = attributesOf(embedding).map(
    ([name, value]) => `\n  ${name}${value ? `=${quoted(value)}` : ""}`,
  );
  if (accent) {
    lines.push(
      `\n  style="--fabricalc-accent: ${accent.color}; --fabricalc-on-accent: ${accent.textOnIt}"`,
    );
  }
  return `<script type="module" src="${FOLDER}widget-lazy.js"></script>
<fabric-calculator${lines.join("")}></fabric-calculator>`;
}

function iframeSnippet(options: Embedding["look"], accent: Embedding["accent"]): string {
  const query = new URLSearchParams(options as [string, string][]);
  if (accent) {
    query.set("accent", accent.color);
    query.set("on-accent", accent.textOnIt);
  }
  return `<iframe src=${quoted(`${FOLDER}iframe.html?${String(query).replace(/=(&|$)/g, "$1")}`)}
  title="GPU cluster network calculator" width="100%" height="1000" frameborder="0" allow="clipboard-write"></iframe>
<script src="${FOLDER}iframe-host.js" defer></script>`;
}

export function snippet(way: Way, embedding: Embedding): string {
  if (way === "tag") return tagSnippet(embedding);
  const options =
    way === "rules" ? [["rules", ""] as const, ...embedding.look] : attributesOf(embedding);
  return iframeSnippet(options, embedding.accent);
}
