/** `fabricalc/widget/lazy`: the element, which fetches the engine from the files beside it, in two pieces. */

import { load, start } from "../wasm/js/load.js";
import { assemble, join } from "../wasm/js/packed/assemble.js";
import { unpack } from "../wasm/js/packed/unpack.js";
import { define, loadLaterViews, TAG } from "./element/define.js";
import { holdPlace, nearViewport } from "./engine/viewport.js";
import { deferRest } from "./engine/whole.js";

async function firstPiece(): Promise<BufferSource> {
  const first = unpack((await import("../wasm/pkg/packed-first.js")).default);
  deferRest(async () => {
    const [rest] = await Promise.all([import("../wasm/pkg/packed-rest.js"), loadLaterViews()]);
    await start(assemble(join(first, unpack(rest.default))));
  });
  return assemble(first);
}

holdPlace(TAG);
define(import.meta.url, async (element) => {
  // A form cannot be sent without its design, wherever the visitor is looking.
  if (!element.closest("form") && !element.hasAttribute("form")) await nearViewport(element);
  await load(firstPiece);
});
