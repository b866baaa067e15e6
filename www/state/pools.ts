/** One pool of a scenario, seen as a scenario of its own, so that a field need not know about `pools`. */

import type { inputs, Scenario } from "../../wasm/js/api.js";
import { isWithin, valueAt, withValue } from "./paths.js";

export const SIZE_KEYS = ["gpus", "servers", "racks"];
/** The keys that move into a pool where a scenario lists them. */
export const POOL_KEYS = [
  ...SIZE_KEYS,
  "server",
  "fabric",
  "training",
  "inference",
  "growth",
  "calibration",
];

/** None where the visitor has typed something else under `pools`. */
export const poolsOf = ({ pools }: Scenario): readonly inputs.PoolSpec[] =>
  Array.isArray(pools) ? pools : [];

export const belongsToPool = (path: string) => POOL_KEYS.some((key) => isWithin(path, key));

/** With the engine's names for those that have none. */
export const poolNames = (scenario: Scenario) =>
  poolsOf(scenario).map((pool, index) => String(pool?.name ?? `pool${index + 1}`));

/** Names are matched as the engine matches them. */
export function poolNamed(scenario: Scenario, name: unknown): number {
  const plain = (text: unknown) => String(text).trim().toLowerCase();
  return name == null ? -1 : poolNames(scenario).map(plain).indexOf(plain(name));
}

/** The pool whose fabric this one is on. */
export function fabricOwner(scenario: Scenario, pool: number): number {
  const owner = poolNamed(scenario, poolsOf(scenario)[pool]?.joins);
  return owner < 0 ? pool : owner;
}

/** Whether any other pool is on the same fabric. */
export const sharesFabric = (scenario: Scenario, pool: number) =>
  poolsOf(scenario).some(
    (_, other) => other !== pool && fabricOwner(scenario, other) === fabricOwner(scenario, pool),
  );

/** Where a path really lies, for one pool. */
export function pathInPool(scenario: Scenario, pool: number, path: string): string {
  if (!poolsOf(scenario).length || !belongsToPool(path)) return path;
  return `pools[${isWithin(path, "fabric") ? fabricOwner(scenario, pool) : pool}].${path}`;
}

/** The pool's own keys, beside those that all pools share. */
export function poolScenario(scenario: Scenario, pool: number): Scenario {
  if (!poolsOf(scenario).length) return scenario;
  const shared = Object.entries(scenario).filter(([key]) => key !== "pools" && !belongsToPool(key));
  const own = POOL_KEYS.map((key) => [key, valueAt(scenario, pathInPool(scenario, pool, key))]);
  return Object.fromEntries([...shared, ...own.filter(([, value]) => value !== undefined)]);
}

/** A copy in which `change` has been applied to one pool's scenario. */
export function withPoolChanged(
  scenario: Scenario,
  pool: number,
  change: (own: Scenario) => Scenario,
): Scenario {
  const before = poolScenario(scenario, pool);
  const after = change(before);
  if (before === scenario) return after;
  const entries = Object.entries(after);
  const owner = fabricOwner(scenario, pool);
  const pools = poolsOf(scenario).map((spec, index) => {
    const takes = (key: string) =>
      belongsToPool(key) && index === (key === "fabric" ? owner : pool);
    const kept = Object.entries(spec ?? {}).filter(([key]) => !takes(key));
    return Object.fromEntries([...kept, ...entries.filter(([key]) => takes(key))]);
  });
  const defaults = Object.entries(scenario).filter(([key]) => belongsToPool(key));
  const shared = entries.filter(([key]) => !belongsToPool(key));
  return { pools, ...Object.fromEntries([...defaults, ...shared]) };
}

/** As `withValue`, but a pool that loses its last key stays in the list. */
export function withValueKeepingPools(scenario: Scenario, path: string, value: unknown): Scenario {
  const [, index, within] = /^pools\[(\d+)]\.(.+)/.exec(path) ?? [];
  if (!within) return withValue(scenario, path, value);
  const pools = poolsOf(scenario).map((pool, place) =>
    place === Number(index) ? withValue(pool, within, value) : pool,
  );
  return pools.length ? { ...scenario, pools } : scenario;
}

/** A switch and its features belong to the old technology. */
export const withTechnology = (own: Scenario, technology: unknown): Scenario =>
  ["switch", "spine_switch", "core_switch", "in_network_reduction"].reduce(
    (changed, key) => withValue(changed, `fabric.${key}`, undefined),
    withValue(own, "fabric.technology", technology),
  );
