// axe-core must find nothing serious in any state of the page, in either theme.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { startSite } from "./lab.js";

let site;

before(async () => {
  site = await startSite();
});
after(() => site.close());

async function seriousFindings(page) {
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}

for (const colorScheme of ["light", "dark"]) {
  test(`the ${colorScheme} page has no serious fault of accessibility`, async (t) => {
    // Without motion, no colour is measured in the middle of a fade.
    const lab = await site.open(undefined, { colorScheme, reducedMotion: "reduce" });
    t.after(lab.close);
    const findings = [];
    const audit = async (state) => findings.push(...(await seriousFindings(lab.page)).map((finding) => `${state}: ${finding}`));
    const tab = (name) => lab.page.getByRole("tab", { name }).click();

    await lab.button("Run").waitFor();
    await lab.page.evaluate(axe.source);
    await audit("before a run");
    await lab.run();
    await audit("after a run");
    for (const name of ["Sequence", "Namespaces", "Inspector"]) {
      await tab(name);
      await audit(name);
    }
    await tab("Findings");
    await lab.button("Prove it").waitFor();
    await audit("an open finding");
    await tab("Namespaces");
    for (const cell of [0, 1]) await lab.page.locator('button.meaning[data-standing="defined"]').nth(cell).click();
    await audit("two cells selected");
    await lab.button("Inspect plugin.Greeter ×2 of alpha").first().click();
    await audit("a class in the inspector");
    await tab("Timeline");
    await lab.button("Filter").click();
    await lab.page.getByRole("slider").fill("20");
    await audit("playback, with the filter open");
    await lab.button("Share plugin.jar through app").click();
    await lab.page.getByRole("region", { name: "Since the last run" }).waitFor();
    await lab.card("alpha").getByRole("button", { name: /settings/i }).click();
    await audit("a loader's settings, and a comparison");
    await lab.page.setViewportSize({ width: 390, height: 844 });
    await audit("a phone");
    await lab.button("Clear").click();
    await audit("an empty page, with a notice");
    await lab.page.setViewportSize({ width: 1440, height: 900 });
    await lab.button("Lessons").click();
    await lab.page.getByText("Start here").waitFor();
    await audit("the gallery");
    await lab.page.getByRole("button", { name: "findClass or loadClass" }).click();
    await lab.lesson.locator(".choices button").first().click();
    await lab.run();
    await lab.code.waitFor();
    await audit("a prediction");
    await lab.button("Challenge").click();
    await lab.button("Hint").click();
    await lab.page.getByRole("slider").fill("40");
    await audit("a challenge, and a marked line");
    assert.equal(findings.length, 0, findings.join("\n"));
  });
}
