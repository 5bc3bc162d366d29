import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { jdkTool } from "../tools/jdk.js";
import { compilePrograms, startSite } from "./lab.js";

let site, compiled, helloJar, endingJar;

before(async () => {
  site = await startSite();
  compiled = await compilePrograms(site.scratch);
  helloJar = path.join(site.scratch, "hello.jar");
  await jdkTool("jar", ["--create", "--file", helloJar, "--main-class", "hello.Main", "-C", compiled, "."]);
  endingJar = path.join(site.scratch, "my app #1 100% Привет.JAR");
  const manifest = path.join(site.scratch, "manifest.txt");
  await writeFile(manifest, "Main-Class: Ending\nAdd-Opens: java.base/java.lang\n");
  await jdkTool("jar", ["--create", "--file", path.join(site.scratch, "ending.jar"), "--manifest", manifest, "-C", compiled, "Ending.class"]);
  await cp(path.join(site.scratch, "ending.jar"), endingJar);
});
after(() => site.close());

const builtIn = ["bootstrap", "platform", "app"];
const classFile = (name) => path.join(compiled, `${name}.class`);

async function open(t, options) {
  const lab = await site.open(undefined, options);
  t.after(lab.close);
  return lab;
}

const gson = "/usr/share/java/gson.jar";
const noGson = !existsSync(gson) && process.env.CI !== "true" && `${gson} is missing: install libgoogle-gson-java`;

test("two loaders with someone else's jar make two classes of one name", { skip: noGson }, async (t) => {
  const lab = await open(t);
  const { page } = lab;
  const jar = await realpath(gson);
  const name = "com.google.gson.JsonObject";
  await lab.button("Clear").click();
  await lab.drop([jar], page.getByText("Drop jars"));
  for (const loader of ["left", "right"]) {
    await lab.button("Add loader").click();
    await lab.rename("loader-1", loader);
    await lab.drag(lab.head(loader), lab.head("platform"));
    await lab.drag(lab.file(path.basename(jar)), lab.head(loader));
    assert.equal(await lab.field(`Parent of ${loader}`).inputValue(), "platform");
  }
  await lab.button("Add a new step").click();
  await lab.type("Class of step 1", "jsonobj");
  assert.equal(await page.locator("datalist option").getAttribute("value"), name);
  await lab.type("Class of step 1", name);
  await lab.field("Loader of step 1").press("l");
  await lab.button("Add a cast step").click();
  await lab.run();

  assert.equal(
    (await lab.outcome(2).textContent()).replaceAll(/@[0-9a-f]+/g, "@HASH"),
    `java.lang.ClassCastException: class ${name} cannot be cast to class ${name} ` +
      `(${name} is in unnamed module of loader 'left' @HASH; ${name} is in unnamed module of loader 'right' @HASH)`,
  );
  for (const loader of ["left", "right"]) assert.match(await lab.card(loader).locator("[data-clash]").textContent(), /JsonObject×2/);

  await lab.button("First event").click();
  assert.equal(await page.locator(".class").count(), 0);
  const visited = [];
  for (let i = 0; i < 100 && !(await lab.narration.textContent()).startsWith("left finds"); i++) {
    await page.keyboard.press("ArrowRight");
    const [active] = await page.locator("[data-active] h3").allTextContents();
    if (active && active !== visited.at(-1) && (await lab.narration.textContent()).includes(name)) visited.push(active);
  }
  assert.deepEqual(visited, ["left", "platform", "bootstrap", "platform", "left"]);
});

test("the first visit opens on an example that runs and plays back", async (t) => {
  const lab = await open(t);
  const { page } = lab;
  await lab.run();
  assert.match(await lab.console.textContent(), /^Hello from a plugin!\n/);
  assert.match(await lab.summary.textContent(), /plugin.Greeter of alpha cannot be cast to plugin.Greeter of beta/);
  const classes = page.getByRole("region", { name: "Defined classes" });
  assert.deepEqual(await classes.locator(".class").allTextContents(), ["api.Plugin", "plugin.Greeter×2", "plugin.Greeter×2"]);

  await lab.card("alpha").locator(".class").click();
  assert.equal(await lab.narration.textContent(), "alpha defines plugin.Greeter from plugin.jar.");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await classes.locator(".class").allTextContents(), ["api.Plugin"]);
  await lab.button("Play").click();
  await lab.card("alpha").locator(".class").waitFor();
  await lab.button("Pause").click();

  const slider = page.getByRole("slider");
  await slider.press("End");
  assert.match(await lab.narration.textContent(), /ends with status 1/);
  const folded = Number(await slider.getAttribute("max"));
  await page.getByLabel("Show the JDK's own loading").check();
  assert.ok(Number(await slider.getAttribute("max")) > folded);
  assert.ok((await page.locator(".event").count()) < 40, "only the rows in view are rendered");
});

test("the timeline goes to the end of a second run too", async (t) => {
  const lab = await open(t);
  for (let i = 0; i < 2; i++) {
    await lab.run();
    const last = await lab.page.locator(".event[aria-selected=true]").boundingBox();
    assert.ok(last.y + last.height <= 901);
  }
});

test("the policy decides who defines a class", async (t) => {
  const lab = await open(t);
  await lab.drag(lab.file("plugin.jar"), lab.head("app"));
  await lab.run();
  assert.match(await lab.summary.textContent(), /exit status 0/);
  await lab.field("Policy of beta").selectOption("child-first");
  await lab.run();
  assert.match(await lab.summary.textContent(), /Greeter of app cannot be cast to plugin.Greeter of beta/);
});

test("a jar with a Main-Class replaces the example and runs", async (t) => {
  const lab = await open(t);
  await lab.pick(helloJar);
  assert.deepEqual(await lab.loaders(), builtIn);
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
  await lab.type("Arguments of step 1", 'one "two words"');
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, one|two words\n");
});

test("an executable jar ends as it does under java -jar", async (t) => {
  const lab = await open(t);
  const name = path.basename(endingJar);
  await lab.pick(endingJar);
  const ending = async (mode) => {
    await lab.type("Arguments of step 1", mode);
    await lab.run();
    await lab.page.locator(".event[aria-selected=true]").getByText("The run ends").waitFor();
    return lab.summary.textContent();
  };
  assert.match(await ending("open"), /exit status 0.*java -jar/);
  assert.equal(await lab.console.textContent(), `${name}\n`);
  assert.match(await ending("exit"), /exit status 3/);
  assert.match(await ending("throw"), /IllegalStateException/);
  assert.match(await lab.console.textContent(), /\nException in thread "main" java.lang.IllegalStateException: thrown\n\tat Ending.main\(Ending.java:8\)\nCaused by/);
  assert.match(await ending("deadlock"), /could not go on.*"main" waits/);

  await lab.drop([helloJar], lab.page.getByText("Drop jars"));
  await lab.button("Remove step 2").click();
  assert.match(await ending("open"), /exit status 0.*java --add-opens/);
});

test("two versions of a jar stand side by side on two loaders", async (t) => {
  const lab = await open(t);
  const other = path.join(site.scratch, "v2/hello.jar");
  await cp(endingJar, other);
  await lab.drop([helloJar], lab.head("alpha"));
  await lab.card("alpha").getByText("hello.jar").waitFor();
  await lab.drop([other], lab.head("beta"));
  await lab.card("beta").getByText("hello-2.jar").waitFor();
  assert.match(await lab.page.locator(".notices").textContent(), /Kept the earlier hello.jar/);
});

test("loose classes are placed by the name inside", async (t) => {
  const lab = await open(t);
  const renamed = async (name, as) => ({ name: as, mimeType: "application/java-vm", buffer: await readFile(classFile(name)) });
  await lab.pick([await renamed("hello/Main", "download (1).class"), await renamed("hello/Words", "Words.class")]);
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
});

test("a folder brings its resources, picked or dropped", async (t) => {
  const project = path.join(site.scratch, "project");
  await mkdir(path.join(project, "out"), { recursive: true });
  await cp(classFile("Resource"), path.join(project, "out/Resource.class"));
  await writeFile(path.join(project, "out/resource.txt"), "from a resource\n");
  for (const add of [(lab) => lab.pick(project, "Add a folder"), (lab) => lab.drop([project], lab.head("platform"))]) {
    const lab = await open(t);
    await add(lab);
    await lab.file("project/out").waitFor();
    await lab.run();
    assert.equal(await lab.console.textContent(), "from a resource\n");
  }
});

test("bad files are named with the reason, and the arrangement stays", async (t) => {
  const lab = await open(t);
  const file = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });
  await lab.pick([
    file("notes.txt", Buffer.from("hello")),
    file("cut.jar", (await readFile(helloJar)).subarray(0, 500)),
    file("Cut.class", (await readFile(classFile("Endless"))).subarray(0, 100)),
  ]);
  assert.deepEqual(await lab.page.getByRole("alert").allTextContents(), [
    "notes.txt: not a class file or a jar",
    "cut.jar: the jar is truncated or damaged: its table of contents cannot be read",
    "Cut.class: Truncated class file",
  ]);
  assert.deepEqual(await lab.loaders(), [...builtIn, "alpha", "beta"]);
});

test("a cycle is refused with the reason", async (t) => {
  const lab = await open(t);
  await lab.drag(lab.head("beta"), lab.head("alpha"));
  await lab.drag(lab.head("alpha"), lab.head("beta"), () => lab.page.getByText("alpha → beta → alpha").waitFor());
  assert.match(await lab.page.getByRole("alert").textContent(), /beta cannot be the parent of alpha.*cycle/);
  await lab.field("Parent of alpha").selectOption("beta");
  assert.equal(await lab.field("Parent of alpha").inputValue(), "app");
  await lab.button("Remove alpha").click();
  assert.equal(await lab.field("Parent of beta").inputValue(), "app");
});

test("Stop ends an endless loop and keeps what happened", async (t) => {
  const lab = await open(t);
  await lab.pick(classFile("Endless"));
  const stopAfter = async (mode, sign) => {
    await lab.type("Arguments of step 1", mode);
    await lab.button("Run").click();
    await sign.waitFor();
    await lab.button("Stop").click();
    await lab.summary.getByText("Stopped").waitFor();
    assert.match(await lab.card("app").locator(".class").textContent(), /Endless/);
  };
  await stopAfter("spin", lab.console.getByText("started"));
  assert.equal(await lab.console.textContent(), "started\n");
  await stopAfter("print", lab.page.getByText("Earlier output was dropped"));
  assert.ok((await lab.console.textContent()).split("\n").length > 4000);
  const lastBlock = await lab.console.locator("pre").last().boundingBox();
  assert.ok(lastBlock.y + lastBlock.height <= 900, "the console shows its end");
  await stopAfter("load", lab.page.getByText("The canvas draws at most"));

  await lab.button("Example").click();
  await lab.run();
  assert.match(await lab.console.textContent(), /^Hello from a plugin!/);
});

test("the program's own loaders appear, and markup stays text", async (t) => {
  const lab = await open(t);
  const markup = "<i>it</i>&amp;";
  await lab.pick(classFile("OwnLoader"));
  await lab.type("Arguments of step 1", markup);
  await lab.button("Add loader").click();
  await lab.rename("loader-1", '"><i>mine');
  await lab.pick({ name: "<i>.jar", mimeType: "application/java-archive", buffer: await readFile(helloJar) });
  await lab.run();
  assert.deepEqual(await lab.loaders(), [...builtIn, '"><i>mine', markup]);
  assert.equal(await lab.card(markup).locator(".class").textContent(), "OwnLoader×2");
  assert.ok((await lab.console.textContent()).startsWith(`${markup}\n`));
  assert.equal(await lab.outcome(1).textContent(), `java.lang.IllegalStateException: ${markup}`);
  assert.equal(await lab.page.locator("i").count(), 0);
});

test("a library that does not arrive is reported, and Run tries again", async (t) => {
  const lab = await open(t);
  const context = lab.page.context();
  await context.route("**/*.zst", (route) => route.abort());
  await lab.page.reload();
  await lab.run();
  assert.match(await lab.summary.getByRole("alert").textContent(), /\.zst, a part of the Java library/);
  await context.unrouteAll();
  await lab.run();
  assert.match(await lab.console.textContent(), /^Hello from a plugin!/);
});

test("a phone needs no dragging and no sideways scrolling", async (t) => {
  const lab = await open(t, { viewport: { width: 390, height: 844 }, hasTouch: true });
  await lab.field("Put plugin.jar on a loader").selectOption("app");
  await lab.run();
  assert.match(await lab.summary.textContent(), /exit status 0/);
  assert.equal(await lab.page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("the toolbar's controls lie within the header, in two rows at most, at every width", async (t) => {
  const lab = await open(t);
  await lab.run();
  for (const width of [320, 360, 390, 420, 480, 560, 720, 880, 940, 1100, 1280, 1500]) {
    await lab.page.setViewportSize({ width, height: 800 });
    const { outside, height } = await lab.page.locator("header").evaluate((header) => {
      const frame = header.getBoundingClientRect();
      const isOutside = ({ width, top, right, bottom }) => width > 0 && (top < frame.top || right > frame.right || bottom > frame.bottom);
      const outside = [...header.querySelectorAll("button, select, p")].filter((e) => isOutside(e.getBoundingClientRect()));
      return { outside: outside.map((e) => e.textContent), height: frame.height };
    });
    assert.deepEqual({ width, outside, low: height < 100 }, { width, outside: [], low: true });
  }
});
