/** The files that a page names. None can keep the calculator waiting for ever. */

const LONGEST_SILENCE_S = 8;
const LONGEST_DOWNLOAD_S = 60;
/** Storage buckets answer 403 for a file that is not there. */
const ABSENT_STATUSES = [403, 404, 410];

/** The server answered, and has no such file. */
export class AbsentFile extends Error {}

/** Fetches each URL once, so that changing one option does not load the others again. */
export class Downloads {
  readonly #files = new Map<string, Promise<ArrayBuffer>>();

  get(url: string): Promise<ArrayBuffer> {
    const file = this.#files.get(url) ?? download(url);
    this.#files.set(url, file);
    file.catch(() => this.#files.delete(url));
    return file;
  }
}

async function download(url: string): Promise<ArrayBuffer> {
  const waiting = new AbortController();
  const giveUpAfter = (seconds: number, why: string) =>
    setTimeout(() => waiting.abort(new Error(`${why} ${seconds} seconds`)), seconds * 1000);
  const awaitWord = () => giveUpAfter(LONGEST_SILENCE_S, "the server sent nothing for");
  const whole = giveUpAfter(LONGEST_DOWNLOAD_S, "the file did not arrive within");
  let silence = awaitWord();
  const heard = () => {
    clearTimeout(silence);
    silence = awaitWord();
  };
  try {
    return await receive(url, waiting.signal, heard);
  } catch (error) {
    waiting.signal.throwIfAborted();
    if (!(error instanceof TypeError)) throw error;
    throw new Error("the request failed; check the address, CORS and the page's connect-src");
  } finally {
    clearTimeout(silence);
    clearTimeout(whole);
  }
}

async function receive(url: string, signal: AbortSignal, heard: () => void): Promise<ArrayBuffer> {
  // Prices and rules change under one name, so a cached copy is checked with the server.
  const { ok, status, body } = await fetch(url, { signal, cache: "no-cache" });
  if (!ok) {
    const Failure = ABSENT_STATUSES.includes(status) ? AbsentFile : Error;
    throw new Failure(`the server answered with status ${status}`);
  }
  const chunks: BlobPart[] = [];
  for (const reader = body?.getReader(); reader; ) {
    heard();
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
  }
  const bytes = await new Blob(chunks).arrayBuffer();
  if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.slice(0, 200)))) {
    throw new AbsentFile("the server sent a web page in place of the file");
  }
  return bytes;
}
