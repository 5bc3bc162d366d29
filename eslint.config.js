import js from "@eslint/js";
import globals from "globals";

const browserCode = ["wasm/**/*.js", "ui/**/*.js", "examples/blog/*.js"];

export default [
  { ignores: ["dist/", "bin/", ".build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: browserCode, languageOptions: { globals: { ...globals.browser, Go: "readonly", RELEASE: "readonly", OPENING: "readonly" } } },
  { ignores: [...browserCode, "!wasm/build.js"], languageOptions: { globals: globals.node } },
  // These also hold functions that run in the page.
  { files: ["browser/**/*.js", "bench/**/*.js"], languageOptions: { globals: globals.browser } },
];
