/** The engine's functions. Each needs `await init()` first, and throws `InputError` on bad input. */

import { InputError } from "./error.js";
import type * as inputs from "./inputs.js";
import type { Scenario } from "./inputs.js";
import { afterTrap, engine } from "./load.js";
import { forEngine, messagesForEngine } from "./long-lists.js";
import type * as results from "./results.js";
import { collectSweep } from "./table.js";

export type * from "./results.js";
export type { inputs, Scenario };
export { InputError };

/** A file's content, or pasted text. Give bytes when the encoding is not known. */
export type Content = string | ArrayBuffer | ArrayBufferView;

type Core = ReturnType<typeof engine>;

function call<T>(work: (core: Core) => T): T {
  try {
    return work(engine());
  } catch (thrown) {
    if (thrown instanceof WebAssembly.RuntimeError) throw afterTrap(thrown);
    if (thrown instanceof Error) throw thrown;
    const { message, code, path, fault_translatable } = thrown as InputError;
    throw code ? new InputError(message, code, path, fault_translatable) : thrown;
  }
}

function bytes(content: Content): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  if (content?.byteLength >= 0) return new Uint8Array(content);
  throw new TypeError("Content is text or bytes; for a File, pass `await file.arrayBuffer()`.");
}

/** Plans a cluster: its networks, bill of materials, speed, cost, power and findings. */
export function plan(scenario: Scenario = {}): results.Plan {
  return call((core) => core.plan(forEngine(scenario)));
}

/**
 * Predicts one collective, as nccl-tests would measure it.
 *
 * @param size Bytes as nccl-tests counts them, or text such as `"1 GiB"`.
 */
export function collective(
  scenario: Scenario,
  operation: inputs.Operation,
  size: number | string,
  options?: inputs.CollectiveOptions,
): results.Collective;
/** Predicts one collective at each of several sizes. */
export function collective(
  scenario: Scenario,
  operation: inputs.Operation,
  sizes: readonly (number | string)[],
  options?: inputs.CollectiveOptions,
): results.Collective[];
export function collective(
  scenario: Scenario,
  operation: inputs.Operation,
  sizes: unknown,
  options: inputs.CollectiveOptions = {},
): results.Collective | results.Collective[] {
  const predict = (size: unknown) =>
    call((core) => core.collective(forEngine(scenario), operation, size, options));
  return Array.isArray(sizes) ? sizes.map(predict) : predict(sizes);
}

/** Gives each headline figure's formula, with this scenario's numbers in it. */
export function explain(scenario: Scenario = {}): results.Explanation {
  return call((core) => core.explain(forEngine(scenario)));
}

/**
 * Evaluates every combination of the axes.
 *
 * @param axes Paths and their values, such as `{"fabric.oversubscription": [1, 2, 3]}`.
 */
export function sweep(scenario: Scenario, axes: Record<string, readonly unknown[]>): results.Sweep {
  return call((core) => collectSweep((take) => core.sweep(forEngine(scenario), axes, take)));
}

/** Chooses the server, the count and the fabric for a service level, a deadline, or a budget and a power limit. */
export function sizeCluster(scenario: Scenario, need: inputs.Need = {}): results.Sizing {
  return call((core) => core.sizeCluster(forEngine(scenario), need));
}

/** Searches for the best fabric, and ranks the designs that it finds. */
export function recommend(scenario: Scenario, goal: inputs.Goal = {}): results.Recommendation {
  return call((core) => core.recommend(forEngine(scenario), goal));
}

/** The search of `recommend`, in steps between which a page can draw and take input. */
export class Recommender {
  #search: InstanceType<Core["Recommender"]> | undefined;

  constructor(scenario: Scenario, goal: inputs.Goal = {}) {
    this.#search = call((core) => new core.Recommender(forEngine(scenario), goal));
  }

  /** Evaluates up to `designs` more designs, and returns the share that is done: 1 at the end. */
  step(designs = 1): number {
    return this.#open().step(designs);
  }

  /** Evaluates whatever is left, ranks the designs, and frees the search. */
  finish(): results.Recommendation {
    const search = this.#open();
    this.#search = undefined;
    return call(() => search.finish());
  }

  /** Abandons the search and frees its memory. Does nothing once the search has ended. */
  free(): void {
    this.#search?.free();
    this.#search = undefined;
  }

  #open(): InstanceType<Core["Recommender"]> {
    if (!this.#search) throw new Error("This search has ended; make a new Recommender.");
    return this.#search;
  }
}

/** Runs the scenario's `jobs` on its cluster: how long they wait, and how much they slow each other. */
export function simulate(scenario: Scenario = {}): results.Simulation {
  return call((core) => core.simulate(forEngine(scenario)));
}

/** Reads jobs from `sacct`'s output or from CSV. The result fits a scenario's `jobs` key. */
export function readJobs(content: Content): results.JobsSpec {
  return call((core) => core.readJobs(bytes(content)));
}

/** Sets named scenarios side by side. A list of scenarios is the partitions of one design. */
export function compare(
  scenarios: Record<string, Scenario | readonly Scenario[]>,
): results.Comparison {
  return call((core) => core.compare(scenarios));
}

/**
 * Judges test output, such as nccl-tests', or a list of links, such as `ibnetdiscover`'s, against a scenario if one is given.
 * `options` are those that the cable list was exported with.
 */
export function check(
  content: Content,
  scenario?: Scenario,
  options: inputs.ExportOptions = {},
): results.Check {
  return call((core) => core.check(bytes(content), scenario, options));
}

/** One file's content. `export` is a reserved word, so this function has two names. */
export function exportFile(
  scenario: Scenario,
  format: inputs.ExportFormat,
  options: inputs.ExportOptions = {},
): string {
  return call((core) => core.exportFile(forEngine(scenario), format, options));
}
export { exportFile as export };

/** The whole hand-over as a zip file: cable lists, addresses, configurations and the rest, with an index. */
export function archive(
  scenario: Scenario,
  options: inputs.ExportOptions = {},
): Uint8Array<ArrayBuffer> {
  return call((core) => core.archive(forEngine(scenario), options) as Uint8Array<ArrayBuffer>);
}

/** Draws a plan as SVG that takes its text colour and font from the page. */
export function diagram(
  scenario: Scenario,
  kind: inputs.DiagramKind = "topology",
  options: inputs.DiagramOptions = {},
): string {
  return call((core) => core.diagram(forEngine(scenario), kind, options));
}

/** A link that opens the scenario on the page at `url`. It carries no prices. */
export function shareLink(scenario: Scenario, url: string | URL = ""): string {
  return call((core) => core.shareLink(scenario, String(url)));
}

/** The scenario in a share link. */
export function readLink(link: string | URL): Scenario {
  return call((core) => core.readLink(String(link)));
}

/** Reads a price list in CSV, TSV or JSON. The result fits a scenario's `prices` key. */
export function readPrices(content: Content, options: inputs.PriceOptions = {}): results.PriceList {
  return call((core) => core.readPrices(bytes(content), options));
}

/** Reads a Hugging Face `config.json`. The result fits a scenario's `model` key. */
export function readModel(content: Content): results.ModelSpec {
  return call((core) => core.readModel(bytes(content)));
}

/** The built-in parts and models. */
export function catalog(): results.Catalog {
  return call((core) => core.catalog());
}

/**
 * A copy of a scenario with other values at some paths. It is checked when it is used, not here.
 *
 * @param changes Such as `{"server.nics": 4}`. A size replaces the scenario's own; null removes a key.
 */
export function withValues(scenario: Scenario, changes: Record<string, unknown>): Scenario {
  return call((core) => core.withValues(scenario, changes));
}

/** Writes messages, such as a finding's `message_translatable`, in the host's language. */
export function renderMessages(
  messages: readonly results.Message[],
  language: inputs.Language = {},
): string[] {
  return call((core) => core.renderMessages(messagesForEngine(messages), language));
}

/** Every message's English template, by id: the table to translate. */
export function englishMessages(): Record<string, string> {
  return call((core) => core.englishMessages());
}
