// Measures a first visit, and the Run button.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { jdkPath } from "../tools/jdk.js";
import { serve } from "../tools/static-server.js";
import { inNewBrowser } from "./browser.js";
import { firstLesson, pressRun } from "./page.js";
import { timeProcess } from "./process.js";
import { medians, megabytes, printVerdicts, times, verdict } from "./report.js";

/**
 * Returns what a new profile fetches up to a finished run. The host is slow enough to tell its round trips apart.
 * @param {string} fragment
 */
async function firstVisit(fragment) {
  const server = await serve("dist", { latency: 2000 });
  return inNewBrowser(async (page) => {
    await page.goto(server.url + fragment);
    await pressRun(page);
    const needed = [...server.sent];
    if (fragment === firstLesson) await page.getByRole("textbox", { name: /^Source of/ }).waitFor();
    // The run does not wait for the editor, but a faster host would have sent it by then.
    const fetched = server.sent.filter((file) => needed.includes(file) || file.name.includes("/editor-"));
    return { bytes: fetched.reduce((sum, { bytes }) => sum + bytes, 0), trips: Math.max(...needed.map(({ trip }) => trip)) };
  }).finally(() => server.close());
}

/**
 * Times the opening example. HotSpot is 25 whatever the address says, so that releases can be compared.
 * @param {string} address
 */
function timeButton(address) {
  const [source, example] = ["examples/namesakes/scenario.json", ".build/bench/example"];
  execFileSync("bin/loaderlab", ["export", source, example]); // for its jars
  const args = JSON.parse(execFileSync("go", ["run", "./bench/javaargs", source], { encoding: "utf8" }));
  const peer = { name: example, dir: `${example}/files`, args, exit: 0 }; // on its own, the driver only prints a failed step
  return inNewBrowser(async (page) => {
    const start = performance.now();
    await page.goto(address);
    await pressRun(page);
    const first = performance.now() - start;
    const later = await medians(7, async () => {
      await sleep(1500);
      return { java: timeProcess([jdkPath("java")], peer), button: await pressRun(page) };
    });
    return { first, ...later };
  });
}

/** @param {number} ms */
const milliseconds = (ms) => `${ms.toFixed(0)} ms`;

/** @param {string} site */
export async function printVisits(site) {
  const [lesson, opening, { first, java, button }] = [await firstVisit(firstLesson), await firstVisit(""), await timeButton(site)];
  const rows = [
    verdict("First visit to the first lesson", lesson.bytes, 4.5e6, megabytes),
    verdict("Its round trips in series", lesson.trips, 4, String),
    verdict(`First visit to the opening example (${milliseconds(first)} on loopback)`, opening.bytes, 4.5e6, megabytes),
    verdict(`Run button (${milliseconds(button)}; java ${milliseconds(java)})`, button / java, 0.5, times),
  ];
  if (existsSync("dist/library/8")) {
    rows.push(verdict("First visit on Java 8, beside 25", (await firstVisit("#java=8")).bytes, opening.bytes, megabytes));
    rows.push(verdict("Run button on Java 8, beside 25", (await timeButton(`${site}#java=8`)).button, button, milliseconds));
  }
  printVerdicts(rows);
}
