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

/** A file of the library. */
interface Part {
  name: string;
  size: number;
}

interface Release {
  /** The files that are named after their content, by their plain names. */
  assets: Record<string, { path: string; size: number }>;
  /** The parts.json of each Java release, with names that start from the folder library. */
  libraries: Record<number, Record<"startup" | "common" | "lessons" | "compiler" | "onDemand" | "index", Part[]>>;
}

/** What build.js has written by the time that it bundles a script. */
declare const RELEASE: Release;

/** The opening example, packed. It is built in, as a browser fetches only six files at once from many hosts. */
declare const OPENING: string;
