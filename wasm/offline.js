// The page's side of working without a network.
import { cacheName, essentials, everything, keep, lacking } from "./offline-files.js";

const base = new URL(".", location.href).href;

/** Has the service worker fetch the rest of what a release's lessons need. Where that cannot be, status says so. @param {number} release */
export function prepare(release) {
  const keepRelease = async () => {
    await keep(base, essentials(release));
    await (await caches.open(cacheName(base))).put(`${base}java${release}`, new Response());
  };
  navigator.serviceWorker?.register("offline.js").then(release === 25 ? undefined : keepRelease).catch(() => {});
}

/** Returns whether the lessons are kept, and how many bytes of everything are not. It rejects where nothing can be kept. */
export async function status() {
  if (!navigator.serviceWorker) throw new Error("browsers allow that only for a site on HTTPS or localhost");
  const missing = await lacking(base, await everything(base));
  const ready = Boolean((await navigator.serviceWorker.getRegistration())?.active);
  return { ready, missing: missing.reduce((sum, { size }) => sum + size, 0) };
}

/** @param {(bytes: number) => void} onKept */
export async function keepEverything(onKept) {
  await navigator.serviceWorker.register("offline.js");
  navigator.storage?.persist?.(); // a request not to evict it, which may go unanswered
  await keep(base, await everything(base), onKept);
  await (await caches.open(cacheName(base))).put(`${base}everything`, new Response());
  await navigator.serviceWorker.ready;
}
