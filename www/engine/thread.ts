/** One worker, which takes one call at a time. */

import { ownFile } from "./entry.js";
import { type Reply, type Request, WORKER_NAME } from "./long-calls.js";
import workerScript from "./worker.js?script";

let worker: Worker | undefined;
let isForbidden = false;
let queue: Promise<unknown> = Promise.resolve();

function startWorker(): Worker {
  const url =
    ownFile() ?? URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  return new Worker(url, { type: "module", name: WORKER_NAME });
}

function ask(request: Request, signal: AbortSignal | undefined): Promise<Reply | undefined> {
  signal?.throwIfAborted();
  if (isForbidden) return Promise.resolve(undefined);
  const done = new AbortController();
  return new Promise<Reply>((resolve, reject) => {
    worker ??= startWorker();
    const until = { signal: done.signal };
    worker.addEventListener("message", ({ data }) => resolve(data), until);
    worker.addEventListener("error", reject, until);
    signal?.addEventListener("abort", reject, until);
    worker.postMessage(request);
  })
    .catch(() => {
      // A call cannot be interrupted, but its worker can be ended.
      worker?.terminate();
      worker = undefined;
      signal?.throwIfAborted();
      isForbidden = true;
      return undefined;
    })
    .finally(() => done.abort());
}

/** The worker's reply, or `undefined` if the page allows no worker. */
export function askWorker(request: Request, signal?: AbortSignal): Promise<Reply | undefined> {
  const reply = queue.then(() => ask(request, signal));
  queue = reply.catch(() => {});
  return reply;
}
