// Times programs through run() and the command, beside HotSpot.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { jdkPath } from "../tools/jdk.js";
import { inNewBrowser } from "./browser.js";
import { openScriptHost, timeScript } from "./page.js";
import { casesOf, isLight, timeProcess } from "./process.js";
import { geometricMean, median, medians, printTimings, printVerdicts, ratios, times, verdict } from "./report.js";

const command = [path.resolve("bin/loaderlab"), "java", "--trace", "trace.jsonl"];

/**
 * @param {string} site
 * @param {string} title
 * @param {import("./process.js").Case[]} group
 * @param {string[]} flags HotSpot's.
 * @param {number} rounds
 */
function timeCases(site, title, group, flags, rounds) {
  return inNewBrowser(async (page) => {
    await openScriptHost(page, site);
    const timings = [];
    for (const c of group) {
      const measure = async () => ({ ...(await timeScript(page, c)), java: timeProcess([jdkPath("java"), ...flags], c), command: timeProcess(command, c) });
      timings.push({ name: c.name.replace(/^\w+-/, ""), ...(await medians(rounds, measure)) });
    }
    printTimings(`${title}, beside ${["java", ...flags].join(" ")}`, timings);
    return timings;
  });
}

/** @param {string} site */
export async function printTutorials(site) {
  const timings = await timeCases(site, "Tutorials", casesOf("tutorial-"), [], 5);
  printVerdicts([
    verdict("Tutorials, run() rested, median", median(ratios(timings, "rested")), 0.5, times),
    verdict("The slowest without compiler or sockets", Math.max(...ratios(timings.filter(isLight), "rested")), 1.5, times),
  ]);
}

/** @param {string} site */
export async function printKernels(site) {
  const dir = ".build/bench/kernels";
  execFileSync(jdkPath("javac"), ["-d", dir, "bench/programs/Kernels.java"]);
  const kernels = ["calls", "arrays", "allocation", "strings", "maps", "long", "double", "exceptions"].map((name) => {
    const args = ["Kernels", name];
    return { name, dir, args, exit: 0, checksum: execFileSync(jdkPath("java"), args, { cwd: dir, encoding: "utf8" }) };
  });
  const timings = await timeCases(site, "Kernels", kernels, ["-Xint"], 3);
  printVerdicts([verdict("Kernels, run() rested, geometric mean", geometricMean(ratios(timings, "rested")), 1, times)]);
}

/** @param {string} site */
export async function printPrograms(site) {
  const timings = await timeCases(site, "Programs", casesOf("program-"), ["-Xint", "-Xshare:off"], 3);
  printVerdicts([
    verdict("Programs, run() rested, geometric mean", geometricMean(ratios(timings, "rested")), 2, times),
    verdict("Programs, command, geometric mean", geometricMean(ratios(timings, "command")), 1, times),
  ]);
}
