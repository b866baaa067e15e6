// Answers a JSON list of calls, `[name, [argument, ...]]`, with the built npm package.

import { json } from "node:stream/consumers";
import * as fabricalc from "fabricalc";

function answer([name, args]) {
  const camelCase = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  try {
    const result = Reflect.get(fabricalc, camelCase)(...args);
    return { result: result instanceof Uint8Array ? [...result] : result };
  } catch (error) {
    if (!(error instanceof fabricalc.InputError)) throw error;
    const { code, path, message, fault_translatable } = error;
    return { error: { code, path, message, fault_translatable } };
  }
}

await fabricalc.init();
console.log(JSON.stringify((await json(process.stdin)).map(answer)));
