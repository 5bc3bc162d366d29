// The example article, as its readers meet it, and under the policies that the manual gives.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cp, readFile, writeFile } from "node:fs/promises";
import { createServer, get } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import axe from "axe-core";
import { serve } from "../tools/static-server.js";
import { startSite } from "./lab.js";

const site = await startSite();
const labAddress = `${site.server.url}blog/lab/`;
const folder = path.join(site.scratch, "author");
await cp(path.join(import.meta.dirname, "../dist/blog"), path.join(folder, "post"), { recursive: true });
const index = path.join(folder, "post/index.html");
await writeFile(index, (await readFile(index, "utf8")).replace("../embed.js", `${labAddress}embed.js`));
const author = await serve(folder);
after(() => author.close().then(site.close));

const manual = await readFile(path.join(import.meta.dirname, "../docs/embedding.md"), "utf8");
const [remote, hosted, siteWide] = manual.match(/^script-src .*/gm);

/** Returns a new origin for a server's files, which sends a policy with those whose address starts with scope. */
async function withPolicy(t, server, policy, scope = "/") {
  const proxy = createServer((request, response) => get(new URL(server.url), { path: request.url }, (answer) => {
    if (request.url.startsWith(scope)) response.setHeader("Content-Security-Policy", `default-src 'none'; ${policy}`);
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  }).on("error", () => response.destroy()));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return `http://localhost:${proxy.address().port}/`;
}

/** Opens the article. It fails the test if it breaks its policy, or asks an origin but its own and the lab's for anything. */
async function open(t, address, options) {
  const context = await site.browser.newContext({ viewport: { width: 1100, height: 900 }, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(90_000);
  const [faults, origins] = [[], [address, labAddress].map((known) => new URL(known).origin)];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  const page = await context.newPage();
  await page.goto(address);
  return page;
}

async function reach(page, id) {
  await page.locator(`#${id}`).scrollIntoViewIfNeeded();
  return page.locator(`#${id} iframe`).contentFrame();
}

/** Takes every lab to the end of a run, which must be as the text says. */
async function readThrough(page) {
  const builtIn = await reach(page, "built-in");
  for (const text of ["String, defined by bootstrap", "Date, defined by platform"]) await builtIn.locator(".outcome").getByText(text).waitFor();
  await (await reach(page, "delegation")).locator(".narration", { hasText: "asks shop for money.Price" }).waitFor();
  await (await reach(page, "lazy")).getByRole("log").filter({ hasText: /Limit: 250\s*Type: class Oven\s*Initialised\s*Heating/ }).waitFor();
  await (await reach(page, "lazy")).getByRole("textbox", { name: /^Source of/ }).waitFor();
  const lesson = await reach(page, "two-types");
  await lesson.getByRole("button", { name: "It throws" }).click();
  await lesson.getByRole("button", { name: "Run it and see" }).click();
  await lesson.getByText("Right.", { exact: true }).waitFor();
  await (await reach(page, "plugin")).getByRole("heading", { name: "Step 2 failed" }).waitFor();
  assert.equal(await page.locator("loader-lab").count(), 5);
}

/** The article's own needs: its style sheet and its script. */
const withOwn = (policy) => `style-src 'self'; img-src 'self'; ${policy}`;

test("on another origin every lab runs with no compiler, and the text drives and follows them", async (t) => {
  const policy = remote.replaceAll("https://lab.example", new URL(labAddress).origin).replace("script-src", "script-src 'self'");
  const page = await open(t, `${await withPolicy(t, author, withOwn(policy))}post/`);
  const workers = [];
  page.on("worker", (worker) => workers.push(worker.evaluate(() => self.name).catch(() => "")));
  await readThrough(page);
  assert.ok(workers.length >= 5);
  assert.ok(!(await Promise.all(workers)).includes("compiler"));

  const lab = await reach(page, "delegation");
  const current = page.locator("[aria-current=step]");
  for (const sentence of await page.locator(".walk button").all()) {
    await sentence.click();
    await sentence.and(current).waitFor();
    assert.equal(await current.count(), 1);
  }
  assert.match(await lab.locator(".narration").textContent(), /shop defines money.Tax/);
  await lab.getByRole("slider").press("ArrowLeft");
  await current.waitFor({ state: "detached" });

  await page.getByText("The last run failed.").waitFor();
  await (await reach(page, "plugin")).getByRole("button", { name: "Share api.jar through app" }).click();
  await page.getByText("The last run succeeded.").waitFor();
});

test("under a sub-path of the lab's own site, a phone has no serious fault of accessibility in either theme", async (t) => {
  const page = await open(t, `${await withPolicy(t, site.server, withOwn(hosted), "/blog/lab/blog/")}blog/lab/blog/`, { viewport: { width: 360, height: 740 } });
  await readThrough(page);
  const findings = [];
  for (const frame of page.frames()) await frame.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const frame of page.frames()) {
      if (frame.parentFrame()) await (await frame.frameElement()).scrollIntoViewIfNeeded();
      if (frame.parentFrame()) await frame.locator(`html[data-theme=${colorScheme}]`).waitFor();
      const { violations } = await frame.evaluate(() => window.axe.run({ iframes: false, preload: false, resultTypes: ["violations"] }));
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      findings.push(...serious.flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id} at ${node.target}: ${node.failureSummary}`)));
      assert.ok(await frame.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }
  assert.deepEqual(findings, []);
});

test("with the policy on every file of the site, the labs run and the suggested edits work", async (t) => {
  const page = await open(t, `${await withPolicy(t, site.server, siteWide)}blog/lab/blog/`);
  await readThrough(page);
  const builtIn = await reach(page, "built-in");
  await builtIn.locator(".field-class").first().fill("java.net.http.HttpClient");
  await builtIn.getByRole("button", { name: "Run", exact: true }).click();
  await builtIn.locator(".outcome").getByText("HttpClient, defined by platform").waitFor();

  const lazy = await reach(page, "lazy");
  await lazy.getByText("final", { exact: true }).dblclick();
  await page.keyboard.press("Delete");
  await lazy.getByRole("button", { name: "Run", exact: true }).click();
  await lazy.getByRole("log").filter({ hasText: /Initialised\s*Limit/ }).waitFor();
});
