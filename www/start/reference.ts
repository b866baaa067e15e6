/** Starting from a design that a maker has published. */

import { html } from "lit";
import type { Scenario } from "../../wasm/js/api.js";
import { isSame } from "../state/changes.js";
import { poolScenario } from "../state/pools.js";
import { hint } from "../view/blocks.js";
import type { View } from "../view/view.js";
import { applyButton, card, isInUse } from "./card.js";
import { DESIGNS, type DesignName, GPUS_OF } from "./designs.js";
import { hardwareOf, withHardware } from "./hardware.js";

function technologyOf({ session }: View, { fabric }: Scenario) {
  const leaf = typeof fabric?.switch === "object" ? fabric.switch?.base : fabric?.switch;
  const listed = session.policy.offer.parts("switches").find(({ id }) => id === leaf);
  return fabric?.technology ?? listed?.technology ?? null;
}

/** A design that the vendor's rules would change is no longer that design. */
function isAllowed(view: View, name: DesignName): boolean {
  const { policy, poolIndex } = view.session;
  const published: Scenario = DESIGNS[name];
  const admitted = hardwareOf(poolScenario(policy.admit(withHardware(view, published)), poolIndex));
  // A locked technology changes nothing if it is the switch's own.
  const technology = admitted.fabric?.technology ? technologyOf(view, published) : null;
  return isSame(admitted, { ...published, fabric: { ...published.fabric, technology } });
}

export function reference(view: View) {
  const { t, format } = view;
  if (view.session.scenario.pools?.[view.session.poolIndex]?.joins)
    return hint(t("reference.joined"));
  const names = (Object.keys(DESIGNS) as DesignName[]).filter((name) => isAllowed(view, name));
  if (!names.length) return hint(t("reference.none"));
  const cards = names.map((name) => {
    const [title, scenario] = [t(`reference.${name}`), withHardware(view, DESIGNS[name])];
    const about = t(`reference.${name}.about`, { gpus: format.number(GPUS_OF[name]) });
    return card(title, applyButton(view, scenario, title), hint(about), isInUse(view, scenario));
  });
  return html`<ul class="cards">${cards}</ul>${hint(t("reference.hint"))}`;
}
