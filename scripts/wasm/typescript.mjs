// Lets a build script or a test use the package's own TypeScript, which Node 20 cannot import.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @param path From the root of the repository. */
export async function importTypeScript(path) {
  const entry = fileURLToPath(new URL(`../../${path}`, import.meta.url));
  const options = { entryPoints: [entry], bundle: true, format: "esm", write: false };
  const [{ text }] = (await build(options)).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
