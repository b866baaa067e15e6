/** Save, open and export. */

import { html } from "lit";
import { exportFile, type inputs } from "../../wasm/js/api.js";
import { chooseFile, saveFile } from "../element/files.js";
import { wholeEngine } from "../engine/whole.js";
import type { Answer } from "../state/answer.js";
import { writtenError } from "../text/engine.js";
import { phrase } from "./blocks.js";
import { icon } from "./icons.js";
import { openFile } from "./opening.js";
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

/** Runs `work` once the whole engine is there, and says so if either fails. */
async function withEngine(view: View, name: string, work: () => unknown): Promise<void> {
  try {
    await wholeEngine();
  } catch (error) {
    console.warn(error);
    view.notify({ kind: "error", content: view.t("files.unreachable") });
    return;
  }
  try {
    await work();
  } catch (error) {
    view.notify({ kind: "error", content: html`${name}: ${phrase(writtenError(view, error))}` });
  }
}

export function saveScenario(answer: Answer): void {
  saveFile("scenario.json", `${JSON.stringify(answer.portable(), null, 2)}\n`);
}

function open(view: View): void {
  chooseFile(".json,application/json", (file) =>
    withEngine(view, file.name, () => openFile(view, file)),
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

const item = (text: string, note: string, act: (() => void) | undefined) =>
  html`<button type="button" ?disabled=${!act} @click=${act}>${text}<small>${note}</small></button>`;

/** Without an answer, a file can only be opened. */
export function fileMenu(view: View, answer: Answer | undefined) {
  const { t } = view;
  const download = (text: string, name: string, content: (answer: Answer) => BlobPart) =>
    item(
      text,
      name.replace(/.*\./, "."),
      answer && (() => withEngine(view, name, () => saveFile(name, content(answer)))),
    );
  const exported = (text: string, format: inputs.ExportFormat, name: string) =>
    download(text, name, ({ scenario }) => exportFile(scenario, format));
  const formats = Object.keys(EXPORTS) as (keyof typeof EXPORTS)[];
  return html`<details class="menu" @focusout=${closeMenu} @keydown=${closeMenu} @click=${closeMenu}>
    <summary part="button">${icon("download")}${t("files")}</summary>
    <div class="menu-items" tabindex="-1">
      <div>
        <p>${t("files.scenario")}</p>
        ${item(t("save"), ".json", answer && (() => saveScenario(answer)))}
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
