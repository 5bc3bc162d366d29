import { downloadBytes, downloadText } from "./download.js";

/** Fetches the parts of the Java library, and adds up the progress of those on their way. */
export class Library {
  /** @type {Map<string, Promise<Uint8Array>>} */
  #early = new Map();
  #pending = 0;
  #loaded = 0;
  #total = 0;
  #report;
  #listed;

  /**
   * Starts on the parts that a first run needs, while the wasm binary is still arriving.
   * @param {"worker" | "compiler"} role
   * @param {(download: import("./messages.js").Download) => void} report
   */
  constructor(role, report) {
    this.#report = report;
    this.#listed = this.#fetchEarly(role).catch(() => {}); // without the list, each part is fetched on first need
  }

  /** @param {"worker" | "compiler"} role */
  async #fetchEarly(role) {
    /** @type {Record<"startup" | "common" | "compiler", {name: string, size: number}[]>} */
    const { startup, common, compiler } = JSON.parse(await downloadText("library/parts.json"));
    for (const { name, size } of role === "compiler" ? [...startup, ...common, ...compiler] : startup) {
      const part = this.#fetch(name, size);
      this.#early.set(name, part);
      part.catch(() => this.#early.delete(name)); // it gets another try when it is needed
    }
  }

  /** @param {string} name */
  async part(name) {
    await this.#listed;
    const early = this.#early.get(name);
    this.#early.delete(name);
    return early ?? this.#fetch(name, 0);
  }

  /**
   * @param {string} name
   * @param {number} size 0 if it is not known.
   */
  async #fetch(name, size) {
    this.#pending++;
    this.#advance(0, size);
    try {
      return await downloadBytes(`library/${name}`, (bytes, total) => {
        this.#advance(bytes, size ? 0 : total);
        size ||= total;
      });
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
