/** `fabricalc/widget`: the element, with the engine inside. */

import { load } from "../wasm/js/load.js";
import { assemble } from "../wasm/js/packed/assemble.js";
import { unpack } from "../wasm/js/packed/unpack.js";
import packed from "../wasm/pkg/packed-widget.js";
import { define, loadLaterViews } from "./element/define.js";

define(import.meta.url, async () => {
  await Promise.all([load(async () => assemble(unpack(packed))), loadLaterViews()]);
});
