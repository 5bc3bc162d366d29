// A step repaints only what it changes. That must leave the page as a whole repaint would.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());

for (const tab of ["Timeline", "Sequence", "Namespaces"]) {
  test(`each step leaves the ${tab} tab as a whole repaint does`, async () => {
    const lab = await site.open(undefined, { reducedMotion: "reduce" });
    await lab.run();
    await lab.page.getByRole("tab", { name: tab }).click();
    const rows = Number(await lab.field("Position in the timeline").getAttribute("max"));
    assert.ok(rows > 30);
    for (const key of ["Home", ...Array(rows).fill("ArrowRight"), "b", "ArrowLeft", "e"]) {
      await lab.page.keyboard.press(key);
      const stepped = await lab.page.locator("main").evaluateHandle((main) => main.cloneNode(true));
      await lab.page.keyboard.press("Escape");
      assert.ok(await stepped.evaluate((main) => main.isEqualNode(document.querySelector("main"))), await lab.narration.innerText());
    }
    await lab.close();
  });
}

test("on a phone, the pane that a press changes comes into view", async () => {
  const lab = await site.open(undefined, { viewport: { width: 390, height: 844 } });
  const inView = (id) => lab.page.locator(id).evaluate((pane) => pane.getBoundingClientRect().top >= 0 && pane.getBoundingClientRect().bottom <= innerHeight + 1);
  await lab.run();
  await lab.page.getByRole("button", { name: "Inspect api.Plugin of app" }).click();
  assert.ok(await inView("#inspector"));
  await lab.button("Watch it happen").click();
  assert.ok(await inView("#canvas"));
  await lab.close();
});
