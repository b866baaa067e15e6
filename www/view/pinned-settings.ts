/** The further settings in which pinned designs differ, so that no two columns differ without a cause. */

import type { Answer } from "../state/answer.js";
import { isSame } from "../state/changes.js";
import { valueAt } from "../state/paths.js";
import { english } from "../text/english.js";
import type { Label } from "../text/translate.js";
import { joined } from "./blocks.js";
import type { Row } from "./pinned-rows.js";
import type { View } from "./view.js";

/** The plan gives these rows of their own. */
const ALWAYS_SHOWN = [
  "version",
  "gpus",
  "servers",
  "racks",
  "server",
  "server.base",
  "training.model",
  "inference.model",
  "fabric.technology",
  "fabric.layout",
  "fabric.oversubscription",
  "fabric.switch",
];

const IN_POOL = /^pools\[(\d+)]\./;

/** The path of each number, word or flag in a scenario. */
function plainPaths(value: unknown, path = ""): string[] {
  if (typeof value !== "object") return value === undefined ? [] : [path];
  const pathTo = (key: string) =>
    Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
  return Object.entries(value ?? {}).flatMap(([key, inner]) => plainPaths(inner, pathTo(key)));
}

/** What the form calls this very key, after its pool's name. */
function labelOf({ t }: View, answers: readonly Answer[], path: string): string | undefined {
  const label = `field.${path.replace(IN_POOL, "")}`;
  if (!Object.hasOwn(english, label)) return undefined;
  const index = Number(IN_POOL.exec(path)?.[1]);
  const [pool] = answers.flatMap(({ wholePlan }) => wholePlan.pools[index] ?? []);
  return joined(pool?.name, t(label as Label));
}

function valueText({ t, format }: View, path: string, value: unknown): string {
  if (value === undefined) return t("pinned.default");
  if (typeof value === "object") return t("pinned.own");
  if (typeof value !== "number") return t.word(String(value));
  // A field may show a share as a percentage, and says so in its label.
  const isPercent = english[`field.${path.replace(IN_POOL, "")}` as Label].includes("%");
  return isPercent ? format.exactPercent(value) : format.exact(value);
}

export function otherSettings(view: View, answers: readonly Answer[]): Row[] {
  const { t } = view;
  const valuesAt = (path: string) => answers.map(({ choices }) => valueAt(choices, path));
  const differs = (path: string) => valuesAt(path).some((one, _, [first]) => !isSame(one, first));
  const paths = [...new Set(answers.flatMap(({ choices }) => plainPaths(choices)))].filter(
    (path) => !ALWAYS_SHOWN.includes(path) && differs(path),
  );
  const rows = paths.flatMap((path): Row[] => {
    const label = labelOf(view, answers, path);
    const cell = ({ choices }: Answer) => ({ text: valueText(view, path, valueAt(choices, path)) });
    return label ? [{ label, cell }] : [];
  });
  const unnamed = paths.filter((path) => !labelOf(view, answers, path));
  const rest: Row = {
    label: t("pinned.otherSettings"),
    cell: ({ choices }) => {
      const isSet = unnamed.some((path) => valueAt(choices, path) !== undefined);
      return { text: t(isSet ? "pinned.own" : "pinned.default") };
    },
  };
  return unnamed.length ? [...rows, rest] : rows;
}
