// A smoke test in a stock Firefox, which Playwright cannot drive: Puppeteer speaks WebDriver BiDi to it.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { serve } from "../tools/static-server.js";
import { findProgram } from "./chromium.js";

const executablePath = findProgram(["firefox-esr", "firefox"]);
const skip = !executablePath && process.env.CI !== "true" && "Firefox is not on PATH: install firefox-esr to run this";

/** With those that Puppeteer sets, these switch off Firefox's own traffic. */
const extraPrefsFirefox = {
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

test("the opening example runs in Firefox", { skip }, async (t) => {
  assert.ok(executablePath, "Firefox is not on PATH");
  const server = await serve(path.join(import.meta.dirname, "../dist"));
  t.after(() => server.close());
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, defaultViewport: { width: 1440, height: 900 }, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(server.url);
    await page.locator("::-p-xpath(//button[normalize-space()='Run'])").click();
    await page.waitForFunction(() => /Finished|failed|could not/.test(document.querySelector("#summary h2").textContent));
    const text = (selector) => page.$eval(selector, (element) => element.textContent);
    assert.match(await text("#summary"), /Step 3 failed.*ClassCastException/);
    assert.match(await text("[role=log]"), /Hello from a plugin!\s+java.lang.ClassCastException/);
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
