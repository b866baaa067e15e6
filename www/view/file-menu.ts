/** Save, open and export. */

import { html } from "lit";
import type { inputs, Scenario } from "../../wasm/js/api.js";
import { chooseFile, saveFile } from "../element/files.js";
import { inBackground } from "../engine/background.js";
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

const PATIENCE_MS = 400;

/** Runs `work` once the whole engine is there, and says so if either fails. */
async function withEngine(view: View, name: string, work: () => unknown): Promise<void> {
  try {
    await wholeEngine();
  } catch (error) {
    console.warn(error);
    view.notify({ kind: "error", content: view.t("partUnreachable") });
    return;
  }
  try {
    await work();
  } catch (error) {
    view.notify({ kind: "error", content: html`${name}: ${phrase(writtenError(view, error))}` });
  }
}

type Maker = (scenario: Scenario) => Promise<BlobPart>;

/** A large cluster's files take a while, which a notice then says. */
async function saveExport(view: View, answer: Answer, name: string, make: Maker): Promise<void> {
  const waiting = { kind: "note", content: view.t("files.preparing", { name }) } as const;
  const timer = setTimeout(() => view.notify(waiting), PATIENCE_MS);
  await withEngine(view, name, async () => saveFile(name, await make(answer.scenario)));
  clearTimeout(timer);
  view.dismiss(waiting);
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
export function fileMenu(view: View) {
  const { t, session } = view;
  const onAnswer = (act: (answer: Answer) => unknown) =>
    session.answer && !session.error ? () => view.withAnswer(act) : undefined;
  const download = (text: string, name: string, make: Maker) =>
    item(
      text,
      name.replace(/.*\./, "."),
      onAnswer((answer) => saveExport(view, answer, name, make)),
    );
  const exported = (text: string, format: inputs.ExportFormat, name: string) =>
    download(text, name, (scenario) => inBackground("exportFile", [scenario, format]));
  const formats = Object.keys(EXPORTS) as (keyof typeof EXPORTS)[];
  return html`<details class="menu" @focusout=${closeMenu} @keydown=${closeMenu} @click=${closeMenu}>
    <summary part="button">${icon("download")}${t("files")}</summary>
    <div class="menu-items" tabindex="-1">
      <div>
        <p>${t("files.scenario")}</p>
        ${item(t("save"), ".json", onAnswer(saveScenario))}
        ${item(t("open"), ".json", () => open(view))}
        <p>${t("files.exports")}</p>
        ${formats.map((format) => exported(t(`export.${format}`), format, EXPORTS[format]))}
      </div>
      <div>
        <p>${t("files.handover")}</p>
        ${download(t("export.archive"), "hand-over.zip", (scenario) => inBackground("archive", [scenario]))}
        ${exported(t("export.addresses-csv"), "addresses-csv", "addresses.csv")}
        <p>${t("files.netbox")}</p>
        ${NETBOX.map((table, index) => exported(t(`export.netbox-${table}`), `netbox-${table}`, `netbox-${index + 1}-${table}.csv`))}
      </div>
    </div>
  </details>`;
}
