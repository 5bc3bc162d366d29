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
