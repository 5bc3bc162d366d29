// The script for other pages. It defines <loader-lab>, whose frame is on this script's own origin.
import { defineLoaderLab } from "./element.js";

defineLoaderLab(new URL("index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src).href);
