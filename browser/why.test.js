import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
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

/**
 * Opens the page and adds the files of a conformance case.
 * @param {import("node:test").TestContext} t
 * @param {string} wanted
 */
async function dropped(t, wanted) {
  const cases = JSON.parse(await readFile(process.env.LOADERLAB_CASES ?? ".build/cases.json", "utf8"));
  const { dir } = cases.find(({ name }) => name === wanted);
  const lab = await site.open();
  t.after(lab.close);
  await lab.pick((await readdir(dir)).map((file) => path.join(dir, file)));
  return lab;
}

test("a dropped program keeps its plugins off the class path, and its handled failure is explained", async (t) => {
  const lab = await dropped(t, "field-service-provider-not-a-subtype");
  assert.match(await lab.page.locator(".notices").textContent(), /Left job.jar for the program to load itself/);
  await lab.run();
  assert.match(await lab.page.getByRole("list", { name: "Why" }).textContent(), /not a subtype.*handled.*csv.CsvFormat implements the first/);
});

test("a jar that the program asks for with Class.forName goes on the path, and the fix ends both failures", async (t) => {
  const lab = await dropped(t, "field-failed-initializer-hides-version-skew");
  assert.match(await lab.page.locator(".notices").textContent(), /client.jar, json-2.jar on app.*Left json-1.jar/);
  await lab.run();
  assert.match(await lab.summary.textContent(), /It met 2 problems/);
  await lab.summary.getByRole("button", { name: /NoClassDefFoundError.*client.Client/, expanded: false }).waitFor();
  await lab.button("Put json-1.jar first on app").click();
  assert.match(await lab.page.getByRole("region", { name: "Since the last run" }).textContent(), /2 gone1 moved.*was app json-2.jarnow app json-1.jar$/);
});

test("a mistyped class name is answered with the one that was meant", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  await lab.type("Class of step 1", "plugin.Greter");
  await lab.run();
  assert.match(await lab.page.getByRole("list", { name: "Why" }).textContent(), /The files have plugin.Greeter, which is spelt almost the same/);
});
