// After each fault the page says what happened, keeps the user's work, and runs again.
import assert from "node:assert/strict";
import { mkdir, readFile, truncate, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { jdkTool } from "../tools/jdk.js";
import { compilePrograms, startSite } from "./lab.js";

/** How the server answers for the files whose names match, and the answers that it is holding back. */
let sabotage;
const held = [];
const site = await startSite({
  intercept(name, body, response) {
    if (!sabotage?.names.test(name)) return false;
    response.setHeader("Cache-Control", "max-age=31536000, immutable");
    sabotage.answer(body, response);
    return true;
  },
});
const compiled = await compilePrograms(site.scratch);
after(() => site.close());
afterEach(mend);

const flipped = (body) => body.map((byte, i) => (i === body.length >> 1 ? ~byte : byte));
const half = (body) => body.subarray(0, body.length >> 1);
const answers = {
  missing: (_, response) => response.writeHead(404).end(),
  flipped: (body, response) => response.end(flipped(body)),
  short: (body, response) => response.end(half(body)),
  dropped: (body, response) => response.writeHead(200, { "Content-Length": body.length }).write(half(body), () => response.destroy()),
  webPage: (_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<!doctype html><title>Sign in</title>"),
  held(body, response) {
    response.writeHead(200, { "Content-Length": body.length }).write(half(body));
    held.push(() => response.end(body.subarray(body.length >> 1)));
  },
};

function damage(names, how) {
  sabotage = { names, answer: answers[how] };
}

function mend() {
  sabotage = undefined;
  for (const finish of held.splice(0)) finish();
}

async function open(t, options) {
  const lab = await site.open(undefined, { reducedMotion: "reduce", ...options });
  t.after(lab.close);
  return lab;
}

const alert = (lab) => lab.summary.getByRole("alert").textContent();
const splash = (lab, text) => lab.page.locator("#splash").getByText(text).waitFor();

async function assertExampleRuns(lab) {
  await lab.run();
  assert.match(await lab.summary.textContent(), /Step 3 failed/);
}

async function stop(lab) {
  await lab.button("Stop").click();
  await lab.summary.getByRole("heading", { name: "Stopped" }).waitFor();
  assert.deepEqual(await lab.page.getByRole("alert").allTextContents(), []);
}

/** Has Go panic in a worker, or in the page, at its next call of a function of its host. */
function breakHost(target, name) {
  return target.evaluate((name) => void (globalThis.loaderlabHost[name] = () => Symbol.prototype.valueOf.call("no symbol")), name);
}

async function workerNamed({ page }, role) {
  for (;; await page.waitForTimeout(50)) {
    for (const worker of page.workers()) if ((await worker.evaluate(() => globalThis.loaderlabHost && name).catch(() => "")) === role) return worker;
  }
}

test("a program that uses up a resource gets Java's own error, and one that halts ends there", async (t) => {
  const lab = await open(t);
  await lab.pick(path.join(compiled, "Runaway.class"));
  const endings = {
    heap: /Step 1 failed.*OutOfMemoryError.*Java heap space/,
    stack: /Step 1 failed.*StackOverflowError/,
    loading: /Step 1 failed.*StackOverflowError/,
    threads: /Step 1 failed.*OutOfMemoryError.*unable to create native thread/,
    halt: /exit status 7/,
  };
  for (const [mode, ending] of Object.entries(endings)) {
    await lab.type("Arguments of step 1", mode);
    await lab.run();
    assert.match(await lab.summary.textContent(), ending);
  }
  assert.equal(await lab.console.textContent(), "halting");
});

test("a trace that reaches its limit says so, and keeps the failure with its explanation", async (t) => {
  const lab = await open(t);
  await lab.pick(path.join(compiled, "Runaway.class"));
  await lab.type("Arguments of step 1", "trace");
  await lab.button("Run").click();
  await lab.summary.getByText("events so far").waitFor();
  await lab.page.keyboard.press("ControlOrMeta+Enter"); // Run, which must leave this run alone
  await lab.summary.getByText("Step 1 failed").waitFor();
  assert.match(await lab.summary.textContent(), /ClassNotFoundException.*reached its limit.*Missing/);
  assert.equal((await lab.console.textContent()).match(/Exception in thread/g).length, 1);
});

test("Stop works during a download, a boot and a compile, and a download that stalls is given up", async (t) => {
  damage(/\.zst$/, "held");
  const lab = await open(t);
  await lab.button("Run").click();
  await stop(lab);
  mend();
  await lab.button("Run").click();
  await stop(lab);
  await assertExampleRuns(lab);

  damage(/\.zst$/, "held");
  await lab.page.clock.install();
  await lab.pick({ name: "M.java", mimeType: "text/plain", buffer: Buffer.from('class M { void main() { IO.print("compiled"); } }') });
  await lab.button("Run").click();
  await lab.summary.getByText("Compiling…").waitFor();
  await stop(lab);
  await lab.button("Run").click();
  while (!(await lab.summary.getByRole("alert").count())) await lab.page.clock.fastForward(31_000);
  assert.match(await alert(lab), /nothing of .*\.zst has arrived for 30 seconds/);
  mend();
  await lab.button("Run").click();
  await lab.console.getByText("compiled").waitFor();

  await breakHost(await workerNamed(lab, "compiler"), "send");
  await lab.pick({ name: "M.java", mimeType: "text/plain", buffer: Buffer.from('class M { void main() { IO.print("again"); } }') });
  await lab.page.getByText(/Not compiled: The engine crashed: .*Symbol/).waitFor();
  await lab.button("Run").click();
  await lab.console.getByText("again").waitFor();
});

test("a runner or checker that crashes or is stopped is replaced", async (t) => {
  const lab = await open(t);
  await breakHost(await workerNamed(lab, "worker"), "send");
  await lab.run();
  assert.match(await alert(lab), /The engine crashed: .*Symbol/);
  await assertExampleRuns(lab);

  const findings = lab.page.getByRole("tabpanel", { name: "Findings" });
  await lab.page.getByRole("tab", { name: "Findings" }).click();
  await findings.getByRole("button", { name: "Cancel" }).click();
  await findings.getByRole("button", { name: "Check again" }).click();
  await findings.getByText(/ from \d+ files/).waitFor();
  await breakHost(await workerNamed(lab, "checker"), "send");
  await lab.button("Add loader").click();
  await findings.getByText(/The engine crashed/).waitFor();
  await findings.getByRole("button", { name: "Check again" }).click();
  await findings.getByText(/ from \d+ files/).waitFor();
});

test("a page that crashes says so, and can start with or without the saved work", async (t) => {
  const lab = await site.open();
  t.after(() => lab.page.context().close()); // each later event for Go raises an error
  const crash = async () => {
    await lab.card("mine").waitFor();
    await breakHost(lab.page, "example");
    await lab.button("Lessons").click();
    await splash(lab, /Loaderlab has crashed: .*Symbol/);
  };
  await lab.rename("beta", "mine");
  await crash();
  await lab.button("Reload").click();
  await crash();
  await lab.page.getByRole("link", { name: /start without that work/ }).click();
  await lab.card("beta").waitFor();
  await lab.button("Save").click();
  await lab.page.getByRole("list", { name: "Earlier work" }).getByText("mine").waitFor();
});

test("a damaged script or binary is reported, and no cached copy of it outlasts another try", async (t) => {
  damage(/\/unpack-/, "short");
  const lab = await site.open(undefined, { reducedMotion: "reduce" });
  t.after(() => lab.page.context().close()); // the damaged editor raises a SyntaxError
  await splash(lab, /could not start: unpack-\w+\.js is damaged or cut off/);
  await (await lab.page.context().newCDPSession(lab.page)).send("Network.clearBrowserCache");
  for (const [how, reason] of Object.entries({ missing: /404 for loaderlab-\w+\.wasmz/, dropped: /wasmz was cut off/, flipped: /wasmz is damaged/ })) {
    damage(/\.wasmz$|\/worker-/, how);
    await lab.button("Reload").click();
    await splash(lab, reason);
  }
  damage(/\/(worker|editor)-/, "webPage");
  await lab.button("Reload").click();
  await lab.run();
  assert.match(await alert(lab), /worker-\w+\.js is damaged/);
  await lab.button("Edit the code of plugin.jar").click();
  await lab.page.locator("[data-no-editor]").waitFor();
  mend();
  await lab.page.getByRole("tab", { name: "Files and steps" }).click();
  await lab.button("Edit the code of plugin.jar").click();
  await lab.code.waitFor();
  await assertExampleRuns(lab);
});

test("so is a damaged part of the library", async (t) => {
  damage(/\.zst$/, "missing");
  const lab = await open(t);
  const reasons = { missing: /404/, dropped: /was cut off/, short: /damaged or cut off/, webPage: /damaged or cut off/, flipped: /it is damaged or cut off/ };
  for (const [how, reason] of Object.entries(reasons)) {
    damage(/\.zst$/, how);
    await lab.run();
    assert.match(await alert(lab), /\.zst, a part of the Java library/);
    assert.match(await alert(lab), reason);
  }
  mend();
  await assertExampleRuns(lab);
});

test("damaged copies in the offline cache are replaced, and full storage is reported", async (t) => {
  const lab = await open(t, { serviceWorkers: "allow" });
  const { page } = lab;
  await lab.run();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const spoilt = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    const requests = (await cache.keys()).filter(({ url }) => /\.(zst|wasmz|bin)$|\/(worker|unpack)-/.test(url));
    for (const request of requests) await cache.put(request, new Response((await (await cache.match(request)).bytes()).reverse()));
    return requests.map(({ url }) => url);
  });
  await page.reload();
  await assertExampleRuns(lab);
  const binary = spoilt.find((url) => url.endsWith(".wasmz"));
  const kept = await page.evaluate(async (url) => (await (await caches.match(url)).bytes()).toBase64(), binary);
  assert.ok(kept === (await readFile(path.join(site.scratch, new URL(binary).pathname), "base64")), "the kept binary is whole again");

  await (await page.context().newCDPSession(page)).send("Storage.overrideQuotaForOrigin", { origin: new URL(site.server.url).origin, quotaSize: 1 });
  await lab.button("Save").click();
  await lab.button("Keep everything offline").click();
  await page.getByText("this browser's storage is full").waitFor();
});

test("saving goes on when the browser has closed the storage's connection, and a browser without WebAssembly is told so", async (t) => {
  const lab = await open(t);
  await lab.button("Run").waitFor();
  await lab.page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...args) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return this.transaction(...args);
    };
  });
  await lab.rename("beta", "mine");
  await lab.button("Save").click();
  await lab.page.getByText("Looking…").waitFor({ state: "detached" });
  await lab.page.reload();
  await lab.card("mine").waitFor();

  await lab.page.addInitScript(() => delete globalThis.WebAssembly);
  await lab.page.reload();
  await splash(lab, /WebAssembly turned off/);
});

test("files past a limit are refused by name, and the work still runs", async (t) => {
  const lab = await open(t);
  const [huge, bomb, classes] = ["huge.jar", "bomb.jar", "zeros"].map((name) => path.join(site.scratch, name));
  const zeros = (file, size) => writeFile(file, "").then(() => truncate(file, size));
  await mkdir(classes);
  await Promise.all([zeros(huge, 257 << 20), ...["A", "B", "C"].map((name) => zeros(path.join(classes, `${name}.class`), 15 << 20))]);
  await jdkTool("jar", ["cf", bomb, "-C", classes, "."]);
  for (const [file, refusal] of [[huge, /huge\.jar.*limit of 256 MB/], [bomb, /bomb\.jar.*inflate to 45 MB/]]) {
    await lab.pick(file);
    await lab.page.locator(".notices").getByText(refusal).waitFor();
  }
  await assertExampleRuns(lab);
});

test("no keystroke in a long file is lost to a Run that follows at once", async (t) => {
  const lab = await open(t);
  await lab.pick({ name: "M.java", mimeType: "text/plain", buffer: Buffer.from(`class M { void main() { IO.print(word); }\n${"// filler\n".repeat(3000)}}`) });
  await lab.code.click();
  for (const key of ["ControlOrMeta+End", "ArrowLeft"]) await lab.page.keyboard.press(key);
  await lab.page.keyboard.type('String word = "typed";');
  await lab.page.keyboard.press("ControlOrMeta+Enter");
  await lab.console.getByText("typed").waitFor();
});
