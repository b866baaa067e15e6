/** What the cluster runs: shared jobs, a training job, an inference service. */

import { html } from "lit";
import type { Answer } from "../state/answer.js";
import { empty, section } from "../view/blocks.js";
import { modelName } from "../view/phrases.js";
import type { View } from "../view/view.js";
import { servingView } from "./serving.js";
import { sharingView } from "./sharing.js";
import { trainingView } from "./training.js";

export function workload(view: View, answer: Answer) {
  const { training, inference } = answer.plan;
  const isShared = answer.choices.jobs && answer.pool.gpus > 0;
  if (!training && !inference && !isShared) return empty(view.t("workload.none"));
  return [
    isShared ? sharingView(view, answer) : undefined,
    training &&
      section(
        view.t("workload.title", { model: modelName(view, training.model) }),
        html`<div class="stack">${trainingView(view, answer, training)}</div>`,
      ),
    inference && servingView(view, answer, inference),
  ];
}
