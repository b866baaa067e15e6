/** The choice of the pool that the fields change, and the list in which pools are added and joined. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { inputs, Scenario } from "../../wasm/js/api.js";
import {
  asPools,
  freeName,
  withPoolAdded,
  withPoolJoined,
  withPoolRemoved,
  withPoolRenamed,
} from "../state/pool-list.js";
import { fabricOwner, poolNamed, poolNames, poolsOf } from "../state/pools.js";
import { hint, joined } from "../view/blocks.js";
import { icon } from "../view/icons.js";
import { ordered } from "../view/phrases.js";
import { picker } from "../view/picker.js";
import type { View } from "../view/view.js";
import { focusField } from "./fault.js";
import { memoryOf, remember } from "./memory.js";
import { ASIDE_NAMES, modeOf } from "./mode.js";
import { servers } from "./offer.js";

const NEW_GPU_SERVERS = 8;
const NEW_CPU_SERVERS = 4;
const OWN_FABRIC = "own";
/** The engine's limit. */
const LONGEST_NAME = 40;

export function poolPicker({ t, session }: View) {
  const names = poolNames(session.scenario);
  if (names.length < 2) return nothing;
  const list = picker({
    label: t("pool"),
    options: names.map((name, index) => [String(index), name]),
    value: String(session.poolIndex),
    pick: (index) => session.choosePool(Number(index)),
  });
  return html`<div class="pool-picker" part="field" title=${t("pool.hint")}><span aria-hidden="true">${t("pool")}</span>${list}</div>`;
}

/** What is set aside goes by the pool's name, and so has to move when that changes. */
function editKeepingAside({ session }: View, edit: () => void): void {
  const kept = ASIDE_NAMES.map((name) => [name, session.recall(name)] as const);
  edit();
  for (const [name, value] of kept) if (value !== undefined) session.setAside(name, value);
}

function add(view: View, name: string, pool: inputs.PoolSpec): void {
  const { t, session } = view;
  const listed = asPools(session.scenario, t("pool.firstName"));
  const added = withPoolAdded(listed, { name: freeName(listed, name), ...pool });
  editKeepingAside(view, () => session.edit(added));
  const index = poolsOf(added).length - 1;
  session.choosePool(index);
  focusField(view, `pool-name-${index}`);
}

function remove({ session }: View, index: number): void {
  const chosen = session.poolIndex;
  session.edit(withPoolRemoved(session.scenario, index));
  session.choosePool(chosen > index ? chosen - 1 : chosen === index ? 0 : chosen);
}

function nameProblem(scenario: Scenario, index: number, text: string) {
  if (!text.trim()) return "pool.nameMissing";
  return [-1, index].includes(poolNamed(scenario, text)) ? undefined : "pool.nameTaken";
}

/** A name that is empty or taken stays out of the scenario, where it would tangle the pools that refer to it. */
function nameField(view: View, index: number, name: string) {
  const { t, session } = view;
  const id = `pool-name-${index}`;
  const { naming } = memoryOf(view);
  const typed = naming?.pool === index && session.draft?.path === id ? naming : undefined;
  const problem = typed?.isFinished && nameProblem(session.scenario, index, typed.text);
  const type = ({ target }: Event) => {
    const { value: text } = target as HTMLInputElement;
    const draft = { path: id, text };
    remember(view, { naming: { pool: index, text, isFinished: false } });
    if (nameProblem(session.scenario, index, text)) return session.hold(draft);
    const renamed = withPoolRenamed(session.scenario, index, text.trim());
    editKeepingAside(view, () => session.edit(renamed, draft));
  };
  const finish = () => {
    const isRefused = typed && nameProblem(session.scenario, index, typed.text);
    remember(view, { naming: isRefused ? { ...typed, isFinished: true } : undefined });
    session.finishTyping();
  };
  return html`<div class="field">
    <input id=${id} part="control" aria-label=${t("field.name")} autocomplete="off" maxlength=${LONGEST_NAME}
      .value=${live(typed?.text ?? name)} aria-invalid=${Boolean(problem)}
      aria-describedby=${problem ? `${id}-fault` : nothing} @input=${type} @change=${finish}>
    ${problem ? html`<p class="fault" id="${id}-fault" role="alert">${t(problem)}</p>` : nothing}
  </div>`;
}

function fabricChoice(view: View, index: number, name: string) {
  const { t, session } = view;
  const { scenario, answer } = session;
  const hasGpus = (place: number) => answer?.wholePlan.pools[place]?.gpus !== 0;
  if (!hasGpus(index)) return html`<span class="hint">${t("noFabric")}</span>`;
  const owner = fabricOwner(scenario, index);
  const others = poolNames(scenario).flatMap((other, place) =>
    place !== index && fabricOwner(scenario, place) === place && hasGpus(place)
      ? [[String(place), t("pool.joins", { name: other })] as const]
      : [],
  );
  return picker({
    label: t("pool.fabricOf", { name }),
    options: [[OWN_FABRIC, t("pool.ownFabric")], ...others],
    value: owner === index ? OWN_FABRIC : String(owner),
    pick: (choice) =>
      session.edit(
        withPoolJoined(scenario, index, choice === OWN_FABRIC ? undefined : Number(choice)),
      ),
  });
}

function row(view: View, name: string, index: number, isFixed: boolean) {
  const { t, session } = view;
  const plan = session.answer?.wholePlan;
  const planned = plan?.pools[index];
  const mode = modeOf(session.scenario, index);
  const about = joined(plan && planned && ordered(view, plan, planned), mode && t(`mode.${mode}`));
  const isChosen = index === session.poolIndex;
  return html`<li class=${isChosen ? "chosen" : ""}>
    ${nameField(view, index, name)}<p>${about}</p>${fabricChoice(view, index, name)}
    <button type="button" class="small" part="button" aria-pressed=${isChosen} aria-label=${t("pool.edit.name", { name })}
      @click=${() => session.choosePool(index)}>${t("pool.edit")}</button>
    <button type="button" class="quiet" part="button" aria-label=${t("pool.remove", { name })} title=${t("pool.remove", { name })}
      ?disabled=${isFixed} @click=${() => remove(view, index)}>${icon("close")}</button>
  </li>`;
}

function addButtons(view: View) {
  const { t, session } = view;
  const { policy, scenario } = session;
  const pools = poolsOf(scenario);
  const lead = session.answer?.wholePlan.pools.findIndex(({ gpus }) => gpus > 0) ?? 0;
  const server = pools.length ? pools[lead]?.server : scenario.server;
  const [cpuServer] = policy.locks("server") ? [] : (servers(view, false)[0] ?? []);
  const button = (text: string, act: () => void) =>
    html`<button type="button" part="button" @click=${act}>${text}</button>`;
  const gpuPool = { servers: NEW_GPU_SERVERS, ...(server && { server }) };
  return [
    button(t("pool.addGpus"), () => add(view, t("pool.gpuName"), gpuPool)),
    cpuServer &&
      button(t("pool.addCpus"), () =>
        add(view, t("pool.cpuName"), { servers: NEW_CPU_SERVERS, server: cpuServer }),
      ),
  ];
}

export function poolList(view: View) {
  const { t, session } = view;
  const names = poolNames(session.scenario);
  const isFixed = session.policy.locks("gpus") || session.policy.locks("pools");
  const rows = names.map((name, index) => row(view, name, index, isFixed || names.length < 2));
  return html`<div class="pool-list" data-keeps-focus>
    ${rows.length ? html`<ul>${rows}</ul>` : nothing}
    ${hint(t(isFixed ? "pool.fixed" : names.length ? "pool.hint" : "pool.about"))}
    ${isFixed ? nothing : html`<div class="remedies">${addButtons(view)}</div>`}
  </div>`;
}
