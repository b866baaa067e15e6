import type { Panel } from "../contract.js";

/** In their usual order. */
const ALL: readonly string[] = [
  "topology",
  "collectives",
  "workload",
  "racks",
  "bom",
  "reliability",
  "findings",
  "compare",
  "check",
] satisfies Panel[];

/** The panels that a vendor lists; null means all. */
export function panelsNamed(names: readonly string[] | null): Panel[] {
  return [...new Set(names ?? ALL)].filter((name): name is Panel => {
    if (ALL.includes(name)) return true;
    console.warn(`fabric-calculator: there is no panel "${name}"; choose from ${ALL.join(", ")}`);
    return false;
  });
}
