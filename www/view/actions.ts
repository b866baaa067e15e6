/** Share, save, open, export, print and ask for a quote. */

import { html, nothing } from "lit";
import { exportFile, type inputs } from "../../wasm/js/api.js";
import { chooseFile, saveFile } from "../element/files.js";
import { messageOf } from "../element/options.js";
import { printAlone } from "../element/print.js";
import { parseScenario } from "../inputs/form.js";
import { Answer } from "../state/answer.js";
import { icon } from "./icons.js";
import { printedQuote } from "./quote.js";
import type { View } from "./view.js";

const EXPORTS = {
  "bom-csv": "bill-of-materials.csv",
  "quote-csv": "quote.csv",
  "cables-csv": "cables.csv",
  "elevations-html": "racks.html",
  "slurm-topology": "topology.conf",
  dot: "topology.dot",
  "acceptance-md": "acceptance.md",
} as const satisfies Partial<Record<inputs.ExportFormat, string>>;

/** In the order that NetBox must import them. */
const NETBOX = [
  "manufacturers",
  "roles",
  "device-types",
  "racks",
  "devices",
  "interfaces",
  "cables",
] as const;

async function reportingErrors(view: View, prefix: string, work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    view.notify({ kind: "error", content: `${prefix}: ${messageOf(error)}` });
  }
}

async function share(view: View, answer: Answer): Promise<void> {
  // Plain HTTP has no clipboard, and a frame may be refused it; the link is shown either way.
  const copied = await navigator.clipboard?.writeText(view.link(answer)).then(
    () => true,
    () => false,
  );
  const label = view.t(copied ? "linkCopied" : "copyLink");
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  const content = html`<label class="link">${label}<input readonly .value=${view.link(answer)} @focus=${select}></label>`;
  view.notify({ kind: "good", content });
}

function open(view: View): void {
  const { session } = view;
  chooseFile(".json,application/json", (file) =>
    reportingErrors(view, file.name, async () => {
      // Planned first, so that a file which is no scenario leaves the visitor's work alone.
      const scenario = session.policy.admit(parseScenario(await file.text()));
      session.open(new Answer(scenario, session.policy).choices);
    }),
  );
}

function closeMenu(event: Event): void {
  const menu = event.currentTarget as HTMLDetailsElement;
  const left = event instanceof FocusEvent && !menu.contains(event.relatedTarget as Node | null);
  const picked = event.type === "click" && (event.target as Element).closest("button");
  const done = picked || (event instanceof KeyboardEvent && event.key === "Escape");
  if (done) menu.querySelector("summary")?.focus();
  if (done || left) menu.open = false;
}

function fileMenu(view: View, answer: Answer | undefined) {
  const { t } = view;
  const item = (text: string, note: string, act: (() => void) | undefined) =>
    html`<button type="button" ?disabled=${!act} @click=${act}>${text}<small>${note}</small></button>`;
  const download = (text: string, name: string, content: (answer: Answer) => string) =>
    item(
      text,
      name.replace(/.*\./, "."),
      answer && (() => reportingErrors(view, name, () => saveFile(name, content(answer)))),
    );
  const exported = (text: string, format: inputs.ExportFormat, name: string) =>
    download(text, name, ({ scenario }) => exportFile(scenario, format));
  const formats = Object.keys(EXPORTS) as (keyof typeof EXPORTS)[];
  return html`<details class="menu" @focusout=${closeMenu} @keydown=${closeMenu} @click=${closeMenu}>
    <summary part="button">${icon("download")}${t("files")}</summary>
    <div class="menu-items" tabindex="-1">
      <div>
        <p>${t("files.scenario")}</p>
        ${download(t("save"), "scenario.json", (saved) => `${JSON.stringify(saved.portable(), null, 2)}\n`)}
        ${item(t("open"), ".json", () => open(view))}
        <p>${t("files.exports")}</p>
        ${formats.map((format) => exported(t(`export.${format}`), format, EXPORTS[format]))}
      </div>
      <div>
        <p>${t("files.netbox")}</p>
        ${NETBOX.map((table, index) => exported(t(`export.netbox-${table}`), `netbox-${table}`, `netbox-${index + 1}-${table}.csv`))}
      </div>
    </div>
  </details>`;
}

/** A stale answer is not what the inputs say, so it cannot be shared, exported or quoted. */
export function actions(view: View) {
  const { t, session, requestQuote } = view;
  const answer = session.error ? undefined : session.answer;
  const button = (content: unknown, act: (answer: Answer) => unknown, primary = false) =>
    html`<button type="button" class=${primary ? "primary" : ""} part=${primary ? "button quote-button" : "button"}
      ?disabled=${!answer} @click=${() => answer && act(answer)}>${content}</button>`;
  return html`<div class="actions" part="actions">
    ${button([icon("link"), t("share")], (shared) => share(view, shared))}
    ${fileMenu(view, answer)}
    ${button([icon("print"), t("print")], (quoted) => printAlone(view.element, printedQuote(view, quoted)))}
    ${requestQuote ? button(t("requestQuote"), requestQuote, true) : nothing}
  </div>`;
}
