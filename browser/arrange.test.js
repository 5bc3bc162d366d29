import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import { compilePrograms, startSite } from "./lab.js";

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
  await lab.pauseClock();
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
  await lab.card("beta").getByText("unloaded").waitFor();
  await lab.button("First event").click();
  assert.equal(await lab.page.locator(".card[data-unloaded]").count(), 0);
});

test("a resources step offers the names in the files", async (t) => {
  const lab = await open(t);
  await lab.field("Add another kind of step").selectOption("resources");
  await lab.type("Resource of step 4", "greet");
  const offered = await lab.field("Resource of step 4").evaluate(({ list }) => Array.from(list.options, ({ value }) => value));
  assert.deepEqual(offered, ["plugin/Greeter.class"]);
  await lab.type("Resource of step 4", offered[0]);
  await lab.run();
  assert.match(await lab.outcome(4).textContent(), /plugin\.jar/);
});

test("a loader fetches its classes from a served folder", async (t) => {
  const lab = await open(t);
  const compiled = await compilePrograms(site.scratch);
  await lab.pick(["Main", "Words"].map((name) => path.join(compiled, `hello/${name}.class`)));
  await lab.button("Take classes off app").click();
  await lab.button("Add loader").click();
  await lab.field("Loader of step 1").selectOption("loader-1");
  await lab.button("Settings of loader-1").click();
  await lab.type("Serve an address", "http://localhost/java/\n");
  assert.deepEqual(await pathOf(lab, "loader-1"), ["http://localhost/java/"]);
  await lab.run();
  assert.equal(await lab.console.textContent(), "Grüße, world\n");
});

const near = (got, want) => assert.ok(Math.abs(got - want) < 3, `${got} is not near ${want}`);

test("the canvas pans, zooms about the pointer, and fits again", async (t) => {
  const lab = await open(t, { reducedMotion: "reduce" });
  const { mouse, keyboard } = lab.page;
  const box = () => lab.card("app").boundingBox();
  const fitted = await box();
  await mouse.move(fitted.x - 100, fitted.y);
  await mouse.down();
  await mouse.move(fitted.x - 20, fitted.y + 30, { steps: 4 });
  await mouse.up();
  const panned = await box();
  near(panned.x, fitted.x + 80);
  near(panned.y, fitted.y + 30);

  await mouse.move(panned.x, panned.y);
  await keyboard.down("Control");
  await mouse.wheel(0, -100);
  await keyboard.up("Control");
  await lab.page.waitForFunction((width) => document.querySelector(".card").getBoundingClientRect().width > width + 10, panned.width);
  const zoomed = await box();
  near(zoomed.x, panned.x);
  near(zoomed.y, panned.y);
  await lab.button("Zoom out").click();
  near((await box()).width, zoomed.width * 0.8);
  await lab.button("Fit the loaders in").click();
  assert.deepEqual(await box(), fitted);
});

test("two fingers zoom the canvas", async (t) => {
  const lab = await open(t, { viewport: { width: 390, height: 844 }, hasTouch: true });
  const { width } = await lab.card("app").boundingBox();
  const session = await lab.page.context().newCDPSession(lab.page);
  const touch = (type, apart) => session.send("Input.dispatchTouchEvent", { type, touchPoints: apart ? [{ x: 80, y: 200 - apart }, { x: 80, y: 200 + apart }] : [] });
  await touch("touchStart", 40);
  await touch("touchMove", 80);
  await touch("touchEnd");
  near((await lab.card("app").boundingBox()).width, 2 * width);
});

test("the canvas is saved as SVG and PNG", async (t) => {
  const lab = await open(t);
  await lab.rename("beta", "<b>&");
  const save = async (format) => {
    const [download] = await Promise.all([lab.page.waitForEvent("download"), lab.button(`Save the canvas as ${format}`).click()]);
    return readFile(await download.path());
  };
  const svg = String(await save("SVG"));
  for (const text of ["bootstrap", "&lt;b&gt;&amp;", "parent-first", "plugin.jar"]) assert.ok(svg.includes(`>${text}</text>`), text);
  const png = await save("PNG");
  assert.equal(png.toString("latin1", 1, 4), "PNG");
  assert.equal(png.readUInt32BE(16), 2 * /width="(\d+)"/.exec(svg)[1]);
});
