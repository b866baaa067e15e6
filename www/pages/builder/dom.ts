/** Finding and making the builder page's elements. */

export const find = <T extends Element = HTMLElement>(selector: string) =>
  document.querySelector(selector) as T;

export function element(tag: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export const say = (selector: string, lines: readonly (string | false | undefined)[]) => {
  const shown = lines.filter((line) => typeof line === "string");
  // A live region would be read out again.
  if (find(selector).textContent === shown.join("")) return;
  find(selector).replaceChildren(...shown.map((line) => element("p", line)));
};

export function fillTable(selector: string, rows: readonly (readonly string[])[]): void {
  find(`${selector} tbody`).replaceChildren(
    ...rows.map((cells) => element("tr", ...cells.map((cell) => element("td", cell)))),
  );
}

/** Gives `take` each file that is chosen in a zone or dropped on it, even the same one again. */
export function onFile(selector: string, take: (file: File) => void): void {
  const [zone, input] = [find(selector), find<HTMLInputElement>(`${selector} [type=file]`)];
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (file) take(file);
    input.value = "";
  });
  zone.addEventListener("drop", ({ dataTransfer }) => {
    const [file] = dataTransfer?.files ?? [];
    if (file) take(file);
  });
}
