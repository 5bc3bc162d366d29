import assert from "node:assert/strict";
import { cp, mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { jdkTool } from "../tools/jdk.js";
import { compilePrograms, startSite } from "./lab.js";

let site;
const at = (...names) => path.join(site.scratch, ...names);

/** Makes a folder of files, each a text or `{ from: path }`, and zips it if its name has an extension. */
async function make(name, files, ...options) {
  const folder = at(path.extname(name) ? `${name}.d` : name);
  for (const [file, content] of Object.entries(files)) {
    await mkdir(path.dirname(path.join(folder, file)), { recursive: true });
    await (content.from ? cp(content.from, path.join(folder, file)) : writeFile(path.join(folder, file), content));
  }
  if (path.extname(name)) await jdkTool("jar", ["--create", "--file", at(name), ...options, "-C", folder, "."]);
  return { from: at(name) };
}

before(async () => {
  site = await startSite();
  const compiled = await compilePrograms(site.scratch);
  const [main, words] = ["Main", "Words"].map((name) => ({ from: path.join(compiled, `hello/${name}.class`) }));
  const library = await make("words-1.2.jar", { "hello/Words.class": words });
  await make("main.jar", { "hello/Main.class": main });
  const webXml = "<web-app><listener><listener-class>hello.Main</listener-class></listener></web-app>";
  const shop = { "WEB-INF/web.xml": webXml, "WEB-INF/classes/hello/Main.class": main, "WEB-INF/lib/words-1.2.jar": library };
  await make("exploded", shop);
  await make("jars", { "main.jar": { from: at("main.jar") }, "words-1.2.jar": library, "cut.jar": "PK\x03\x04" });
  await make("firm.ear", { "shop.war": await make("shop.war", shop), "lib/words-1.2.jar": library });
  await writeFile(at("manifest"), "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: hello.Main\n");
  await make("boot.jar", { "BOOT-INF/classes/hello/Main.class": main, "BOOT-INF/lib/words-1.2.jar": library }, "--manifest", at("manifest"));
});
after(() => site.close());

/** @param {import("node:test").TestContext} t */
async function open(t) {
  const lab = await site.open("blog/lab/", { permissions: ["clipboard-read", "clipboard-write"] });
  t.after(lab.close);
  await lab.card("alpha").waitFor();
  return lab;
}

const pathOf = (lab, loader) => lab.field(`Path of ${loader}`).getByRole("listitem").allTextContents();

test("a dropped war is laid out as Tomcat does, and can be edited, laid out anew and undone", async (t) => {
  const lab = await open(t);
  await lab.drop([at("shop.war")], lab.head("platform"));
  await lab.card("shop").getByText("1 entry point").waitFor();
  assert.deepEqual(await pathOf(lab, "shop"), ["WEB-INF/classes", "words-1.2.jar"]);
  assert.match(await lab.card("common").textContent(), /providesjakarta.servlet/);

  await lab.button("Settings of shop").click();
  await lab.type("Entry points", "hello.Main, hello.Words");
  await lab.card("shop").getByText("2 entry points").waitFor();
  await lab.page.keyboard.press("Escape");

  await lab.field("Lay out as…").selectOption({ label: "Tomcat 9" });
  await lab.card("common").getByText("javax.servlet").waitFor();
  await lab.page.locator(".notices").getByRole("button", { name: "Undo" }).click();
  await lab.card("shop").getByText("2 entry points").waitFor();
});

test("an exploded war and an ear get their loaders", async (t) => {
  const lab = await open(t);
  await lab.pick(at("exploded"), "Add a folder");
  assert.deepEqual(await pathOf(lab, "exploded"), ["WEB-INF/classes", "words-1.2.jar"]);
  await lab.pick(at("firm.ear"));
  assert.deepEqual((await lab.loaders()).slice(3), ["server", "firm", "shop"]);
  assert.equal(await lab.card("shop").getAttribute("data-parent"), "firm");
});

test("a dropped folder of jars is a class path, and its damaged jar a finding", async (t) => {
  const lab = await open(t);
  await lab.drop([at("jars")], lab.head("platform"));
  await lab.page.getByText("cut.jar cannot be read").waitFor();
  assert.deepEqual(await pathOf(lab, "app"), ["jars/cut.jar", "jars/main.jar", "jars/words-1.2.jar"]);
});

test("a Spring Boot jar runs, with and without devtools", async (t) => {
  const lab = await open(t);
  await lab.pick(at("boot.jar"));
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
  await lab.field("Lay out as…").selectOption({ label: "Spring Boot with devtools" });
  assert.deepEqual(await pathOf(lab, "restart"), ["BOOT-INF/classes"]);
  await lab.run();
  await lab.card("restart").locator(".card-classes").getByText("Main").waitFor();
});

test("a pasted command lists what it lacks, and runs once that has come", async (t) => {
  const lab = await open(t);
  await lab.page.evaluate((text) => navigator.clipboard.writeText(text), "C:\\jdk\\bin\\java.exe -cp ^\n C:\\app\\main.jar;C:\\app\\lib\\words-1.2.jar hello.Main");
  await lab.page.keyboard.press("ControlOrMeta+v");
  const missing = lab.page.locator(".file.missing .file-name");
  await missing.first().waitFor();
  assert.deepEqual(await missing.allTextContents(), ["main.jar", "words-1.2.jar"]);
  await lab.pick(at("words-1.2.jar"));
  assert.deepEqual(await missing.allTextContents(), ["main.jar"]);
  await lab.pick(at("main.jar"));
  assert.deepEqual(await pathOf(lab, "app"), ["main.jar", "words-1.2.jar"]);
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
});

test("a resolve step is written in the editor, with the class's references on offer", async (t) => {
  const lab = await open(t);
  await lab.pick(at("main.jar"));
  await lab.button("Remove step 1").click();
  await lab.field("Add another kind of step").selectOption("resolve");
  await lab.type("Class of step 1", "hello.Main");
  await lab.type("Reference of step 1", "Words");
  await lab.type("Reference of step 1", await lab.page.locator("#step-0-reference-suggestions option").first().getAttribute("value"));
  await lab.run();
  assert.match(await lab.outcome(1).textContent(), /NoClassDefFoundError: hello\/Words/);
  assert.match(await lab.page.getByRole("list", { name: "Why" }).textContent(), /hello.Main was compiled against hello.Words/);
});
