// Measures the built site and command beside HotSpot. `./build.sh bench` runs it, and docs/performance.md gives its method.
import { cpus } from "node:os";
import path from "node:path";
import { serve } from "../tools/static-server.js";
import { inNewBrowser } from "./browser.js";
import { printChecks } from "./check.js";
import { printEdits } from "./edit.js";
import { printFootprints } from "./footprint.js";
import { printKernels, printPrograms, printTutorials } from "./runs.js";
import { printSizes } from "./size.js";
import { printVisits } from "./visit.js";

/** @type {Record<string, (site: string) => Promise<void>>} */
const parts = {
  tutorials: printTutorials,
  kernels: printKernels,
  programs: printPrograms,
  visit: printVisits,
  memory: printFootprints,
  edit: printEdits,
  check: printChecks,
  size: printSizes,
};

const { JDK25_HOME, LOADERLAB_CASES } = process.env;
if (!JDK25_HOME || !LOADERLAB_CASES) throw new Error("Run the benchmark with ./build.sh bench.");
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name))) throw new Error(`The parts of the benchmark are ${Object.keys(parts).join(", ")}.`);

const chromium = await inNewBrowser(async (_, browser) => browser.version());
console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${chromium}, ${path.basename(JDK25_HOME)}`);
const server = await serve("dist");
try {
  for (const name of chosen) await parts[name](server.url);
} finally {
  await server.close();
}
