import assert from "node:assert/strict";
import path from "node:path";
import { after, before, test } from "node:test";
import { compilePrograms, startSite } from "./lab.js";

let site;

before(async () => {
  site = await startSite();
});
after(() => site.close());

test("a program gets the properties and input that are typed, from the launcher and in a scenario", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  await lab.pick(path.join(await compilePrograms(site.scratch), "Echo.class"));
  await lab.type("System properties", "java.class.path=x");
  await lab.page.getByRole("alert").getByText("set by the path of app").waitFor();
  await lab.type("System properties", '"greeting=good day"');
  await lab.type("Standard input", "\nbe <b>old\n类");
  await lab.run();
  assert.equal(await lab.console.textContent(), "good day\n\nbe <b>old\n类");

  await lab.button("Add a main step").click();
  await lab.type("System properties", "greeting=again");
  await lab.button("Run").click();
  await lab.console.getByText(/again\s+be <b>old\s+类again/).waitFor();

  await lab.button("Clear").click();
  await lab.field("Standard input").waitFor({ state: "detached" });
  await lab.page.keyboard.press("Control+z");
  assert.equal(await lab.field("Standard input").inputValue(), "\nbe <b>old\n类");
});
