/** The parts that the vendor sells, and the places in a scenario that name a part. */

import {
  type Catalog,
  catalog,
  InputError,
  type inputs,
  plan,
  type Scenario,
} from "../../wasm/js/api.js";
import { isObject } from "./content.js";
import { valueAt } from "./paths.js";
import { belongsToPool, poolsOf } from "./pools.js";

interface Specs {
  servers: inputs.ServerSpec;
  switches: inputs.SwitchSpec;
  nics: inputs.NicSpec;
  equipment: inputs.EquipmentSpec;
}
export type PartKind = keyof Specs;
type Spec = Pick<Specs[PartKind], "id" | "base" | "name" | "aliases">;

/** A server comes before its NICs, which go if it goes. */
const PLACES: readonly (readonly [string, PartKind | "technology"])[] = [
  ...["server", "service_nodes.server"].flatMap(
    (server) =>
      [
        [server, "servers"],
        [`${server}.nic`, "nics"],
        [`${server}.io_nic`, "nics"],
      ] as const,
  ),
  ["fabric.technology", "technology"],
  ["fabric.switch", "switches"],
  ["fabric.spine_switch", "switches"],
  ["fabric.core_switch", "switches"],
  ["storage.technology", "technology"],
  ["storage.switch", "switches"],
  ["storage.nic", "nics"],
  ["storage.system", "equipment"],
  ["storage.object_system", "equipment"],
  ["frontend.switch", "switches"],
  ["frontend.nic", "nics"],
  ["management.switch", "switches"],
  ["site.pdu", "equipment"],
  ["site.cdu", "equipment"],
];

export interface Place {
  /** Such as `pools[1].fabric.switch`. */
  path: string;
  /** The same within its pool. */
  key: string;
  kind: PartKind | "technology";
}

/** Each place where this scenario names or describes a part, or names a technology. */
export function placesIn(scenario: Scenario): Place[] {
  const pools = poolsOf(scenario).map((_, index) => `pools[${index}].`);
  return PLACES.flatMap(([key, kind]) =>
    ["", ...(belongsToPool(key) ? pools : [])].map((pool) => ({ path: pool + key, key, kind })),
  ).filter(({ path }) => valueAt(scenario, path) !== undefined);
}

const plain = (id: unknown) => String(id).trim().toLowerCase();

/** The switches that carry each technology. EFA and Slingshot have none in any catalog. */
const SWITCHES_FOR = new Map([
  ["infiniband", "infiniband"],
  ["roce", "roce"],
  ["tcp", "roce"],
  ["efa", "efa"],
  ["slingshot", "slingshot"],
]);

let builtIn: Catalog | undefined;

/** The vendor's entries first, each over its base, then the built-in ones that they do not replace. */
function merged(standard: readonly Spec[], given: readonly Spec[]): Spec[] {
  const own: Spec[] = [];
  for (const entry of given) {
    const base = [...own, ...standard].find(
      ({ id }) => plain(id) === plain(entry.base ?? entry.id),
    );
    const isNew = plain(base?.id) !== plain(entry.id);
    own.push({ ...base, ...(isNew && { name: entry.id, aliases: [] }), ...entry });
  }
  const isReplaced = ({ id }: Spec) => own.some((entry) => plain(entry.id) === plain(id));
  return [...own, ...standard.filter((entry) => !isReplaced(entry))];
}

/** Throws what the engine finds wrong with a catalog. Any other fault is the trial design's. */
export function checkCatalog(vendor: inputs.CatalogSpec): void {
  try {
    plan({ gpus: 8, catalog: vendor });
  } catch (error) {
    if (!(error instanceof InputError) || error.path.startsWith("catalog")) throw error;
  }
}

export class Offer {
  readonly #only: ReadonlySet<string>;
  readonly #kinds = new Map<PartKind, { all: Spec[]; listed: Spec[] }>();

  constructor(private readonly vendor: inputs.CatalogSpec | undefined) {
    this.#only = new Set(vendor?.only?.map(plain));
  }

  #of(kind: PartKind) {
    let parts = this.#kinds.get(kind);
    if (!parts) {
      builtIn ??= catalog();
      const all = merged(builtIn[kind], this.vendor?.[kind] ?? []);
      const isListed = ({ id, aliases }: Spec) =>
        [id, ...(aliases ?? [])].some((name) => this.#only.has(plain(name)));
      parts = { all, listed: all.filter(isListed) };
      this.#kinds.set(kind, parts);
    }
    return parts;
  }

  /** `only` restricts each kind of part that it names, and no other. */
  #restricts(kind: PartKind): boolean {
    return this.#only.size > 0 && this.#of(kind).listed.length > 0;
  }

  /** The parts of one kind that a visitor may pick. */
  parts<Kind extends PartKind>(kind: Kind): readonly Specs[Kind][] {
    const { all, listed } = this.#of(kind);
    return (this.#restricts(kind) ? listed : all) as Specs[Kind][];
  }

  /** Whether the vendor has a switch for a network of this technology. */
  hasTechnology(technology: unknown): boolean {
    const wanted = SWITCHES_FOR.get(plain(technology));
    if (!wanted || !this.#restricts("switches")) return true;
    return this.parts("switches").some(
      (spec) => spec.connector !== "rj45" && (spec.technology ?? wanted) === wanted,
    );
  }

  /** Whether a part, or the one that it is a change to, is on sale. A misspelt id is left to the engine. */
  has(kind: Place["kind"], choice: unknown): boolean {
    if (kind === "technology") return this.hasTechnology(choice);
    if (!this.#restricts(kind)) return true;
    const named = isObject(choice) ? choice.base : choice;
    if (named == null) return false;
    const { all, listed } = this.#of(kind);
    const spec = all.find(({ id }) => plain(id) === plain(named));
    return !spec || listed.includes(spec);
  }
}
