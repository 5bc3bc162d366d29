import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startSite } from "./lab.js";

let site;

before(async () => {
  site = await startSite();
});
after(() => site.close());

async function open(t, options) {
  const lab = await site.open(undefined, options);
  t.after(lab.close);
  return lab;
}

test("edits are undone and redone by button and by key", async (t) => {
  const lab = await open(t);
  const { keyboard } = lab.page;
  await lab.button("Remove beta").click();
  await lab.type("Class of step 1", "other.Name");
  await keyboard.press("Control+z");
  assert.equal(await lab.field("Class of step 1").inputValue(), "plugin.Greeter");
  await lab.button("Undo").click();
  assert.equal(await lab.field("Loader of step 3").inputValue(), "beta");
  assert.ok(await lab.button("Undo").isDisabled());
  await keyboard.press("Control+Shift+Z");
  await lab.button("Redo").click();
  assert.equal(await lab.card("beta").count(), 0);
  assert.equal(await lab.field("Class of step 1").inputValue(), "other.Name");
});

test("an edit reruns by itself, and the results never go blank", async (t) => {
  const lab = await open(t);
  await lab.page.clock.install(); // so that a busy machine does not make the runs slow ones
  await lab.page.clock.pauseAt(Date.now() + 60_000);
  await lab.run();
  await lab.page.getByText("Edits rerun by themselves").waitFor();
  await lab.field("Loader of step 3").selectOption("alpha");
  assert.equal(await lab.card("alpha").locator(".class").count(), 1);
  assert.match(await lab.summary.textContent(), /ClassCastException/);
  await lab.page.clock.runFor(300);
  await lab.summary.getByText("exit status 0").waitFor();
});

const pathOf = (lab, loader) => lab.card(loader).locator("[data-slot]").allTextContents();

test("a path is reordered, moved and copied by dragging", async (t) => {
  const lab = await open(t);
  const entry = (loader, name) => lab.card(loader).getByText(name, { exact: true });
  await lab.page.keyboard.down("Alt");
  await lab.drag(entry("app", "api.jar"), lab.head("alpha"));
  await lab.page.keyboard.up("Alt");
  assert.deepEqual([await pathOf(lab, "app"), await pathOf(lab, "alpha")], [["api.jar"], ["plugin.jar", "api.jar"]]);
  const first = await entry("alpha", "plugin.jar").boundingBox();
  await lab.drag(entry("alpha", "api.jar"), entry("alpha", "plugin.jar"), () => lab.page.mouse.move(first.x, first.y + 1));
  assert.deepEqual(await pathOf(lab, "alpha"), ["api.jar", "plugin.jar"]);
  await lab.drag(entry("beta", "plugin.jar"), lab.head("app"));
  assert.deepEqual([await pathOf(lab, "app"), await pathOf(lab, "beta")], [["api.jar", "plugin.jar"], []]);
});

test("the keyboard does the same in a loader's settings", async (t) => {
  const lab = await open(t);
  const { keyboard } = lab.page;
  await lab.button("Settings of app").press("Enter");
  await lab.field("Copy api.jar to").press("b");
  await lab.button("Settings of beta").press("Enter");
  await lab.button("Search api.jar earlier").press("Enter");
  assert.deepEqual(await pathOf(lab, "beta"), ["api.jar", "plugin.jar"]);
  await lab.field("Move plugin.jar to").press("a");
  assert.deepEqual([await pathOf(lab, "app"), await pathOf(lab, "beta")], [["api.jar", "plugin.jar"], ["api.jar"]]);
  await keyboard.press("Escape");
  assert.equal(await lab.page.locator(":focus").getAttribute("aria-label"), "Settings of beta");
});

test("an import, and then a list of places, share a class between siblings", async (t) => {
  const lab = await open(t);
  await lab.button("Settings of beta").click();
  await lab.type("Import a package", "plugin\n");
  assert.equal(await lab.field("Supplier of plugin").inputValue(), "alpha");
  await lab.card("beta").getByText("imports plugin").waitFor();
  await lab.run();
  assert.match(await lab.summary.textContent(), /exit status 0/);
  await lab.field("Kind of beta").selectOption("a list of places");
  await lab.card("beta").getByText("asks alpha, parent, path").waitFor();
  await lab.type("Packages of place 1", "plugin.*");
  await lab.page.getByRole("dialog").getByText("is not the name of a package").waitFor();
});

test("the rarer steps are edited, with names from the files", async (t) => {
  const lab = await open(t);
  await lab.type("Method of step 2", "g");
  assert.deepEqual(await lab.field("Method of step 2").evaluate(({ list }) => Array.from(list.options, ({ value }) => value)), ["greet"]);
  await lab.type("Method of step 2", "greet");
  for (const step of ["compare", "forName", "drop"]) await lab.field("Add another kind of step").selectOption(step);
  await lab.field("Other loader of step 4").selectOption("alpha");
  await lab.type("Class of step 5", "plugin.Greeter");
  await lab.field("Initialise the class of step 5").uncheck();
  await lab.run();
  assert.match(await lab.outcome(4).textContent(), /different/);
  assert.equal(await lab.outcome(6).textContent(), "unloaded");
});
