// Measures the time from an edit to its result on the page.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { jdkPath } from "../tools/jdk.js";
import { inNewBrowser } from "./browser.js";
import { peakBytes, restingBytes } from "./memory.js";
import { timeProcess } from "./process.js";
import { median, megabytes, printTable, times } from "./report.js";

/** @import {Page} from "playwright-core" */

const rounds = 7;
const program = { name: "Edited.java", dir: "bench/programs", args: ["Edited.java"], exit: 0 };

/**
 * Returns the milliseconds from the next event of a kind until the console shows some text.
 * @param {Page} page
 * @param {"keydown" | "click"} kind
 * @param {string} text
 * @param {() => Promise<unknown>} act
 */
async function timeUntilPrinted(page, kind, text, act) {
  const watch = await page.evaluateHandle(({ kind, text }) => {
    let start = 0;
    addEventListener(kind, () => (start ||= performance.now()), { capture: true });
    /** @type {Promise<number>} */
    const elapsed = new Promise((resolve) => {
      const shown = () => document.querySelector("#output")?.textContent?.includes(text) && resolve(performance.now() - start);
      new MutationObserver(shown).observe(document.body, { childList: true, subtree: true, characterData: true });
    });
    return { elapsed };
  }, { kind, text });
  await act();
  return watch.evaluate(({ elapsed }) => elapsed);
}

/**
 * Drops the program and runs it, then adds a digit to what it prints, again and again.
 * @param {Page} page
 * @param {string} site
 * @param {() => void} between Is called while the page rests.
 */
async function edit(page, site, between) {
  await page.goto(site);
  await page.getByLabel("Add files").setInputFiles(path.join(program.dir, program.name));
  const first = await timeUntilPrinted(page, "click", "edit 0", () => page.locator("#do-run").click());
  await page.getByRole("textbox", { name: /^Source of/ }).click();
  for (const key of ["ControlOrMeta+End", "ArrowUp", "ArrowUp", "ArrowUp", "End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  /** @type {number[]} */
  const later = [];
  while (later.length < rounds) {
    await sleep(500);
    between();
    later.push(await timeUntilPrinted(page, "keydown", `edit 0${"1".repeat(later.length + 1)}`, () => page.keyboard.press("1")));
  }
  return { first, warm: median(later) };
}

/** @param {string} site */
export function printEdits(site) {
  return inNewBrowser(async (page, browser) => {
    const blank = await restingBytes(browser);
    const peak = await peakBytes(browser, () => edit(page, site, () => {})); // this also fills the cache
    /** @type {number[]} */
    const peers = [];
    const { first, warm } = await edit(page, site, () => peers.push(timeProcess([jdkPath("java")], program)));
    /** @type {(label: string, ms: number) => string[]} */
    const row = (label, ms) => [label, `${ms.toFixed(0)} ms`, times(ms / median(peers))];
    printTable([
      ["Editing 50 lines", "time", "beside java"],
      row("java Edited.java", median(peers)),
      row("From a keystroke to its result, warm", warm),
      row("The first compile and run, files cached", first),
      ["Peak memory", megabytes(peak - blank), ""],
    ]);
  });
}
