/** All of the element's own text. The first screen's code imports `loaded.ts` instead. */

import panels from "./labels/panels.json" with { type: "json" };
import start from "./labels/start.json" with { type: "json" };
import { firstScreen } from "./loaded.js";

export const english = { ...firstScreen, ...panels, ...start };
