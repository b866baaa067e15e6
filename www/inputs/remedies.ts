/** Changes that would end an error. Each is planned before it is offered. */

import { InputError, type Message, type Scenario } from "../../wasm/js/api.js";
import { Answer } from "../state/answer.js";
import { isSame } from "../state/changes.js";
import { isWithin, valueAt } from "../state/paths.js";
import { withPoolChanged } from "../state/pools.js";
import type { View } from "../view/view.js";
import { type Field, isLocked, pathsOf, withField } from "./field.js";

export interface Remedy {
  field: Field;
  /** Undefined leaves the field to be chosen. */
  value: number | undefined;
  scenario: Scenario;
}

const MOST_REMEDIES = 2;
/** Each costs a plan. */
const MOST_TRIES = 8;

const found = new WeakMap<InputError, Remedy[]>();

/** The allowed value nearest to one that is out of range. */
function nearestAllowed({ id, arguments: given }: Message, value: unknown): number | undefined {
  const number = (name: string) => given.find((one) => one.name === name)?.number ?? undefined;
  if (id === "size_of_zero" || id === "ratio_below_one") return 1;
  const [least, most] = [number("least"), number("most") ?? number("limit")];
  if (typeof value !== "number") return undefined;
  if (least !== undefined && value < least) return least;
  return most !== undefined && value > most ? most : undefined;
}

/** Whether a design plans, or at least has no fault left at `path`. */
function isMended({ session }: View, scenario: Scenario, path: string | undefined): boolean {
  try {
    return Boolean(new Answer(scenario, session.policy));
  } catch (error) {
    return path !== undefined && error instanceof InputError && !isWithin(error.path, path);
  }
}

function search(view: View, error: InputError, at: Field | undefined, settings: readonly Field[]) {
  const { session } = view;
  const given = (field: Field) => valueAt(session.poolScenario, field.path);
  const nearest =
    at && error.fault_translatable && nearestAllowed(error.fault_translatable, given(at));
  // Nobody who mistypes a discount wants the largest there is.
  const offersNearest = at && nearest != null && at.whenEmpty !== "notGiven";
  const tries: [Field, number | undefined][] = offersNearest ? [[at, nearest]] : [];

  // A bad value is mended where it stands. A conflict may as well be settled by a neighbour.
  const isConflict = ["conflict", "cannot_size", "unsupported"].includes(error.code);
  const group = session.pathOf(error.path.replace(/^pools\[\d+]\./, "").split(".")[0] ?? "");
  const isSuspect = (field: Field) =>
    field === at ||
    (isConflict && pathsOf(field).some((path) => isWithin(session.pathOf(path), group)));
  const suspects = settings.filter(
    (field) => !field.isSwitch && given(field) !== undefined && isSuspect(field),
  );
  for (const field of suspects) tries.push([field, undefined]);

  const remedies: Remedy[] = [];
  for (const [field, value] of tries.slice(0, MOST_TRIES)) {
    if (remedies.length === MOST_REMEDIES || isLocked(view, field)) continue;
    const scenario = session.policy.admit(
      withPoolChanged(session.scenario, session.poolIndex, (own) =>
        withField(view, own, field, value),
      ),
    );
    const ownPath = field === at ? error.path : undefined;
    if (!isSame(scenario, session.scenario) && isMended(view, scenario, ownPath))
      remedies.push({ field, value, scenario });
  }
  return remedies;
}

/** `at` is the field that the error names, and `settings` are those that may be left to the plan. */
export function remediesFor(
  view: View,
  error: InputError,
  at: Field | undefined,
  settings: readonly Field[],
): Remedy[] {
  const remedies = found.get(error) ?? search(view, error, at, settings);
  found.set(error, remedies);
  return remedies;
}
