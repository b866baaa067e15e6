/** What every part of the page is drawn from. */

import type { Scenario } from "../../wasm/js/api.js";
import type { Panel } from "../contract.js";
import type { Task } from "../engine/task.js";
import type { Answer } from "../state/answer.js";
import { initialPanelChoices, type PanelChoices } from "../state/panel-choices.js";
import type { Pins } from "../state/pins.js";
import type { Session } from "../state/session.js";
import type { Format } from "../text/format.js";
import type { Translate } from "../text/translate.js";

/** A message under the inputs. */
export interface Notice {
  kind: "good" | "note" | "warning" | "error";
  /** Text, or anything that Lit can draw. */
  content: unknown;
  action?: { label: string; act(): void } | undefined;
}

/** What the visitor has opened and selected, apart from the scenario. */
export interface Choices extends PanelChoices {
  panel: string | undefined;
  /** The headline figure whose working is open. */
  working: string | undefined;
  /** The group of settings that is open. */
  settings: string | undefined;
}

export const initialChoices = (): Choices => ({
  panel: undefined,
  working: undefined,
  settings: undefined,
  ...initialPanelChoices(),
});

export interface View {
  element: HTMLElement;
  session: Session;
  pins: Pins;
  choices: Readonly<Choices>;
  t: Translate;
  format: Format;
  /** The element's width in pixels. */
  width: number;
  panels: readonly Panel[];
  priceFailure: string | undefined;
  /** What `notify` was given since the design last changed. */
  notices: readonly Notice[];
  /** What was last done, for a screen reader. */
  announcement: string;
  choose(change: Partial<Choices>): void;
  /** Shows a notice until it is dismissed or the design changes, so call it after an edit. */
  notify(notice: Notice): void;
  dismiss(notice: Notice): void;
  /** Takes a proposed design as one step of the history, and tells a screen reader its name. */
  apply(scenario: Scenario, name: string): void;
  /** The element's slow work of this name. It draws again when the work ends. */
  task<Result>(name: string): Task<Result>;
  /** Acts on the answer to what the fields say now, which may have to wait for the engine. A faulty design has none. */
  withAnswer(act: (answer: Answer) => unknown): void;
  link(answer: Answer): string;
  /** Undefined where nobody would receive the request. */
  requestQuote: ((answer: Answer) => void) | undefined;
}

/** These match `--inset` and `.columns` in the style sheets. */
const NARROW_PX = 560;
const TWO_COLUMNS_PX = 820;

/** The width to draw a picture at, so that its text is never scaled. */
export function fullWidth({ width }: View): number {
  return Math.min(Math.max(width - (width < NARROW_PX ? 30 : 50), 240), 4000);
}

/** The same for a picture in the wider of two columns. */
export function columnWidth(view: View): number {
  const full = fullWidth(view);
  return view.width < TWO_COLUMNS_PX ? full : Math.floor(((full - 36) * 3) / 5);
}
