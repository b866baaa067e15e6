/** What the visitor has entered, how they came to it, and the last good answer. */

import { InputError, type Scenario } from "../../wasm/js/api.js";
import { Answer, answerIfSound } from "./answer.js";
import { isSame, isSameDesign } from "./changes.js";
import { History, type Step } from "./history.js";
import type { Policy } from "./policy.js";
import { pathInPool, poolScenario, poolsOf, withPoolChanged } from "./pools.js";
import { continues, type Draft, isUnderWay } from "./typing.js";

const firstStep = (scenario: Scenario): Step => ({ scenario, pool: 0, setAside: {} });

export class Session {
  /** Whether the visitor has changed anything. */
  edited = false;
  /** The field that was changed last. */
  draft: Draft | undefined;
  /** Goes up whenever the scenario changes. */
  revision = 0;
  readonly #history: History;
  /** Whether the burst of typing that is under way has its step in the history yet. */
  #burstHasStep = false;
  /** Whether the text that is being typed has been kept out of the scenario. */
  #isHeld = false;
  #lastKeyMs = 0;
  #answer: Answer | undefined;
  /** The last good answer that the visitor meant, and did not just pass while typing. */
  #meant: Answer | undefined;
  #error: InputError | undefined;
  /** Why the text that is being typed never reached the scenario. */
  #refusal: InputError | undefined;
  #planned = false;

  constructor(
    public policy: Policy,
    private readonly changed: () => void,
  ) {
    this.#history = new History(firstStep(policy.start), (scenario) => this.#plans(scenario));
  }

  /** The visitor's choices, which may be bad. */
  get scenario(): Scenario {
    return this.#history.present.scenario;
  }

  /** The pool that the fields change and the figures describe. */
  get poolIndex(): number {
    const { pool } = this.#history.present;
    return pool < poolsOf(this.scenario).length ? pool : 0;
  }

  /** The visitor's choices for that pool. */
  get poolScenario(): Scenario {
    return poolScenario(this.scenario, this.poolIndex);
  }

  /** Where a field's path lies in the whole scenario. */
  pathOf(path: string): string {
    return pathInPool(this.scenario, this.poolIndex, path);
  }

  choosePool(pool: number): void {
    this.#noteDraft(undefined);
    this.#amend({ pool });
    this.#planAgain();
  }

  get answer(): Answer | undefined {
    this.#plan();
    return this.#answer;
  }

  /** Why `answer` is not the answer to what the fields say. */
  get error(): InputError | undefined {
    this.#plan();
    return this.#refusal ?? this.#error;
  }

  /** The same, but not between two keys, where it would flash. */
  get shownError(): InputError | undefined {
    return this.draft?.byKey ? undefined : this.error;
  }

  /**
   * Changes the design, as one step of the history. Edits whose drafts continue one another, as the keys
   * of one number do, share a step.
   */
  edit(scenario: Scenario, draft?: Draft): void {
    this.edited = true;
    this.#enter({ ...this.#history.present, scenario }, draft);
  }

  /** Changes the chosen pool, or the whole scenario if it lists none. */
  editPool(change: (own: Scenario) => Scenario, draft?: Draft): void {
    this.edit(withPoolChanged(this.scenario, this.poolIndex, change), draft);
  }

  /** A whole new design, which owes nothing to the one before. It is one step too. */
  open(scenario: Scenario): void {
    this.edited = true;
    this.#enter(firstStep(scenario));
  }

  reset(): void {
    this.open(this.policy.start);
  }

  /** Shows text that is on its way to a value, such as "2,", and leaves the design as it is. */
  hold(draft: Draft): void {
    this.#noteDraft(draft);
    this.#isHeld = true;
    this.changed();
  }

  /** Text that cannot be put in the scenario at all. */
  refuse(draft: Draft, message: string): void {
    this.hold(draft);
    this.#refusal = new InputError(message, "unreadable", draft.path);
  }

  /** Shows any error. The text stays as typed, and the burst goes on. */
  pauseTyping(): void {
    if (!this.draft?.byKey) return;
    this.draft = { ...this.draft, byKey: false };
    this.changed();
  }

  /** Ends a burst, and lets the field show its value tidily, unless the visitor has yet to fix it. */
  finishTyping(): void {
    this.#burstHasStep = false;
    if (!this.draft) return;
    const { path, text } = this.draft;
    this.draft = this.error ? { path, text } : { path };
    this.changed();
  }

  /** Remembers a value of the chosen pool that is about to leave the scenario. */
  setAside(name: string, value: unknown): void {
    const { setAside } = this.#history.present;
    this.#amend({ setAside: { ...setAside, [this.#asideKey(name)]: value } });
  }

  recall<Value>(name: string): Value | undefined {
    return this.#history.present.setAside[this.#asideKey(name)] as Value | undefined;
  }

  get canUndo(): boolean {
    return this.#isHeld || this.#history.canUndo;
  }

  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  undo(): void {
    const isOnlyText = this.#isHeld && !this.#burstHasStep;
    if (!isOnlyText) this.#history.undo();
    this.#travelled();
  }

  redo(): void {
    this.#history.redo();
    this.#travelled();
  }

  /** What `resume` needs: the present step, after the last good design if it is faulty. */
  get steps(): Step[] {
    const { present } = this.#history;
    const good = this.error && this.answer?.choices;
    return good ? [{ ...present, scenario: good }, present] : [present];
  }

  /** Takes up the work of an earlier visit. */
  resume(steps: readonly Step[]): void {
    this.edited = true;
    for (const step of steps) {
      this.#enter(step);
      this.#plan();
    }
  }

  /** The vendor's options have changed. The visitor's work stays, unless there is a new start. */
  adopt(policy: Policy, restart: boolean): void {
    const isEchoed = isSameDesign(policy.start, this.scenario);
    this.policy = policy;
    this.#planned = false;
    // An answer under the old rules may show prices that are now hidden.
    const meant = this.#history.lastSound;
    this.#meant = meant && answerIfSound(meant, policy);
    this.#answer = undefined;
    if (restart && !isEchoed) {
      this.#meant = undefined;
      if (this.edited) this.#enter(firstStep(policy.start));
      else this.#amend(firstStep(policy.start));
    }
    this.#amend({ scenario: policy.admit(this.scenario) });
    this.#planAgain();
  }

  #asideKey(name: string): string {
    return `${poolsOf(this.scenario)[this.poolIndex]?.name ?? this.poolIndex} ${name}`;
  }

  #amend(change: Partial<Step>): void {
    this.#history.present = { ...this.#history.present, ...change };
  }

  #noteDraft(draft: Draft | undefined): void {
    const now = performance.now();
    if (!continues(this.draft, draft, now - this.#lastKeyMs)) this.#burstHasStep = false;
    this.#lastKeyMs = now;
    this.draft = draft;
    this.#isHeld = false;
    this.#refusal = undefined;
  }

  #enter(given: Step, draft?: Draft): void {
    const step = { ...given, scenario: this.policy.admit(given.scenario) };
    this.#noteDraft(draft);
    const isChange = !isSame(step.scenario, this.scenario);
    if (isChange) this.revision++;
    if (isChange && !this.#burstHasStep) {
      if (this.#planned) this.#meant = this.#answer;
      this.#history.add(step);
      this.#burstHasStep = isUnderWay(draft);
    } else this.#amend(step);
    this.#planAgain();
  }

  #travelled(): void {
    this.#noteDraft(undefined);
    this.#meant = this.#answer;
    // The rules may have changed since this step was made.
    this.#amend({ scenario: this.policy.admit(this.scenario) });
    this.revision++;
    this.#planAgain();
  }

  #planAgain(): void {
    this.#planned = false;
    this.changed();
  }

  #plan(): void {
    if (this.#planned) return;
    this.#planned = true;
    try {
      this.#answer = new Answer(this.scenario, this.policy, this.poolIndex);
      this.#error = undefined;
    } catch (error) {
      this.#answer = this.#meant ?? this.#answer;
      this.#error = error instanceof InputError ? error : new InputError(String(error), "", "");
    }
  }

  #plans(scenario: Scenario): boolean {
    if (this.#planned && scenario === this.scenario) return !this.#error;
    return answerIfSound(scenario, this.policy) !== undefined;
  }
}
