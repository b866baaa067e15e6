/** Lets a calculator far down the page cost nothing until the visitor comes near it. */

const NEAR = "600px";

export function nearViewport(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        resolve();
      },
      { rootMargin: NEAR },
    );
    observer.observe(element);
  });
}

/** Until the element's own styles arrive. The height is that of `.loading` in them. */
export function holdPlace(tag: string): void {
  if (typeof document === "undefined" || !document.adoptedStyleSheets) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`:where(${tag}:not(:defined)) { display: block; min-height: 46em }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
