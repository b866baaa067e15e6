/** Ways to start afresh, which the form loads on demand. */

export { need } from "./need.js";
export { reference } from "./reference.js";
