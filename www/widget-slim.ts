/** `fabricalc/widget/slim`: the element, with the engine in a file of its own. */

import { init } from "../wasm/js/slim.js";
import { define } from "./element/define.js";

define(import.meta.url, ({ wasmUrl }) =>
  init(wasmUrl ?? new URL("./fabricalc.wasm", import.meta.url)),
);
