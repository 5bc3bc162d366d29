// Measures findings beside `jdeps --missing-deps`, and the page's time and memory on large inputs.
import { copyFileSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import path from "node:path";
import { launchChromiumWithProfile } from "../browser/chromium.js";
import { jdkPath } from "../tools/jdk.js";
import { inNewBrowser } from "./browser.js";
import { peakBytes, restingBytes } from "./memory.js";
import { openScriptHost } from "./page.js";
import { medians, megabytes, printTable, times } from "./report.js";

/** @import {Browser, Page} from "playwright-core" */

const targets = { script: 0.5, command: 0.2, memoryBytes: 1e9 };
const rounds = 3;
const patience = 600_000;

/** @param {string} folder */
const jarsIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".jar")).map((name) => path.join(folder, name));

/** @param {string[]} jars */
const describe = (jars) => `${jars.length} jars, ${megabytes(jars.reduce((sum, jar) => sum + statSync(jar).size, 0))}`;

/**
 * @param {string} command
 * @param {string[]} args
 * @param {number[]} statuses Those with which it has done its work.
 */
function timeCommand(command, args, statuses) {
  const start = performance.now();
  const { status, stderr, error } = spawnSync(command, args, { stdio: ["ignore", "ignore", "pipe"] });
  if (!statuses.includes(status ?? -1)) throw new Error(`${command} ended with ${error ?? status}\n${stderr}`);
  return performance.now() - start;
}

/**
 * Times check() on a VM that has booted. The jars come through a file input, which is far quicker than the driver.
 * @param {Page} page
 * @param {string[]} jars
 */
async function timeScript(page, jars) {
  await page.setContent("<input type=file multiple>");
  await page.locator("input").setInputFiles(jars);
  return page.locator("input").evaluate(async (/** @type {HTMLInputElement} */ input) => {
    /** @type {typeof import("../wasm/loaderlab.js")} */
    const { check, ready } = await import(new URL("loaderlab.js", location.href).href);
    /** @type {Record<string, Uint8Array>} */
    const files = {};
    for (const file of input.files ?? []) files[file.name] = new Uint8Array(await file.arrayBuffer());
    await ready();
    const start = performance.now();
    await check({ files, inputs: Object.keys(files) });
    const elapsed = performance.now() - start;
    await ready();
    return elapsed;
  });
}

/**
 * @param {string} site
 * @param {string} name
 * @param {string[]} jars
 */
function compare(site, name, jars) {
  return inNewBrowser(async (page) => {
    await openScriptHost(page, site);
    const { jdeps, script, command } = await medians(rounds, async () => ({
      jdeps: timeCommand(jdkPath("jdeps"), ["--multi-release", "25", "--missing-deps", ...jars], [0]),
      script: await timeScript(page, jars),
      command: timeCommand("bin/loaderlab", ["check", "--json", ...jars], [0, 1]),
    }));
    /** @type {(ms: number, target: number) => string} */
    const cell = (ms, target) => `${ms.toFixed(0)} ${times(ms / jdeps)} ${ms / jdeps <= target ? "met" : "MISSED"}`;
    return [`${name}: ${describe(jars)}`, jdeps.toFixed(0), cell(script, targets.script), cell(command, targets.command)];
  });
}

/**
 * Writes a scenario with some bytes of jars. Each further copy of them gets a loader of its own, so that none is merely shadowed.
 * @param {string} folder
 * @param {string[]} jars
 * @param {number} bytes
 */
function layOut(folder, jars, bytes) {
  /** @type {{name: string, parent: string, path: string[]}[]} */
  const loaders = [];
  const copies = [];
  for (let i = 0, size = 0; size < bytes; i++) {
    const [jar, name] = [jars[i % jars.length], `copy${Math.floor(i / jars.length) + 1}`];
    if (i % jars.length === 0) loaders.push({ name, parent: "platform", path: [] });
    mkdirSync(path.join(folder, name), { recursive: true });
    copyFileSync(jar, path.join(folder, name, path.basename(jar)));
    loaders.at(-1)?.path.push(`${name}/${path.basename(jar)}`);
    copies.push(jar);
    size += statSync(jar).size;
  }
  writeFileSync(path.join(folder, "scenario.json"), JSON.stringify({ version: 1, loaders }));
  return describe(copies);
}

/**
 * Adds a folder to the page, and measures until it shows the findings, and again after an edit.
 * @param {string} site
 * @param {string} folder
 */
async function measurePage(site, folder) {
  const profile = await launchChromiumWithProfile();
  try {
    const [[page], browser] = [profile.pages(), /** @type {Browser} */ (profile.browser())];
    page.setDefaultTimeout(patience);
    const blank = await restingBytes(browser);
    await page.goto(site);
    await page.getByRole("tab", { name: "Findings" }).click();
    const status = page.locator("#findings").getByRole("status");
    /** @param {() => Promise<unknown>} change */
    const time = async (change) => {
      await status.getByText(/ from /).waitFor();
      const start = performance.now();
      await change();
      await status.getByText("Checking").waitFor();
      await status.getByText(/ from /).waitFor();
      return ((performance.now() - start) / 1000).toFixed(1);
    };
    /** @type {string[]} */
    const seconds = [];
    const peak = await peakBytes(browser, async () => {
      seconds.push(await time(() => page.getByLabel("Add a folder").setInputFiles(folder)));
      seconds.push(await time(() => page.getByLabel("Target release").selectOption("Java 21")));
    }, 1000) - blank;
    return [...seconds, `${megabytes(peak)} ${peak <= targets.memoryBytes ? "met" : "MISSED"}`];
  } finally {
    await profile.close();
  }
}

/** @param {string} site */
export async function printChecks(site) {
  const debian = jarsIn("/usr/share/java").filter((jar) => lstatSync(jar).isFile());
  const plain = debian.filter((jar) => !readFileSync(jar).includes("module-info.class")); // jdeps gives up on a module that lacks one that it requires
  printTable([
    ["Findings (ms)", "jdeps", "check()", "command"],
    await compare(site, "Maven", jarsIn("/usr/share/maven/lib")),
    await compare(site, "Debian's", plain),
  ]);
  const rows = [["Findings in the page", "drop to list (s)", "after an edit (s)", "peak memory"]];
  for (const bytes of [50e6, 100e6, 200e6]) {
    const folder = mkdtempSync(path.join(tmpdir(), "loaderlab-bench-"));
    try {
      rows.push([layOut(folder, debian, bytes), ...(await measurePage(site, folder))]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  printTable(rows);
}
