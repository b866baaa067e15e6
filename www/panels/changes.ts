/** What another scenario changes, in the form's own words. */

import type { Scenario } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { valueAt } from "../state/paths.js";
import { poolScenario } from "../state/pools.js";
import type { Label } from "../text/translate.js";
import type { View } from "../view/view.js";

/** The vendor's, or no part of a design. */
const IGNORED = ["version", "catalog", "prices", "quote", "jobs", "server.base"];

/** The path of each value. A calibration counts as one, and so does any part but the server. */
function pathsIn(value: unknown, path = ""): string[] {
  if (IGNORED.includes(path) || value == null) return [];
  const isGroup =
    typeof value === "object" &&
    !Array.isArray(value) &&
    !/calibration|switch|model|nic$/.test(path);
  if (!isGroup) return [path];
  return Object.entries(value).flatMap(([key, inner]) =>
    pathsIn(inner, path ? `${path}.${key}` : key),
  );
}

/** A plan tells a server's NICs only through its links, and those of a shared fabric are not all its own. */
export function nicsOf({ pool, plan, resolvedPool }: Answer): number | undefined {
  const given = valueAt(resolvedPool, "server.nics");
  if (typeof given === "number") return given;
  const isShared = plan.pools.some(({ joins }) => joins !== null);
  const { host_links, planes } = pool.compute;
  return isShared || !host_links ? undefined : host_links / planes / pool.servers;
}

function givenIn(scenario: Scenario, path: string): unknown {
  const value = valueAt(scenario, path);
  return path === "server" ? (valueAt(value, "base") ?? value) : value;
}

function chosenIn(answer: Answer, path: string): unknown {
  if (path === "server.nics") return nicsOf(answer);
  if (path === "gpus" || path === "servers") return answer.pool[path];
  return givenIn(answer.resolvedPool, path);
}

function nameOf({ t }: View, path: string): string {
  const labels = [`field.${path}`, `key.${path}`] as Label[];
  const label = labels.find((name) => t(name) !== name);
  return label ? t(label) : path.replace(/[._]/g, " ");
}

function valueText({ t, format }: View, path: string, value: unknown): string {
  if (value === undefined) return t(path === "calibration" ? "word.none" : "auto");
  if (typeof value === "object") return String(valueAt(value, "name") ?? t("custom"));
  if (typeof value === "number")
    return path.endsWith("oversubscription") ? format.ratio(value) : format.exact(value);
  return /(switch|server|nic)$/.test(path) ? String(value).toUpperCase() : t.word(String(value));
}

/**
 * Each change from the design in use, such as `Oversubscription: 1:1 → 3:1`.
 *
 * @param like A design that leaves open what `scenario` does, and so tells what would be chosen.
 */
export function changesTo(view: View, inUse: Answer, scenario: Scenario, like: Answer): string[] {
  const [before, after, model] = [inUse.choices, scenario, like.choices].map((each) =>
    poolScenario(each, inUse.poolIndex),
  ) as [Scenario, Scenario, Scenario];
  const paths = new Set([...pathsIn(after), ...pathsIn(before)]);
  return [...paths].flatMap((path) => {
    const isLeftOpen = givenIn(model, path) === undefined;
    const from = givenIn(before, path) ?? chosenIn(inUse, path);
    const to = givenIn(after, path) ?? (isLeftOpen ? chosenIn(like, path) : undefined);
    const [old, next] = [valueText(view, path, from), valueText(view, path, to)];
    return old === next
      ? []
      : [view.t("change", { name: nameOf(view, path), from: old, to: next })];
  });
}
