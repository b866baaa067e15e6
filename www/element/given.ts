/** An option as a page gives it: a value, JSON text or a URL. */

import { isObject } from "../state/content.js";
import type { Downloads } from "./download.js";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function words(list: readonly string[] | string | null | undefined): readonly string[] {
  return typeof list === "string" ? list.split(/[\s,]+/).filter(Boolean) : (list ?? []);
}

export const isUrl = (given: unknown): given is string =>
  typeof given === "string" && given !== "" && !/^\s*[[{]/.test(given);

/** Puts the option's name, and its URL if it has one, in front of any error. */
export async function named<T>(name: string, given: unknown, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (cause) {
    const url = isUrl(given) ? ` (${given.slice(0, 200)})` : "";
    throw new Error(`${name}${url}: ${messageOf(cause)}`, { cause });
  }
}

export function readObject<T extends object>(
  name: string,
  given: T | string | null | undefined,
  downloads?: Downloads,
): Promise<T | undefined> {
  return named(name, given, async () => {
    if (given == null || given === "") return undefined;
    const fetched = downloads && isUrl(given) ? await downloads.get(given) : undefined;
    const text = fetched ? new TextDecoder().decode(fetched) : given;
    const value: unknown = typeof text === "string" ? JSON.parse(text) : text;
    if (!isObject(value)) throw new Error("give a JSON object");
    return value as T;
  });
}
