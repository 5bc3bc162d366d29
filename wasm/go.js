import "go:wasm_exec";
import loopBinary from "go:loop";

/**
 * Runs the wasm binary in one of its roles. None of them ends, so this can only reject: with Go's reason, if it gives one.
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
  const complaint = watchComplaints();
  await go.run(instance);
  throw new Error(complaint() ?? "the browser's console says why");
}

/** Returns a function for the first line that Go has printed as it died. The browser's console still gets them all. */
function watchComplaints() {
  const { fs } = /** @type {{fs: {writeSync(file: number, bytes: Uint8Array): number}}} */ (/** @type {unknown} */ (globalThis));
  const write = fs.writeSync;
  let printed = "";
  fs.writeSync = (file, bytes) => {
    if (printed.length < 2000) printed += new TextDecoder().decode(bytes);
    return write(file, bytes);
  };
  return () => /^(?:panic|fatal error): (.*)/m.exec(printed)?.[1];
}
