// The Findings tab, and check() from dist/loaderlab.js.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { jdkTool } from "../tools/jdk.js";
import { startSite } from "./lab.js";

let site, jars;

async function makeJar(name, classPath, sources) {
  const folder = path.join(site.scratch, name);
  await mkdir(folder);
  for (const [file, text] of Object.entries(sources)) await writeFile(path.join(folder, `${file}.java`), text);
  await jdkTool("javac", ["--release", "11", "-cp", classPath, "-d", `${folder}/out`, ...Object.keys(sources).map((file) => `${folder}/${file}.java`)]);
  await writeFile(`${folder}/out/${name}.bin`, randomBytes(200_000)); // the checker reads a jar of this size in parts
  await jdkTool("jar", ["cf", `${folder}.jar`, "-C", `${folder}/out`, "."]);
  return `${folder}.jar`;
}

// A shop with no main method, which was compiled against money-2.jar, and has money-1.jar ahead of it.
before(async () => {
  site = await startSite();
  const money = (methods) => ({ Money: `package money; public class Money { ${methods} }` });
  const [old, fresh] = [await makeJar("money-1", ".", money("")), await makeJar("money-2", ".", money("public static int round(int cents) { return cents; }"))];
  const shop = await makeJar("shop", fresh, {
    Checkout: "package shop; public class Checkout { public int pay() { return Till.total(); } }",
    Till: "package shop; class Till { static int total() { return money.Money.round(7); } }",
  });
  jars = [shop, old, fresh];
});
after(() => site.close());

const trace = `2026-03-01 10:15:02 ERROR java.lang.NoSuchMethodError: money.Money.round(I)I
2026-03-01 10:15:02 ERROR \tat shop.Till.total(Till.java:1) ~[shop.jar:?]
2026-03-01 10:15:02 ERROR \tat shop.Checkout.pay(Checkout.java:1) ~[shop.jar:?]`;

async function open(t, address, options) {
  const lab = await site.open(address, { permissions: ["clipboard-read", "clipboard-write"], reducedMotion: "reduce", ...options });
  t.after(lab.close);
  await lab.button("Run").waitFor();
  lab.pane = lab.page.getByRole("tabpanel", { name: "Findings" });
  lab.says = (text) => lab.pane.getByText(text).first().waitFor();
  return lab;
}

async function dropShop(lab) {
  await lab.pick(jars);
  if (!(await lab.field("Stack trace").count())) await lab.button("Put them on app and check").click();
  await lab.says("There are none");
}

async function pickEntryPoint(lab) {
  await lab.type("Entry point", "shop.Checkout");
  await lab.page.keyboard.press("Enter");
  await lab.says("1 error");
}

async function paste(lab, text) {
  await lab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await lab.page.keyboard.press("ControlOrMeta+v");
}

test("the example starts no checker until its tab is opened", async (t) => {
  const lab = await open(t);
  const checkers = async () => (await Promise.all(lab.page.workers().map((worker) => worker.evaluate(() => self.name)))).filter((name) => name === "checker");
  await lab.run();
  assert.equal((await checkers()).length, 0);
  await lab.page.getByRole("tab", { name: "Findings" }).click();
  await lab.says(/ from \d+ files/);
  assert.equal((await checkers()).length, 1);
});

test("jars with nothing to run are checked, and a finding is proved, copied and fixed", async (t) => {
  const lab = await open(t);
  await dropShop(lab);
  await pickEntryPoint(lab);
  assert.equal(await lab.field("Entry point").inputValue(), "");
  await lab.page.getByRole("tab", { name: "Findings 1 error" }).waitFor();
  assert.match(await lab.pane.locator(".chain").innerText(), /Checkout.pay[^]*Till.total/);
  assert.ok((await lab.card("app").locator("li[data-blamed]").allInnerTexts()).includes("money-1.jar"));

  await lab.button("Prove it").click();
  await lab.summary.getByText("NoSuchMethodError").first().waitFor();
  await lab.says("1 error");
  const steps = await lab.page.locator(".step").count();
  await lab.button("Prove it").click();
  assert.equal(await lab.page.locator(".step").count(), steps);

  await lab.button("Copy report").click();
  await lab.says("Copied");
  assert.match(await lab.page.evaluate(() => navigator.clipboard.readText()), /`money.Money`/);

  await lab.pane.getByRole("button", { name: /^Put money-2.jar first/ }).click();
  await lab.says("No errors");
  await lab.field("Target release").selectOption("Java 8");
  await lab.pane.getByRole("button", { name: /class-version/ }).first().waitFor();
});

test("a pasted trace names the jars to drop, and then its finding", async (t) => {
  const lab = await open(t);
  await paste(lab, trace);
  await lab.says("Drop shop.jar with shop.Till");
  assert.equal(await lab.field("Stack trace").inputValue(), trace);
  await dropShop(lab);
  await lab.pane.getByRole("button", { name: /Your trace.*missing-member/, expanded: true }).waitFor();
  await lab.button("Close the stack trace").click();
  await lab.button("Paste a stack trace").click();
  await lab.page.keyboard.type("hello");
  await lab.says("This shows no failure");
});

test("a name's copies, winners and near misses are shown", async (t) => {
  const lab = await open(t);
  await dropShop(lab);
  await lab.type("Where is this class?", "money.Money");
  await lab.says("other bytes");
  assert.match(await lab.field("Where it is").innerText(), /app\s+money-1.jar/);
  await lab.type("Where is this class?", "money.money");
  await lab.says("Near misses");
});

test("a check can be cancelled, and asked for again", async (t) => {
  const lab = await open(t);
  await lab.run();
  const { promise: released, resolve: release } = Promise.withResolvers();
  await lab.page.route("**/library/**", (route) => released.then(() => route.continue()));
  await lab.page.getByRole("tab", { name: "Findings" }).click();
  await lab.pane.getByRole("button", { name: "Cancel" }).click();
  await lab.says("The check was cancelled");
  release();
  await lab.button("Check again").click();
  await lab.says("1 error");
});

test("an embed can show the findings alone", async (t) => {
  const lab = await open(t, "blog/lab/#embed&lesson=namesakes&panes=findings");
  await lab.says(/ from \d+ files/);
  assert.equal(await lab.page.getByRole("tab").count(), 0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the tab passes axe, ${colorScheme}`, async (t) => {
    const lab = await open(t, undefined, { colorScheme });
    await paste(lab, trace);
    await dropShop(lab);
    await pickEntryPoint(lab);
    await lab.type("Where is this class?", "money.Money");
    await lab.says("other bytes");
    await lab.page.evaluate(axe.source);
    for (const width of [1440, 390]) {
      await lab.page.setViewportSize({ width, height: 900 });
      const { violations } = await lab.page.evaluate(() => window.axe.run("#findings, #tabs, #canvas"));
      assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), []);
      assert.equal(await lab.page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  });
}

test("check() gives the findings of the command", async (t) => {
  const lab = await site.open("host.html");
  t.after(lab.close);
  const inputs = jars.map((jar) => path.basename(jar));
  const files = await Promise.all(jars.map(async (jar) => [path.basename(jar), [...(await readFile(jar))]]));
  const check = (job) =>
    lab.page.evaluate(async ({ files, job }) => {
      const { check } = await import("./blog/lab/loaderlab.js");
      return check({ ...job, files: Object.fromEntries(files.map(([name, bytes]) => [name, new Uint8Array(bytes)])) });
    }, { files, job });
  for (const target of [25, 8]) {
    const args = ["check", "--json", "--main", "shop.Checkout", "--target", String(target), ...inputs];
    const { stdout } = spawnSync(path.join(import.meta.dirname, "../bin/loaderlab"), args, { cwd: site.scratch, encoding: "utf8" });
    const result = await check({ inputs, main: "shop.Checkout", target });
    assert.ok(result.findings.length > 0);
    assert.deepEqual(result, JSON.parse(stdout));
  }
  await assert.rejects(check({ inputs: ["absent.jar"] }), /absent.jar/);
  await assert.rejects(check({ inputs: "shop.jar" }), /job.inputs must be/);
});
