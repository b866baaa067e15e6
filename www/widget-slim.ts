/** `fabricalc/widget/slim`: the element, with the engine in a file of its own. */

import { init } from "../wasm/js/slim.js";
import { define, loadLaterViews } from "./element/define.js";

define(import.meta.url, async ({ wasmUrl }) => {
  const wasm = wasmUrl ?? new URL("./fabricalc.wasm", import.meta.url);
  await Promise.all([init(wasm), loadLaterViews()]);
});
