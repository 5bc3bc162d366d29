/**
 * Fetches and compiles the wasm binary. A worker unpacks it and then ends, so that the page neither stalls nor keeps the bytes.
 * @param {import("./site.js").Site} site
 * @param {(fraction: number) => void} onLoading
 * @returns {Promise<WebAssembly.Module>}
 */
export async function loadBinary(site, onLoading) {
  const worker = new Worker(site.script("unpack.js"), { name: "unpack" });
  /** @type {PromiseWithResolvers<WebAssembly.Module>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
  worker.onerror = (event) => reject(new Error(event.message ?? "unpack.js could not be fetched: check the connection"));
  let loaded = 0;
  site
    .bytes("loaderlab.wasmz", (bytes) => onLoading((loaded += bytes) / RELEASE.assets["loaderlab.wasmz"].size))
    .then((packed) => worker.postMessage(packed, [packed.buffer]), reject);
  return promise.finally(() => worker.terminate());
}
