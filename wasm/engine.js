// The page's side of the protocol in messages.js.
import { loadBinary, onWorkerFailure } from "./binary.js";
import { Library } from "./library.js";

/** @import {Download} from "./library.js" */
/** @import {Files, FromWorker, Job, Role, ToWorker} from "./messages.js" */
/** @typedef {{trace: Uint8Array, output: {stderr: boolean, text: string}[], cut: boolean}} Batch */

/** A promise with its own controls. Nobody has to be waiting when it fails. @template T */
class Pending {
  /** @type {(value: T) => void} */
  resolve = () => {};
  /** @type {(reason: unknown) => void} */
  reject = () => {};
  /** @type {Promise<T>} */
  promise = new Promise((resolve, reject) => Object.assign(this, { resolve, reject }));

  constructor() {
    this.promise.catch(() => {});
  }
}

/** A job, and where its results go. @extends {Pending<number>} */
class Run extends Pending {
  // A character may be split between batches, and a byte-order mark is output like any other.
  #stdout = new TextDecoder("utf-8", { ignoreBOM: true });
  #stderr = new TextDecoder("utf-8", { ignoreBOM: true });

  /**
   * @param {Job} job
   * @param {(batch: Batch) => void} onBatch
   * @param {(group: string) => Files} supply
   */
  constructor(job, onBatch, supply) {
    super();
    this.supply = supply;
    this.job = job;
    this.onBatch = onBatch;
  }

  /** @param {Extract<FromWorker, {type: "batch"}>} batch */
  take({ trace, output, cut }) {
    const decoded = output.map(({ stderr, data }) => ({ stderr, text: (stderr ? this.#stderr : this.#stdout).decode(data, { stream: true }) }));
    this.onBatch({ trace, output: decoded, cut });
  }
}

/** Runs jobs in a worker, one after another, and replaces the worker when a job is stopped. */
export class Engine {
  /** @type {(download: Download) => void} */
  onDownload = () => {};
  /** Gets the fraction of the wasm binary that has arrived. @type {(fraction: number) => void} */
  onLoading = () => {};
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #module;
  /** @type {Worker | undefined} */
  #worker;
  /** The first is the worker's. @type {Run[]} */
  #runs = [];
  /** @type {Pending<void>} */
  #booted = new Pending();

  /** @type {Library | undefined} */
  #library;
  #release = 25;
  #site;
  #role;
  #sibling;
  #restDelay = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restTimer;

  /**
   * @param {import("./site.js").Site} site
   * @param {Role} [role]
   * @param {Engine} [sibling] One whose wasm binary this shares.
   */
  constructor(site, role = "worker", sibling) {
    this.#role = role;
    this.#site = site;
    this.#sibling = sibling;
  }

  /** Has the worker end whenever it has been idle for some milliseconds. The next job starts another. @param {number} delay */
  restAfter(delay) {
    this.#restDelay = delay;
  }

  #planRest() {
    clearTimeout(this.#restTimer);
    if (this.#restDelay) this.#restTimer = setTimeout(() => this.#runs.length === 0 && this.#dropWorker(undefined), this.#restDelay);
  }

  /**
   * Returns the wasm binary, which is compiled once.
   * @returns {Promise<WebAssembly.Module>}
   */
  module() {
    if (this.#sibling) return this.#sibling.module();
    this.#module ??= loadBinary(this.#site, (fraction) => this.onLoading(fraction)).catch((error) => {
      this.#module = undefined;
      throw error;
    });
    return this.#module;
  }

  /** Starts the worker if need be, and resolves when a booted VM of a release is waiting. Jobs that are queued come first. */
  ready(release = this.#release) {
    if (this.#runs.length === 0) this.#changeRelease(release);
    const { promise } = this.#booted;
    this.#guard(() => this.#start());
    return promise;
  }

  /**
   * Queues a job, and resolves to its exit status.
   * @param {Job} job
   * @param {(batch: Batch) => void} onBatch
   * @param {AbortSignal} [signal]
   * @param {(group: string) => Files} [supply] Gives the files that a check asks for. Their buffers move to the worker.
   */
  async run(job, onBatch, signal, supply = () => []) {
    signal?.throwIfAborted();
    const run = new Run(job, onBatch, supply);
    const abort = () => this.#abort(run, signal?.reason);
    signal?.addEventListener("abort", abort);
    if (this.#runs.push(run) === 1) this.#sendNext();
    return run.promise.finally(() => signal?.removeEventListener("abort", abort));
  }

  /** Lets the check in hand end early. Unlike a signal, this keeps the worker, and so the files that it has. */
  giveUp() {
    if (this.#runs.length > 0) this.#post({ type: "unwanted" });
  }

  #start(refreshed = false) {
    if (this.#worker) return this.#worker;
    const role = this.#role;
    const worker = new Worker(this.#site.script("worker.js"), { name: role });
    const { startup, common, compiler } = RELEASE.libraries[this.#release];
    this.#library = new Library(this.#site, role === "compiler" ? [...startup, ...common, ...compiler] : startup, (download) => worker === this.#worker && this.onDownload(download));
    /** @param {FromWorker} message */
    const receive = (message) => worker === this.#worker && this.#receive(message);
    let started = false;
    worker.onmessage = (event) => {
      started = true;
      receive(event.data);
    };
    onWorkerFailure(worker, async (reason) => {
      worker.terminate();
      // A worker that has said nothing may have come from a damaged copy in a cache.
      const fault = started || refreshed ? reason : await this.#site.refresh("worker.js").catch((error) => error.message);
      if (fault) return receive({ type: "crashed", error: `The engine crashed: ${fault}` });
      if (worker !== this.#worker) return;
      this.#worker = undefined;
      this.#guard(() => this.#start(true));
      if (this.#worker) this.#sendNext();
    });
    this.module().then(
      (module) => worker === this.#worker && this.#post({ type: "start", module, role, release: this.#release }),
      (error) => receive({ type: "crashed", error: `The engine did not load: ${error.message}` }),
    );
    return (this.#worker = worker);
  }

  /**
   * @param {ToWorker} message
   * @param {Uint8Array[]} moved Bytes that the page gives up.
   */
  #post(message, moved = []) {
    this.#guard(() => this.#start().postMessage(message, moved.map(({ buffer }) => buffer)));
  }

  /** A browser may refuse a worker, or a message for which it has no memory. @param {() => void} use */
  #guard(use) {
    try {
      use();
    } catch (error) {
      this.#crash(`The engine could not be reached: ${error instanceof Error ? error.message : error}`);
    }
  }

  /** @param {string} reason */
  #crash(reason) {
    this.#booted.reject(new Error(reason));
    this.#dropWorker(new Error(reason));
  }

  #sendNext() {
    if (this.#runs.length === 0) return;
    const { job } = this.#runs[0];
    this.#changeRelease(job.release || this.#release);
    this.#post({ type: "run", job });
  }

  /** A worker holds one release, so that the other's memory is given back. @param {number} release */
  #changeRelease(release) {
    if (release === this.#release) return;
    const waiting = this.#booted;
    this.#release = release;
    this.#endWorker();
    this.#booted.promise.then(waiting.resolve, waiting.reject);
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = this.#library = undefined;
    this.#booted = new Pending();
    this.onDownload({ active: false, loaded: 0, total: 0 });
  }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.type) {
      case "need":
        this.#supply(message);
        break;
      case "want":
        this.#lend(this.#runs[0].supply(message.group), message.tray);
        break;
      case "ready":
        this.#planRest();
        if (message.error) this.#booted.reject(new Error(message.error));
        else this.#booted.resolve();
        break;
      case "batch":
        this.#worker?.postMessage({ type: "taken" });
        this.#runs[0].take(message);
        break;
      case "done":
        this.#planRest();
        this.#booted = new Pending();
        if (message.error) this.#runs.shift()?.reject(new Error(message.error));
        else this.#runs.shift()?.resolve(message.exitCode);
        this.#sendNext();
        break;
      case "crashed":
        this.#crash(message.error);
    }
  }

  /**
   * @param {Files} files
   * @param {Uint8Array<ArrayBuffer>} tray
   */
  #lend(files, tray) {
    if (files.length === 1 && files[0][1].length <= tray.length) {
      const [[path, data]] = files;
      tray.set(data);
      files = [[path, tray.subarray(0, data.length)]];
      /** @type {ArrayBuffer} */ (data.buffer).transfer?.(0);
    }
    this.#post({ type: "group", files, tray }, [tray, ...files.map(([, data]) => data).filter(({ buffer }) => buffer !== tray.buffer)]);
  }

  /** @param {Extract<FromWorker, {type: "need"}>} need */
  #supply({ name, afresh }) {
    const worker = this.#worker;
    this.#library?.part(name, afresh).then(
      (data) => worker?.postMessage({ type: "part", name, data }, [data.buffer]),
      (error) => worker?.postMessage({ type: "part", name, error: error.message }),
    );
  }

  /**
   * @param {Run} run
   * @param {unknown} reason
   */
  #abort(run, reason) {
    if (run === this.#runs[0]) {
      const waiting = this.#booted;
      this.#dropWorker(reason);
      if (this.#role !== "checker") this.ready().then(waiting.resolve, waiting.reject);
    } else {
      this.#runs = this.#runs.filter((other) => other !== run);
      run.reject(reason);
    }
  }

  /** @param {unknown} reason Why the worker's run, if it has one, fails. */
  #dropWorker(reason) {
    this.#endWorker();
    this.#runs.shift()?.reject(reason);
    this.#sendNext();
  }
}
