// Completes the site in dist/, once its library and lessons have been packed.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { licences } from "../tools/licences.js";
import { squeeze } from "../tools/squeeze.js";

const exec = promisify(execFile);
process.chdir(path.join(import.meta.dirname, ".."));

/** Inlining makes the download a tenth larger, so only the packages in which a run spends its time have it. */
const inlined = ["runtime", "internal/...", "sync/...", "math/...", "encoding/binary", "unicode/utf8", "github.com/klauspost/...",
  ...["heap", "interp/...", "classfile", "loading", "verify"].map((name) => `loaderlab/core/${name}`)];

/** @type {Release} */
const release = { assets: {}, libraries: {} };

/** The folders of the Java releases within dist/library. Only 25 is always there. */
const libraryFolders = Object.entries({ 25: "", 8: "8/" }).filter(([, folder]) => existsSync(`dist/library/${folder}parts.json`));

/** @param {string | Uint8Array} content */
const digest = (content) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/**
 * Writes a file under a name that changes with its content, and returns that.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
async function addAsset(name, content) {
  const { name: stem, ext } = path.parse(name);
  release.assets[name] = { path: `assets/${stem}-${digest(content)}${ext}`, size: Buffer.byteLength(content) };
  await writeFile(`dist/${release.assets[name].path}`, content);
  return release.assets[name].path;
}

async function buildWasm() {
  const binary = ".build/loaderlab.wasm";
  await exec("go", ["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l", ...inlined.map((name) => `-gcflags=${name}=`), "-o", binary, "./wasm"], {
    env: { ...process.env, GOOS: "js", GOARCH: "wasm", GOEXPERIMENT: "nojsonv2" }, // the older encoding/json is 130 kB less to download
  });
  const content = await readFile(binary);
  const [folder, name] = [".build/squeezed", digest(content)]; // squeezing takes ten seconds
  if (!existsSync(`${folder}/${name}`)) {
    const packed = await squeeze(content);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder);
    await writeFile(`${folder}/part`, packed);
    await rename(`${folder}/part`, `${folder}/${name}`);
  }
  return readFile(`${folder}/${name}`);
}

const goRoot = (await exec("go", ["env", "GOROOT"])).stdout.trim();
/** @type {Set<string>} */
const bundled = new Set();
const loop = path.resolve(".build/loop.wasm");

/**
 * Scripts are classic ones where they can be, so that they also work from another origin or a file.
 * @param {string} entry
 * @param {"iife" | "esm"} format
 */
async function bundle(entry, format = "iife") {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    write: false,
    metafile: true,
    alias: { "go:wasm_exec": path.join(goRoot, "lib/wasm/wasm_exec.js"), "go:loop": loop },
    loader: { ".wasm": "binary" },
    define: { RELEASE: JSON.stringify(release), OPENING: JSON.stringify(await readFile(".build/examples/namesakes.json", "utf8")) },
    bundle: true,
    format,
    minify: true,
    target: ["chrome120", "firefox124", "safari17.4"],
  });
  for (const file of Object.keys(metafile.inputs)) bundled.add(file);
  return outputFiles[0].text;
}

/**
 * @param {number} java
 * @param {string} folder
 */
async function addLibrary(java, folder) {
  await addAsset(`library/${folder}manifest.bin`, await readFile(`dist/library/${folder}manifest.bin`));
  release.libraries[java] = JSON.parse(await readFile(`dist/library/${folder}parts.json`, "utf8"), (key, value) => (key === "name" ? folder + value : value));
}

/** Writes the list of all that can be kept offline. */
async function listLibrary() {
  const chunks = (await readdir("dist/library", { recursive: true })).filter((name) => name.endsWith(".zst")).map((name) => name.replaceAll(path.sep, "/")).sort();
  const parts = await Promise.all(chunks.map(async (name) => ({ name, size: (await stat(`dist/library/${name}`)).size })));
  await addAsset("chunks.json", JSON.stringify(parts));
}

/** Writes the example article: its own files, and in place of its folders the labs packed from them. */
async function addArticle() {
  await mkdir("dist/blog");
  for (const folder of ["examples/blog", ".build/blog"]) {
    const files = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isFile());
    for (const { name } of files) await writeFile(`dist/blog/${name}`, await readFile(`${folder}/${name}`));
  }
}

try {
  for (const name of await readdir("dist")) if (name !== "library") await rm(`dist/${name}`, { recursive: true });
  await mkdir("dist/assets");
  const [wasm] = await Promise.all([buildWasm(), exec("go", ["run", "./tools/gowasm", "-o", loop, "./core/interp/loop", "Run"])]);
  await addAsset("loaderlab.wasmz", wasm);
  for (const [java, folder] of libraryFolders) await addLibrary(Number(java), folder);
  await addAsset("unpack.js", await bundle("wasm/unpack.js"));
  await addAsset("worker.js", await bundle("wasm/worker.js"));
  await writeFile("dist/loaderlab.js", await bundle("wasm/loaderlab.js", "esm"));

  for (const name of (await readdir(".build/examples")).sort()) await addAsset(`examples/${name}`, await readFile(`.build/examples/${name}`));
  await listLibrary();
  await addAsset("editor.js", await bundle("ui/dom/editor.js"));
  await writeFile("dist/embed.js", await readFile(`dist/${await addAsset("embed.js", await bundle("wasm/embed.js"))}`));
  const styles = await addAsset("page.css", await bundle("ui/page.css"));
  const script = await addAsset("page.js", await bundle("wasm/page.js"));
  const page = (await readFile("index.html", "utf8")).replace('"page.css"', `"${styles}"`).replace('"page.js"', `"${script}"`);
  await writeFile("dist/index.html", page);
  await addAsset("index.html", page);
  await writeFile("dist/LICENSES.txt", licences(bundled));
  for (const name of ["app.webmanifest", "icon.svg"]) await writeFile(`dist/${name}`, await readFile(`ui/${name}`));
  await writeFile("dist/offline.js", await bundle("wasm/offline-worker.js"));
  await addArticle();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
