/** The designs that the visitor has been through, for undo and redo. */

import type { Scenario } from "../../wasm/js/api.js";
import { isSame, withChangeRepeated } from "./changes.js";

const MOST_STEPS = 200;

export interface Step {
  scenario: Scenario;
  /** The pool that was chosen. */
  pool: number;
  /** Values that are out of the scenario for now, such as a workload that is switched off. */
  setAside: Readonly<Record<string, unknown>>;
}

export class History {
  #past: Step[] = [];
  #future: Step[] = [];

  constructor(
    public present: Step,
    private readonly canBePlanned: (scenario: Scenario) => boolean,
  ) {}

  get canUndo(): boolean {
    return this.#past.some(({ scenario }) => !isSame(scenario, this.present.scenario));
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The latest design before the present one that can be planned. */
  get lastSound(): Scenario | undefined {
    return this.#past.findLast(({ scenario }) => this.canBePlanned(scenario))?.scenario;
  }

  add(step: Step): void {
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.present];
    this.#future = [];
    this.present = step;
  }

  /** From a faulty design, this takes back only the changes that are at fault. */
  undo(): void {
    if (!this.canUndo) return;
    const undone = this.present;
    this.#future.push(undone);
    do {
      if (!this.canBePlanned(this.present.scenario)) this.#past.push(this.present);
      this.#dropFaults();
      const earlier = this.#past.pop();
      if (earlier) this.present = earlier;
    } while (this.#past.length && isSame(this.present.scenario, undone.scenario));
  }

  redo(): void {
    const step = this.#future.pop();
    if (!step) return;
    this.#past.push(this.present);
    this.present = step;
  }

  /** Replaces the faulty steps at the end of the past with those of their changes that are sound. */
  #dropFaults(): void {
    const lastSound = this.#past.findLastIndex(({ scenario }) => this.canBePlanned(scenario));
    // If even the start is faulty, it is still the place to go back to.
    const faulty = this.#past.splice(Math.max(lastSound, 0) + 1);
    let kept = this.#past.at(-1)?.scenario;
    let before = kept;
    for (const step of faulty) {
      const scenario = withChangeRepeated(kept, before, step.scenario) as Scenario;
      before = step.scenario;
      if (isSame(scenario, kept) || !this.canBePlanned(scenario)) continue;
      this.#past.push({ ...step, scenario });
      kept = scenario;
    }
  }
}
