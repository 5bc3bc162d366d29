// Fails, with advice, unless there is a browser to drive.
import { findChromium } from "../browser/chromium.js";

if (!findChromium()) {
  console.error("Chromium is not on PATH. On Debian, install it with `sudo apt-get install chromium`.");
  process.exitCode = 1;
}
