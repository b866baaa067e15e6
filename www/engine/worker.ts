/** The worker's script, for where an entry's own file cannot be one. */

import { serveLongCalls } from "./long-calls.js";

serveLongCalls();
