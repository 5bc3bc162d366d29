// Builds the site into dist/, all but dist/library and dist/examples.
import { execFile } from "node:child_process";
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";

const exec = promisify(execFile);
process.chdir(path.join(import.meta.dirname, ".."));

/** Inlining makes these much larger, and no faster where it counts. */
const notInlined = ["loaderlab/ui/...", "loaderlab/wasm", "encoding/json", ...["explain", "scenario", "source", "lesson", "asjava", "launcher"].map((name) => `loaderlab/core/${name}`)];

/** Returns the size of the packed binary. */
async function buildWasm() {
  const binary = ".build/loaderlab.wasm";
  await exec("go", ["build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", ...notInlined.map((name) => `-gcflags=${name}=-l`), "-o", binary, "./wasm"], {
    env: { ...process.env, GOOS: "js", GOARCH: "wasm" },
  });
  const packed = await promisify(gzip)(await readFile(binary), { level: 9 });
  await writeFile("dist/loaderlab.wasmz", packed);
  return packed.length;
}

/** @param {number} wasmBytes */
async function bundle(wasmBytes) {
  const goRoot = (await exec("go", ["env", "GOROOT"])).stdout.trim();
  const loop = path.resolve(".build/loop.wasm");
  await exec("go", ["run", "./tools/gowasm", "-o", loop, "./core/interp/loop", "Run"]);
  await build({
    entryPoints: ["wasm/page.js", "wasm/worker.js", "wasm/loaderlab.js", "ui/dom/editor.js", "ui/page.css"],
    entryNames: "[name]",
    outdir: "dist",
    alias: { "go:wasm_exec": path.join(goRoot, "lib/wasm/wasm_exec.js"), "go:loop": loop },
    loader: { ".wasm": "binary" },
    define: { WASM_BYTES: String(wasmBytes) },
    bundle: true,
    format: "esm",
    minify: true,
    target: ["chrome120", "firefox124", "safari17.4"],
  });
}

try {
  await mkdir("dist", { recursive: true });
  await Promise.all([buildWasm().then(bundle), copyFile("index.html", "dist/index.html")]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
