import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startSite } from "./lab.js";

let site;
before(async () => (site = await startSite()));
after(() => site.close());

/** Runs the opening example, and opens a tab of the dock. */
async function example(t, tab) {
  const lab = await site.open();
  t.after(lab.close);
  await lab.run();
  await lab.page.getByRole("tab", { name: tab }).click();
  return lab;
}

test("the matrix tells namesakes from a shared class, at each step", async (t) => {
  const { page, button, console } = await example(t, "Namespaces");
  const detail = page.getByRole("region", { name: "Selected cells" });
  assert.ok(await console.isVisible());
  await button("plugin.Greeter in app: not visible").waitFor();
  await button("plugin.Greeter in alpha: defined here").click();
  await button("plugin.Greeter in beta: defined here").press("Enter");
  assert.match(await detail.textContent(), /^Different types.*Identical, all \d+ bytes/);
  await button("api.Plugin in app: defined here").click();
  await button("api.Plugin in beta: initiated here, defined there, from app").click();
  assert.match(await detail.textContent(), /^The same type/);

  await page.getByRole("tab", { name: "Timeline" }).click();
  await page.keyboard.press("Home");
  while (!(await page.locator(".narration").textContent()).includes("alpha defines")) await page.keyboard.press("ArrowRight");
  await page.getByRole("tab", { name: "Namespaces" }).click();
  await button("api.Plugin in beta: would be found by delegation, from app").waitFor();
  await button("plugin.Greeter in beta: would be defined here").waitFor();
});
