import "go:wasm_exec";

/**
 * Runs the wasm binary in one of its roles, until it exits.
 * @param {WebAssembly.Module} module
 * @param {"page" | "worker"} role
 * @param {object} host What convert.go calls.
 */
export async function startGo(module, role, host) {
  const go = new Go();
  go.argv = ["loaderlab", role];
  Object.assign(globalThis, { loaderlabHost: host });
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}
