/** The engine's own text, in the host's language and with the visitor's numbers. */

import { nothing } from "lit";
import { type Argument, InputError, type Message, renderMessages } from "../../wasm/js/api.js";
import { NotLoaded } from "../engine/whole.js";
import type { View } from "../view/view.js";

type Reader = Pick<View, "t" | "format">;

export interface Written {
  text: string;
  /** For the `lang` attribute: English, unless the host has translated it. */
  lang: "en" | typeof nothing;
}

const TECHNOLOGIES = ["infiniband", "roce"];
/** So many take longer to write twice than all labels take to read. */
const MANY_MESSAGES = 16;

/** What the form calls a key, or the group that it lies in, whichever pool it is of. */
export function keyName({ t }: Reader, path: string): string | undefined {
  const steps = path
    .replace(/^pools\[\d+]\./, "")
    .replace(/\[\d+]/g, "")
    .split(".");
  const enclosing = steps.map((_, dropped) => steps.slice(0, steps.length - dropped).join("."));
  const { key_labels: names } = t.engine;
  return enclosing.filter((key) => Object.hasOwn(names, key)).map((key) => names[key])[0];
}

/** An argument as the rest of the page would write it, where that is not left to the engine. */
function shown(reader: Reader, { kind, number, text }: Argument): string | undefined {
  const { t, format } = reader;
  if (kind === "key") return keyName(reader, text ?? "");
  if (kind === "text" && text) return TECHNOLOGIES.includes(text) ? t.word(text) : t.called(text);
  if (number == null) return undefined;
  if (kind === "money") return format.wholeMoney(number, text ?? "");
  if (kind === "percent") return format.percent(number);
  if (kind === "time") return format.time(number);
  if (kind === "ratio") return format.ratio(number);
  return kind === "count" || kind === "number" ? format.number(number) : undefined;
}

/** Adds to `ids` those of the templates that the message may need. */
function localized(reader: Reader, message: Message, ids: string[]): Message {
  ids.push(message.id);
  const localize = (argument: Argument): Argument => {
    if (argument.message) return { ...argument, message: localized(reader, argument.message, ids) };
    if (argument.items) return { ...argument, items: argument.items.map(localize) };
    const text =
      message.id === "value_as_written"
        ? reader.format.decimal(argument.text ?? "")
        : shown(reader, argument);
    // It keeps its number, with which a noun may have to agree.
    return text === undefined ? argument : { ...argument, kind: "text", text };
  };
  return { ...message, arguments: message.arguments.map(localize) };
}

function only(table: Record<string, string>, names: readonly string[]) {
  const known = names.filter((name) => Object.hasOwn(table, name));
  return Object.fromEntries(known.map((name) => [name, table[name] as string]));
}

/** The engine is given only the templates and labels that it needs, since it takes milliseconds to read them all. */
function rendered(reader: Reader, messages: readonly Message[]): string[] {
  if (!messages.length) return [];
  // The engine writes sizes and powers with this one.
  const ids = ["quantity"];
  const given = messages.map((message) => localized(reader, message, ids));
  const { templates, key_labels: labels } = reader.t.engine;
  const language = { ...reader.format.separators, templates: only(templates, ids) };
  if (given.length >= MANY_MESSAGES)
    return renderMessages(given, { ...language, key_labels: labels });
  // Without a label a key stands as its path, which shows which labels are needed.
  const texts = renderMessages(given, language);
  const text = texts.join();
  const keys = Object.keys(labels).filter((key) => text.includes(key));
  return keys.length
    ? renderMessages(given, { ...language, key_labels: only(labels, keys) })
    : texts;
}

const lastWritten = new WeakMap<
  Reader["t"],
  { format: Reader["format"]; texts: WeakMap<Message, string> }
>();

/** A result is drawn many times, as when it stays in view during a search. */
function writtenFor({ t, format }: Reader): WeakMap<Message, string> {
  const last = lastWritten.get(t);
  const texts = last?.format === format ? last.texts : new WeakMap();
  lastWritten.set(t, { format, texts });
  return texts;
}

/** Each text that an item has under `key`, written in one call. One without a message stays as it is. */
export function written<Key extends string>(
  reader: Reader,
  items: readonly (Record<Key, string> & Partial<Record<`${Key}_translatable`, Message | null>>)[],
  key: Key,
): Written[] {
  const messages = items.map((item) => item[`${key}_translatable`] as Message | null | undefined);
  const texts = writtenFor(reader);
  const unwritten = messages.flatMap((message) => (message && !texts.has(message) ? message : []));
  for (const [index, text] of rendered(reader, unwritten).entries())
    texts.set(unwritten[index] as Message, text);
  return items.map((item, index) => {
    const message = messages[index];
    const isTranslated = message && Object.hasOwn(reader.t.engine.templates, message.id);
    return {
      text: (message && texts.get(message)) ?? item[key],
      lang: isTranslated ? nothing : "en",
    };
  });
}

/** What is wrong and its remedy, without the place, for showing at the field itself. */
export function writtenFault(reader: Reader, fault: Message): Written {
  return written(reader, [{ fault: "", fault_translatable: fault }], "fault")[0] as Written;
}

/** Anything thrown, with its place under the form's name for it. A misspelt key is shown as it was typed. */
export function writtenError(reader: Reader, error: unknown): Written {
  if (error instanceof NotLoaded) return { text: reader.t("partUnreachable"), lang: nothing };
  if (!(error instanceof InputError && error.fault_translatable))
    return { text: error instanceof Error ? error.message : String(error), lang: "en" };
  const { text, lang } = writtenFault(reader, error.fault_translatable);
  const place = error.code === "unknown_key" ? error.path : keyName(reader, error.path);
  return { text: place ? `${place}: ${text}` : text[0]?.toUpperCase() + text.slice(1), lang };
}
