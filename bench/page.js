// Times runs with the browser's own clock, so that driving it costs nothing.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** @import {Page} from "playwright-core" */
/** @import {Case} from "./process.js" */

export const firstLesson = "#lesson=built-in-loaders";

/**
 * Opens a page that imports loaderlab.js and holds nothing else.
 * @param {Page} page
 * @param {string} site
 */
export async function openScriptHost(page, site) {
  await page.route(`${site}host.html`, (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }));
  await page.goto(`${site}host.html`);
  await page.unrouteAll(); // routing turns the HTTP cache off
}

/**
 * Returns the milliseconds of two calls of run(): one on a VM that has had time to boot, and one straight after it.
 * The engine is idle again on return, so it takes no time from whatever is measured next.
 * @param {Page} page
 * @param {Case} program
 */
export function timeScript(page, program) {
  const entries = readdirSync(program.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => path.join(entry.parentPath, entry.name));
  const files = Object.fromEntries(paths.map((file) => [path.relative(program.dir, file), new Uint8Array(readFileSync(file))]));
  return page.evaluate(
    async ({ files, program }) => {
      /** @type {typeof import("../wasm/loaderlab.js")} */
      const { run, ready } = await import(new URL("loaderlab.js", location.href).href);
      const time = async () => {
        const start = performance.now();
        const { exitCode, stdout, stderr } = await run({ files, args: program.args });
        if (exitCode !== program.exit || stdout !== (program.checksum ?? stdout)) throw new Error(`${program.name}: run() ended with ${exitCode}\n${stdout}${stderr}`);
        return performance.now() - start;
      };
      await ready();
      const result = { rested: await time(), backToBack: await time() };
      await ready();
      return result;
    },
    { files, program },
  );
}

/**
 * Presses Run, and returns the milliseconds until the page shows the run's result.
 * @param {Page} page
 */
export async function pressRun(page) {
  const elapsed = await page.getByRole("button", { name: "Run", exact: true, disabled: false }).evaluate(async (/** @type {HTMLElement} */ button) => {
    const start = performance.now();
    await new Promise((resolve) => {
      let started = false;
      const observer = new MutationObserver(() => {
        const running = button.hasAttribute("disabled");
        started ||= running;
        if (started && !running) resolve(observer.disconnect());
      });
      observer.observe(button, { attributes: true });
      button.click();
    });
    return performance.now() - start;
  });
  const result = await page.getByRole("region", { name: "Summary" }).innerText();
  if (!/^(Finished|Step \d+ failed)/.test(result)) throw new Error(`The lab did not run: ${result}`);
  return elapsed;
}
