import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { normalise, startSite } from "./lab.js";

const site = await startSite();
after(() => site.close());

const read = (name) => readFile(path.join(import.meta.dirname, "..", name), "utf8");
const gallery = JSON.parse(await read(".build/examples/index.json"));
const compilerParts = JSON.parse(await read("dist/library/parts.json")).compiler.map((part) => part.name);

/** Compares the console and the steps' outcomes with what the exported lesson printed on HotSpot. */
async function assertAsOnHotSpot({ page, console }, recording) {
  const [stdout, stderr] = (await read(`testdata/lessons/${recording}.txt`)).split("-- stderr --\n");
  const printed = async (spans) => normalise((await console.locator(spans).allTextContents()).join(""));
  assert.equal(await printed("span:not([data-stderr])"), stdout.replace(/^(\d+\. | {3}ok: | {3}failed: ).*\n/gm, ""));
  assert.equal(await printed("span[data-stderr]"), stderr);
  const failed = await page.locator(".outcome").evaluateAll((all) => all.map((outcome) => outcome.querySelector("b")?.textContent));
  assert.deepEqual(failed, Array.from(stdout.matchAll(/^ {3}(?:ok: |failed: ([\w.$]+))/gm), (match) => match[1]));
}

const hasJava8 = existsSync(path.join(import.meta.dirname, "../dist/library/8"));

for (const { name } of gallery) {
  test(`the lesson ${name} runs as on HotSpot, and its challenge fails until it is solved`, async (t) => {
    const { lesson: text, start } = JSON.parse(await read(`.build/examples/${name}.json`));
    if (start.scenario.java === 8 && !hasJava8) return t.skip("the site was built without Java 8");
    const lab = await site.open(`blog/lab/#lesson=${name}`, { reducedMotion: "reduce" });
    t.after(lab.close);
    const fetched = [];
    lab.page.context().on("request", (request) => fetched.push(path.basename(request.url())));
    const { lesson, button } = lab;

    await lesson.locator(".choices button").nth(text.prediction.choices.findIndex((choice) => choice.right)).click();
    await button("Run it and see").click();
    await lesson.getByText("Right.", { exact: true }).waitFor();
    await assertAsOnHotSpot(lab, name);

    await button("Watch why").click();
    for (const [i, note] of text.notes.entries()) {
      assert.equal(await lesson.locator(".note").textContent(), note.text.replaceAll("`", ""));
      await button(i + 1 < text.notes.length ? "Next" : "Try the challenge").click();
    }
    assert.notEqual(await lesson.getByRole("img", { name: "Not met:" }).count(), 0);
    assert.equal(await lesson.getByText("Solved!").count(), 0);

    await button("Solution").click();
    await button("Apply it").click();
    await lesson.getByText("Solved!").waitFor();
    await assertAsOnHotSpot(lab, `${name}.solved`);
    if (!JSON.stringify(start.scenario.sources).includes("javax.tools")) assert.ok(lab.page.workers().length === 1 && !fetched.includes(compilerParts[0]));
  });
}

test("the gallery keeps the progress, and a lesson leaves the user's own work alone", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  const { page, button, lesson } = lab;
  await lab.rename("alpha", "mine");
  await button("Lessons").click();
  await page.getByText(`0 of ${gallery.length} solved`).waitFor();
  await page.getByRole("button", { name: "The same bytes, two types" }).click();
  await lesson.getByRole("button", { name: "the names are equal" }).click();
  await button("Run it and see").click();
  await lesson.getByText("Not quite.").waitFor();
  await button("Challenge").click();
  await lab.drag(lab.head("right"), lab.head("left"));
  await lesson.getByText("Solved!").waitFor();

  await page.goBack();
  await lab.card("mine").waitFor();
  await page.goForward();
  assert.equal(await lab.card("right").getAttribute("data-parent"), "left");
  await button("Start over").click();
  assert.equal(await lab.card("right").getAttribute("data-parent"), "app");
  await button("My work").click();
  await button("Undo").click();
  await lab.card("alpha").waitFor();

  await page.reload();
  await lab.card("alpha").waitFor();
  await button("Lessons").click();
  await page.getByText(`1 of ${gallery.length} solved`).waitFor();
});

test("a lesson in another language has its own narration, and its text stays text", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  const pack = JSON.parse(await read(".build/examples/same-bytes-two-types.json"));
  Object.assign(pack.lesson, { language: "de", title: "<img src=x>", sentences: { "lesson.watch": "Zusehen", exit: "Der Lauf endet mit <b>{status}." } });
  await lab.page.getByLabel("Add files").setInputFiles({ name: "zwei.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(pack)) });
  await lab.lesson.getByRole("heading", { name: "<img src=x>" }).waitFor();
  await lab.button("Zusehen").waitFor();
  await lab.run();
  assert.equal(await lab.narration.textContent(), "Der Lauf endet mit <b>1.");
});

test("Run waits for a lesson that is on its way", async (t) => {
  const lab = await site.open();
  t.after(lab.close);
  await lab.card("alpha").waitFor();
  const asked = Promise.withResolvers();
  await lab.page.route("**/built-in-loaders-*", asked.resolve);
  await lab.page.goto(`${lab.page.url()}#lesson=built-in-loaders`);
  const route = await asked.promise;
  assert.ok(await lab.button("Run").isDisabled());
  await route.continue();
  await lab.run();
  assert.match(await lab.summary.textContent(), /Step 2 failed/);
});

test("a lesson that is not there is named, and the page lives on", async (t) => {
  const lab = await site.open("blog/lab/#lesson=nothing");
  t.after(lab.close);
  await lab.page.getByText(/the lesson nothing could not be opened: this Loaderlab has no lesson of that name/).waitFor();
  await lab.run();
});
