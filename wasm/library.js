/** @typedef {{active: boolean, loaded: number, total: number}} Download In bytes. The total is 0 if it is not known. */

/** Fetches the parts of the Java library for a worker, and adds up the progress of those on their way. */
export class Library {
  /** @type {Map<string, Promise<Uint8Array>>} */
  #early = new Map();
  #pending = 0;
  #loaded = 0;
  #total = 0;
  #site;
  #report;

  /**
   * Starts on the parts that the worker is sure to need, while the wasm binary is still arriving.
   * @param {import("./site.js").Site} site
   * @param {Part[]} needed
   * @param {(download: Download) => void} report
   */
  constructor(site, needed, report) {
    this.#site = site;
    this.#report = report;
    for (const { name, size } of needed) {
      const part = this.#fetch(name, size);
      this.#early.set(name, part);
      part.catch(() => this.#early.delete(name)); // it gets another try when it is needed
    }
  }

  /**
   * @param {string} name
   * @param {boolean} afresh The last copy was damaged.
   */
  part(name, afresh) {
    const early = this.#early.get(name);
    this.#early.delete(name);
    return early ?? this.#fetch(name, 0, afresh);
  }

  /**
   * @param {string} name
   * @param {number} size 0 if it is not known.
   */
  async #fetch(name, size, afresh = false) {
    this.#pending++;
    this.#advance(0, size);
    /** @type {import("./download.js").OnBytes} */
    const onBytes = (bytes, total) => {
      this.#advance(bytes, size ? 0 : total);
      size ||= total;
    };
    try {
      return await this.#site.bytes(`library/${name}`, { afresh, onBytes });
    } finally {
      if (--this.#pending === 0) this.#loaded = this.#total = 0;
      this.#advance(0, 0);
    }
  }

  /**
   * @param {number} loaded
   * @param {number} total
   */
  #advance(loaded, total) {
    this.#loaded += loaded;
    this.#total += total;
    this.#report({ active: this.#pending > 0, loaded: this.#loaded, total: this.#loaded > this.#total ? 0 : this.#total });
  }
}
