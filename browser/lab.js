// What the browser tests share: the built site under a sub-path, a browser, and a user's hands.
import assert from "node:assert/strict";
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { jdkTool } from "../tools/jdk.js";
import { serve } from "../tools/static-server.js";
import { launchChromium } from "./chromium.js";

const patience = Number(process.env.LOADERLAB_PATIENCE ?? 90_000);

/** Serves dist/ at /blog/lab/, beside an empty page at /host.html. */
export async function startSite(serving = {}) {
  const scratch = await mkdtemp(path.join(tmpdir(), "loaderlab-site-"));
  await mkdir(path.join(scratch, "blog"));
  await symlink(path.join(import.meta.dirname, "../dist"), path.join(scratch, "blog/lab"), "junction");
  await writeFile(path.join(scratch, "host.html"), "<!doctype html><title>Host</title>");
  const [server, browser] = await Promise.all([serve(scratch, serving), launchChromium()]);
  return {
    scratch,
    server,
    browser,
    /** Opens a page. Closing it fails if it raised an error or sent a request anywhere else. */
    async open(address = "blog/lab/", options = {}) {
      const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block", ...options });
      context.setDefaultTimeout(patience);
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on("request", (request) => [server.url, `blob:${server.url}`, "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
      const page = await context.newPage();
      await page.goto(server.url + address);
      return new Lab(page, async () => {
        await context.close();
        assert.deepEqual(faults, []);
      });
    },
    async close() {
      await Promise.all([browser.close(), server.close()]);
      await rm(scratch, { recursive: true });
    },
  };
}

/** Compiles programs/ into a folder, and returns the folder. */
export async function compilePrograms(scratch) {
  const programs = path.join(import.meta.dirname, "programs");
  const sources = (await readdir(programs, { recursive: true })).filter((name) => name.endsWith(".java"));
  const out = path.join(scratch, "compiled");
  await jdkTool("javac", ["-d", out, ...sources.map((name) => path.join(programs, name))]);
  return out;
}

/** Returns a folder's files in base64, by their paths. */
export async function readTree(folder) {
  const files = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (!entry.isDirectory()) files[path.relative(folder, file).replaceAll(path.sep, "/")] = await readFile(file, "base64");
  }
  return files;
}

/** Hides what differs from run to run on HotSpot too. */
export function normalise(stdout) {
  const text = stdout.replaceAll(/@(0x)?[0-9a-f]{4,16}\b/g, "@HASH").replaceAll(/\/0x[0-9a-f]+/g, "/0xADDR");
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

async function centre(locator) {
  await locator.scrollIntoViewIfNeeded();
  await locator.hover({ trial: true }); // waits until it has stopped gliding
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Lab {
  constructor(page, close) {
    this.page = page;
    this.close = close;
    this.console = page.getByRole("log", { name: "Console" });
    this.summary = page.getByRole("region", { name: "Summary" });
    this.code = page.getByRole("textbox", { name: /^Source of/ });
    this.lesson = page.getByRole("region", { name: "Lesson", exact: true });
    this.narration = page.locator(".narration");
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  card = (loader) => this.page.getByRole("group", { name: `Loader ${loader}`, exact: true });
  head = (loader) => this.card(loader).getByRole("heading");
  file = (name) => this.page.locator(".file").getByText(name, { exact: true });
  outcome = (step) => this.field(`Step ${step}`).locator(".outcome");
  loaders = () => this.page.locator(".card h3").allTextContents();

  /** Picks files, and waits for the page's word on them. */
  async pick(files, label = "Add files") {
    await this.button("Run").waitFor();
    await this.page.keyboard.press("Escape");
    await this.page.getByLabel(label).setInputFiles(files);
    await this.page.locator(".notices").waitFor();
  }

  /** Drops files or folders from outside the browser. */
  async drop(files, target) {
    const session = await this.page.context().newCDPSession(this.page);
    const at = await centre(target);
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...at, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  async drag(source, target, beforeDrop = async () => {}) {
    await this.page.keyboard.press("Escape"); // a notice may lie over either
    const [to, from] = [await centre(target), await centre(source)];
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 5 });
    await beforeDrop();
    await this.page.mouse.up();
  }

  /** Replaces a field's text by typing. */
  async type(label, text) {
    await this.field(label).click({ clickCount: 3 });
    await this.page.keyboard.type(text);
  }

  async rename(loader, name) {
    await this.button(`Rename ${loader}`).click();
    await this.page.keyboard.type(name);
    await this.page.keyboard.press("Enter");
  }

  /** Stops the page's clock, so that every run counts as quick and no edit reruns until the clock is moved. */
  async pauseClock() {
    await this.button("Run").waitFor();
    await this.page.clock.install();
    await this.page.clock.pauseAt(Date.now() + 60_000);
  }

  /** Replaces the text of the open source by pasting, as typing it would indent it and close its brackets. */
  async replaceCode(text) {
    await this.code.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  /** Presses a button, and returns where the file that it saves has been put. */
  async download(button, folder) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    const file = path.join(await mkdtemp(path.join(folder, "saved-")), download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** Presses Run, and waits for the end. */
  async run() {
    await this.button("Run").click();
    await this.summary.getByRole("heading", { name: /Finished|failed|could not/ }).waitFor();
  }
}
