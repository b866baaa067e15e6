/** What the first screen does without. `on-demand.ts` loads it. */

import { english } from "../text/english.js";
import { completeLabels } from "../text/loaded.js";

export { printAlone } from "../element/print.js";
export { growthStages } from "../panels/growth.js";
export { PANELS } from "../panels/index.js";
export { oversubscription } from "../panels/oversubscription.js";
export { need } from "../start/need.js";
export { reference } from "../start/reference.js";
export { default as styles } from "../styles/later.css";
export { findingList } from "./finding-list.js";
export { pinned } from "./pinned.js";
export { printedQuote } from "./quote.js";
export { working } from "./working.js";

completeLabels(english);
