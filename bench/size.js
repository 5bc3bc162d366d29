// Measures whether the page stays fluid on large runs.
import path from "node:path";
import { jdkTool } from "../tools/jdk.js";
import { inNewBrowser } from "./browser.js";
import { casesOf } from "./process.js";
import { median, printTable } from "./report.js";

/** @import {Browser, Page} from "playwright-core" */
/**
 * @typedef {object} Workload
 * @property {string} name
 * @property {string} program The file or folder that has the main method.
 * @property {string[]} [libraries] They go on the class path.
 * @property {string[]} [data] They go on no loader.
 * @property {string} [args]
 */

const steps = 15;
const tabs = ["Sequence", "Namespaces", "Inspector", "Timeline"];

/** @returns {Promise<Workload[]>} */
async function workloads() {
  await jdkTool("javac", ["-d", ".build/bench", "bench/programs/Crowd.java"]);
  const crowd = path.resolve(".build/bench/Crowd.class");
  const tomcat = casesOf("program-tomcat-webapp-versions");
  return [
    ...tomcat.map(({ dir }) => ({ name: "Tomcat", program: `${dir}/app`, libraries: [`${dir}/common.jar`, `${dir}/lib`], data: [`${dir}/base`] })),
    { name: "A million events", program: crowd, args: "8 147900" },
    { name: "200 loaders", program: crowd, args: "197 400" },
  ];
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * @param {Page} page
 * @param {Workload} workload
 */
async function arrange(page, { program, libraries = [], data = [], args }) {
  await button(page, "Run").waitFor();
  const session = await page.context().newCDPSession(page);
  /** @type {(file: string, target: string) => Promise<void>} */
  const drop = async (file, target) => {
    const before = await page.locator(".file").allTextContents();
    await page.keyboard.press("Escape"); // a notice may lie over the target
    await page.locator(target).hover({ trial: true }); // waits until it has stopped gliding
    const { x, y } = await page.locator(target).evaluate((element) => element.getBoundingClientRect().toJSON());
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, x: x + 20, y: y + 10, data: { items: [], files: [file], dragOperationsMask: 1 } });
    }
    await page.waitForFunction((before) => Array.from(document.querySelectorAll(".file"), (row) => row.textContent).join() !== before, before.join());
  };
  await drop(program, "#toolbar");
  for (const file of libraries) await drop(file, "[data-loader=app]");
  for (const file of data) await drop(file, "#toolbar");
  if (args) await page.getByLabel("Arguments of step 1").fill(args);
}

/**
 * Returns the milliseconds of the longest task of the page's thread during some work, by the clock and on the processor.
 * @param {Browser} browser
 * @param {() => Promise<unknown>} work
 */
async function longestBlock(browser, work) {
  await browser.startTracing(undefined, { categories: ["toplevel"] });
  await work();
  /** @type {{name: string, tid: number, dur?: number, tdur?: number, args?: {name?: string}}[]} */
  const events = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const pageThreads = events.filter((event) => event.args?.name === "CrRendererMain").map((event) => event.tid);
  const tasks = events.filter((event) => pageThreads.includes(event.tid));
  /** @param {"dur" | "tdur"} clock */
  const longest = (clock) => tasks.reduce((most, task) => Math.max(most, task[clock] ?? 0), 0) / 1000;
  return `${longest("dur").toFixed(0)} (${longest("tdur").toFixed(0)})`;
}

/**
 * Returns the median milliseconds of a step: its click, and the frame that shows it, with style, layout and paint.
 * @param {Page} page
 */
async function timeSteps(page) {
  const samples = await page.locator('[aria-label="Next event"]').evaluate(async (/** @type {HTMLElement} */ next, steps) => {
    const samples = [];
    while (samples.length < steps) {
      /** @type {Promise<number>} */
      const frame = new Promise((resolve) => {
        requestAnimationFrame(() => {
          const [start, after] = [performance.now(), new MessageChannel()];
          after.port1.onmessage = () => resolve(performance.now() - start);
          after.port2.postMessage(null);
        });
      });
      const start = performance.now();
      next.click();
      samples.push(performance.now() - start + (await frame));
    }
    return samples;
  }, steps);
  return median(samples);
}

/**
 * @param {Page} page
 * @param {Browser} browser
 * @param {string} site
 * @param {Workload} workload
 */
async function measure(page, browser, site, workload) {
  page.setDefaultTimeout(180_000);
  await page.goto(site);
  await arrange(page, workload);
  // From here on, elements are found by selectors: finding them by role would itself block a large page.
  const running = await longestBlock(browser, async () => {
    await button(page, "Run").click();
    await page.locator("#summary h2", { hasText: /Finished|failed|could not/ }).waitFor();
  });
  const result = await page.locator("#summary").innerText();
  if (!result.includes("exit status 0")) throw new Error(`${workload.name} did not run: ${result}`);
  await page.locator("#tabs input[type=checkbox]").check();
  const slider = page.locator("#transport input[type=range]");
  const events = Number(await slider.getAttribute("max"));
  /** @type {number[]} */
  const stepTimes = [];
  const browsing = await longestBlock(browser, async () => {
    await slider.fill(String(events - (tabs.length + 1) * steps));
    for (const tab of tabs) {
      await page.locator("[role=tab]", { hasText: tab }).click();
      stepTimes.push(await timeSteps(page));
    }
    await page.locator("#tabs button", { hasText: "Filter" }).click();
    await page.locator("#tabs input[type=text]").fill("list");
    await timeSteps(page); // the filter is at work meanwhile
  });
  return [workload.name, String(events), ...stepTimes.map((ms) => ms.toFixed(1)), running, browsing];
}

/** @param {string} site */
export async function printSizes(site) {
  const rows = [["Size (ms)", "events", ...tabs.map((tab) => `step, ${tab}`), "block, running", "block, browsing"]];
  for (const workload of await workloads()) rows.push(await inNewBrowser((page, browser) => measure(page, browser, site, workload)));
  printTable(rows);
  console.log("The targets are 16.7 ms for a step and 100 ms for a block. Processor time is in brackets.");
}
