// A guest in the page's engine cannot get out, and cannot harm the run after it.
import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import path from "node:path";
import { after, before, test } from "node:test";
import { jdkTool } from "../tools/jdk.js";
import { readTree, startSite } from "./lab.js";

const fixture = path.join(import.meta.dirname, "../testdata/sandbox");
const ways = JSON.parse(await readFile(path.join(fixture, "ways.json"), "utf8"));

const calls = [];
const tcp = createServer((socket) => calls.push(socket.destroy()));
const udp = createSocket("udp4", (message) => calls.push(message));
let site, lab, host, files;

before(async () => {
  site = await startSite();
  host = path.join(site.scratch, "host");
  const work = path.join(host, "work");
  await mkdir(work, { recursive: true });
  await writeFile(path.join(host, "secret"), "secret");
  await writeFile(path.join(work, "given"), "given");
  await jdkTool("javac", ["-d", work, path.join(fixture, "Sandbox.java")]);
  files = await readTree(work);
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  await once(udp.bind(tcp.address().port, "127.0.0.1"), "listening");
  lab = await site.open("host.html");
});
after(() => {
  tcp.close();
  udp.close();
  return lab.close().finally(site.close);
});

/** Returns a run's output, or the message with which it is rejected as its stderr. */
function run(way, options = []) {
  const args = [...options, "Sandbox", way, host, String(tcp.address().port)];
  return lab.page.evaluate(
    async ({ files, args }) => {
      const { run } = await import("./blog/lab/loaderlab.js");
      const decoded = Object.entries(files).map(([name, base64]) => [name, Uint8Array.fromBase64(base64)]);
      const job = { files: Object.fromEntries(decoded), args, signal: AbortSignal.timeout(300_000) };
      const { stdout, stderr, exitCode } = await run(job).catch((error) => ({ stdout: "", stderr: error.message }));
      return { stdout: stdout.trim(), stderr, exitCode };
    },
    { files, args },
  );
}

for (const { way, options, prints = "", fails } of ways) {
  test(`${way} leads to ${prints || "the end of the run"}, and the next run works`, async () => {
    const { stdout, stderr, exitCode } = await run(way, options);
    assert.deepEqual({ stdout, succeeds: exitCode === 0 }, { stdout: prints, succeeds: !fails }, stderr);
    if (fails) assert.ok(stderr.includes(fails), stderr);
    assert.equal((await run("ordinary")).stdout, "[given, memory 0]");

    assert.deepEqual(calls, []);
    assert.deepEqual((await readdir(host)).sort(), ["secret", "work"]);
    assert.deepEqual(await readTree(path.join(host, "work")), files);
  });
}
