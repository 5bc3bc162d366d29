// The page's side of working without a network.
import { folderAddress as base } from "./browser.js";
import { cacheName, essentials, everything, keep, lacking } from "./offline-files.js";

/** Has the service worker fetch the rest of what a release's lessons need. Where that cannot be, status says so. @param {number} release */
export async function prepare(release) {
  try {
    await navigator.serviceWorker.register("offline.js"); // even the getter throws where storage is denied
    if (release !== 25) await keepSet(`java${release}`, essentials(release));
  } catch {
    // The site works on from the network.
  }
}

/**
 * Keeps some files, and then a mark that has later releases keep their like.
 * @param {string} mark
 * @param {import("./offline-files.js").Kept[]} files
 * @param {(bytes: number) => void} [onKept]
 */
async function keepSet(mark, files, onKept) {
  await keep(base, files, onKept);
  await (await caches.open(cacheName(base))).put(base + mark, new Response());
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
  await keepSet("everything", await everything(base), onKept);
  await navigator.serviceWorker.ready;
}
