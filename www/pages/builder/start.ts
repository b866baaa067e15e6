/** The design that visitors start from. It follows the preview, and keeps what the preview is not shown. */

import type { inputs, Scenario } from "../../../wasm/js/slim.js";
import { withoutPrices } from "../../state/content.js";
import { Policy, withoutAmounts } from "../../state/policy.js";
import { recall, remember } from "./memory.js";

export class Start {
  #scenario = recall<Scenario>("start") ?? { training: {} };

  get scenario(): Scenario {
    return this.#scenario;
  }

  set scenario(scenario: Scenario) {
    this.#scenario = scenario;
    remember("start", scenario);
  }

  /** A preview reports its design without the page's terms, and without any price while they are hidden. */
  follow(chosen: Scenario, given: { quote: Scenario["quote"]; hidePrices: boolean }): void {
    const rules = { locked: [], hidePrices: false, catalog: undefined, prices: undefined };
    const priced = given.hidePrices
      ? new Policy({ ...rules, start: this.scenario }).admit(chosen)
      : chosen;
    const { customer, ...terms } = given.quote ?? {};
    const quote = { ...terms, ...chosen.quote };
    this.scenario = { ...priced, quote: Object.keys(quote).length ? quote : undefined };
  }

  /** A page's own design is on offer whatever its catalog says, so a new catalog must clear what it omits. */
  keepTo(catalog: inputs.CatalogSpec): void {
    const rules = { start: {}, locked: [], hidePrices: false, prices: undefined };
    this.scenario = new Policy({ ...rules, catalog: withoutPrices(catalog) }).admit(this.scenario);
  }

  /** As the page's source will show it. */
  published(hidePrices: boolean): Scenario {
    if (!hidePrices) return this.scenario;
    return { ...withoutPrices(this.scenario), quote: withoutAmounts(this.scenario.quote) };
  }
}
