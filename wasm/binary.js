/** @import {Site} from "./site.js" */

const binary = "loaderlab.wasmz";

/**
 * Fetches and compiles the wasm binary.
 * @param {Site} site
 * @param {(fraction: number) => void} onLoading
 */
export async function loadBinary(site, onLoading) {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off, as in Safari's Lockdown Mode");
  let loaded = 0;
  const packed = site.bytes(binary, { onBytes: (bytes) => onLoading((loaded += bytes) / RELEASE.assets[binary].size) });
  return unpack(site, packed).catch(async () => {
    await packed; // what is wrong with the download has been tried twice already
    await site.refresh("unpack.js");
    return unpack(site, site.bytes(binary, { afresh: true }));
  });
}

/**
 * A worker does this and then ends, so that the page neither stalls nor keeps the bytes.
 * @param {Site} site
 * @param {Promise<Uint8Array<ArrayBuffer>>} packed
 * @returns {Promise<WebAssembly.Module>}
 */
async function unpack(site, packed) {
  const worker = new Worker(site.script("unpack.js"), { name: "unpack" });
  /** @type {PromiseWithResolvers<WebAssembly.Module>} */
  const { promise, resolve, reject } = Promise.withResolvers();
  worker.onmessage = ({ data }) => (typeof data === "string" ? reject(new Error(data)) : resolve(data));
  onWorkerFailure(worker, (reason) => reject(new Error(`the worker that unpacks it has failed: ${reason}`)));
  packed.then((bytes) => worker.postMessage(bytes, [bytes.buffer])).catch(reject);
  return promise.finally(() => worker.terminate());
}

/**
 * @param {Worker} worker
 * @param {(reason: string) => void} handle
 */
export function onWorkerFailure(worker, handle) {
  worker.onmessageerror = () => handle("a message was lost, perhaps for lack of memory");
  worker.onerror = (event) => {
    event.preventDefault(); // or it would be an error of the page's too
    handle(event.message || "its script could not be fetched"); // that is a plain Event
  };
}
