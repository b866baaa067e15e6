/** The templates that the engine's drawings use. To read all of a translation takes it longer than to draw. */

const DRAWN =
  /^(drawn_|legend_|name\.)|_layout$|^(counted|in_pool|verbatim|ratio|server|leaf|spine|core|super_core)$/;

type Templates = Record<string, string>;

const known = new WeakMap<Templates, Templates>();

export function drawnTemplates(all: Templates): Templates {
  const drawn =
    known.get(all) ?? Object.fromEntries(Object.entries(all).filter(([id]) => DRAWN.test(id)));
  known.set(all, drawn);
  return drawn;
}
