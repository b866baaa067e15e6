/** The values that the vendor has fixed, in a scenario with or without pools. */

import { InputError, type Scenario, shareLink } from "../../wasm/js/api.js";
import { isWithin, valueAt, withValue } from "./paths.js";
import { belongsToPool, POOL_KEYS, poolScenario, poolsOf, SIZE_KEYS } from "./pools.js";

const SWITCH_PATHS = ["fabric.switch", "fabric.spine_switch", "fabric.core_switch"];
const WORKLOAD_KEYS = ["training", "inference"];

/** A misspelt lock would leave its field open. The engine knows the keys, and suggests the right one. */
function checkPath(path: string): void {
  const steps = path.split(/\.|(?=\[)/);
  const nest = (inner: unknown, step: string) =>
    step.startsWith("[") ? [inner ?? {}] : { [step]: inner };
  try {
    shareLink(steps.reduceRight(nest, null) as Scenario);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.code === "unknown_key") throw new Error(`locked: ${error.message}`);
  }
}

export class Locks {
  readonly paths: readonly string[];

  constructor(
    locked: readonly string[],
    private readonly start: Scenario,
  ) {
    locked.forEach(checkPath);
    const fabric = { ...start.fabric, ...poolScenario(start, 0).fabric };
    this.paths = locked.flatMap((path) => {
      // A switch decides the technology.
      if (path === "fabric.technology" && !fabric.technology) return [path, ...SWITCH_PATHS];
      if (path === "fabric.switch")
        return fabric.switch ? [...SWITCH_PATHS, "fabric.technology"] : SWITCH_PATHS;
      // These say the same thing, so locking one must lock the others.
      return SIZE_KEYS.includes(path) ? SIZE_KEYS : [path];
    });
  }

  covers(path: string): boolean {
    return this.paths.some((locked) => isWithin(path, locked));
  }

  /** Each place in a scenario that is locked, with the vendor's value for it and for its group. */
  valuesIn(scenario: Scenario) {
    const [pools, vendorPools] = [poolsOf(scenario), poolsOf(this.start)];
    const first = { ...this.start, ...poolScenario(this.start, 0) };
    return this.paths.flatMap((path) => {
      const [group = ""] = path.split(".");
      const place = (prefix: string, source: unknown) => ({
        path: prefix + path,
        value: valueAt(source, path),
        groupPath: prefix + group,
        groupValue: valueAt(source, group),
      });
      if (!belongsToPool(path)) return [place("", this.start)];
      if (!pools.length) return [place("", first)];
      const isFabric = group === "fabric";
      const inPools = pools.flatMap((pool, index) => {
        const given = vendorPools[index];
        const lacksWorkload = WORKLOAD_KEYS.includes(group) && valueAt(pool, group) === undefined;
        if (!given && lacksWorkload) return [];
        // A pool that the visitor has added follows the vendor's first. The top-level fabric is its default anyway.
        const model = !isFabric ? first : pool?.joins ? undefined : vendorPools[0];
        return [place(`pools[${index}].`, given ?? model)];
      });
      return isFabric ? [place("", this.start), ...inPools] : inPools;
    });
  }

  /** Pools could be added to get round a locked size, so its start decides which there are. */
  withFixedPools(scenario: Scenario): Scenario {
    const count = (of: Scenario) => poolsOf(of).length;
    const isFixed = this.covers("gpus") || this.paths.some((path) => isWithin(path, "pools"));
    if (!isFixed || count(scenario) === count(this.start)) return scenario;
    return ["pools", ...POOL_KEYS].reduce(
      (changed, key) => withValue(changed, key, valueAt(this.start, key)),
      scenario,
    );
  }
}
