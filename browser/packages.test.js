// What `./build.sh dist` writes, unpacked away from the checkout and used as its README says.
import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { build } from "esbuild";
import { jdkTool } from "../tools/jdk.js";
import { startSite } from "./lab.js";

const inCheckout = (name) => path.join(import.meta.dirname, "..", name);
const { version } = JSON.parse(await readFile(inCheckout("package.json"), "utf8"));

describe("the packages", { skip: !process.env.LOADERLAB_ALL && "./build.sh test --all tries them" }, () => {
  let site;
  const inScratch = (...names) => path.join(site.scratch, ...names);
  before(async () => {
    site = await startSite();
    execFileSync(process.execPath, [inCheckout("tools/packages/make.js"), site.scratch]);
  });
  after(() => site.close());

  async function assertPapers(folder) {
    const read = (name) => readFile(inScratch(folder, name), "utf8");
    assert.ok((await read("README.md")).startsWith(`# Loaderlab ${version}:`));
    assert.match(await read("LICENSES.txt"), /== github.com\/klauspost\/compress ==/);
    assert.match(await read("library/LICENSES.txt"), /GNU General Public License/);
  }

  async function unpack(start) {
    const file = (await readdir(site.scratch)).find((name) => name.startsWith(start));
    execFileSync("tar", ["-xzf", file], { cwd: site.scratch });
    const folder = path.basename(file, ".tar.gz");
    await assertPapers(folder);
    return folder;
  }

  test("the site runs under a sub-path", async (t) => {
    const lab = await site.open(`${await unpack(`loaderlab-site-${version}`)}/`);
    t.after(lab.close);
    await lab.run();
    assert.match(await lab.console.textContent(), /Hello from a plugin!\s+java.lang.ClassCastException/);
  });

  test("the command compiles and runs a scenario with no JDK and no settings", async () => {
    const command = inScratch(await unpack(`loaderlab-${version}-`), "loaderlab");
    await cp(inCheckout("examples/07-same-bytes-two-types"), inScratch("mine"), { recursive: true });
    const { status, stdout, stderr } = spawnSync(command, ["run", "scenario.json"], { cwd: inScratch("mine"), env: {}, encoding: "utf8" });
    assert.equal(status, 1, stderr);
    assert.match(stdout, /failed: java.lang.ClassCastException: .*shapes.Point/);
  });

  test("the module installs, has types, and runs its README's example through a bundler", async (t) => {
    const cwd = inScratch("project");
    await mkdir(cwd);
    await writeFile(path.join(cwd, "package.json"), '{"type": "module"}');
    execSync(`npm install --offline --no-audit --no-fund --cache ../npm-cache ../loaderlab-${version}.tgz`, { cwd });
    await assertPapers("project/node_modules/loaderlab");
    const installed = path.join(cwd, "node_modules/loaderlab");
    const kinds = new Set((await readdir(path.join(installed, "assets"))).map((name) => name.split("-")[0]));
    assert.deepEqual([...kinds].sort(), ["loaderlab", "manifest", "unpack", "worker"]);

    const [, example] = /```ts\n(.*?)```/s.exec(await readFile(path.join(installed, "README.md"), "utf8"));
    await writeFile(path.join(cwd, "right.ts"), example);
    await writeFile(path.join(cwd, "wrong.ts"), 'import { check, run } from "loaderlab";\nconst result = await run({ files: {}, args: "-version" });\nresult.stdot;\n(await check({ files: {}, inputs: [] })).findings[0].severity === "fatal";');
    const tsc = [inCheckout("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "right.ts", "wrong.ts"];
    const { stdout } = spawnSync(process.execPath, tsc, { cwd, encoding: "utf8" });
    assert.deepEqual(stdout.match(/^\S[^,\n]*/gm), ["wrong.ts(2", "wrong.ts(3", "wrong.ts(4"], stdout);

    await cp(installed, inScratch("loaderlab"), { recursive: true });
    await build({ entryPoints: [path.join(cwd, "right.ts")], bundle: true, format: "esm", outfile: inScratch("bundle.js") });
    await writeFile(inScratch("Hi.java"), 'void main() { IO.print("hi"); }');
    await jdkTool("javac", ["-d", inScratch("hi"), inScratch("Hi.java")]);
    await jdkTool("jar", ["cfe", inScratch("app.jar"), "Hi", "-C", inScratch("hi"), "."]);
    const { page, close } = await site.open("host.html");
    t.after(close);
    const [said] = await Promise.all([page.waitForEvent("console", (message) => message.type() === "log"), page.evaluate(() => import("/bundle.js").then(() => {}))]);
    assert.match(said.text(), /^hi 0 [1-9]\d*$/);
  });
});
