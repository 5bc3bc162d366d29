// What is kept for use without a network. The page and the service worker share this.
import { download } from "./download.js";

/** @typedef {{path: string, size: number}} Kept */

/** Several labs can share an origin. @param {string} base */
export const cacheName = (base) => `loaderlab ${base}`;

/** @param {Part[]} parts */
const inLibrary = (parts) => parts.map(({ name, size }) => RELEASE.assets[`library/${name}`] ?? { path: `library/${name}`, size });

/** Returns what the page and a release's lessons without a compiler need. @param {number} release */
export function essentials(release) {
  const { startup, common, lessons } = RELEASE.libraries[release];
  const pages = Object.entries(RELEASE.assets).flatMap(([name, asset]) => (name.startsWith("library/") ? [] : [asset]));
  return [...pages, ...inLibrary([...startup, ...common, ...lessons])];
}

/** @param {string} base */
export async function everything(base) {
  const list = RELEASE.assets["chunks.json"];
  const response = (await caches.match(base + list.path, { ignoreVary: true })) ?? new Response((await download(base + list.path, list)).bytes);
  return [...Object.values(RELEASE.assets), ...inLibrary(await response.json())];
}

/**
 * Returns the files that the cache lacks.
 * @param {string} base
 * @param {Kept[]} files
 */
export async function lacking(base, files) {
  const kept = new Set((await (await caches.open(cacheName(base))).keys()).map((request) => request.url));
  return files.filter(({ path }) => !kept.has(base + path));
}

/**
 * @param {string} base
 * @param {Kept[]} files
 * @param {(bytes: number) => void} [onKept]
 */
export async function keep(base, files, onKept) {
  const atOnce = 4;
  const queue = await lacking(base, files);
  const work = async () => {
    for (let file; (file = queue.shift()); ) {
      await keepFile(base, file);
      onKept?.(file.size);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work)).finally(() => (queue.length = 0));
}

/**
 * @param {string} base
 * @param {Kept} file
 */
export async function keepFile(base, file, afresh = false) {
  const { bytes, type } = await download(base + file.path, file, { afresh });
  await (await caches.open(cacheName(base))).put(base + file.path, new Response(bytes, { headers: { "Content-Type": type } })).catch((cause) => {
    throw cause.name === "QuotaExceededError" ? new Error("this browser's storage is full", { cause }) : cause;
  });
}
