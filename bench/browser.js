import { launchChromium } from "../browser/chromium.js";

/** @import {Browser, Page} from "playwright-core" */

/**
 * Gives work a blank tab in a browser of its own, with nothing cached.
 * @template T
 * @param {(page: Page, browser: Browser) => Promise<T>} work
 */
export async function inNewBrowser(work) {
  const browser = await launchChromium();
  try {
    return await work(await browser.newPage({ viewport: { width: 1440, height: 900 } }), browser);
  } finally {
    await browser.close();
  }
}
