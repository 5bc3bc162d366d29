import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startSite } from "./lab.js";

let site;

before(async () => {
  site = await startSite();
});
after(() => site.close());

test("a failed cast is explained, marked on the canvas, and mended by its button", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  await lab.run();
  const why = lab.page.getByRole("list", { name: "Why" });
  assert.match(await why.textContent(), /alpha defined one plugin.Greeter from plugin.jar, and beta another/);
  assert.deepEqual(await lab.page.locator(".card[data-blamed] h3").allTextContents(), ["alpha", "beta"]);

  await lab.button("Why").click();
  await lab.narration.getByText("cannot be cast").waitFor();

  await lab.button("Share plugin.jar through app").click();
  await lab.summary.getByText("exit status 0").waitFor();
  assert.match(await lab.card("app").textContent(), /plugin.jar/);
  assert.equal(await why.count(), 0);

  await lab.button("Undo").click();
  assert.match(await lab.card("alpha").textContent(), /plugin.jar/);
});
