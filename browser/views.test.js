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

test("playback steps over requests, finds errors, and marks the line of loadClass", async (t) => {
  const lab = await example(t, "Timeline");
  const { page, button, narration } = lab;
  const lines = page.getByRole("list", { name: "The loadClass algorithm" });
  const marked = () => lines.locator("[aria-current]").textContent();
  const phase = () => page.getByRole("list", { name: "Phases" }).locator("[aria-current]").textContent();
  await button("Next error").click();
  assert.match(await narration.textContent(), /cannot be cast/);

  await lab.field("Policy of alpha").selectOption("child-first");
  await lab.run();
  await button("First event").click();
  while (!(await narration.textContent()).startsWith("The step asks alpha")) await button("Next event").click();
  assert.match(await lines.textContent(), /findLoadedClass.*findClass.*app\.loadClass/);
  await button("Over this request").click();
  assert.equal(await narration.textContent(), "alpha answers with its own plugin.Greeter.");
  assert.match(await marked(), /^return c/);
  await page.keyboard.press("b");
  assert.equal(await marked(), "alpha.loadClass(name):");
  await page.keyboard.press("ArrowRight");
  assert.match(await marked(), /findLoadedClass/);
  await page.keyboard.press("ArrowRight");
  assert.match(await marked(), /findClass/);
  assert.equal(await phase(), "loading");
  while (!(await narration.textContent()).includes("is initialised")) await page.keyboard.press("ArrowRight");
  assert.equal(await phase(), "initialisation");

  await lab.field("Speed").selectOption("16×");
  await button("Play").click();
  await narration.getByText("ends with status").waitFor();
});

test("the inspector leads from a class to its bytecode, its supertype and its loader", async (t) => {
  const { page, button, narration } = await example(t, "Timeline");
  const inspector = page.getByRole("tabpanel", { name: "Inspector" });
  await button("Inspect plugin.Greeter ×2 of alpha").press("Enter");
  assert.match(await inspector.textContent(), /The step asks alpha.*beta defined its own from plugin\.jar.*implements api\.Plugin of app/);
  await inspector.getByRole("button", { name: "void greet()" }).click();
  await inspector.getByText("invokevirtual java.io.PrintStream.println").waitFor();
  await inspector.getByRole("button", { name: "api.Plugin" }).click();
  await button("Go to the definition").click();
  assert.equal(await narration.textContent(), "app defines api.Plugin from api.jar.");
  await inspector.getByRole("button", { name: "Inspect app", exact: true }).click();
  assert.match(await inspector.textContent(), /2\. Its parent, platform3\. Its own path.*api\.jar.*api\.Plugin/);
});

test("the filter narrows the timeline, and the sequence diagram draws a delegation between lanes", async (t) => {
  const { page, button, field, narration } = await example(t, "Timeline");
  const rows = page.getByRole("listbox", { name: "Events" }).getByRole("option");
  await button("Filter").click();
  await field("Filter by kind").selectOption("definitions");
  assert.equal(await rows.count(), 3);
  await field("Filter by class").pressSequentially("greeter");
  await field("Filter by loader").selectOption("beta");
  await field("Filter by thread").selectOption("main");
  assert.deepEqual(await rows.allTextContents(), ["beta defines plugin.Greeter from plugin.jar."]);
  await field("Filter by loader").selectOption("platform");
  await page.getByText("No event passes the filter.").waitFor();
  await button("Filter").click();

  await page.getByRole("tab", { name: "Sequence" }).click();
  await button("First event").click();
  const delegation = page.getByRole("option", { name: "alpha delegates the request for plugin.Greeter to app." });
  await delegation.click();
  assert.match(await narration.textContent(), /^alpha delegates/);
  const middle = async (loader) => {
    const { x, width } = await page.locator(".lanes").getByText(loader, { exact: true }).boundingBox();
    return x + width / 2;
  };
  const { x, width } = await delegation.locator(".arrow").boundingBox();
  assert.ok(Math.abs(x - (await middle("alpha"))) < 2 && Math.abs(x + width - (await middle("app"))) < 2);
});
