// Starts the page: the wasm binary, the library and the example all download at once.
import { morph, showFailure, showLoading, watchFiles } from "../ui/dom/dom.js";
import { watchExports } from "../ui/dom/picture.js";
import * as browser from "./browser.js";
import { downloadBytes } from "./download.js";
import { Engine } from "./engine.js";
import { startGo } from "./go.js";

const engine = new Engine();
engine.onLoading = showLoading;
/** @type {import("./messages.js").Download | undefined} What the library's download came to before Go was there to show it. */
let earlyDownload;
engine.onDownload = (download) => void (earlyDownload = download);
engine.ready(); // if this fails, Run tries again and shows the reason

const compiler = new Engine(engine);

/** @param {string} name */
const fetchExample = (name) => downloadBytes(`examples/${encodeURIComponent(name)}.json`);
const opening = fetchExample("namesakes");
opening.catch(() => {}); // the page says so once it is up

watchExports();

const host = {
  /** @param {string} name "" is the opening example. */
  example: (name) => (name ? fetchExample(name) : opening),
  ...browser,
  morph,
  watchFiles,
  /** @param {(download: import("./messages.js").Download, forCompiler?: boolean) => void} show */
  watchDownloads(show) {
    engine.onDownload = show;
    compiler.onDownload = (download) => show(download, true);
    if (earlyDownload) show(earlyDownload);
  },
  worker: engine,
  compiler,
};

engine
  .module()
  .then((module) => startGo(module, "page", host))
  .then(() => showFailure("The browser's console says why."), showFailure);
