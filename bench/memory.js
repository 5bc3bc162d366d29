// Measures a browser's memory from outside, through Linux's /proc.
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * Returns the resident bytes of all the browser's processes. A page that they share counts once.
 * @param {import("playwright-core").Browser} browser
 */
async function residentBytes(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  let kilobytes = 0;
  for (const { id } of processInfo) {
    const rollup = await readFile(`/proc/${id}/smaps_rollup`, "utf8").catch(() => ""); // it may have just ended
    kilobytes += Number(/^Pss:\s+(\d+)/m.exec(rollup)?.[1] ?? 0);
  }
  if (kilobytes === 0) throw new Error("The benchmark needs Linux: it reads the browser's memory from /proc.");
  return kilobytes * 1024;
}

/**
 * Returns them after a pause, as when a user looks at the page.
 * @param {import("playwright-core").Browser} browser
 */
export const restingBytes = (browser) => sleep(2000).then(() => residentBytes(browser));

/**
 * Returns the most resident bytes seen while work runs.
 * @param {import("playwright-core").Browser} browser
 * @param {() => Promise<unknown>} work
 * @param {number} samplePeriod In milliseconds.
 */
export async function peakBytes(browser, work, samplePeriod = 20) {
  let peak = 0;
  let working = true;
  const watch = async () => {
    while (working) {
      await sleep(samplePeriod);
      peak = Math.max(peak, await residentBytes(browser));
    }
  };
  await Promise.all([watch(), work().finally(() => (working = false))]);
  return peak;
}
