// The messages between a page (engine.js) and its worker (worker.js).

/**
 * @typedef {object} Job
 * @property {[path: string, data: Uint8Array][]} files
 * @property {string} json The rest of a protocol.Job.
 */

/** @typedef {{active: boolean, loaded: number, total: number}} Download In bytes. The total is 0 if it is not known. */

/**
 * `start` comes first, and `run` only when the previous run is `done`. Each `batch` is answered by `taken`.
 * There is no message for Stop: a busy worker could not read it, so the page ends the worker.
 * @typedef {{type: "start", module: WebAssembly.Module} | {type: "run", job: Job} | {type: "taken"}} ToWorker
 */

/**
 * `ready` says that the next VM has booted, or why it has not. An error of "" means none.
 * @typedef {{type: "download", download: Download}
 *   | {type: "ready", error: string}
 *   | {type: "batch", trace: Uint8Array, output: {stderr: boolean, data: Uint8Array}[], cut: boolean}
 *   | {type: "done", exitCode: number, error: string}
 *   | {type: "crashed", error: string}} FromWorker
 */

export {};
