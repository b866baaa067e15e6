import { isWithin } from "../state/paths.js";
import type { english } from "./english.js";
import { allLabels, firstScreen, inEnglish, singularInEnglish } from "./loaded.js";

export type Label = keyof typeof english;

export interface Translate {
  /** A label, with each `{name}` filled in. Where `count` is 1, its `.one` form if it has one. */
  (label: Label, values?: Readonly<Record<string, string>>): string;
  /** The label for one of the engine's keywords, or else the keyword itself. */
  word(keyword: string): string;
  /** The name of a part or a model, which stays as it is unless it has a label. */
  called(name: string): string;
  /** Translations of the engine's messages by id, and what the form calls each key. */
  engine: Record<"templates" | "key_labels", Record<string, string>>;
}

/** In the label of a name that the engine makes up, `#` stands for each of these. */
const NUMBERS = /\d[\d.]*/g;

/** The texts of one group of labels, by the rest of their names. */
function group(labels: Iterable<[string, string]>, name: string, write = (text: string) => text) {
  const members = [...labels].filter(([label]) => isWithin(label, name));
  return Object.fromEntries(
    members.map(([label, text]) => [label.slice(name.length + 1), write(text)]),
  );
}

async function warnOfUnknown(labels: readonly string[]): Promise<void> {
  const known = await allLabels;
  for (const label of labels)
    if (!Object.hasOwn(known, label.replace(/\.one$/, "")) && !isWithin(label, "message"))
      console.warn(`fabric-calculator: there is no label "${label}"; see fabricalc/labels.json`);
}

export function translator(replacements: Readonly<Record<string, string>>): Translate {
  warnOfUnknown(Object.keys(replacements));
  const given = new Map(Object.entries(replacements).map(([label, text]) => [label, String(text)]));
  const labels = new Map([...Object.entries(firstScreen), ...given]);
  const translate = (label: Label, values: Readonly<Record<string, string>> = {}) => {
    // A translation without a singular of its own must not get the English one.
    const singular =
      given.get(`${label}.one`) ?? (given.has(label) ? undefined : singularInEnglish(label));
    const text =
      (values.count === "1" ? singular : undefined) ?? given.get(label) ?? inEnglish(label);
    return text.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole);
  };
  const word = (keyword: string) => labels.get(`word.${keyword}`) ?? keyword;
  const called = (name: string) => {
    const numbers = name.match(NUMBERS) ?? [];
    const pattern = given.get(`message.name.${name.replace(NUMBERS, "#")}`);
    const filled = pattern?.replace(/#/g, () => numbers.shift() ?? "#");
    return given.get(`message.name.${name}`) ?? filled ?? name;
  };
  const quoted = (label: string) => translate("keyName", { label });
  const keys = { ...group(labels, "key", quoted), ...group(labels, "field", quoted) };
  const engine = { templates: group(labels, "message"), key_labels: keys };
  return Object.assign(translate, { word, called, engine });
}
