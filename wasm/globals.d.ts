/** Go's own wasm_exec.js, which build.js takes from the Go installation. It defines Go. */
declare module "go:wasm_exec";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The size of the packed wasm binary, which build.js fills in. */
declare const WASM_BYTES: number;
