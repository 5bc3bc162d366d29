import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { jdkTool } from "../tools/jdk.js";
import { compilePrograms, startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());
const skip = !existsSync(path.join(import.meta.dirname, "../dist/library/8")) && process.env.CI !== "true" && "the site was built without Java 8";

async function open(t, address, options) {
  const lab = await site.open(address, { reducedMotion: "reduce", ...options });
  t.after(lab.close);
  return lab;
}

/** Returns the library's files that the server sends during some work. */
async function fetchedBy(work) {
  const before = site.server.sent.length;
  await work();
  return site.server.sent.slice(before).map(({ name }) => name).filter((name) => /\.(zst|bin)$/.test(name));
}

test("a visit fetches only the library of the release that it uses", { skip }, async (t) => {
  const on25 = await fetchedBy(async () => {
    const lab = await open(t, undefined, { serviceWorkers: "allow" });
    await lab.run();
    await lab.page.waitForFunction(() => navigator.serviceWorker.controller);
  });
  const on8 = await fetchedBy(async () => (await open(t, "blog/lab/#java=8")).run());
  assert.ok(on25.length > 0 && on8.length > 0);
  assert.deepEqual(on25.filter((name) => name.includes("/8/") || on8.includes(name)), []);
  assert.deepEqual(on8.filter((name) => name.endsWith(".zst") && !name.includes("/8/")), []);
});

test("Java 8 has the extension loader, and its directory and the boot class path take jars", { skip }, async (t) => {
  const lab = await open(t);
  await lab.run();
  await lab.field("Java release").selectOption("Java 8");
  await lab.outcome(3).getByText(/plugin.Greeter cannot be cast to plugin.Greeter$/).waitFor();
  assert.deepEqual(await lab.loaders(), ["bootstrap", "extension", "app", "alpha", "beta"]);
  await lab.drag(lab.file("api.jar"), lab.head("bootstrap"));
  await lab.card("bootstrap").locator(".class", { hasText: "api.Plugin" }).waitFor();
  await lab.drag(lab.file("plugin.jar"), lab.head("extension"));
  await lab.card("extension").locator(".class", { hasText: "plugin.Greeter" }).waitFor();
  await lab.summary.getByText("Finished").waitFor();
  assert.deepEqual(await lab.loaders(), ["bootstrap", "extension", "app", "alpha", "beta"]);
  assert.doesNotMatch(await lab.page.locator("main").ariaSnapshot(), /platform/);

  await lab.button("Compare 8 and 25").click();
  assert.match(await lab.field("Errors").textContent(), /step 3plugin.Greeter, defined by extensionClassCastException/);
  assert.match(await lab.field("Definitions").textContent(), /plugin.Greeterextension from plugin.jaralpha from plugin.jar\nbeta/);
  await lab.button("Watch it on Java 25").click();
  await lab.summary.getByText("Step 3 failed").waitFor();
  await lab.card("platform").getByText("ignored").waitFor();
  await lab.button("Undo").click();
  await lab.page.reload();
  await lab.card("extension").getByText("plugin.jar").waitFor();
});

test("a class that is too new for 8 gets HotSpot's error, and an offer to switch", { skip }, async (t) => {
  const lab = await open(t, "blog/lab/#java=8");
  await lab.pick([path.join(await compilePrograms(site.scratch), "Echo.class")]);
  await lab.run();
  assert.match(await lab.console.textContent(), /UnsupportedClassVersionError: Echo has been compiled by a more recent version of the Java Runtime \(class file version 69.0\)/);
  await lab.summary.getByRole("button", { name: /Java 25/ }).click();
  await lab.summary.getByText("exit status 0").waitFor();
});

test("the editor compiles against 8's own library, and a comparison says what does not compile", { skip }, async (t) => {
  const lab = await open(t);
  await lab.pick({ name: "M.java", mimeType: "text/plain", buffer: Buffer.from('class M { public static void main(String[] a) { System.out.print(" x".strip()); } }') });
  await lab.button("Compare 8 and 25").click();
  await lab.field("It runs on only one").getByText(/cannot find symbol/).waitFor();
  await lab.page.keyboard.press("Escape");
  await lab.field("Java release").selectOption("Java 8");
  await lab.page.getByRole("list", { name: "Problems" }).getByText(/strip/).waitFor();
  await lab.replaceCode('class M { public static void main(String[] a) { System.out.print(System.getProperty("java.specification.version")); } }');
  await lab.console.getByText("1.8").waitFor();
});

test("the first lesson shows Java 8's hierarchy at a click, with no compiler", { skip }, async (t) => {
  const lab = await open(t, "blog/lab/#lesson=built-in-loaders");
  await lab.button("See Java 8's hierarchy").click();
  await lab.console.getByText("parent: ExtClassLoader").waitFor();
  await lab.card("extension").waitFor();
  assert.ok(lab.page.workers().length <= 1);
  await lab.button("Start over").click();
  await lab.console.getByText("parent: PlatformClassLoader").waitFor();
});

test("a comparison says where one release found the class that the other missed", { skip }, async (t) => {
  const lab = await open(t, "blog/lab/#lesson=after-java-8");
  await lab.lesson.waitFor();
  await lab.button("Compare 8 and 25").click();
  assert.equal(await lab.field("Definitions").textContent(), "Definitionsjava.sql.Datebootstrapnot defined");
});

test("a jar from outside the browser can be dropped into the extension directory", { skip }, async (t) => {
  const jar = path.join(site.scratch, "programs.jar");
  await jdkTool("jar", ["cf", jar, "-C", await compilePrograms(site.scratch), "."]);
  const lab = await open(t, "blog/lab/#java=8");
  await lab.drop([jar], lab.head("extension"));
  await lab.field("Path of extension").getByText("programs.jar").waitFor();
});
