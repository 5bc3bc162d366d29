import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());

async function open(t, options) {
  const lab = await site.open(undefined, { reducedMotion: "reduce", ...options });
  t.after(lab.close);
  return lab;
}

async function write(name, content) {
  const file = path.join(site.scratch, name);
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, content);
  return file;
}

const text = (lab) => lab.page.locator("java-editor").evaluate((editor) => editor.value);

test("an edit compiles and reruns, and a mistake keeps the last good run and the text", async (t) => {
  const lab = await open(t);
  const { page } = lab;
  await lab.run();
  assert.equal(page.workers().length, 1);
  await lab.button("Edit the code of plugin.jar").click();
  await lab.code.getByText("Hello from a plugin!").click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.keyboard.type(" obe"); // outside the editor, these keys move playback
  await lab.console.getByText("Hello from a plugin! obe").waitFor();

  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  const problem = page.getByRole("list", { name: "Problems" }).getByRole("button");
  assert.equal(await problem.textContent(), "Greeter.java:10 ';' expected");
  assert.equal(await page.locator(".cm-lintRange-error, .cm-lintPoint-error").count(), 1);
  await lab.button("Run").click();
  await lab.summary.getByText("The code could not be compiled").waitFor();
  await lab.summary.getByText("Step 3 failed").waitFor();
  assert.match(await lab.console.textContent(), /plugin! obe/);
  assert.match(await text(lab), /obe"\)\n/);

  await page.keyboard.type(";"); // Run has put the cursor at the error
  await problem.waitFor({ state: "detached" });
  await lab.button("Undo").click();
  assert.doesNotMatch(await text(lab), /obe"\);/);
  await lab.code.focus();
  await page.keyboard.type("/* here */"); // Undo has left the cursor in its line
  assert.match(await text(lab), /obe".*here/);
});

test("a loader is shown as Java, playback marks its lines, and an edit of it changes the trace", async (t) => {
  const lab = await open(t);
  const { page, button, narration } = lab;
  await button("Show beta as Java").click();
  await lab.run();
  await lab.summary.getByText("Step 3 failed").waitFor();
  await button("First event").click();
  while (!(await narration.textContent()).includes("beta delegates")) await button("Next event").click();
  assert.match(await page.locator(".mark-loader").textContent(), /loadClass\(name\)/);
  while (!(await narration.textContent()).includes("implements api.Plugin, so the JVM asks beta")) await button("Next event").click();
  await page.getByRole("button", { name: /^Caused by Greeter.java/ }).click();
  assert.match(await page.locator(".mark-cause").textContent(), /class Greeter implements Plugin/);

  await page.getByRole("button", { name: "BetaLoader.java" }).first().click();
  await lab.replaceCode((await text(lab)).replace("return findClass(name)", 'throw new ClassNotFoundException("I would rather not")'));
  await lab.summary.getByText("I would rather not").first().waitFor();
  assert.equal(await lab.card("beta").locator(".class").count(), 0);
});

test("dropped sources run whatever their names and line ends, and two versions sit side by side", async (t) => {
  const lab = await open(t);
  const version = (n) => `\uFEFFpackage пакет;\r\n// 注释\r\npublic class 版本 {\r\n  public String toString() { return "версия ${n}"; }\r\n}\r\n`;
  await lab.pick([
    await write("post (1).java", "class Start { public static void main(String[] a) { System.out.println(List.of(new пакет.版本())); } }"),
    await write("old.java", version(1)), await write("new.java", version(2)), await write("latin.java", Buffer.from("// caf\xe9", "latin1")),
  ]);
  await lab.page.getByText("latin.java: not UTF-8 text").waitFor();
  await lab.run();
  assert.equal(await lab.console.textContent(), "[версия 1]\n");
  assert.deepEqual(await lab.page.locator(".source-tab").allTextContents(), ["Start.java classes", "版本.java classes", "版本.java classes-2"]);
  await lab.button("Take classes off app").click();
  await lab.page.getByRole("button", { name: "Start.java classes" }).click();
  await lab.field("Jar or folder of this file").selectOption("classes-2");
  await lab.console.getByText("[версия 2]").waitFor();
});

test("a class that is pasted on the page, or over another, runs", async (t) => {
  const lab = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await lab.button("Run").waitFor();
  await lab.page.evaluate(() => navigator.clipboard.writeText('public class First {\n\u00a0 public static void main(String[] a) { System.out.print("one"); }\n}'));
  await lab.page.keyboard.press("ControlOrMeta+v");
  await lab.run();
  assert.equal(await lab.console.textContent(), "one");
  await lab.replaceCode('package p; public class Second { void main() { IO.print("two"); } }');
  await lab.console.getByText("two").waitFor();
  await lab.page.getByRole("button", { name: "Second.java classes" }).waitFor();
});

test("a compiler that does not arrive is reported, and Run tries again", async (t) => {
  const lab = await open(t);
  await lab.run();
  await lab.button("Edit the code of plugin.jar").click();
  await lab.code.waitFor();
  await lab.page.context().route("**/*.zst", (route) => route.abort());
  await lab.replaceCode((await text(lab)).replace("Hello", "Goodbye"));
  await lab.page.getByText(/Not compiled: .*could not be fetched/).waitFor();
  await lab.page.context().unrouteAll();
  await lab.button("Run").click();
  await lab.console.getByText("Goodbye from a plugin!").waitFor();
});
