/** Pinning a design, and the way to the table of pinned ones. */

import type { Answer } from "../state/answer.js";
import type { Pin } from "../state/pins.js";
import type { View } from "./view.js";

/** The results' tab, which is there only while something is pinned. */
export const PINNED_TAB = "pinned";

export const nameOf = ({ t }: View, { letter }: Pin) => t("pinned.name", { letter });

async function showPinned(view: View): Promise<void> {
  view.choose({ panel: PINNED_TAB });
  await new Promise(requestAnimationFrame);
  const root = view.element.shadowRoot;
  root?.getElementById(`tab-${PINNED_TAB}`)?.focus({ preventScroll: true });
  root?.querySelector(".results > .tabs")?.scrollIntoView({ block: "start" });
}

export function pinDesign(view: View, { choices }: Answer): void {
  const { t, pins } = view;
  const pin = pins.find(choices) ?? pins.add(choices);
  const content = pin ? t("pinned.added", { name: nameOf(view, pin) }) : t("pinned.full");
  const action = { label: t("pinned.show"), act: () => showPinned(view) };
  view.notify({ kind: "note", content, action });
}

export function unpin(view: View, pin: Pin): void {
  const { t, pins } = view;
  pins.remove(pin);
  const notice = {
    kind: "note",
    content: t("pinned.removed", { name: nameOf(view, pin) }),
    action: {
      label: t("pinned.restore"),
      act: () => {
        pins.add(pin.scenario, pin.letter);
        view.dismiss(notice);
      },
    },
  } as const;
  view.notify(notice);
}
