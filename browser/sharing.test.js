// Links, saved files and the browser's own storage.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { compilePrograms, Lab, startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());
const compiled = await compilePrograms(site.scratch);
const inCheckout = (name) => path.join(import.meta.dirname, "..", name);
const jdk = (tool) => path.join(process.env.JDK25_HOME, "bin", tool);
const markup = "<img src=x onerror=alert(1)>";

async function open(t, address, options) {
  const lab = await site.open(address, { reducedMotion: "reduce", ...options });
  t.after(lab.close);
  return lab;
}

async function anotherTab(lab, address = lab.page.url()) {
  const page = await lab.page.context().newPage();
  await page.goto(address);
  return new Lab(page);
}

/** Makes work with a source, a dropped class, input and a hostile name, and stops in the middle of its run. */
async function makeWork(lab) {
  await lab.rename("alpha", markup);
  await lab.pick([path.join(compiled, "Echo.class")]);
  await lab.field("Standard input").fill(`${markup}\n`);
  await lab.run();
  await lab.field("Position in the timeline").fill("20");
  return lab.narration.textContent();
}

async function assertWork(lab, narration) {
  await lab.page.locator(".position", { hasText: /^20 \// }).waitFor();
  assert.equal(await lab.narration.textContent(), narration);
  assert.deepEqual(await lab.loaders(), ["bootstrap", "platform", "app", markup, "beta"]);
  assert.deepEqual(await lab.page.locator(".file-name").allTextContents(), ["api.jar", "plugin.jar", "classes"]);
  assert.ok((await lab.console.textContent()).includes(`Hello from a plugin!`));
  assert.ok((await lab.console.textContent()).includes(`${markup}\n`));
  assert.equal(await lab.page.locator("img").count(), 0);
}

async function link(lab) {
  await lab.button("Share").click();
  return lab.field("Link").inputValue();
}

test("a link holds the work and its step, and leaves the reader's own work alone", async (t) => {
  const author = await open(t, undefined, { permissions: ["clipboard-read", "clipboard-write"] });
  const narration = await makeWork(author);
  const address = await link(author);
  assert.match(await author.field("In the link").textContent(), /api.jar 1 source.*plugin.jar 1 source.*classes 1 file.*The input.*The current step 20/);
  await author.page.getByText("others cannot open it").waitFor();
  await author.button("Copy the link").click();
  assert.equal(await author.page.evaluate(() => navigator.clipboard.readText()), address);

  const reader = await open(t);
  await reader.rename("beta", "mine");
  await reader.page.goto(`${address}).`); // as a mail program might take it
  await assertWork(reader, narration);
  await reader.rename("beta", "changed");
  await reader.page.reload();
  await reader.card("changed").waitFor();
  await reader.button("My work").click();
  assert.deepEqual((await reader.loaders()).slice(3), ["alpha", "mine"]);
});

test("a saved file opens in the page and in the command, and its project runs on HotSpot", async (t) => {
  const author = await open(t);
  const narration = await makeWork(author);
  await author.button("Save").click();
  const file = await author.download("Save as a file", site.scratch);
  const project = await author.download("Download the project", site.scratch);

  const reader = await open(t);
  await reader.rename("beta", "mine");
  await reader.drop([file], reader.page.locator("header h1"));
  await assertWork(reader, narration);
  await reader.button("Save").click();
  await reader.page.getByRole("list", { name: "Earlier work" }).getByRole("button", { name: /alpha, mine/ }).click();
  await reader.card("mine").waitFor();

  assert.ok(spawnSync(inCheckout("bin/loaderlab"), ["run", file], { encoding: "utf8" }).stdout.includes(`\n${markup}\n`));
  execFileSync(jdk("jar"), ["xf", project], { cwd: path.dirname(project) });
  const { stdout } = spawnSync(jdk("java"), ["-jar", "scenario.jar"], { cwd: path.dirname(project), encoding: "utf8" });
  assert.match(stdout, /Hello from a plugin!\n.*failed: java.lang.ClassCastException/s);
});

test("work that is too large for a link is offered as a file", async (t) => {
  const lab = await open(t);
  const folder = path.join(site.scratch, "data");
  await mkdir(folder);
  await writeFile(path.join(folder, "noise.bin"), randomBytes(40_000));
  await lab.pick(folder, "Add a folder");
  await lab.button("Share").click();
  await lab.page.getByText("too large for a link").waitFor();
  assert.ok((await readFile(await lab.download("Save as a file", site.scratch))).length > 40_000);
});

test("a damaged, cut or newer link or file says so, and costs no work", async (t) => {
  const lab = await open(t);
  await lab.rename("beta", "mine");
  const address = await link(lab);
  const flipped = address.slice(0, -200) + (address.at(-200) === "A" ? "B" : "A") + address.slice(-199);
  for (const [bad, reason] of [[address.slice(0, -40), /damaged or cut off/], [flipped, /damaged or cut off/], [address.replace("#lab=1.", "#lab=2."), /version 2/]]) {
    await lab.page.keyboard.press("Escape");
    await lab.page.goto(bad);
    await lab.page.getByRole("alert").filter({ hasText: reason }).waitFor();
    await lab.card("mine").waitFor();
  }
  const whole = await readFile(inCheckout("testdata/formats/1/lab.loaderlab"));
  for (const [name, buffer, reason] of [
    ["cut.loaderlab", whole.subarray(0, 900), /cut.loaderlab: it is damaged or cut off/],
    ["s.json", Buffer.from('\uFEFF{\r\n"loaders": [{"nmae": "a"}]}'), /s.json: line 2: unknown key "nmae"/],
  ]) {
    await lab.pick({ name, buffer, mimeType: "application/octet-stream" });
    assert.match(await lab.page.getByRole("alert").textContent(), reason);
    await lab.card("mine").waitFor();
  }
});

test("a scenario's folder opens with its sources, even if it is dropped while the page loads", async (t) => {
  const lab = await open(t);
  const dropped = Promise.withResolvers();
  await lab.page.route("**/*.wasmz", (route) => dropped.promise.then(() => route.continue()));
  await lab.page.reload();
  await lab.drop([inCheckout("examples/07-same-bytes-two-types")], lab.page.locator("#splash"));
  dropped.resolve();
  await lab.card("left").waitFor();
  await lab.run();
  await lab.summary.getByText("Step 2 failed").waitFor();
});

test("a saved lab opens when it has been unzipped, or zipped again with its folder", async (t) => {
  const folder = path.join(site.scratch, "unzipped");
  await mkdir(folder);
  execFileSync(jdk("jar"), ["xf", inCheckout("testdata/formats/1/lab.loaderlab")], { cwd: folder });
  execFileSync(jdk("jar"), ["cfM", "again.zip", "unzipped"], { cwd: site.scratch });
  for (const dropped of [folder, path.join(site.scratch, "again.zip")]) {
    const lab = await open(t);
    await lab.drop([dropped], lab.page.locator("header h1"));
    await lab.page.locator(".position", { hasText: /^20 \// }).waitFor();
    await assertWork(lab, await lab.narration.textContent());
  }
});

test("JSON that is no scenario does not keep out the program that it comes with", async (t) => {
  const lab = await open(t);
  const config = path.join(site.scratch, "config.json");
  await writeFile(config, '{"port": 1}');
  await lab.pick([config, path.join(compiled, "Echo.class")]);
  assert.match(await lab.page.locator(".notices").textContent(), /Press Run to start Echo/);
});

test("with storage turned off the page says so, and still runs and saves a file", async (t) => {
  const lab = await open(t, "host.html");
  await lab.page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("Access is denied", "SecurityError"); } });
    }
  });
  await lab.page.goto(`${site.server.url}blog/lab/`);
  await lab.rename("beta", "mine");
  await lab.page.getByRole("alert").filter({ hasText: "Not saved in this browser" }).waitFor();
  await lab.run();
  await lab.button("Save").click();
  assert.match(await readFile(await lab.download("Save as a file", site.scratch), "utf8"), /"name":"mine"/);
});

test("work survives a reload and a crash, and two tabs keep their own", async (t) => {
  const first = await open(t);
  await first.pick([path.join(compiled, "Echo.class")]);
  await first.button("Add loader").click();
  await first.rename("loader-1", "one");
  await first.page.reload();
  await first.card("one").waitFor();

  const second = await anotherTab(first);
  await second.rename("one", "two");
  await first.rename("one", "uno");
  for (const [lab, name] of [[first, "uno"], [second, "two"]]) {
    await lab.page.reload();
    await lab.card(name).waitFor();
  }
  await second.rename("two", "last");
  await second.button("Save").click();
  await second.page.getByRole("list", { name: "Earlier work" }).getByText("uno").waitFor();
  await second.page.goto("chrome://crash").catch(() => {});
  const third = await anotherTab(first);
  await third.card("last").waitFor();
  await third.run();
  await third.summary.getByText("Finished").waitFor();
});

test("full storage is reported, and saving goes on once there is room", async (t) => {
  const lab = await open(t);
  const session = await lab.page.context().newCDPSession(lab.page);
  const origin = new URL(site.server.url).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 100_000 });
  const folder = path.join(site.scratch, "large");
  await mkdir(folder);
  await writeFile(path.join(folder, "noise.bin"), randomBytes(3_000_000));
  await lab.pick(folder, "Add a folder");
  await lab.page.getByRole("alert").filter({ hasText: "Not saved in this browser: its storage is full" }).waitFor();
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await lab.button("Add loader").click();
  await lab.page.getByText("Not saved in this browser").waitFor({ state: "detached" });
  await lab.page.reload();
  await lab.file("large").waitFor();
});

test("after storage has been cleared under an open page, the next change saves the files again", async (t) => {
  const lab = await open(t);
  const awaitSaved = async () => {
    await lab.button("Save").click();
    await lab.page.getByText("Looking…").waitFor({ state: "detached" });
    await lab.page.keyboard.press("Escape");
  };
  await lab.pick([path.join(compiled, "Echo.class")]);
  await awaitSaved();
  const session = await lab.page.context().newCDPSession(lab.page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(site.server.url).origin, storageTypes: "indexeddb" });
  await lab.button("Add loader").click();
  await awaitSaved();
  await lab.page.reload();
  await lab.card("loader-1").waitFor();
  await lab.file("classes").waitFor();
});

test("a file comes from another origin only when the user asks for its address", async (t) => {
  const asked = [];
  const other = createServer(async (request, response) => {
    asked.push(request.url);
    response.writeHead(200, request.url === "/Echo.class" ? { "Access-Control-Allow-Origin": "*" } : {}).end(await readFile(path.join(compiled, "Echo.class")));
  }).listen(0, "127.0.0.1");
  const context = await site.browser.newContext({ serviceWorkers: "block" });
  t.after(() => context.close().then(() => other.close()));
  const lab = new Lab(await context.newPage());
  const origin = `http://127.0.0.1:${other.address().port}`;
  await lab.page.goto(`${site.server.url}blog/lab/#src=${origin}/scenario.json`);
  await lab.page.getByText("only a page that embeds the lab can name a file to fetch").waitFor();
  await lab.button("Add from URL").click();
  await lab.page.keyboard.type(`${origin}/closed.jar\n`);
  await lab.page.getByText("does not let other sites read it").waitFor();
  await lab.field("URL").fill(`${origin}/Echo.class`);
  await lab.button("Add").click();
  await lab.page.getByText("Press Run to start Echo").waitFor();
  assert.deepEqual(asked, ["/closed.jar", "/Echo.class"]);
});

test("a page that is saved as HTML is live from disk, and says what it lacks", async (t) => {
  const author = await open(t);
  const narration = await makeWork(author);
  await author.button("Save").click();
  const file = await author.download("Save as HTML", site.scratch);

  const context = await site.browser.newContext({ offline: true, viewport: { width: 1440, height: 900 } });
  t.after(() => context.close());
  const requests = [];
  context.on("request", (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()));
  const lab = new Lab(await context.newPage());
  await lab.page.goto(pathToFileURL(file).href);
  await assertWork(lab, narration);
  await lab.button("Share plugin.jar through app").click();
  await lab.summary.getByText("Finished").waitFor();
  await lab.button("Edit the code of plugin.jar").click();
  await lab.replaceCode("class A {}");
  await lab.page.getByText(/this copy of Loaderlab was saved without it/).waitFor();
  assert.deepEqual(requests, [pathToFileURL(file).href]);
});

test("a link, a file and an autosave of format version 1 open whole", async (t) => {
  const assertWhole = async (lab) => {
    await lab.card(markup).waitFor();
    await lab.run();
    await lab.field("Position in the timeline").fill("20");
    await assertWork(lab, await lab.narration.textContent());
  };
  const linked = await open(t, `blog/lab/${await readFile(inCheckout("testdata/formats/1/link.txt"), "utf8")}`);
  await assertWhole(linked);
  const filed = await open(t);
  await filed.pick([inCheckout("testdata/formats/1/lab.loaderlab")]);
  await assertWhole(filed);

  const resumed = await open(t, "host.html");
  await resumed.page.evaluate(({ work, files }) => new Promise((resolve) => {
    const request = indexedDB.open("loaderlab /blog/lab/", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("works", { keyPath: "id" }).put(work);
      const store = request.result.createObjectStore("files");
      work.keys.forEach((key, i) => store.put(files[i].map(([name, data]) => [name, Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]), [work.id, key]));
    };
    request.onsuccess = () => resolve(request.result.close());
  }), JSON.parse(await readFile(inCheckout("testdata/formats/1/autosave.json"), "utf8")));
  await resumed.page.goto(`${site.server.url}blog/lab/`);
  await assertWhole(resumed);
});
