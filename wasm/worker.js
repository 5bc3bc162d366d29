// The worker's side of the protocol in messages.js.
import { startGo } from "./go.js";

/** @import {Files, FromWorker, Job, ToWorker} from "./messages.js" */

/** How many batches the page may fall behind before the engine waits, so that a flood cannot bury it. */
const maxUntaken = 4;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** @param {unknown} cause */
const crash = (cause) => post({ type: "crashed", error: `The engine crashed: ${cause instanceof Error ? cause.message : cause}` });

/** Those who wait for parts of the library, which the page fetches. @type {Map<string, (part: {data?: Uint8Array, error?: string}) => void>} */
const needs = new Map();
/** @type {Job | undefined} */
let job;
/** @type {Files | undefined} */
let group;
/**
 * A buffer that has come in a message cannot be freed before a collection, which may be long after.
 * So this one goes to and fro with the blocks of lent jars (protocol.BlockSize).
 */
let tray = new Uint8Array(128 << 10);
let unwanted = false;
let untaken = 0;
/** Wakes the engine, which waits for one thing at a time. */
let wake = () => {};

/** @param {() => unknown} condition */
async function until(condition) {
  while (!condition()) await new Promise((resolve) => (wake = () => resolve(undefined)));
}

const host = {
  /**
   * @param {string} name
   * @param {boolean} afresh
   */
  fetchPart(name, afresh) {
    post({ type: "need", name, afresh });
    return new Promise((resolve, reject) => needs.set(name, ({ data, error }) => (data ? resolve(data) : reject(new Error(error)))));
  },
  /** @param {string} name */
  async fetchGroup(name) {
    postMessage({ type: "want", group: name, tray }, { transfer: [tray.buffer] });
    await until(() => group);
    const files = group?.map(([path, data]) => [path, data.buffer === tray.buffer ? data.slice() : data]);
    group = undefined;
    return files;
  },
  unwanted: () => unwanted,
  /** @param {string} error */
  ready: (error) => post({ type: "ready", error }),
  async nextJob() {
    await until(() => job);
    const next = job;
    job = undefined;
    return next;
  },
  /**
   * @param {Uint8Array} trace
   * @param {{stderr: boolean, data: Uint8Array}[]} output
   * @param {boolean} cut
   */
  send(trace, output, cut) {
    post({ type: "batch", trace, output, cut });
    return ++untaken > maxUntaken ? until(() => untaken <= maxUntaken) : undefined;
  },
  /**
   * @param {number} exitCode
   * @param {string} error
   */
  done: (exitCode, error) => post({ type: "done", exitCode, error }),
};

addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if (data.type === "start") startGo(data.module, data.role, host, data.release).catch(crash);
  else if (data.type === "run") [job, unwanted] = [data.job, false];
  else if (data.type === "group") [group, tray] = [data.files, data.tray];
  else if (data.type === "unwanted") unwanted = true;
  else if (data.type === "taken") untaken--;
  else {
    needs.get(data.name)?.(data);
    needs.delete(data.name);
  }
  wake();
});
addEventListener("messageerror", () => crash("a message was lost, perhaps for lack of memory"));
// Go resumes inside promise callbacks, so that is where a trap surfaces.
addEventListener("unhandledrejection", (event) => crash(event.reason));
