/** Chromium, and a local server for it to visit. */

import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The program that an environment variable names, or else the first of these on the PATH. */
export function programPath(variable, names) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const path = process.env[variable] ?? candidates.find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return path;
}

export function launch() {
  const quiet = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  const executablePath = programPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: quiet });
}

/**
 * Serves `folder` under `prefix`, and whatever `add` is given: a body, or a function that answers.
 * Wasm goes out with the wrong MIME type, as on many hosts.
 */
export async function serve(folder, prefix = "/") {
  const added = new Map();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = pathname.startsWith(prefix) ? join(folder, pathname.slice(prefix.length)) : "";
    const exists = statSync(file, { throwIfNoEntry: false })?.isFile();
    const { body, headers } = added.get(pathname) ?? { body: exists ? readFileSync(file) : null };
    if (typeof body === "function") return body(response);
    const type = TYPES[extname(pathname)] ?? "text/plain";
    response.writeHead(body === null ? 404 : 200, {
      "content-type": `${type}; charset=utf-8`,
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    add(path, body, headers) {
      added.set(path, { body, headers });
      return origin + path;
    },
    remove: (path) => added.delete(path),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
