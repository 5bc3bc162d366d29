// Measures the built site and command beside HotSpot. `./build.sh bench` runs it; docs/development.md explains the figures.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../tools/static-server.js";
import { inNewBrowser } from "./browser.js";
import { printChecks } from "./check.js";
import { peakBytes, residentBytes } from "./memory.js";
import { openScriptHost, pressRun, timeScript } from "./page.js";
import { timeProcess } from "./process.js";
import { median, printTable, printTimings, ratios, times } from "./report.js";
import { printEdits } from "./edit.js";
import { printSizes } from "./size.js";

/** @import {Page} from "playwright-core" */
/** @import {Case} from "./process.js" */

const targets = { ratio: 3, programRatio: 6, visitBytes: 6e6, memoryBytes: 300e6 };
const rounds = 5;
const programRounds = 3;
const pause = 2000; // ms: a user looking at the page
/** False for the tutorials that run javac or open sockets. */
const isLight = (/** @type {{name: string}} */ { name }) => !/compile|network|rmi/.test(name);
const example = ".build/bench/example";

const { JDK25_HOME, LOADERLAB_CASES } = process.env;
if (!JDK25_HOME || !LOADERLAB_CASES) throw new Error("Run the benchmark with ./build.sh bench.");
const java = [path.join(JDK25_HOME, "bin/java")];
const interpretingJava = [...java, "-Xint", "-Xshare:off"];
const command = [path.resolve("bin/loaderlab"), "java", "--trace", "trace.jsonl"];

/** @type {Case[]} */
const cases = JSON.parse(readFileSync(LOADERLAB_CASES, "utf8")).filter((/** @type {Case} */ c) => c.release === 25);
const tutorials = cases.filter((c) => c.name.startsWith("tutorial-"));
const programs = cases.filter((c) => c.name.startsWith("program-"));
const server = await serve("dist");

/**
 * Returns the median of each measure. They take turns, so a busy spell on the machine hits them alike.
 * @template {Record<string, number>} T
 * @param {() => Promise<T>} measure
 */
async function medians(measure, count = rounds) {
  /** @type {T[]} */
  const samples = [];
  while (samples.length < count) samples.push(await measure());
  return /** @type {T} */ (Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))])));
}

/**
 * @param {Case[]} group
 * @param {string[]} peer HotSpot and its flags.
 */
function timeCases(group, peer) {
  return inNewBrowser(async (page) => {
    await openScriptHost(page, server.url);
    const timings = [];
    for (const c of group) {
      const measure = async () => ({ ...(await timeScript(page, c)), java: timeProcess(peer, c), command: timeProcess(command, c) });
      timings.push({ name: c.name.replace(/^\w+-/, ""), ...(await medians(measure, group === programs ? programRounds : rounds)) });
    }
    return timings;
  });
}

/**
 * @param {Page} page
 * @param {number} release HotSpot is 25 for both, so that the two can be compared.
 */
async function visit(page, release) {
  const source = "examples/namesakes/scenario.json";
  execFileSync("bin/loaderlab", ["export", source, example]); // for its jars
  const args = JSON.parse(execFileSync("go", ["run", "./bench/javaargs", source], { encoding: "utf8" }));
  const peer = { name: example, dir: `${example}/files`, args, exit: 0 }; // on its own, the driver only prints a failed step
  const [start, sentBefore] = [performance.now(), server.sent.length];
  await page.goto(release === 25 ? server.url : `${server.url}#java=${release}`);
  await pressRun(page);
  const firstRun = performance.now() - start;
  const bytes = server.sent.slice(sentBefore).reduce((sum, file) => sum + file.bytes, 0);
  const later = await medians(async () => {
    await sleep(pause);
    return { java: timeProcess(java, peer), button: await pressRun(page) };
  });
  return { bytes, firstRun, ...later };
}

/**
 * Returns the peak above a blank tab. Sampling disturbs timings, so this has a browser to itself.
 * @param {(page: Page) => Promise<unknown>} work
 */
function memoryOf(work) {
  return inNewBrowser(async (page, browser) => {
    await sleep(pause);
    const blank = await residentBytes(browser);
    return (await peakBytes(browser, () => work(page))) - blank;
  });
}

/** @param {Page} page */
async function playWithExample(page) {
  await page.goto(server.url);
  for (let round = 0; round < rounds; round++) {
    await pressRun(page);
    await sleep(pause / 4);
  }
}

/** @param {Case[]} group */
const runAll = (group) => async (/** @type {Page} */ page) => {
  await openScriptHost(page, server.url);
  for (const c of group) await timeScript(page, c);
};

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;

/** @type {(label: string, value: number, target: number, format: (value: number) => string) => string[]} */
const verdict = (label, value, target, format) => [label, format(value), format(target), value <= target ? "met" : "MISSED"];

try {
  const chromium = await inNewBrowser(async (_, browser) => browser.version());
  console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${chromium}, ${path.basename(JDK25_HOME)}; medians of ${rounds}, for programs of ${programRounds}`);
  const timings = await timeCases(tutorials, java);
  printTimings("Tutorials", timings);
  const programTimings = await timeCases(programs, interpretingJava);
  printTimings("Programs, beside -Xint -Xshare:off", programTimings);
  const light = timings.filter(isLight);
  const { bytes, firstRun, button, java: peer } = await inNewBrowser((page) => visit(page, 25));
  const on8 = existsSync("dist/library/8") ? await inNewBrowser((page) => visit(page, 8)) : undefined;
  printTable([
    ["Against the targets", "now", "target", ""],
    verdict("Tutorials, run() rested, median", median(ratios(timings, "rested")), targets.ratio, times),
    verdict("Tutorials, run() rested, slowest without compiler or sockets", Math.max(...ratios(light, "rested")), targets.ratio, times),
    verdict("Tutorials, run() back to back, median", median(ratios(timings, "backToBack")), targets.ratio, times),
    verdict("Tutorials, command, median", median(ratios(timings, "command")), targets.ratio, times),
    verdict("Programs, run() rested, slowest", Math.max(...ratios(programTimings, "rested")), targets.programRatio, times),
    verdict(`Run button (${button.toFixed(0)} ms; java ${peer.toFixed(0)} ms)`, button / peer, targets.ratio, times),
    verdict(`First visit, to a finished run (${firstRun.toFixed(0)} ms on loopback)`, bytes, targets.visitBytes, megabytes),
    ...(on8 ? [verdict("Run button on Java 8, beside 25", on8.button, button, (ms) => `${ms.toFixed(0)} ms`), verdict("First visit on Java 8, beside 25", on8.bytes, bytes, megabytes)] : []),
    verdict("Peak memory, the page and its example", await memoryOf(playWithExample), targets.memoryBytes, megabytes),
    verdict("Peak memory, the tutorials without compiler or sockets", await memoryOf(runAll(tutorials.filter(isLight))), targets.memoryBytes, megabytes),
    ["Peak memory, all tutorials in one tab", megabytes(await memoryOf(runAll(tutorials))), "", ""],
    ["Peak memory, all programs in one tab", megabytes(await memoryOf(runAll(programs))), "", ""],
  ]);
  await printEdits(server.url);
  await printChecks(server.url);
  await printSizes(server.url);
} finally {
  await server.close();
}
