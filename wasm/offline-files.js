// What is kept for use without a network. The page and the service worker share this.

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
  const list = base + RELEASE.assets["chunks.json"].path;
  const response = (await caches.match(list, { ignoreVary: true })) ?? (await fetch(list));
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
  const [cache, queue] = [await caches.open(cacheName(base)), await lacking(base, files)];
  const work = async () => {
    for (let file; (file = queue.shift()); ) {
      let response = await fetch(base + file.path, { cache: "force-cache" });
      if (!response.ok) response = await fetch(base + file.path, { cache: "reload" });
      if (!response.ok) throw new Error(`the server answered ${response.status} for ${file.path}`);
      await cache.put(base + file.path, response);
      onKept?.(file.size);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work)).finally(() => (queue.length = 0));
}
