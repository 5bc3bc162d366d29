// The service worker. It serves from the cache what offline.js has put there, and all else from the network.
import { cacheName, essentials, everything, keep, keepFile } from "./offline-files.js";

/** @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Extendable */
/** @typedef {Extendable & {request: Request, respondWith(response: Promise<Response>): void}} FetchEvent */

const scope = /** @type {{skipWaiting(): Promise<void>, clients: {claim(): Promise<void>}}} */ (/** @type {unknown} */ (self));
const base = new URL(".", location.href).href;
/** How long the page waits for a network that does not answer. */
const patience = 3000;

// A release takes over only once it is whole. If all of the last one was kept, so is all of this one.
async function install() {
  await keep(base, essentials(25));
  const cache = await caches.open(cacheName(base));
  if (await cache.match(`${base}everything`)) await keep(base, await everything(base));
  else if (RELEASE.libraries[8] && (await cache.match(`${base}java8`))) await keep(base, essentials(8));
  await scope.skipWaiting();
}

async function activate() {
  const cache = await caches.open(cacheName(base));
  const current = new Set([`${base}everything`, `${base}java8`, ...(await everything(base)).map(({ path }) => base + path)]);
  for (const request of await cache.keys()) if (!current.has(request.url)) await cache.delete(request);
  await scope.clients.claim();
}

/** Storage that has stopped working must not take the network with it. @param {string} address */
const cached = (address) => caches.match(address, { cacheName: cacheName(base), ignoreVary: true }).catch(() => undefined);

/**
 * The page asks to reload a file that it has found damaged.
 * @param {Request} request
 * @param {string} path
 */
async function openFile(request, path) {
  const kept = await cached(base + path);
  if (!kept || request.cache !== "reload") return kept ?? fetch(request);
  try {
    for (const file of await everything(base)) if (file.path === path) await keepFile(base, file, true);
    return (await cached(base + path)) ?? kept;
  } catch {
    return fetch(request).catch(() => kept);
  }
}

/** The page names the files of its own release, so the network's and the cache's are each consistent. @param {Request} request */
async function openPage(request) {
  // An abort signal would also cut off the body of a page that has begun to arrive in time.
  const timeout = /** @type {Promise<undefined>} */ (new Promise((resolve) => setTimeout(resolve, patience)));
  const fresh = await Promise.race([fetch(request.url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined), timeout]);
  if (fresh && fresh.status < 500) return fresh;
  const kept = await cached(base + RELEASE.assets["index.html"].path);
  return kept ?? fetch(request);
}

addEventListener("install", (event) => /** @type {Extendable} */ (event).waitUntil(install()));
addEventListener("activate", (event) => /** @type {Extendable} */ (event).waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = /** @type {FetchEvent} */ (event);
  const name = request.url.startsWith(base) ? request.url.slice(base.length).replace(/[?#].*/, "") : undefined;
  /** @param {Promise<Response>} response */
  const respond = (response) => /** @type {FetchEvent} */ (event).respondWith(response);
  if (request.mode === "navigate" && (name === "" || name === "index.html")) respond(openPage(request));
  else if (name?.startsWith("assets/") || name?.endsWith(".zst")) respond(openFile(request, name));
});
