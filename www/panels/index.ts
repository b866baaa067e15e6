import type { Panel } from "../contract.js";
import type { Answer } from "../state/answer.js";
import type { Markup } from "../view/blocks.js";
import type { View } from "../view/view.js";
import { bom } from "./bom.js";
import { check } from "./check.js";
import { collectives } from "./collectives.js";
import { compare } from "./compare.js";
import { findings } from "./findings.js";
import { racks } from "./racks.js";
import { reliability } from "./reliability.js";
import { topology } from "./topology.js";
import { workload } from "./workload.js";

export const PANELS: Record<Panel, (view: View, answer: Answer) => Markup> = {
  topology,
  collectives,
  workload,
  racks,
  bom,
  reliability,
  findings,
  compare,
  check,
};
