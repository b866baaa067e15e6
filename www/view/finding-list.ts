/** Findings with their remedies, and verdicts. */

import { html } from "lit";
import type { Finding, Verdict } from "../../wasm/js/api.js";
import { written } from "../text/engine.js";
import { hint, type Markup, phrase, tag } from "./blocks.js";
import { icon } from "./icons.js";
import type { View } from "./view.js";

export const VERDICT_TONES = { pass: "good", fail: "error", inconclusive: "warning" } as const;

export const verdictTag = ({ t }: View, verdict: Verdict) =>
  tag(t.word(verdict), VERDICT_TONES[verdict]);

/** The engine puts commands between backticks. */
export const withCode = (text: string) =>
  text.split("`").map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece));

export function findingList(
  view: View,
  findings: readonly Finding[],
  action?: (finding: Finding) => Markup,
) {
  const messages = written(view, findings, "message");
  const remedies = written(view, findings, "remedy");
  return html`<ul class="findings">${findings.map(
    (finding, index) =>
      html`<li class=${finding.severity}>${icon(finding.severity)}<div>
        <p><b>${view.t.word(finding.severity)}</b> ${phrase(messages[index])}</p>
        ${hint(phrase(remedies[index], withCode))}${action?.(finding)}
      </div></li>`,
  )}</ul>`;
}
