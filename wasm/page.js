// Starts the page: the wasm binary and the library download at once.
import { acceptDrops, saveFile, watchCopies, watchFiles } from "../ui/dom/files.js";
import { createMorph } from "../ui/dom/morph.js";
import { canvasSVG, watchExports } from "../ui/dom/picture.js";
import { showFailure, showLoading, showStarted } from "../ui/dom/splash.js";
import * as autosave from "./autosave.js";
import * as browser from "./browser.js";
import * as copies from "./copies.js";
import { defineLoaderLab } from "./element.js";
import { Engine } from "./engine.js";
import * as frame from "./frame.js";
import { startGo } from "./go.js";
import * as offline from "./offline.js";
import { Site } from "./site.js";

frame.setUp();

const inline = document.getElementById("site-files")?.textContent;
const known = {
  ...JSON.parse(inline ?? "{}"),
  "page.js": /** @type {HTMLScriptElement} */ (document.currentScript).src,
  "page.css": /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=stylesheet]")).href,
};
const site = new Site(location.href, known, "partial" in document.documentElement.dataset);
const engine = new Engine(site);
const compiler = new Engine(site, "compiler", engine);
const checker = new Engine(site, "checker", engine);
checker.restAfter(frame.embedded ? 4000 : 60_000);
engine.onLoading = showLoading;
/** @type {import("./library.js").Download | undefined} What the library's download came to before Go was there to show it. */
let earlyDownload;
engine.onDownload = (download) => void (earlyDownload = download);
// The address or the last visit tells which release is likely, long before the lab itself can.
const releases = Object.keys(RELEASE.libraries).map(Number);
const named = new URLSearchParams((location.hash || (document.documentElement.dataset.opens ?? "")).slice(1));
const likely = Number(named.size > 0 || frame.embedded ? named.get("java") : browser.stored("loaderlab.java"));
engine.ready(releases.includes(likely) ? likely : 25); // if this fails, Run tries again and shows the reason

/** @param {string} name */
async function fetchExample(name) {
  if (!Object.hasOwn(RELEASE.assets, `examples/${name}.json`)) throw new Error("this Loaderlab has no lesson of that name");
  return site.bytes(`examples/${name}.json`);
}

if (frame.embedded) {
  engine.restAfter(4000);
  compiler.restAfter(30_000);
} else if (!inline) {
  defineLoaderLab(new URL("index.html", location.href).href); // for the preview of an embed
}
acceptDrops();
watchExports();
watchCopies();

const host = {
  ...browser,
  autosave,
  frame,
  offline,
  worker: engine,
  compiler,
  checker,
  /** The address that others would open, and whether this is a copy that holds only some of the site. */
  place: { address: location.href.replace(/(index\.html)?([?#].*)?$/, ""), releases, partial: site.partial, single: Boolean(inline) },
  /** @param {string} name "" is the opening example. */
  example: async (name) => (name ? fetchExample(name) : new TextEncoder().encode(OPENING)),
  /** @type {(name: string, afresh: boolean) => Promise<Uint8Array>} */
  siteFile: (name, afresh) => site.bytes(name, { afresh }),
  /** @param {string} path */
  given: (path) => (inline ? site.bytes("given") : frame.given(path)),
  folder: copies.folder.bind(null, site),
  singlePage: copies.singlePage.bind(null, site),
  morph: createMorph(site),
  /** @param {number} release */
  chooseRelease(release) {
    engine.ready(release);
    if (!location.hash) browser.store("loaderlab.java", String(release));
  },
  canvasSVG,
  showStarted,
  saveFile,
  watchFiles,
  /** @param {(download: import("./library.js").Download, forCompiler?: boolean) => void} show */
  watchDownloads(show) {
    engine.onDownload = show;
    compiler.onDownload = (download) => show(download, true);
    if (earlyDownload) show(earlyDownload);
  },
};

engine
  .module()
  .then((module) => startGo(module, "page", host))
  .catch(showFailure);
// A trap leaves Go in no state to go on. It surfaces in whatever had called Go.
const showTrap = (/** @type {unknown} */ error) => error instanceof Error && error.name === "RuntimeError" && showFailure(error);
addEventListener("error", ({ error }) => showTrap(error));
addEventListener("unhandledrejection", ({ reason }) => showTrap(reason));
