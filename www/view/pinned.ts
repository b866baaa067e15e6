/** The pinned designs side by side, with the one in the fields. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Answer } from "../state/answer.js";
import { isSameDesign } from "../state/changes.js";
import type { Pin } from "../state/pins.js";
import { UNKNOWN } from "../text/format.js";
import { hint, present, tag } from "./blocks.js";
import { icon } from "./icons.js";
import { type Cell, type Row, rowGroups } from "./pinned-rows.js";
import { nameOf, pinDesign, unpin } from "./pinning.js";
import type { View } from "./view.js";

/** A smaller change would be written as 0%. */
const LEAST_CHANGE = 0.0005;

interface Column {
  /** Undefined for the design in the fields, while it is not pinned. */
  pin: Pin | undefined;
  /** Undefined if the page's rules have changed, and it can no longer be planned. */
  answer: Answer | undefined;
  isInUse: boolean;
}

function heading(view: View, { pin, answer, isInUse }: Column, current: Answer) {
  const { t, session } = view;
  if (!pin)
    return html`<div><b>${t("pinned.current")}</b></div>
      <button type="button" class="small" part="button" ?disabled=${!!session.error}
        aria-label=${t("pin.hint")} @click=${() => view.pins.add(current.choices) ?? pinDesign(view, current)}
        >${icon("pin")}${t("pin")}</button>`;
  const name = nameOf(view, pin);
  const use = html`<button type="button" class="small" part="button" aria-label=${t("pinned.returnTo", { name })}
    @click=${() => view.apply(pin.scenario, name)}>${t("pinned.return")}</button>`;
  return html`<div><b>${name}</b><button type="button" class="quiet small" title=${t("pinned.remove", { name })}
      aria-label=${t("pinned.remove", { name })} @click=${() => unpin(view, pin)}>${icon("close")}</button></div>
    ${isInUse && !session.error ? tag(t("pinned.current"), "accent") : answer ? use : tag(t("pinned.unplannable"), "error")}`;
}

/** How a figure differs from the first column's, where the two can be compared. */
function change({ format }: View, cell: Cell | undefined, first: Cell | undefined) {
  if (!cell?.amount || !first?.amount || cell.basis !== first.basis) return nothing;
  const share = cell.amount / first.amount - 1;
  if (Math.abs(share) < LEAST_CHANGE || cell.text === first.text) return nothing;
  return html`<small>${format.percent(share, "exceptZero")}</small>`;
}

function tableRow(view: View, columns: readonly Column[], { label, cell }: Row) {
  const cells = columns.map(({ answer }) => answer && cell(answer));
  const [first] = cells;
  return html`<tr><th scope="row"><span>${label}</span></th>${cells.map((one, index) => {
    const looks = present([
      one?.text !== first?.text && "differs",
      one?.isFault && "at-fault",
      columns[index]?.isInUse && "in-view",
    ]);
    return html`<td class=${looks.join(" ")} aria-busy=${one?.isBusy ?? nothing}>${one?.text ?? UNKNOWN} ${change(view, one, first)}</td>`;
  })}</tr>`;
}

export function pinned(view: View, current: Answer) {
  const { t, pins } = view;
  const columns: Column[] = pins.all.map((pin) => {
    const answer = pins.answerTo(pin, current.policy);
    return { pin, answer, isInUse: !!answer && isSameDesign(answer.choices, current.choices) };
  });
  if (!columns.some(({ isInUse }) => isInUse))
    columns.push({ pin: undefined, answer: current, isInUse: true });
  const answers = present(columns.map(({ answer }) => answer));
  const first = pins.all[0] && nameOf(view, pins.all[0]);
  const hints = present([
    columns.length > 1 ? t("pinned.against", { name: first ?? "" }) : t("pinned.alone"),
    answers.some(({ hasSeveralPools }) => hasSeveralPools) && t("pinned.pools"),
    !current.policy.hidePrices &&
      answers.some(({ wholePlan }) => wholePlan.cost.indicative_share > 0) &&
      t("pinned.indicative"),
  ]);
  return html`<div class="scroller pinned" role="group" aria-label=${t("pinned.title")} tabindex="0"><table>
    <thead><tr><td></td>${repeat(
      columns,
      ({ pin }) => pin?.letter,
      (column) =>
        html`<th scope="col" class=${column.isInUse ? "in-view" : ""} data-keeps-focus>${heading(view, column, current)}</th>`,
    )}</tr></thead>
    ${rowGroups(view, answers).map(
      ({ title, rows }) =>
        html`<tbody><tr class="group"><th scope="rowgroup" colspan=${columns.length + 1}><span>${title}</span></th></tr>
          ${rows.map((row) => tableRow(view, columns, row))}</tbody>`,
    )}
  </table></div>${hint(hints.join(" "))}`;
}
