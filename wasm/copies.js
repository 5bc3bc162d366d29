// Copies of the site that hold what one lab needs: a single page, or the files of a folder.

/** @import {Site} from "./site.js" */

const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
for (const element of pristine.querySelectorAll("#site-files, link[rel=manifest]")) element.remove();
pristine.dataset.partial = "";

/** @type {Record<string, string>} */
const types = { css: "text/css", js: "text/javascript" };

/**
 * @param {Site} site
 * @param {Part[]} parts
 */
function namesWith(site, parts) {
  const assets = Object.keys(RELEASE.assets).filter((name) => name !== "chunks.json" && !name.startsWith("library/"));
  return [...new Set([...assets, "page.js", ...parts.map(({ name }) => `library/${name}`), ...site.used])];
}

/** @param {boolean} wanted */
const compilerParts = (wanted) => (wanted ? /** @type {const} */ (["startup", "common", "compiler", "onDemand"]).flatMap((stage) => RELEASE.libraries[25][stage]) : []);

/**
 * Returns the page, pointed at its script and styles.
 * @param {string} script
 * @param {string} styles
 */
function page(script, styles) {
  const copy = /** @type {HTMLElement} */ (pristine.cloneNode(true));
  copy.querySelector("script[src]")?.setAttribute("src", script);
  copy.querySelector("link[rel=stylesheet]")?.setAttribute("href", styles);
  return copy;
}

/**
 * Returns the files of a site that can run what this page has run.
 * @param {Site} site
 * @param {number} release
 * @param {boolean} withCompiler
 */
export async function folder(site, release, withCompiler) {
  const { startup, index } = RELEASE.libraries[release];
  const names = namesWith(site, [...startup, ...index, ...compilerParts(withCompiler)]);
  const place = (/** @type {string} */ name) => ({ "page.js": "assets/page.js", "embed.js": "embed.js" })[name] ?? site.path(name);
  const files = await Promise.all([...names, ...licences].map(async (name) => [place(name), await site.bytes(name)]));
  return [...files, ["index.html", new TextEncoder().encode(`<!doctype html>\n${page(place("page.js"), place("page.css")).outerHTML}`)]];
}

const licences = ["LICENSES.txt", "library/LICENSES.txt", ...(RELEASE.libraries[8] ? ["library/8/LICENSES.txt"] : [])];

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => Promise<string>} */
const dataAddress = (name, bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(new Blob([bytes], { type: types[name.split(".").pop() ?? ""] ?? "application/octet-stream" }));
  });

/**
 * Returns one page that needs nothing else.
 * @param {Site} site
 * @param {number} release
 * @param {boolean} withCompiler
 * @param {string} fragment What it opens on.
 * @param {Uint8Array<ArrayBuffer>} lab What "given" then stands for.
 */
export async function singlePage(site, release, withCompiler, fragment, lab) {
  const { startup, common, lessons } = RELEASE.libraries[release];
  const names = namesWith(site, [...startup, ...common, ...lessons, ...compilerParts(withCompiler)]).filter((name) => name !== "given");
  const files = Object.fromEntries(await Promise.all([...names, ...licences].map(async (name) => [name, await dataAddress(name, await site.bytes(name))])));
  const { "page.js": script, "page.css": styles, ...rest } = files;
  const copy = page(script, styles);
  const list = Object.assign(document.createElement("script"), { id: "site-files", type: "application/json" });
  list.textContent = JSON.stringify({ ...rest, given: await dataAddress("", lab) });
  copy.querySelector("body")?.append(list);
  copy.dataset.opens = fragment;
  return new TextEncoder().encode(`<!doctype html>\n${copy.outerHTML}`);
}
