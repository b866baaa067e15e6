/** Keeps the keyboard's place when the control that had it is removed or disabled, as Apply is. */

const LANDINGS = "li, tr, section, [tabindex], [data-keeps-focus], .frame";

/** Call this before drawing, and what it returns afterwards. */
export function holdFocus(root: ShadowRoot): () => void {
  const focused = root.activeElement;
  const around: HTMLElement[] = [];
  for (let place = focused?.parentElement; place; place = place.parentElement)
    if (place.matches(LANDINGS)) around.push(place);

  return () => {
    if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
    if (root.activeElement && root.activeElement !== focused) return;
    const twin = focused.id ? root.getElementById(focused.id) : null;
    const landing = twin?.matches(":enabled") ? twin : around.find((place) => place.isConnected);
    if (landing && landing.tabIndex < 0) landing.tabIndex = -1;
    landing?.focus({ preventScroll: true });
  };
}
