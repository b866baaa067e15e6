/** A new start replaces a pool's hardware, and keeps its work, its site and its terms. */

import type { Scenario } from "../../wasm/js/api.js";
import { SIZE_KEYS, withPoolChanged } from "../state/pools.js";
import type { View } from "../view/view.js";

const HARDWARE_KEYS = [...SIZE_KEYS, "server", "fabric"];

const part = (scenario: Scenario, isHardware: boolean): Scenario =>
  Object.fromEntries(
    Object.entries(scenario).filter(([key]) => HARDWARE_KEYS.includes(key) === isHardware),
  );

export const hardwareOf = (own: Scenario) => part(own, true);

/** The visitor's design with other hardware in the chosen pool. On another pool's fabric, it stays there. */
export function withHardware({ session }: View, hardware: Scenario): Scenario {
  const { scenario, poolIndex } = session;
  const joins = scenario.pools?.[poolIndex]?.joins;
  return withPoolChanged(scenario, poolIndex, (own) => {
    const { fabric: _, ...servers } = hardware;
    const kept = own.fabric && { fabric: own.fabric };
    return { ...(joins ? { ...servers, ...kept } : hardware), ...part(own, false) };
  });
}
