/** Go's own wasm_exec.js, which build.js takes from the Go installation. It defines Go. */
declare module "go:wasm_exec";

/** The interpreter's loop as a wasm module, which build.js has tools/gowasm write. */
declare module "go:loop" {
  const binary: Uint8Array<ArrayBuffer>;
  export default binary;
}

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The size of the packed wasm binary, which build.js fills in. */
declare const WASM_BYTES: number;
