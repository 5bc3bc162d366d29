// Finds and starts the Chromium that the browser tests and the benchmark drive.
import { existsSync } from "node:fs";
import path from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "chrome"];

/** Returns the path of the Chromium on PATH, if there is one. */
export function findChromium() {
  return findProgram(names);
}

/**
 * Returns the path of the first of some programs that is on PATH.
 * @param {string[]} names
 */
export function findProgram(names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const suffix = process.platform === "win32" ? ".exe" : "";
  return names.flatMap((name) => folders.map((folder) => path.resolve(folder, name + suffix))).find(existsSync);
}

/**
 * Starts Chromium, headless and with none of its own traffic.
 * @param {string[]} [args] More flags.
 */
export async function launchChromium(args = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch(launchOptions(args));
}

/** Starts it with a new profile on disk. The tabs of launchChromium are private, and so keep what a site stores in memory. */
export async function launchChromiumWithProfile() {
  const { chromium } = await import("playwright-core");
  return chromium.launchPersistentContext("", { ...launchOptions([]), viewport: { width: 1440, height: 900 } });
}

/** @param {string[]} args */
function launchOptions(args) {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(`No browser on PATH: looked for ${names.join(", ")}`);
  const quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"];
  return { executablePath, args: [...quiet, ...args] };
}
