/** The engine, as the builder uses it. */

import { InputError, init, type Message, renderMessages } from "../../../wasm/js/slim.js";

export const startEngine = () => init(new URL("./fabricalc.wasm", import.meta.url));

/** The engine names its options. Here each is a control. */
const key_labels = {
  price_column: "“Price column”",
  decimal_separator: "“Decimal separator”",
  currency: "“Currency”",
};

export const inWords = (message: Message | null | undefined, otherwise: string) =>
  (message && renderMessages([message], { key_labels })[0]) ?? otherwise;

export function faultOf(error: unknown): string {
  if (!(error instanceof InputError) || !error.fault_translatable) return (error as Error).message;
  const place = error.path && !(error.path in key_labels) ? `${error.path}: ` : "";
  return place + inWords(error.fault_translatable, error.message);
}
