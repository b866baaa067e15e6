/** The English labels that have been loaded: the first screen's at once, and the other panels' with their code. */

import { miss } from "../engine/whole.js";
import frame from "./labels/frame.json" with { type: "json" };
import inputs from "./labels/inputs.json" with { type: "json" };
import overview from "./labels/overview.json" with { type: "json" };

type Labels = Readonly<Record<string, string>>;

export const firstScreen = { ...frame, ...inputs, ...overview };

let all: Labels | undefined;
let announce: (labels: Labels) => void;

export const allLabels = new Promise<Labels>((resolve) => {
  announce = resolve;
});

export function completeLabels(labels: Labels): void {
  all = labels;
  announce(labels);
}

/** Throws `NotLoaded` for one of the other panels' labels that is asked for too early. */
export function inEnglish(label: string): string {
  const text = (all ?? (firstScreen as Labels))[label];
  if (text === undefined && !all) throw miss();
  return text ?? label;
}

export const singularInEnglish = (label: string): string | undefined =>
  (all ?? (firstScreen as Labels))[`${label}.one`];
