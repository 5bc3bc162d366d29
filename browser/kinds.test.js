import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { compilePrograms, startSite } from "./lab.js";

let site, compiled;

before(async () => {
  site = await startSite();
  compiled = await compilePrograms(site.scratch);
});
after(() => site.close());

async function open(t) {
  const lab = await site.open(undefined, { reducedMotion: "reduce" });
  t.after(lab.close);
  return lab;
}

/** Puts a program on app, and opens the settings of a new loader, from which the program is to start. */
async function newLoader(t, classes) {
  const lab = await open(t);
  await lab.pick(classes.map((name) => path.join(compiled, `${name}.class`)));
  await lab.button("Add loader").click();
  await lab.field("Loader of step 1").selectOption("loader-1");
  await lab.button("Settings of loader-1").click();
  return lab;
}

const definedBy = async (lab, loader) => (await lab.card(loader).locator(".class").allTextContents()).sort();

test("a loader asks its places in the order given", async (t) => {
  const lab = await open(t);
  await lab.pauseClock();
  await lab.button("Settings of beta").click();
  await lab.field("Kind of beta").selectOption("a list of places");
  await lab.button("Add a place").click();
  await lab.field("Whom place 3 asks").selectOption("alpha");
  await lab.type("Packages of place 3", "plugin");
  await lab.run();
  assert.match(await lab.outcome(3).textContent(), /ClassCastException/);

  await lab.button("Move place 3 up").click();
  await lab.run();
  assert.match(await lab.summary.textContent(), /exit status 0/);
  assert.deepEqual(await definedBy(lab, "beta"), []);

  await lab.type("Exceptions of place 2", "plugin.Greeter");
  await lab.run();
  assert.match(await lab.outcome(3).textContent(), /ClassCastException/);
});

test("a table supplies classes that are on no path", async (t) => {
  const lab = await newLoader(t, ["hello/Main", "hello/Words"]);
  await lab.type("Add a class", "hello.Main\n");
  await lab.type("Add a class", "hello.Words\n");
  assert.equal(await lab.field("File of hello.Main").inputValue(), "classes/hello/Main.class");
  await lab.button("Close the settings").click();
  await lab.button("Take classes off app").click();
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
  assert.deepEqual(await definedBy(lab, "loader-1"), ["hello.Main", "hello.Words"]);
});

test("an eager loader defines a package that its parent has too", async (t) => {
  const lab = await newLoader(t, ["hello/Main", "hello/Words"]);
  await lab.pauseClock();
  await lab.type("Add a file or address", "classes\n");
  await lab.run();
  assert.deepEqual(await definedBy(lab, "loader-1"), []);

  await lab.type("Eager packages", "hello");
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
  assert.deepEqual(await definedBy(lab, "loader-1"), ["hello.Main", "hello.Words"]);
});

test("a class of the user's becomes the system loader", async (t) => {
  const lab = await newLoader(t, ["hello/Main", "hello/Words", "SystemLoader"]);
  await lab.field("Kind of loader-1").selectOption("the system loader");
  await lab.type("Class of the loader", "SystemLoader");
  await lab.button("Close the settings").click();
  await lab.button("Add a call step").click();
  await lab.type("Class of step 2", "SystemLoader");
  await lab.type("Method of step 2", "current");
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
  assert.match(await lab.outcome(2).textContent(), /^"?SystemLoader/);
});
