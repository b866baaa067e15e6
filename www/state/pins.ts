/** The designs that the visitor has pinned, to see side by side. */

import type { Scenario } from "../../wasm/js/api.js";
import { type Answer, answerIfSound } from "./answer.js";
import { isSameDesign } from "./changes.js";
import type { Policy } from "./policy.js";

/** More would not fit side by side. */
const LETTERS = [..."ABCDEF"];

export interface Pin {
  letter: string;
  scenario: Scenario;
}

export class Pins {
  all: readonly Pin[] = [];
  readonly #answers = new WeakMap<Pin, { policy: Policy; answer: Answer | undefined }>();

  constructor(private readonly changed: () => void) {}

  find(scenario: Scenario): Pin | undefined {
    return this.all.find((pin) => isSameDesign(pin.scenario, scenario));
  }

  /** Undefined if there is no room for another. */
  add(scenario: Scenario, preferredLetter = "A"): Pin | undefined {
    const letter = [preferredLetter, ...LETTERS].find((free) =>
      this.all.every((pin) => pin.letter !== free),
    );
    const pin = letter ? { letter, scenario } : undefined;
    if (pin) this.resume([...this.all, pin]);
    return pin;
  }

  remove(pin: Pin): void {
    this.resume(this.all.filter((other) => other !== pin));
  }

  resume(pins: readonly Pin[]): void {
    this.all = pins.toSorted((one, other) => one.letter.localeCompare(other.letter));
    this.changed();
  }

  /** Under today's rules and prices, which may not be those that it was pinned under. */
  answerTo(pin: Pin, policy: Policy): Answer | undefined {
    if (this.#answers.get(pin)?.policy !== policy)
      this.#answers.set(pin, { policy, answer: answerIfSound(pin.scenario, policy) });
    return this.#answers.get(pin)?.answer;
  }
}
