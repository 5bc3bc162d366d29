import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startSite } from "./lab.js";

let site;

before(async () => {
  site = await startSite();
});
after(() => site.close());

test("a run says which errors came or went, and which classes moved", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  const changes = lab.page.getByRole("region", { name: "Since the last run" });
  await lab.run();
  assert.equal(await changes.count(), 0);

  await lab.button("Share plugin.jar through app").click();
  assert.match(await changes.textContent(), /Gone ClassCastException for plugin.Greeter/);
  assert.match(await changes.textContent(), /Moved plugin.Greeter.*was alpha plugin.jar.*beta plugin.jar.*now app plugin.jar/);

  await lab.button("Run").click();
  await changes.waitFor({ state: "detached" });
  await lab.summary.getByText("exit status 0").waitFor();
  assert.equal(await changes.count(), 0);
});

test("the headings under a long card stay in sight", async (t) => {
  const lab = await site.open(undefined, { viewport: { width: 1100, height: 650 } });
  t.after(lab.close);
  await lab.pauseClock();
  await lab.run();
  await lab.type("Class of step 3", "plugin.Greter");
  await lab.run();
  const column = lab.page.locator(".results");
  await column.getByText("1 new").waitFor();
  const { y, height } = await column.boundingBox();
  assert.ok((await lab.summary.boundingBox()).height > height - 60, "the cards fill the column");
  for (const name of ["Since the last run", "Defined classes"]) {
    const heading = await column.getByRole("heading", { name }).boundingBox();
    assert.ok(heading.y + heading.height <= y + height, name);
  }
});
