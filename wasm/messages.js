// The messages between a page (engine.js) and its worker (worker.js).

/** @typedef {"worker" | "compiler" | "checker"} Role */
/** @typedef {[path: string, data: Uint8Array][]} Files */

/**
 * @typedef {object} Job
 * @property {Files} files
 * @property {number} release The Java release. 0 is any.
 * @property {string} json The rest of a protocol.Job.
 */

/**
 * `start` comes first, and `run` only when the previous run is `done`. Each `batch` is answered by `taken`, each `need` by `part`,
 * and each `want` by `group`. After `unwanted`, a check may end without its answer.
 * There is no message for Stop: a busy worker could not read it, so the page ends the worker.
 * @typedef {{type: "start", module: WebAssembly.Module, role: Role, release: number} | {type: "run", job: Job} | {type: "taken"}
 *   | {type: "part", name: string, data?: Uint8Array, error?: string} | {type: "group", files: Files, tray: Uint8Array<ArrayBuffer>} | {type: "unwanted"}} ToWorker
 */

/**
 * `need` is `afresh` if the last copy was damaged. `ready` says that the next VM has booted, or why it has not. An error of "" means none.
 * @typedef {{type: "need", name: string, afresh: boolean}
 *   | {type: "want", group: string, tray: Uint8Array<ArrayBuffer>}
 *   | {type: "ready", error: string}
 *   | {type: "batch", trace: Uint8Array, output: {stderr: boolean, data: Uint8Array}[], cut: boolean}
 *   | {type: "done", exitCode: number, error: string}
 *   | {type: "crashed", error: string}} FromWorker
 */

export {};
