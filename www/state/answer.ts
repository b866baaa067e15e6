/** One good plan, and whatever has been worked out from it so far. */

import {
  collective,
  type Finding,
  type Plan,
  type PoolPlan,
  plan,
  type Scenario,
} from "../../wasm/js/api.js";
import type { QuoteDetail } from "../contract.js";
import type { Policy } from "./policy.js";
import { poolScenario, poolsOf } from "./pools.js";

export const HEADLINE_SIZE = "1 GiB";
const CALIBRATED = "calibrated";
const CALIBRATION_CODES = [CALIBRATED, "calibration_mismatch"];

export const isAboutCalibration = ({ code }: Finding) => CALIBRATION_CODES.includes(code);

export class Answer {
  /** What the engine was given: the visitor's choices with the vendor's catalog and prices. */
  readonly scenario: Scenario;
  /** The plan as the engine gave it, which is what the host gets. */
  readonly wholePlan: Plan;
  /** The same, with the chosen pool's fabric and workloads in place of the first pool's. */
  readonly plan: Plan;
  readonly #remembered = new Map<string, unknown>();

  /** Throws the engine's `InputError`. */
  constructor(
    readonly choices: Scenario,
    readonly policy: Policy,
    readonly poolIndex = 0,
  ) {
    this.scenario = policy.complete(choices);
    this.wholePlan = plan(this.scenario);
    this.plan = this.hasSeveralPools ? this.#aboutPool(this.wholePlan) : this.wholePlan;
  }

  #aboutPool(whole: Plan): Plan {
    const { name, compute, training, inference, all_reduce_s: time } = this.pool;
    const resolved = whole.resolved as Scenario;
    const all_reduce =
      time === null ? null : collective(resolved, "all_reduce", HEADLINE_SIZE, { pool: name });
    return { ...whole, networks: { ...whole.networks, compute }, all_reduce, training, inference };
  }

  get hasSeveralPools(): boolean {
    return this.wholePlan.pools.length > 1;
  }

  /** The chosen pool. */
  get pool(): PoolPlan {
    return this.wholePlan.pools[this.poolIndex] as PoolPlan;
  }

  /** The option that points one of the engine's functions at the chosen pool. */
  get poolOption(): { pool?: string } {
    return poolsOf(this.choices).length ? { pool: this.pool.name } : {};
  }

  /** The chosen pool's part of `resolved`. */
  get resolvedPool(): Scenario {
    return poolScenario(this.resolved, this.poolIndex);
  }

  /** The same design with nothing left to search for, which is quicker to ask about. */
  get resolved(): Scenario {
    return this.plan.resolved as Scenario;
  }

  /** Does `work` the first time that a visible panel asks for it. */
  once<T>(key: string, work: () => T): T {
    if (!this.#remembered.has(key)) this.#remembered.set(key, work());
    return this.#remembered.get(key) as T;
  }

  /** Advice on a catalog or a price list is only for a visitor who brought their own. */
  get findings(): Finding[] {
    const isSeller =
      Boolean(this.choices.catalog ?? this.choices.prices) && !this.policy.hidePrices;
    return this.plan.findings.filter(({ for_seller }) => isSeller || !for_seller);
  }

  /** What the chosen pool's calibration does, or why it is left out. */
  get calibration(): Finding | undefined {
    return this.plan.findings.find(
      (finding) =>
        isAboutCalibration(finding) && (finding.pool ?? this.pool.name) === this.pool.name,
    );
  }

  get isCalibrated(): boolean {
    return this.calibration?.code === CALIBRATED;
  }

  /** The scenario to save or to hand to the host. */
  portable(): Scenario {
    const { version } = this.plan.scenario;
    return structuredClone({ version, ...this.policy.withCatalog(this.choices) });
  }

  quote(): Omit<QuoteDetail, "link"> {
    return {
      scenario: this.portable(),
      items: this.plan.bom.map(({ part, sku, name, quantity, spare, unit_price }) => ({
        part,
        sku,
        name,
        quantity,
        spare,
        unit_price,
      })),
      currency: this.policy.hidePrices ? null : this.plan.cost.currency,
    };
  }
}

/** The answer to a scenario from anywhere, or undefined if it cannot be planned. */
export function answerIfSound(scenario: Scenario, policy: Policy): Answer | undefined {
  try {
    return new Answer(policy.admit(scenario), policy);
  } catch {
    return undefined;
  }
}
