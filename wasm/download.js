// Fetches one file of the site, whole and intact. The page and the service worker share this.

/** @typedef {{path: string, size?: number}} Expected What the build knows of a file. An asset's path holds its digest. */
/** @typedef {(bytes: number, total: number) => void} OnBytes Gets the size of each piece, and of all (0 if not known). */

/** How long all downloads together may bring nothing. One alone can wait far longer for its turn on a slow line. */
const stallSeconds = 30;

/** @type {Set<AbortController>} */
const underWay = new Set();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stallTimer;

function noteProgress() {
  clearTimeout(stallTimer);
  if (underWay.size > 0) stallTimer = setTimeout(() => underWay.forEach((attempt) => attempt.abort()), stallSeconds * 1000);
}

export class NotFound extends Error {}
class Stalled extends Error {}

/**
 * Takes a file from the browser's cache if it can. That may hold a failure or a damaged copy, so the server gets a second try.
 * @param {string} address
 * @param {Expected} file
 * @param {{afresh?: boolean, onBytes?: OnBytes}} options With afresh, no cache is asked.
 */
export async function download(address, file, { afresh = false, onBytes = () => {} } = {}) {
  if (afresh) return attempt(address, file, "reload", onBytes);
  return attempt(address, file, "force-cache", onBytes).catch((error) => (error instanceof Stalled ? Promise.reject(error) : attempt(address, file, "reload", onBytes)));
}

/**
 * @param {string} address
 * @param {Expected} file
 * @param {RequestCache} cache
 * @param {OnBytes} onBytes
 */
async function attempt(address, file, cache, onBytes) {
  const name = file.path.split("/").pop();
  const controller = new AbortController();
  /** @param {string} what @returns {(cause: unknown) => never} */
  const failing = (what) => (cause) => {
    if (controller.signal.aborted) throw new Stalled(`nothing of ${name} has arrived for ${stallSeconds} seconds: check the connection`);
    throw new Error(`${name} ${what}: check the connection`, { cause });
  };
  let loaded = 0;
  if (underWay.add(controller).size === 1) noteProgress();
  try {
    const response = await fetch(address, { cache, signal: controller.signal }).catch(failing("could not be fetched"));
    if (response.status === 404) throw new NotFound(`the server answered 404 for ${name}: if the site has been updated, reload the page`);
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
    const total = file.size ?? (response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length")));
    const bytes = await readBody(response, (size) => {
      loaded += size;
      noteProgress();
      onBytes(size, total);
    }).catch(failing("was cut off"));
    if (!(await isIntact(bytes, file))) throw new Error(`${name} is damaged or cut off on the server`);
    return { bytes, type: response.headers.get("Content-Type") ?? "" };
  } catch (error) {
    onBytes(-loaded, 0);
    throw error;
  } finally {
    underWay.delete(controller);
    noteProgress();
  }
}

/**
 * @param {Response} response
 * @param {(size: number) => void} onPiece It can throw, to end the download.
 */
export async function readBody({ body }, onPiece) {
  const counter = new TransformStream({
    transform(piece, controller) {
      onPiece(piece.length);
      controller.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer());
}

/**
 * The library checks the content of its own chunks.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Expected} file
 */
async function isIntact(bytes, { path, size = bytes.length }) {
  if (path.endsWith(".html")) return true; // some hosts add to every page
  if (size !== bytes.length) return false;
  const named = /^assets\/.*-([0-9a-f]+)\.\w+$/.exec(path)?.[1];
  if (!named || !crypto.subtle) return true; // a site on plain HTTP has no digests
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(named);
}
