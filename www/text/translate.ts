import { isWithin } from "../state/paths.js";
import { english } from "./english.js";

export type Label = keyof typeof english;

export interface Translate {
  /** A label, with each `{name}` filled in. Where `count` is 1, its `.one` form if it has one. */
  (label: Label, values?: Readonly<Record<string, string>>): string;
  /** The label for one of the engine's keywords, or else the keyword itself. */
  word(keyword: string): string;
  /** Translations of the engine's messages by id, and what the form calls each key. */
  engine: Record<"templates" | "key_labels", Record<string, string>>;
}

/** The texts of one group of labels, by the rest of their names. */
function group(labels: Iterable<[string, string]>, name: string, write = (text: string) => text) {
  const members = [...labels].filter(([label]) => isWithin(label, name));
  return Object.fromEntries(
    members.map(([label, text]) => [label.slice(name.length + 1), write(text)]),
  );
}

export function translator(replacements: Readonly<Record<string, string>>): Translate {
  const labels = new Map<string, string>(Object.entries(english));
  for (const [label, text] of Object.entries(replacements)) {
    if (labels.has(label) || isWithin(label, "message")) labels.set(label, String(text));
    else console.warn(`fabric-calculator: there is no label "${label}"; see fabricalc/labels.json`);
  }
  const translate = (label: Label, values: Readonly<Record<string, string>> = {}) => {
    // A translation without a singular of its own must not get the English one.
    const hasSingular = `${label}.one` in replacements || !(label in replacements);
    const singular = values.count === "1" && hasSingular ? labels.get(`${label}.one`) : undefined;
    const text = singular ?? labels.get(label) ?? label;
    return text.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole);
  };
  const word = (keyword: string) => labels.get(`word.${keyword}`) ?? keyword;
  const quoted = (label: string) => translate("keyName", { label });
  const keys = { ...group(labels, "key", quoted), ...group(labels, "field", quoted) };
  const engine = { templates: group(labels, "message"), key_labels: keys };
  return Object.assign(translate, { word, engine });
}
