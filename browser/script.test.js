// run() from dist/loaderlab.js, on a page of its own.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { compilePrograms, normalise, readTree, startSite } from "./lab.js";

let site, lab, programs;

before(async () => {
  site = await startSite();
  programs = await readTree(await compilePrograms(site.scratch));
  lab = await site.open("host.html");
  await lab.page.evaluate(async () => {
    window.loaderlab = await import("./blog/lab/loaderlab.js");
    const bytes = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    window.decode = (files) => Object.fromEntries(Object.entries(files).map(([name, base64]) => [name, bytes(base64)]));
  });
});
after(() => lab.close().finally(site.close));

const run = (job) => lab.page.evaluate((job) => window.loaderlab.run({ ...job, files: window.decode(job.files) }), job);

test("a program gives its output, status and trace", async () => {
  const { stdout, stderr, exitCode, trace } = await run({ files: programs, args: ["hello.Main", "类"] });
  assert.deepEqual({ stdout, stderr, exitCode }, { stdout: "Grüße, 类\n", stderr: "", exitCode: 0 });
  const defined = trace.filter((e) => e.event === "define" && e.loader === "app");
  assert.deepEqual(defined.map((e) => `${e.class} ${e.source}`), ["hello.Main file:/lab/", "hello.Words file:/lab/"]);
});

test("a program reads the job's standard input, which must be text", async () => {
  const job = { files: programs, args: ["-Dgreeting=hello", "Echo"] };
  assert.equal((await run({ ...job, stdin: "one\r\n类" })).stdout, "hello\none\r\n类");
  assert.equal((await run(job)).stdout, "hello\n");
  await assert.rejects(run({ ...job, stdin: 7 }), /job.stdin must be a string/);
});

test("a scenario runs, with its sources", async () => {
  const files = await readTree(path.join(import.meta.dirname, "../examples/namesakes"));
  const { exitCode, trace } = await run({ files, scenario: JSON.parse(atob(files["scenario.json"])) });
  assert.equal(exitCode, 1);
  assert.deepEqual(trace.filter((e) => e.event === "outcome").map((e) => e.error), [undefined, undefined, "java.lang.ClassCastException"]);
});

test("sources that do not compile are a result", async () => {
  const { stderr, exitCode } = await run({ files: {}, scenario: { sources: [{ into: "a.jar", files: { "A.java": "class A {\nint n }" } }] } });
  assert.deepEqual({ stderr, exitCode }, { stderr: "a.jar/A.java:2: error: ';' expected\n", exitCode: 1 });
});

test("a program's failure is a result, not a rejection", async () => {
  const { stderr, exitCode } = await run({ files: {}, args: ["Missing"] });
  assert.match(stderr, /Could not find or load main class Missing/);
  assert.equal(exitCode, 1);
});

test("what the launcher refuses is a result too", async () => {
  const { stderr, exitCode } = await run({ files: {}, args: ["-jar", "missing.jar"] });
  assert.deepEqual({ stderr, exitCode }, { stderr: "Error: Unable to access jarfile missing.jar\n", exitCode: 1 });
});

test("a deadlock is a result, with the output and trace so far", async () => {
  const { stdout, stderr, exitCode, trace } = await run({ files: programs, args: ["Ending", "deadlock"] });
  assert.deepEqual({ stdout, exitCode }, { stdout: ".\n", exitCode: 1 });
  assert.match(stderr, /^deadlock: .*"main" waits for "other" to end/);
  assert.equal(`${trace.findLast((e) => e.event === "exit").message}\n`, stderr);
  assert.ok(trace.some((e) => e.event === "define" && e.class === "Ending"));
});

test("a rejection carries what was recorded", async () => {
  const { name, stdout, defined } = await lab.page.evaluate(async (programs) => {
    const { name, result } = await window.loaderlab.run({ files: window.decode(programs), args: ["Endless", "shout"] }).catch((error) => error);
    return { name, stdout: result.stdout.slice(0, 9), defined: result.trace.some((e) => e.class === "Endless") };
  }, programs);
  assert.deepEqual({ name, stdout, defined }, { name: "RangeError", stdout: "started\n!", defined: true });
});

test("calls queue, and one that is stopped does not harm the rest", async () => {
  const results = await lab.page.evaluate(async (programs) => {
    const files = window.decode(programs);
    const stop = new AbortController();
    const first = window.loaderlab.run({ files, args: ["hello.Main", "first"] });
    const endless = window.loaderlab.run({ files, args: ["Endless"], signal: stop.signal });
    const last = window.loaderlab.run({ files, args: ["hello.Main", "last"] });
    first.then(() => stop.abort());
    return (await Promise.allSettled([first, endless, last])).map(({ value, reason }) => value?.stdout ?? reason.name);
  }, programs);
  assert.deepEqual(results, ["Grüße, first\n", "AbortError", "Grüße, last\n"]);
});

test("an unusable job is rejected with the reason", async () => {
  const raw = (job) => lab.page.evaluate((job) => window.loaderlab.run(job), job);
  await assert.rejects(raw(undefined), /takes a job/);
  await assert.rejects(raw({ args: ["Main"] }), /job.files must be/);
  await assert.rejects(raw({ files: { "a.jar": "text" }, args: ["Main"] }), /"a.jar"\] must be a Uint8Array/);
  await assert.rejects(raw({ files: {}, args: "Main" }), /job.args must be/);
  await assert.rejects(raw({ files: {} }), /needs args or a scenario/);
  await assert.rejects(raw({ files: {}, args: ["Main"], release: 11 }), /the release is 11, and this Loaderlab has Java/);
  await assert.rejects(run({ files: { "../a.jar": "" }, args: ["Main"] }), /"..\/a.jar" is not a relative path/);
  await assert.rejects(run({ files: {}, scenario: { steps: [{ do: "load", loader: "nobody", class: "C" }] } }), /no loader named "nobody"/);
});

const quickCases = [
  "tutorial-parent-chain",
  "tutorial-same-bytes-cannot-cast",
  "tutorial-url-class-loader-delegates",
  "tutorial-hot-swap",
  "tutorial-system-class-loader-property",
];

const listing = process.env.LOADERLAB_CASES ?? path.join(import.meta.dirname, "../.build/cases.json");

test("conformance cases print what HotSpot prints", async (t) => {
  assert.ok(existsSync(listing), `${listing} is missing: ./build.sh test writes it`);
  const cases = JSON.parse(readFileSync(listing, "utf8"));
  assert.deepEqual(quickCases.filter((name) => !cases.some((c) => c.name === name)), []);
  for (const recorded of cases.filter(({ name }) => process.env.LOADERLAB_ALL === "1" || quickCases.includes(name))) {
    await t.test(`${recorded.name} on ${recorded.release}`, async () => {
      // The trace stays in the page, as it is slow to copy out.
      const { stdout, stderr, exitCode } = await lab.page.evaluate(
        async ({ files, args, release }) => ({ ...(await window.loaderlab.run({ files: window.decode(files), args, release, signal: AbortSignal.timeout(120_000) })), trace: [] }),
        { files: await readTree(recorded.dir), args: recorded.args, release: recorded.release },
      );
      if (exitCode !== recorded.exit) t.diagnostic(stderr);
      assert.deepEqual({ stdout: normalise(stdout), exit: exitCode }, { stdout: recorded.stdout, exit: recorded.exit });
    });
  }
});
