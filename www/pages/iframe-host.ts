/**
 * For the page around the iframe: fits the frame to its content, repeats its events on it, and carries
 * designs between it and this page's URL. It is a classic script, which another origin can load without CORS.
 */

import { designsIn, fragmentOf } from "../element/fragment.js";

const ownOrigin = new URL((document.currentScript as HTMLScriptElement).src).origin;
const ownFrames = () =>
  [...document.querySelectorAll("iframe")].filter(({ src }) => src.startsWith(`${ownOrigin}/`));

/** The frames that have said that they hold a calculator. */
const ready = new WeakSet<HTMLIFrameElement>();

/** From 1, after any calculators in the page itself. It must not depend on which frame loads first. */
function placeOf(frame: HTMLIFrameElement): number {
  const isCalculator = (other: HTMLIFrameElement) =>
    other === frame || /\/iframe(\.html)?$/.test(new URL(other.src).pathname);
  const inPage = document.querySelectorAll("fabric-calculator").length;
  return inPage + ownFrames().filter(isCalculator).indexOf(frame) + 1;
}

function passDesign(frame: HTMLIFrameElement): void {
  const place = placeOf(frame);
  const design = designsIn(location.hash).get(place);
  const fragment = design ? fragmentOf(new Map([[1, design]])) : "";
  const page = location.origin + location.pathname;
  frame.contentWindow?.postMessage({ type: "fabricalc-open", page, place, fragment }, ownOrigin);
}

function keepDesign(frame: HTMLIFrameElement, fragment: string): void {
  const design = designsIn(fragment).get(1);
  if (!design) return;
  const url = new URL(location.href);
  url.hash = fragmentOf(designsIn(location.hash).set(placeOf(frame), design));
  history.replaceState(history.state, "", url);
}

addEventListener("message", ({ data, origin, source }) => {
  const frame =
    origin === ownOrigin && ownFrames().find(({ contentWindow }) => contentWindow === source);
  if (!frame) return;
  switch (data?.type) {
    case "fabricalc-height":
      if (Number.isFinite(data.height_px)) frame.style.height = `${data.height_px}px`;
      break;
    case "fabricalc-change":
    case "fabricalc-quote":
      frame.dispatchEvent(new CustomEvent(data.type, { detail: data.detail, bubbles: true }));
      break;
    case "fabricalc-ready":
      ready.add(frame);
      passDesign(frame);
      break;
    case "fabricalc-address":
      keepDesign(frame, String(data.fragment));
  }
});

addEventListener("hashchange", () => {
  for (const frame of ownFrames()) if (ready.has(frame)) passDesign(frame);
});

// A frame that is still loading has no origin to name, and this says nothing.
for (const frame of ownFrames())
  frame.contentWindow?.postMessage({ type: "fabricalc-ask-height" }, "*");
