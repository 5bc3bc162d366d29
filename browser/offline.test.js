import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../tools/static-server.js";
import { Lab, startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());
const dist = path.join(import.meta.dirname, "../dist");

/** Visits a site once, and waits until it has fetched the rest. */
async function visit(t, server) {
  const context = await site.browser.newContext({ viewport: { width: 1440, height: 900 } });
  context.setDefaultTimeout(90_000);
  t.after(() => context.close());
  const lab = new Lab(await context.newPage());
  await lab.page.goto(server.url);
  await lab.run();
  await lab.page.waitForFunction(() => navigator.serviceWorker.controller);
  return lab;
}

async function stop(server, { page }) {
  await server.close();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

test("after one visit, the page and the lessons work with the server stopped", async (t) => {
  const server = await serve(dist);
  const lab = await visit(t, server);
  const session = await lab.page.context().newCDPSession(lab.page);
  assert.deepEqual((await session.send("Page.getInstallabilityErrors")).installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await stop(server, lab);
  await lab.page.reload();
  await lab.run();
  for (const { name, title } of JSON.parse(await readFile(path.join(dist, "../.build/examples/index.json"), "utf8"))) {
    await lab.page.goto(`${server.url}#lesson=${name}`);
    await lab.lesson.getByRole("heading", { name: title }).waitFor();
    await lab.run();
    const needsMore = /javax\.tools|"java":8/.test(await readFile(path.join(dist, `../.build/examples/${name}.json`), "utf8"));
    assert.equal(/could not be fetched: check the connection/.test(await lab.summary.textContent()), needsMore, name);
  }
});

test("once everything is kept, so does the compiler", async (t) => {
  const server = await serve(dist);
  const lab = await visit(t, server);
  await lab.button("Save").click();
  await lab.page.getByText(/The compiler and the remaining modules take \d+\.\d MB/).waitFor();
  await lab.button("Keep everything offline").click();
  await lab.page.getByText("Everything works with no network").waitFor();
  await stop(server, lab);
  await lab.page.reload();
  await lab.pick({ name: "M.java", mimeType: "text/plain", buffer: Buffer.from("class M { void main() { IO.print(new java.awt.Point(1, 2).y); } }") });
  await lab.run();
  assert.equal(await lab.console.textContent(), "2");
});

test("a new release takes the place of the old one whole", async (t) => {
  const copy = path.join(site.scratch, "copy");
  await cp(dist, copy, { recursive: true, filter: (name) => path.basename(name) !== "library" });
  await symlink(path.join(dist, "library"), path.join(copy, "library"), "junction");
  const server = await serve(copy);
  const lab = await visit(t, server);

  // A release as the build would write it, with another title and new names for all that this changes.
  const assets = await readdir(path.join(copy, "assets"));
  const renamed = [/^namesakes-/, /^page-.*\.js/, /^index-.*\.html/].map((pattern) => assets.find((name) => pattern.test(name)));
  const changes = [["One name, two classes", "A new release is here"]];
  const changed = async (name) => changes.reduce((text, [old, now]) => text.replaceAll(old, now), await readFile(path.join(copy, name), "utf8"));
  for (const name of renamed) {
    const text = await changed(`assets/${name}`);
    changes.push([name, name.replace(/-\w+\./, `-${createHash("sha256").update(text).digest("hex").slice(0, 12)}.`)]);
    await writeFile(path.join(copy, "assets", changes.at(-1)[1]), text);
    await rm(path.join(copy, "assets", name));
  }
  for (const name of ["index.html", "offline.js"]) await writeFile(path.join(copy, name), await changed(name));
  await lab.page.reload();
  await lab.summary.getByText("A new release").waitFor();
  await lab.run();
  const kept = () => lab.page.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url.split("/").pop()));
  while ((await kept()).some((name) => renamed.includes(name))) await lab.page.waitForTimeout(200);
  await stop(server, lab);
  await lab.page.reload();
  await lab.summary.getByText("A new release").waitFor();
  await lab.run();
  await lab.summary.getByText("Step 3 failed").waitFor();
});
