// A worker that unpacks and compiles the wasm binary. The browser cannot unpack zstd, which is a quarter smaller than gzip.
import { decompress } from "fzstd";

addEventListener("message", async (/** @type {MessageEvent<Uint8Array>} */ { data }) => {
  try {
    postMessage(await WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(data))));
  } catch (error) {
    postMessage(`loaderlab.wasmz could not be compiled: ${error instanceof Error ? error.message : error}`);
  }
});
