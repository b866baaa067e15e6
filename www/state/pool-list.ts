/** Adds, names, joins and removes pools, keeping whatever refers to them right. */

import type { inputs, Scenario } from "../../wasm/js/api.js";
import { belongsToPool, fabricOwner, poolNamed, poolNames, poolsOf } from "./pools.js";

type Pool = inputs.PoolSpec;

const keeping = (scenario: Scenario, wanted: (key: string) => boolean) =>
  Object.fromEntries(Object.entries(scenario).filter(([key]) => wanted(key)));

/** Each with its name written out, since an unnamed pool's would change with its place. */
function named(scenario: Scenario): Pool[] {
  const names = poolNames(scenario);
  return poolsOf(scenario).map((pool, index) => ({ name: names[index] ?? null, ...pool }));
}

/** `base`, or else `base 2`, `base 3` and so on. */
export function freeName(scenario: Scenario, base: string): string {
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base} ${count}`;
    if (poolNamed(scenario, name) < 0) return name;
  }
}

/** The same design as a list of one pool, unless it lists pools already. */
export function asPools(scenario: Scenario, name: string): Scenario {
  if (poolsOf(scenario).length) return scenario;
  const shared: Scenario = keeping(scenario, (key) => !belongsToPool(key));
  const jobs = shared.jobs && { jobs: { ...shared.jobs, pool: name } };
  return { ...shared, ...jobs, pools: [{ name, ...keeping(scenario, belongsToPool) }] };
}

export const withPoolAdded = (scenario: Scenario, pool: Pool): Scenario => ({
  ...scenario,
  pools: [...poolsOf(scenario), pool],
});

export function withPoolRenamed(scenario: Scenario, index: number, name: string): Scenario {
  const refers = (reference: unknown) => poolNamed(scenario, reference) === index;
  const pools = poolsOf(scenario).map((pool, place) => ({
    ...pool,
    ...(place === index && { name }),
    ...(refers(pool?.joins) && { joins: name }),
  }));
  const jobs = refers(scenario.jobs?.pool) && { jobs: { ...scenario.jobs, pool: name } };
  return { ...scenario, ...jobs, pools };
}

/** Puts a pool, and those on its fabric, on another's fabric; or, without `owner`, on one of its own. */
export function withPoolJoined(scenario: Scenario, index: number, owner?: number): Scenario {
  const joins = owner === undefined ? undefined : poolNames(scenario)[owner];
  const pools = poolsOf(scenario).map((pool, place): Pool => {
    const { joins: _, ...alone } = pool ?? {};
    if (!joins) return place === index ? alone : pool;
    if (place !== index && fabricOwner(scenario, place) !== index) return pool;
    const { fabric: __, ...rest } = alone;
    return { ...rest, joins };
  });
  return { ...scenario, pools };
}

/** The plain form of a scenario that has one pool left. */
function withoutPools({ pools, jobs, fabric: defaults, ...shared }: Scenario): Scenario {
  const { name: _, fabric: own, ...pool } = pools?.[0] ?? {};
  const { pool: __, ...ownJobs } = jobs ?? {};
  const fabric = (defaults || own) && { fabric: { ...defaults, ...own } };
  return { ...pool, ...fabric, ...shared, ...(jobs && { jobs: ownJobs }) };
}

/** The first pool on its fabric inherits that fabric, and its shared jobs go with it. */
export function withPoolRemoved(scenario: Scenario, index: number): Scenario {
  const all = named(scenario);
  const isGuest = (place: number) => place !== index && fabricOwner(scenario, place) === index;
  const heir = all.findIndex((_, place) => isGuest(place));
  const { fabric } = all[index] ?? {};
  const pools = all.flatMap((pool, place): Pool[] => {
    if (place === index) return [];
    if (!isGuest(place)) return [pool];
    const { joins: _, ...alone } = pool;
    if (place === heir) return [{ ...alone, ...(fabric && { fabric }) }];
    return [{ ...alone, joins: all[heir]?.name ?? null }];
  });
  const losesJobs = poolNamed(scenario, scenario.jobs?.pool) === index;
  const rest = { ...keeping(scenario, (key) => key !== "jobs" || !losesJobs), pools };
  return pools.length > 1 ? rest : withoutPools(rest);
}
