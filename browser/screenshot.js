// Retakes the pictures in docs/images from the built site.
import path from "node:path";
import { startSite } from "./lab.js";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Saves the part of the page that some elements span, or else all of it.
 * @param {Page} page
 * @param {string} name
 * @param {string[]} selectors
 */
async function take(page, name, ...selectors) {
  await page.mouse.move(0, 0);
  const boxes = await Promise.all(selectors.map((selector) => page.locator(selector).evaluate((e) => e.getBoundingClientRect().toJSON())));
  const [x, y] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  const clip = boxes.length > 0 ? { x, y, width: right - x, height: bottom - y } : undefined;
  await page.screenshot({ path: path.join(import.meta.dirname, `../docs/images/${name}.png`), clip });
}

const site = await startSite();
try {
  const lab = await site.open(undefined, { reducedMotion: "reduce" });
  const { page, button, narration } = lab;
  /** @param {string} name */
  const openTab = (name) => page.getByRole("tab", { name }).click();
  /** @param {string} words */
  const stepTo = async (words) => {
    while (!(await narration.textContent())?.includes(words)) await button("Next event").click();
  };

  await openTab("Findings");
  await button("Prove it").waitFor();
  await take(page, "findings", ".views");

  await openTab("Timeline");
  await lab.run();
  await take(page, "page");
  await take(page, "why", "#summary");

  await page.setViewportSize({ width: 620, height: 1000 }); // one column, with the controls right under the canvas
  await button("First event").click();
  await stepTo("alpha finds plugin.Greeter");
  await take(page, "playback", ".stage", "#transport");

  await page.setViewportSize({ width: 1440, height: 1200 }); // for a taller dock
  await openTab("Sequence");
  await button("First event").click();
  await stepTo("alpha delegates");
  await take(page, "sequence", ".views");

  await page.setViewportSize({ width: 1440, height: 1040 });
  await button("Last event").click();
  await openTab("Namespaces");
  for (const loader of ["alpha", "beta"]) await button(`plugin.Greeter in ${loader}: defined here`).click();
  await take(page, "namespaces", ".views");

  await button("Inspect plugin.Greeter ×2 of alpha").click();
  await page.getByRole("button", { name: "void greet()" }).click();
  await take(page, "inspector", ".views");

  await page.setViewportSize({ width: 1440, height: 900 });
  await page.goto(`${page.url()}#lesson=find-class`);
  await lab.lesson.locator(".choices button").first().click();
  await button("Run it and see").click();
  await button("Watch why").waitFor();
  await take(page, "lesson", "#lesson");
  await button("Watch why").click();
  await stepTo("patcher looks for demo.Extra");
  await take(page, "code", "#switch", "#code");
  await lab.close();
} finally {
  await site.close();
}
