/** The iframe page: it starts a calculator once its rules are known, and talks to the page around it. */

import { designsIn, fragmentOf } from "../element/fragment.js";
import { messageOf } from "../element/given.js";
import { configure, folderRules } from "./iframe-options.js";

const query = new URLSearchParams(location.search);
const main = document.querySelector("main") as HTMLElement;
const status = document.querySelector("main p") as HTMLElement;
const calculator = document.createElement("fabric-calculator");

// A frame has one parent for life, and the site's `frame-ancestors` policy says who that may be.
const report = (message: object) => parent !== window && parent.postMessage(message, "*");

const reportHeight = () =>
  report({ type: "fabricalc-height", height_px: Math.ceil(main.getBoundingClientRect().height) });

/** What the host's script says: its page, this frame's place on it, and the design in its URL. */
function follow({ page, place, fragment }: Record<string, unknown>): void {
  const shareUrl = calculator.getAttribute("share-url") ?? "";
  if (shareUrl && Number.isInteger(place) && URL.canParse(shareUrl, location.href)) {
    const url = new URL(shareUrl, location.href);
    url.hash = `calculator=${place}`;
    if (url.origin + url.pathname === page) calculator.setAttribute("share-url", url.href);
  }
  const designs = designsIn(String(fragment));
  if (!designs.size) return;
  history.replaceState(history.state, "", fragmentOf(designs));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function start(): void {
  // As in a form, it then starts even out of sight: the page around it may be waiting for its design.
  calculator.setAttribute("form", "");
  status.replaceWith(calculator);
  for (const type of ["fabricalc-change", "fabricalc-quote"] as const)
    calculator.addEventListener(type, ({ detail }) => report({ type, detail }));
  addEventListener("fabricalc-address", () =>
    report({ type: "fabricalc-address", fragment: location.hash }),
  );
  report({ type: "fabricalc-ready" });
}

new ResizeObserver(reportHeight).observe(main);
addEventListener("message", ({ data, source }) => {
  if (source !== parent || parent === window) return;
  if (data?.type === "fabricalc-open") follow(data);
  // The host's script may start after this page has.
  if (data?.type !== "fabricalc-ask-height") return;
  reportHeight();
  if (calculator.isConnected) report({ type: "fabricalc-ready" });
});

try {
  configure(calculator, query, await folderRules(query));
  start();
} catch (error) {
  status.role = "alert";
  status.textContent = `The calculator could not start. ${messageOf(error)}`;
}
