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
