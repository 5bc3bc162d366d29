// A smoke test in a stock Firefox, which Playwright cannot drive: Puppeteer speaks WebDriver BiDi to it.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { serve } from "../tools/static-server.js";
import { findProgram } from "./chromium.js";

const executablePath = findProgram(["firefox-esr", "firefox"]);
const skip = !executablePath && process.env.CI !== "true" && "Firefox is not on PATH: install firefox-esr to run this";

/** With those that Puppeteer sets, these switch off Firefox's own traffic. */
const quiet = {
  "app.normandy.enabled": false,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "messaging-system.rsexperimentloader.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true, // so that whatever is left finds no host
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

test("the opening example runs in Firefox, a change survives a reload, and its saved page is live", { skip }, async (t) => {
  assert.ok(executablePath, "Firefox is not on PATH");
  const server = await serve(path.join(import.meta.dirname, "../dist"));
  const downloads = await mkdtemp(path.join(tmpdir(), "loaderlab-firefox-"));
  t.after(() => Promise.all([server.close(), rm(downloads, { recursive: true })]));
  const extraPrefsFirefox = { ...quiet, "browser.download.folderList": 2, "browser.download.dir": downloads };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport: { width: 1440, height: 900 }, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    const press = (name) => page.locator(`::-p-xpath(//button[normalize-space()='${name}' or @aria-label='${name}'])`).click();
    const text = (selector) => page.$eval(selector, (element) => element.textContent);
    const assertRun = async () => {
      await page.waitForFunction(() => /Finished|failed|could not/.test(document.querySelector("#summary h2")?.textContent));
      assert.match(await text("#summary"), /Step 3 failed.*ClassCastException/);
      assert.match(await text("[role=log]"), /Hello from a plugin!\s+java.lang.ClassCastException/);
    };
    await page.goto(server.url);
    await press("Add loader");
    await press("Run");
    await assertRun();

    await page.reload();
    await page.waitForSelector("[aria-label='Loader loader-1']");
    await press("Save");
    await press("Save as HTML");
    await page.waitForSelector("::-p-text(Saved loaderlab.html)");
    const saved = path.join(downloads, "loaderlab.html");
    for (const deadline = Date.now() + 90_000; !(await readFile(saved, "utf8").catch(() => "")).endsWith("</html>"); await setTimeout(100)) {
      assert.ok(Date.now() < deadline, "the page was not downloaded");
    }
    await page.goto(pathToFileURL(saved).href);
    await assertRun();
    assert.match(await text("[aria-label='Loader loader-1']"), /loader-1/);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
