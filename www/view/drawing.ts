/** The core's pictures. It writes the SVG, and escapes any text in it. */

import { html } from "lit";
import { unsafeSVG } from "lit/directives/unsafe-svg.js";
import { diagram, type inputs } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { drawnTemplates } from "../text/drawn.js";
import type { View } from "./view.js";

export function drawing(
  { t, format }: View,
  answer: Answer,
  kind: inputs.DiagramKind,
  width: number,
) {
  const language = { ...format.separators, templates: drawnTemplates(t.engine.templates) };
  const svg = answer.once(`${kind} ${width} ${format.locale}`, () =>
    diagram(answer.resolved, kind, { width_px: width, language }),
  );
  return html`<div class="drawing" part="drawing">${unsafeSVG(svg)}</div>`;
}
