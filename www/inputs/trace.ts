/** The jobs of a shared cluster: a preset, or a trace from a file. */

import { readJobs, type Scenario } from "../../wasm/js/api.js";
import { chooseFile } from "../element/files.js";
import { wholeEngine } from "../engine/whole.js";
import { writtenError } from "../text/engine.js";
import { phrase } from "../view/blocks.js";
import { loadLater } from "../view/on-demand.js";
import type { View } from "../view/view.js";
import type { Field, Option } from "./field.js";
import { specFor } from "./mode.js";

const PRESETS = ["research", "llm-lab", "gpu-cloud"];
const TRACE = "trace";
const FILE = "file";

/** A scenario has a mix or a trace, and never both. */
function withJobs(own: Scenario, view: View, source: object): Scenario {
  const { mix: _, trace, ...settings }: Scenario["jobs"] & object = specFor(view, "jobs");
  if (trace) view.session.setAside(TRACE, trace);
  return { ...own, jobs: { ...settings, ...source } };
}

async function openTrace(view: View, file: File): Promise<void> {
  try {
    const [content] = await Promise.all([file.arrayBuffer(), wholeEngine()]);
    const { trace, findings } = readJobs(content);
    view.session.editPool((own) => withJobs(own, view, { trace }));
    const { findingList } = await loadLater();
    if (findings?.length) view.notify({ kind: "note", content: findingList(view, findings) });
  } catch (error) {
    view.notify({ kind: "error", content: [`${file.name}: `, phrase(writtenError(view, error))] });
  }
}

const traceOf = ({ session }: View) =>
  session.scenario.jobs?.trace ?? session.recall<readonly unknown[]>(TRACE);

function options(view: View): Option[] {
  const { t, format } = view;
  const listed = PRESETS.map((id): Option => [id, t.word(id)]);
  const trace = traceOf(view);
  if (trace) listed.push([TRACE, t("trace", { count: format.number(trace.length) })]);
  return [...listed, [FILE, t("trace.open")]];
}

function write(own: Scenario, choice: unknown, view: View): Scenario {
  if (choice !== FILE)
    return withJobs(own, view, choice === TRACE ? { trace: traceOf(view) } : { mix: choice });
  chooseFile("", (file) => openTrace(view, file));
  return own;
}

export const JOB_MIX: Field = {
  path: "jobs.mix",
  showsChoice: true,
  alsoCovers: ["jobs.trace"],
  options,
  read: ({ jobs }) => (jobs?.trace ? TRACE : (jobs?.mix ?? PRESETS[0])),
  write,
};
