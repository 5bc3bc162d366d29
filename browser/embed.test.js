// The lab in another origin's page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { serve } from "../tools/static-server.js";
import { startSite } from "./lab.js";

const site = await startSite();
const folder = path.join(site.scratch, "author");
await mkdir(folder);
const author = await serve(folder);
const origin = author.url.replace("127.0.0.1", "localhost");
after(() => author.close().then(site.close));

const inCheckout = (name) => path.join(import.meta.dirname, "..", name);
const labAddress = `${site.server.url}blog/lab/`;
const script = `<script src="${labAddress}embed.js" defer></script>`;
const gap = '<div style="height: 3000px"></div>';
execFileSync(inCheckout("bin/loaderlab"), ["pack", inCheckout("examples/namesakes/scenario.json"), path.join(folder, "lab.loaderlab")]);
execFileSync(inCheckout("bin/loaderlab"), ["export", inCheckout("examples/namesakes/scenario.json"), path.join(folder, "out")]);
await rename(path.join(folder, "out/files"), path.join(folder, "plain"));
const plain = { ...JSON.parse(await readFile(inCheckout("examples/namesakes/scenario.json"), "utf8")), sources: undefined };
await writeFile(path.join(folder, "plain/scenario.json"), `\uFEFF${JSON.stringify(plain, null, 2).replaceAll("\n", "\r\n")}`);

let pages = 0;

/** Opens an article. It fails the test if it asks any third origin for anything. */
async function article(t, body, { from = origin, allowed = [from, site.server.url], name = `${++pages}.html`, ...options } = {}) {
  if (body) await writeFile(path.join(folder, name), `<!doctype html><meta charset="utf-8"><body style="margin: 0 auto; max-width: 700px">${body}`);
  const context = await site.browser.newContext({ viewport: { width: 1000, height: 900 }, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => allowed.some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  t.after(() => context.close().then(() => assert.deepEqual(faults, [])));
  const page = await context.newPage();
  await page.addInitScript(() => {
    window.heard = [];
    for (const name of ["ready", "run", "step", "error"]) addEventListener(`lab-${name}`, ({ detail }) => window.heard.push({ name, ...detail }));
  });
  await page.goto(from + name);
  return page;
}

const inside = (page, n = 0) => page.locator("iframe").nth(n).contentFrame();
const heard = (page, name, times = 1) => page.waitForFunction(([name, times]) => window.heard.filter((event) => event.name === name).length >= times, [name, times]);

/** Waits until the frame is as tall as its lab. */
async function sized(page) {
  const heights = async () => [(await page.locator("iframe").boundingBox()).height, Math.ceil((await inside(page).locator("body").boundingBox()).height)];
  for (let tries = 0; tries < 200 && new Set(await heights()).size > 1; tries++) await page.waitForTimeout(50);
  assert.equal(...(await heights()));
}

test("an embed runs a scenario of the article's, sizes itself, and follows the article's text", async (t) => {
  const page = await article(t, `<style>div, iframe, button { color: red; height: 3px }</style>${script}
    <loader-lab src="plain/scenario.json" theme="dark" step='{"event": "define", "loader": "beta"}'></loader-lab>${gap}`,
    { from: author.url }); // which is the lab's own site, so the frame could reach its storage
  const lab = inside(page);
  await lab.locator(".narration", { hasText: "beta defines plugin.Greeter" }).waitFor();
  assert.equal(await lab.locator("html").getAttribute("data-theme"), "dark");
  await sized(page);

  await page.locator("loader-lab").evaluate((element) => element.seek("error"));
  await lab.locator(".narration", { hasText: "cannot be cast" }).waitFor();
  await page.waitForFunction(() => window.heard.at(-1).event?.event === "error");
  assert.deepEqual((await page.evaluate(() => window.heard.map(({ name }) => name))), ["ready", "run", "step", "step"]);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await lab.locator(".canvas-scroll").hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  await lab.getByRole("button", { name: "Share plugin.jar through app" }).click();
  await lab.getByRole("heading", { name: "Finished" }).waitFor();
  assert.deepEqual(await lab.locator("body").evaluate(async () => [await indexedDB.databases(), localStorage.length, await navigator.serviceWorker.getRegistrations()]), [[], 0, []]);
});

test("ten embeds cost little until the reader is near, share one download, and then hold no VM", async (t) => {
  const before = site.server.sent.length;
  const page = await article(t, `${script}${gap}${'<loader-lab src="lab.loaderlab" panes="playback" compact></loader-lab>'.repeat(10)}`);
  await page.waitForTimeout(500);
  assert.ok(site.server.sent.slice(before).reduce((sum, { bytes }) => sum + bytes, 0) < 15_000);
  for (const element of await page.locator("loader-lab").all()) await element.scrollIntoViewIfNeeded();
  await page.waitForFunction(() => window.heard.filter(({ name }) => name === "run").length === 10);
  const large = site.server.sent.slice(before).filter(({ name }) => /\.(wasmz|zst|bin)$/.test(name)).map(({ name }) => name);
  assert.deepEqual(large, [...new Set(large)]);
  while (page.workers().length > 0) await page.waitForTimeout(200);
  await inside(page, 9).getByRole("button", { name: "Run", exact: true }).click();
  await page.waitForFunction(() => window.heard.filter(({ name }) => name === "run").length === 11);
});

test("a compact lesson fits 360 px, and one that is not editable stays as it is", async (t) => {
  const page = await article(t, `${script}<loader-lab lesson="same-bytes-two-types" compact editable="false" panes="lesson canvas code"></loader-lab>`,
    { viewport: { width: 360, height: 1200 } });
  const lab = inside(page);
  await lab.getByRole("button", { name: "It throws" }).click();
  await lab.getByRole("button", { name: "Run it and see" }).click();
  await lab.getByText("Right.", { exact: true }).waitFor();
  assert.ok(await lab.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth));
  assert.equal(await lab.getByRole("button", { name: "Add loader" }).count(), 0);
  await lab.getByLabel("Parent of right").selectOption("left", { force: true });
  await lab.getByRole("textbox", { name: /^Source of/ }).pressSequentially("zzz");
  assert.equal(await lab.locator('[data-loader="right"]').getAttribute("data-parent"), "app");
  assert.equal(await lab.getByText("zzz").count(), 0);
});

test("an inline scenario compiles, its markup stays text, and a faulty one says why", async (t) => {
  const source = 'class M { void main() { IO.print("<img src=//example.invalid/x>"); } }';
  const scenario = { loaders: [{ name: "app", path: ["m"] }], steps: [{ do: "main", loader: "app", class: "M" }], sources: [{ into: "m", files: { "M.java": source } }] };
  const page = await article(t, `${script}<loader-lab panes="console"><script type="application/json">${JSON.stringify(scenario)}</script></loader-lab>
    <loader-lab>{"loaders": [{"name": "a", "path": ["../secret.jar"]}]}</loader-lab>`);
  await inside(page).getByRole("log").getByText("<img src=//example.invalid/x>").waitFor();
  await inside(page, 1).getByRole("alert").getByText(/secret.jar, in the path of a/).first().waitFor();
  assert.ok(!author.sent.some(({ name }) => name.includes("secret")));
  assert.equal(await page.evaluate(() => window.heard.filter(({ name }) => name === "error").length), 1);
});

test("the Embed dialog previews, and its snippets and its folder work", async (t) => {
  const lab = await site.open(undefined, { reducedMotion: "reduce" });
  t.after(lab.close);
  await lab.rename("alpha", "mine");
  await lab.button("Embed").click();
  await lab.field("steps").check();
  await inside(lab.page).locator(".outcome[data-failed]").waitFor();
  await lab.page.getByText("others cannot open it").waitFor();
  const snippets = [await lab.field("Snippet").inputValue()];
  await lab.page.getByLabel("plain iframe").check();
  snippets.push(await lab.field("Snippet").inputValue());
  assert.deepEqual(snippets.map((snippet) => snippet.split("\n").length), [2, 1]);
  for (const snippet of snippets) await inside(await article(t, snippet)).locator(".outcome", { hasText: "defined by mine" }).waitFor();

  const zip = await lab.download("Download embed", site.scratch);
  execFileSync(path.join(process.env.JDK25_HOME, "bin/jar"), ["xf", zip], { cwd: folder });
  assert.match(await readFile(path.join(folder, "loaderlab/lab.svg"), "utf8"), />mine</);
  await inside(await article(t, "", { name: "example.html", allowed: [origin] })).locator(".outcome", { hasText: "defined by mine" }).waitFor();
});

for (const anchor of ["auto", "none"]) {
  test(`an embed that loads and plays above the reader leaves their text in place, with overflow-anchor: ${anchor}`, async (t) => {
    const page = await article(t, `<style>* { overflow-anchor: ${anchor} }</style>${script}${gap}
      <loader-lab src="lab.loaderlab" panes="canvas why code steps timeline"></loader-lab><div style="height: 100px"></div><p>Reading</p>${gap}`);
    const lab = page.locator("loader-lab");
    const guess = (await lab.boundingBox()).height;
    const place = await page.locator("p").evaluate((text) => (text.scrollIntoView(), text.getBoundingClientRect().top));
    await heard(page, "run");
    await lab.evaluate((element) => (element.seek(20), element.play()));
    await heard(page, "step", 4);
    await lab.evaluate((element) => element.pause());
    assert.ok(Math.abs((await lab.boundingBox()).height - guess) > 10);
    assert.ok(Math.abs((await page.locator("p").boundingBox()).y - place) <= 1);
    await page.evaluate(() => scrollBy(0, -200)); // it settles once it is in sight
    await sized(page);
    assert.ok(Math.abs((await page.locator("p").boundingBox()).y - place - 200) <= 1);
    assert.equal(await page.evaluate(() => document.activeElement.localName), "body");
  });
}

test("a new theme and moveBefore keep the reader's work, and other changes start afresh", async (t) => {
  const page = await article(t, `${script}<loader-lab src="lab.loaderlab" panes="why"></loader-lab><aside></aside>`);
  const [element, lab] = [page.locator("loader-lab"), inside(page)];
  await lab.getByRole("button", { name: "Share plugin.jar through app" }).click();
  await heard(page, "run", 2);
  await element.evaluate((element) => (document.querySelector("aside").moveBefore(element, null), element.setAttribute("theme", "dark")));
  await lab.locator('html[data-theme="dark"]').waitFor();
  await lab.getByRole("heading", { name: "Finished" }).waitFor();

  await element.evaluate((element) => {
    element.remove();
    element.seek(5);
    element.setAttribute("panes", "playback");
    document.body.append(element);
  });
  await page.waitForFunction(() => window.heard.at(-1).step === 5);
  assert.deepEqual(await page.evaluate(() => window.heard.filter(({ name }) => name === "run").map(({ exitCode }) => exitCode)), [1, 0, 1]);
});

test("files and steps show beside code, code is as tall as its text, and messages need no canvas", async (t) => {
  const page = await article(t, `${script}<loader-lab src="lab.loaderlab" panes="code files steps" step="last"></loader-lab>`);
  const lab = inside(page);
  for (const name of ["Code", "Files", "Steps"]) await lab.getByRole("region", { name, exact: true }).waitFor();
  await lab.getByRole("alert").getByText("the step last is not a number").waitFor();
  assert.equal(await lab.locator(".cm-scroller").evaluate((text) => text.scrollHeight - text.clientHeight), 0);
  await page.locator("loader-lab").evaluate((element) => (element.removeAttribute("step"), element.setAttribute("panes", "files")));
  await heard(page, "run", 2);
  await sized(page);
  assert.equal(await lab.locator(".file-list").evaluate((list) => list.scrollHeight - list.clientHeight), 0);
});

test("a finger on a loader scrolls the article, and Tab passes through the embed", async (t) => {
  const page = await article(t, `${script}<a href="#">Before</a><loader-lab src="lab.loaderlab" panes="canvas code"></loader-lab><a href="#">After</a>${gap}`,
    { viewport: { width: 360, height: 700 }, hasTouch: true });
  await heard(page, "run");
  await sized(page);
  const { x, y, width, height } = await inside(page).getByRole("heading", { name: "alpha" }).boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, up) => session.send("Input.dispatchTouchEvent", { type, touchPoints: up === undefined ? [] : [{ x: x + width / 2, y: y + height / 2 - up }] });
  await touch("touchStart", 0);
  for (let up = 20; up <= 200; up += 20) await touch("touchMove", up);
  await touch("touchEnd");
  await page.waitForFunction(() => scrollY > 50);
  assert.equal(await inside(page).locator('[data-loader="alpha"]').getAttribute("data-parent"), "app");

  await page.getByText("Before").focus();
  const stops = [];
  while (stops.length < 80 && stops.at(-1) !== "a") {
    await page.keyboard.press("Escape"); // which lets Tab leave the editor
    await page.keyboard.press("Tab");
    await page.waitForTimeout(30); // the focus crosses to another process
    stops.push(await page.evaluate(() => document.activeElement.localName));
  }
  assert.deepEqual([stops[0], stops.at(-1)], ["loader-lab", "a"]);
});

test("the article hears of a lab that cannot start, and a picture is not taken for a scenario", async (t) => {
  const page = await article(t, `${script}${gap}<loader-lab><p>A description</p></loader-lab>${gap}<loader-lab src="lab.loaderlab"></loader-lab>`);
  await page.locator("loader-lab").first().scrollIntoViewIfNeeded();
  await heard(page, "error");
  await page.context().route("**/*.wasmz", (route) => route.abort());
  await page.locator("loader-lab").last().scrollIntoViewIfNeeded();
  await heard(page, "error", 2);
  const [first, second] = await page.evaluate(() => window.heard.map(({ message }) => message));
  assert.match(first, /needs a lesson, a src, or a scenario/);
  assert.match(second, /could not start/);
});
