/** The change that carries out a finding's remedy. Each is planned first, and offered only if it works. */

import { type Finding, type Scenario, withValues } from "../../wasm/js/api.js";
import { Answer } from "../state/answer.js";
import { tryAnswer } from "../state/comparison.js";
import { withPoolChanged } from "../state/pools.js";
import { breathe } from "./pending.js";

/** Paths in a pool and their values; null leaves a key open. */
type Values = Record<string, unknown>;

/** The plan's alternatives offer these, with their price. */
const AMONG_ALTERNATIVES = ["oversubscription_costs_more", "fabric_overbuilt", "part_filled_group"];

const moreGpus = ({ pool }: Answer, factors: number[]): Values[] =>
  factors.map((factor) => ({
    gpus: (Math.ceil(pool.servers * factor) * pool.gpus) / pool.servers,
  }));

/** Where a remedy names several ways out, the engine gives no change. These are tried, the mildest first. */
const TRIALS: Readonly<Record<string, (about: Answer) => Values[]>> = {
  training_memory_overflow: (about) => [
    { "training.parallelism": null, "training.micro_batch": null, "training.recompute": null },
    { "training.sharding": "zero3" },
    ...moreGpus(about, [2, 4, 8, 16]),
  ],
  inference_memory_overflow: () => [
    { "inference.gpus_per_replica": null },
    { "inference.concurrency": null },
  ],
  replica_too_large: (about) => moreGpus(about, [2, 4, 8]),
  service_level_missed: (about) => {
    const [wanted, most] = [about.resolvedPool.inference?.users, about.plan.inference?.max_users];
    return wanted && most
      ? moreGpus(
          about,
          [1, 1.05, 1.2].map((more) => (more * wanted) / most),
        )
      : [];
  },
};

export interface Remedy {
  finding: Finding;
  /** The design before and after, both about the finding's pool. */
  before: Answer;
  after: Answer;
}

export const isSameFinding = (one: Finding, other: Finding) =>
  one.code === other.code && one.pool === other.pool;

export const mayHaveRemedy = ({ code, changes }: Finding) =>
  changes ? !AMONG_ALTERNATIVES.includes(code) : code in TRIALS;

function candidates(about: Answer, { code, changes }: Finding): Scenario[] {
  const { choices, poolIndex } = about;
  if (changes) return [withValues(choices, changes)];
  return (TRIALS[code]?.(about) ?? []).map((values) =>
    withPoolChanged(choices, poolIndex, (pool) => withValues(pool, values)),
  );
}

/** It must end the finding, and bring no new error. */
function works({ finding, before, after }: Remedy): boolean {
  const isKnown = (found: Finding) => before.plan.findings.some((old) => isSameFinding(old, found));
  return after.plan.findings.every(
    (found) => !isSameFinding(found, finding) && (found.severity !== "error" || isKnown(found)),
  );
}

async function remedyFor(answer: Answer, finding: Finding, signal: AbortSignal): Promise<Remedy[]> {
  const { choices, policy, plan } = answer;
  const named = plan.pools.findIndex(({ name }) => name === finding.pool);
  const before =
    named < 0 || named === answer.poolIndex ? answer : new Answer(choices, policy, named);
  for (const changed of candidates(before, finding).filter((each) => policy.allows(each))) {
    await breathe(signal);
    const after = tryAnswer(before, changed);
    if (after && works({ finding, before, after })) return [{ finding, before, after }];
  }
  return [];
}

export async function remediesFor(answer: Answer, signal: AbortSignal): Promise<Remedy[]> {
  const remedies: Remedy[] = [];
  for (const finding of answer.findings.filter(mayHaveRemedy))
    remedies.push(...(await remedyFor(answer, finding, signal)));
  return remedies;
}
