// Starts the page: the wasm binary, the library and the example all download at once.
import { morph, showFailure, showLoading, watchFiles } from "../ui/dom/dom.js";
import { watchExports } from "../ui/dom/picture.js";
import { downloadBytes, downloadText } from "./download.js";
import { Engine } from "./engine.js";
import { startGo } from "./go.js";

/** @param {string} folder */
async function fetchExample(folder) {
  const [scenario, about] = await Promise.all([downloadText(`${folder}/scenario.json`), downloadText(`${folder}/about.txt`)]);
  /** @type {{loaders: {path?: string[]}[]}} */
  const { loaders } = JSON.parse(scenario);
  const paths = [...new Set(loaders.flatMap((loader) => loader.path ?? []))];
  const files = await Promise.all(paths.map(async (path) => [path, await downloadBytes(`${folder}/${path}`)]));
  return { scenario, about, files };
}

const engine = new Engine();
engine.onLoading = showLoading;
/** @type {import("./messages.js").Download | undefined} What the library's download came to before Go was there to show it. */
let earlyDownload;
engine.onDownload = (download) => void (earlyDownload = download);
engine.ready(); // if this fails, Run tries again and shows the reason

const example = fetchExample("examples/namesakes");
example.catch(() => {}); // the page says so once it is up

watchExports();

const host = {
  example,
  morph,
  watchFiles,
  /** @param {Engine["onDownload"]} show */
  watchDownloads(show) {
    engine.onDownload = show;
    if (earlyDownload) show(earlyDownload);
  },
  run: engine.run.bind(engine),
};

engine
  .module()
  .then((module) => startGo(module, "page", host))
  .then(() => showFailure("The browser's console says why."), showFailure);
