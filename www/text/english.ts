/** The element's own text, kept by the part of the page that shows it. */

import frame from "./labels/frame.json" with { type: "json" };
import inputs from "./labels/inputs.json" with { type: "json" };
import panels from "./labels/panels.json" with { type: "json" };

export const english = { ...frame, ...inputs, ...panels };
