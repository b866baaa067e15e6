/** A whole and its parts, as one bar. */

import { html, nothing, svg } from "lit";

export interface Share {
  label: string;
  amount: number;
  text: string;
  /** One of the numbered colours in the style sheet. */
  shade: number;
}

/** One bar split into its parts, over their legend. `whole` leaves room for what is unused, or marks what is too much. */
export function stackedBar(shares: readonly Share[], whole = 0) {
  const shown = shares.filter(({ amount }) => amount > 0);
  const sum = shown.reduce((total, { amount }) => total + amount, 0);
  let left = 0;
  const segments = shown.map(({ amount, shade }) => {
    const [x, width] = [left, (100 * amount) / Math.max(sum, whole)];
    left += width;
    return svg`<rect class="shade-${shade}" x="${x}%" width="${width}%" height="100%" />`;
  });
  const limit = (100 * whole) / sum;
  const excess = svg`<rect class="excess" x="${limit}%" width="${100 - limit}%" height="100%" />`;
  return html`<svg class="bar" aria-hidden="true">${segments}${whole && sum > whole ? excess : nothing}</svg>
    <dl class="legend">${shown.map(
      ({ label, text, shade }) =>
        html`<div><dt><i class="swatch shade-${shade}"></i>${label}</dt><dd>${text}</dd></div>`,
    )}</dl>`;
}
