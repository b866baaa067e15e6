/** The lists of servers, switches, NICs, technologies and models that the visitor may pick from. */

import { type Catalog, catalog, type inputs } from "../../wasm/js/api.js";
import { valueAt } from "../state/paths.js";
import type { View } from "../view/view.js";
import { isFixed, type Option } from "./field.js";

const TECHNOLOGIES = ["infiniband", "roce"] as const;
/** A shorter list of servers reads better whole. */
const FEWEST_TO_GROUP = 12;

let builtIn: Catalog | undefined;

function standard(): Catalog {
  builtIn ??= catalog();
  return builtIn;
}

interface Part {
  id?: string | null;
  name?: string | null;
}

const option =
  ({ t }: View) =>
  ({ id, name }: Part): Option => [id ?? "", t.called(name ?? id ?? "")];

/** The part that a choice names, with the choice's changes if it makes any. */
function specOf<Spec extends Part>(parts: readonly Spec[], choice: unknown): Spec | undefined {
  const isChanged = typeof choice === "object";
  const id = String(isChanged ? valueAt(choice, "base") : choice).toLowerCase();
  const part = parts.find((spec) => spec.id?.toLowerCase() === id);
  return isChanged ? ({ ...part, ...choice } as Spec) : part;
}

export const serverSpec = ({ session }: View, choice: unknown) =>
  specOf(session.policy.offer.parts("servers"), choice);

const speaks = (nic: inputs.NicSpec | undefined, technology: unknown) =>
  nic?.technologies?.some((spoken) => spoken === technology) ?? true;

/** Whether a server's NICs can be on a fabric of this technology. One that names none gets NICs that can. */
export function serverSpeaks(
  view: View,
  server: inputs.ServerSpec | undefined,
  technology: unknown,
) {
  if (!TECHNOLOGIES.some((known) => known === technology)) return true;
  const nics = [...view.session.policy.offer.parts("nics"), ...standard().nics];
  return speaks(specOf(nics, server?.nic ?? undefined), technology);
}

const technologyOf = ({ session }: View) => session.answer?.resolvedPool.fabric?.technology;

/** By GPU, the fastest first, since few servers' names say which they hold. */
function groupedByGpu(view: View, servers: readonly inputs.ServerSpec[]): Option[] {
  const gpus = [...standard().gpus, ...(view.session.policy.catalog?.gpus ?? [])];
  const rows = servers.map((server) => ({ server, gpu: specOf(gpus, server.gpu ?? undefined) }));
  const order = [...new Set(rows.map(({ gpu }) => gpu))].sort(
    (one, other) => (other?.bf16_tflops ?? 0) - (one?.bf16_tflops ?? 0),
  );
  return order.flatMap((gpu) =>
    rows
      .filter((row) => row.gpu === gpu)
      .map(
        ({ server }): Option => [server.id ?? "", option(view)(server)[1], gpu?.name ?? undefined],
      ),
  );
}

export function servers(view: View, withGpus = true): Option[] {
  const fixed = isFixed(view, "fabric.technology") && view.session.poolScenario.fabric?.technology;
  const offered = view.session.policy.offer
    .parts("servers")
    .filter((server) => (server.gpus !== 0) === withGpus && serverSpeaks(view, server, fixed));
  return offered.length < FEWEST_TO_GROUP ? offered.map(option(view)) : groupedByGpu(view, offered);
}

export const switches = (view: View): Option[] =>
  view.session.policy.offer
    .parts("switches")
    .filter(({ connector }) => connector !== "rj45")
    .filter(({ technology }) => !technology || technology === (technologyOf(view) ?? technology))
    .map(option(view));

/** Slower adapters are for the other networks. */
const SLOWEST_COMPUTE_NIC_GBPS = 100;

export const nics = (view: View): Option[] =>
  view.session.policy.offer
    .parts("nics")
    .filter((nic) => (nic.gbps ?? Infinity) >= SLOWEST_COMPUTE_NIC_GBPS)
    .filter((nic) => speaks(nic, technologyOf(view) ?? "roce"))
    .map(option(view));

export const storageSystems = (view: View): Option[] =>
  view.session.policy.offer
    .parts("equipment")
    .filter(({ id, read_gbyte_s }) => read_gbyte_s && id !== "generic-object-storage")
    .map(option(view));

/** Those for which the vendor has switches. */
export const technologies = ({ t, session }: View): Option[] =>
  TECHNOLOGIES.filter((technology) => session.policy.offer.hasTechnology(technology)).map(
    (technology) => [technology, t.word(technology)],
  );

/** Of those, the ones that the chosen pool's NICs speak. */
export function fabricTechnologies(view: View): Option[] {
  const spoken: readonly string[] = view.session.answer?.pool.technologies ?? TECHNOLOGIES;
  return technologies(view).filter(([technology]) => spoken.includes(technology));
}

export const models = (view: View): Option[] => standard().models.map(option(view));
