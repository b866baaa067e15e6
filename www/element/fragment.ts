/**
 * The designs in a URL's fragment, one for each calculator on the page. It needs no engine.
 *
 * The first is `fabricalc=…`, with `calculator=2` unless it is for the page's first calculator. Any
 * others carry their place in their keys: `fabricalc-3=…`.
 */

export interface LinkedDesign {
  token: string;
  /** Whether the sender has prices of their own, which no link holds. */
  lacksPrices: boolean;
}

/** By the calculator's place on the page, from 1. */
export type LinkedDesigns = Map<number, LinkedDesign>;

const fieldsOf = (hash: string) => new URLSearchParams(hash.replace(/^#/, ""));

export const placeNamedIn = (hash: string) => Number(fieldsOf(hash).get("calculator")) || 1;

export function designsIn(hash: string): LinkedDesigns {
  const fields = fieldsOf(hash);
  const designs: LinkedDesigns = new Map();
  for (const [key, token] of fields) {
    const [isDesign, suffix = ""] = /^fabricalc(-\d+)?$/.exec(key) ?? [];
    if (!isDesign) continue;
    const place = suffix ? Number(suffix.slice(1)) : placeNamedIn(hash);
    designs.set(place, { token, lacksPrices: fields.get(`without${suffix}`) === "prices" });
  }
  return designs;
}

export function fragmentOf(designs: LinkedDesigns): string {
  const inOrder = [...designs].sort(([one], [other]) => one - other);
  const fields = new URLSearchParams();
  for (const [index, [place, { token, lacksPrices }]] of inOrder.entries()) {
    const suffix = index ? `-${place}` : "";
    fields.set(`fabricalc${suffix}`, token);
    if (!index && place > 1) fields.set("calculator", String(place));
    if (lacksPrices) fields.set(`without${suffix}`, "prices");
  }
  return `#${fields}`;
}
