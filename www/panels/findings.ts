/** What an architect would say of the design, and the changes that they would propose. */

import { html, nothing } from "lit";
import type { Alternative, Finding, Scenario } from "../../wasm/js/api.js";
import type { Answer } from "../state/answer.js";
import { written } from "../text/engine.js";
import { callout, joined, phrase, said, section } from "../view/blocks.js";
import { findingList } from "../view/finding-list.js";
import type { View } from "../view/view.js";
import { applyButton, applyProposed, changeList } from "./apply.js";
import { changesTo } from "./changes.js";
import { losslessPlan } from "./lossless.js";
import { busyWhile, pending } from "./pending.js";
import { isSameFinding, mayHaveRemedy, type Remedy, remediesFor } from "./remedies.js";

const savesOrAdds = ({ t }: View, saving: number, write: (amount: number) => string) =>
  t(saving > 0 ? "findings.saves" : "findings.adds", { amount: write(Math.abs(saving)) });

function alternative(view: View, { plan, policy }: Answer, change: Alternative) {
  const { t, format } = view;
  const { network_saving: saving, network_saving_kw: power, slowdown, gives_up } = change;
  const scenario = change.scenario as Scenario;
  const money = (amount: number) => format.roughMoney(amount, plan.cost.currency);
  const effects = joined(
    t("compare.switchCount", { count: format.number(change.switches) }),
    !!saving &&
      !policy.hidePrices &&
      (change.within_estimates ? t("findings.sameCost") : savesOrAdds(view, saving, money)),
    !!power && savesOrAdds(view, power, format.kw),
    slowdown !== null &&
      t(Math.abs(slowdown) < 0.0005 ? "findings.sameStep" : "findings.step", {
        change: format.percent(slowdown, "exceptZero"),
      }),
  );
  const [name] = written(view, [change], "description");
  const trade = gives_up
    ? html`<small class="trade">${said(view, { ...change, gives_up }, "gives_up")}</small>`
    : nothing;
  return html`<li><div><b>${change.pool ? `${change.pool}: ` : ""}${phrase(name)}</b><small>${effects}</small>${trade}</div>${
    policy.allows(scenario)
      ? applyButton(view, {
          name: name?.text ?? "",
          apply: () => applyProposed(view, scenario, name?.text ?? ""),
        })
      : nothing
  }</li>`;
}

function offer(view: View, { before, after }: Remedy, isStale: boolean) {
  const changes = changesTo(view, before, after.choices, after);
  const [was, is] = [before.plan.cost, after.plan.cost];
  const money = (amount: number) => view.format.roughMoney(amount, is.currency);
  const saving = was.complete && is.complete && !before.policy.hidePrices && was.total - is.total;
  const name = changes.join(", ");
  const apply = () => view.apply(after.choices, name);
  return html`<div class="offer">${applyButton(view, { name, apply, isStale })}${changeList(
    saving ? [...changes, savesOrAdds(view, saving, money)] : changes,
  )}</div>`;
}

/** `offerFor` gives a finding's Apply, once its remedy has been tried. */
export function offers(view: View, answer: Answer) {
  const remedies = answer.findings.some(mayHaveRemedy)
    ? pending(view, "remedies", [answer], (signal) => remediesFor(answer, signal))
    : undefined;
  const isBusy = remedies?.isBusy ?? false;
  const offerFor = (finding: Finding) => {
    const remedy = remedies?.result?.find((each) => isSameFinding(each.finding, finding));
    return remedy ? offer(view, remedy, isBusy) : nothing;
  };
  return { isBusy, offerFor };
}

export function review(view: View, answer: Answer, findings: readonly Finding[]) {
  const { isBusy, offerFor } = offers(view, answer);
  // Its remedy is a part that only the vendor can add.
  const forVisitor = (finding: Finding): Finding =>
    answer.policy.catalog && finding.code === "nothing_mates"
      ? { ...finding, remedy: view.t("findings.askVendor"), remedy_translatable: null }
      : finding;
  return busyWhile(isBusy, findingList(view, findings.map(forVisitor), offerFor));
}

export function findings(view: View, answer: Answer) {
  const { alternatives, lossless } = answer.plan;
  const sound = answer.findings.every(({ severity }) => severity === "note");
  const changes = html`<ul class="designs">${alternatives.map((change) => alternative(view, answer, change))}</ul>`;
  return [
    sound ? callout("good", view.t("findings.sound")) : nothing,
    answer.findings.length ? review(view, answer, answer.findings) : nothing,
    alternatives.length ? section(view.t("findings.alternatives"), changes) : nothing,
    lossless ? losslessPlan(view, lossless) : nothing,
  ];
}
