// Measures the memory that the page takes above a blank tab.
import { setTimeout as sleep } from "node:timers/promises";
import { inNewBrowser } from "./browser.js";
import { peakBytes, restingBytes } from "./memory.js";
import { firstLesson, openScriptHost, pressRun, timeScript } from "./page.js";
import { casesOf } from "./process.js";
import { megabytes, printVerdicts, times, verdict } from "./report.js";

/** @import {Page} from "playwright-core" */

/**
 * Sampling disturbs timings, so this has a browser to itself.
 * @param {(page: Page) => Promise<unknown>} work
 */
function peakOf(work) {
  return inNewBrowser(async (page, browser) => {
    const blank = await restingBytes(browser);
    return (await peakBytes(browser, () => work(page))) - blank;
  });
}

/**
 * @param {Page} page
 * @param {number} count
 * @param {number} rest Milliseconds after each.
 */
async function repeatRun(page, count, rest) {
  for (let run = 0; run < count; run++) await pressRun(page).then(() => sleep(rest));
}

/** @param {string} site */
export async function printFootprints(site) {
  const lesson = await peakOf((page) => page.goto(site + firstLesson).then(() => repeatRun(page, 5, 500)));
  /** @param {string} prefix */
  const running = (prefix) =>
    peakOf(async (page) => {
      await openScriptHost(page, site);
      for (const c of casesOf(prefix)) await timeScript(page, c);
    });
  const [early, late] = await inNewBrowser(async (page, browser) => {
    const blank = await restingBytes(browser);
    await page.goto(site + firstLesson);
    const after = (/** @type {number} */ runs) => repeatRun(page, runs, 50).then(async () => (await restingBytes(browser)) - blank);
    return [await after(10), await after(190)];
  });
  printVerdicts([
    verdict("Peak memory, the first lesson", lesson, 150e6, megabytes),
    verdict("Peak memory, Tomcat", await running("program-tomcat"), 400e6, megabytes),
    verdict(`Memory after 200 runs (${megabytes(late)}), beside the 10th (${megabytes(early)})`, late / early, 1.1, times),
    ["Peak memory, all tutorials in one tab", megabytes(await running("tutorial-")), "", ""],
    ["Peak memory, all programs in one tab", megabytes(await running("program-")), "", ""],
  ]);
}
