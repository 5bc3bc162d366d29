import "go:wasm_exec";
import loopBinary from "go:loop";

/**
 * Runs the wasm binary in one of its roles, until it exits.
 * @param {WebAssembly.Module} module
 * @param {"page" | import("./messages.js").Role} role
 * @param {object} host What convert.go calls.
 * @param {number} release Of a worker's library.
 */
export async function startGo(module, role, host, release = 25) {
  const go = new Go();
  go.argv = ["loaderlab", role, String(release)];
  Object.assign(globalThis, { loaderlabHost: host });
  // Each module imports from the other, so the binary reaches the interpreter's loop through a function of ours.
  /** @type {(base: number, code: number) => number} */
  let runLoop;
  const loop = { Run: (/** @type {number} */ base, /** @type {number} */ code) => runLoop(base, code) };
  const instance = await WebAssembly.instantiate(module, { ...go.importObject, loop });
  if (role !== "page") {
    const { exports } = (await WebAssembly.instantiate(loopBinary, { go: { memory: instance.exports.mem } })).instance;
    runLoop = /** @type {typeof runLoop} */ (exports.Run);
  }
  await go.run(instance);
}
