import { download, NotFound } from "./download.js";

const lacking = "this copy of Loaderlab was saved without it. Save the lab as a file, and open that in the whole Loaderlab";

/** The files of the site. Each is named after its content, so no cache can mix two releases, and none needs to ask again. */
export class Site {
  /** The files that have been fetched. @type {Set<string>} */
  used = new Set();
  #base;
  #known;
  /** @type {Map<string, string>} */
  #scripts = new Map();

  /**
   * @param {string} base The address of the site's folder.
   * @param {Record<string, string>} [known] The addresses of files that are elsewhere, as all are in a saved page.
   * @param {boolean} [partial] It is a copy with only some of the library.
   */
  constructor(base, known = {}, partial = false) {
    this.#base = base;
    this.#known = known;
    this.partial = partial;
  }

  /** Returns where a file is in the site's folder. @param {string} name */
  path(name) {
    return expected(name).path;
  }

  /** @param {string} name */
  #address(name) {
    if (Object.hasOwn(this.#known, name)) return this.#known[name];
    if (this.partial && !this.#base.startsWith("http")) throw new Error(lacking);
    return new URL(this.path(name), this.#base).href;
  }

  /** Returns an address that a worker or a script element can start from. @param {string} name */
  script(name) {
    const address = this.#scripts.get(name) ?? this.#address(name);
    if (!address.startsWith("data:")) return address;
    const blob = URL.createObjectURL(new Blob([atob(address.slice(address.indexOf(",") + 1))], { type: "text/javascript" }));
    this.#scripts.set(name, blob);
    return blob;
  }

  /**
   * @param {string} name
   * @param {Parameters<typeof download>[2]} [options]
   */
  async bytes(name, options) {
    const { bytes } = await download(this.#address(name), expected(name), options).catch((error) => {
      throw this.partial && error instanceof NotFound ? new Error(lacking) : error;
    });
    this.used.add(name);
    return bytes;
  }

  /** Replaces the cached copies of a file that has not worked, or rejects with what is wrong with the server's. @param {string} name */
  async refresh(name) {
    await this.bytes(name, { afresh: true });
  }
}

/**
 * @param {string} name
 * @returns {import("./download.js").Expected}
 */
function expected(name) {
  if (Object.hasOwn(RELEASE.assets, name)) return RELEASE.assets[name];
  const hot = Object.values(RELEASE.libraries).flatMap((stages) => Object.values(stages).flat());
  return { path: name, size: hot.find((part) => `library/${part.name}` === name)?.size };
}
