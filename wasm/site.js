/** The files of the site. Each is named after its content, so no cache can mix two releases, and none needs to ask again. */
export class Site {
  /** The files that have been asked for. @type {Set<string>} */
  used = new Set();
  #base;
  #known;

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
    return Object.hasOwn(RELEASE.assets, name) ? RELEASE.assets[name].path : name;
  }

  /** @param {string} name */
  address(name) {
    return Object.hasOwn(this.#known, name) ? this.#known[name] : new URL(this.path(name), this.#base).href;
  }

  /** Returns an address that a worker or a script element can start from. @param {string} name */
  script(name) {
    const address = this.address(name);
    if (!address.startsWith("data:")) return address;
    return URL.createObjectURL(new Blob([atob(address.slice(address.indexOf(",") + 1))], { type: "text/javascript" }));
  }

  /**
   * @param {string} name
   * @param {(bytes: number, total: number) => void} [onBytes] Gets the size of each piece, and of all (0 if not known).
   */
  async open(name, onBytes) {
    const response = await this.#fetch(name);
    const body = /** @type {ReadableStream<Uint8Array<ArrayBuffer>>} */ (response.body);
    const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
    this.used.add(name);
    if (!onBytes) return body;
    return body.pipeThrough(
      new TransformStream({
        transform(piece, controller) {
          onBytes(piece.length, total);
          controller.enqueue(piece);
        },
      }),
    );
  }

  /** @param {Parameters<Site["open"]>} args */
  async bytes(...args) {
    return new Uint8Array(await new Response(await this.open(...args)).arrayBuffer());
  }

  /** @param {string} name */
  async #fetch(name) {
    const address = this.address(name);
    const lacking = new Error("this copy of Loaderlab was saved without it. Save the lab as a file, and open that in the whole Loaderlab");
    if (this.partial && address.startsWith("file:")) throw lacking;
    let response;
    try {
      response = await fetch(address, { cache: "force-cache" });
      if (!response.ok) response = await fetch(address, { cache: "reload" }); // the cache may hold a failure too
    } catch (cause) {
      throw new Error(`${name} could not be fetched: check the connection`, { cause });
    }
    if (response.ok) return response;
    if (response.status !== 404) throw new Error(`the server answered ${response.status} for ${name}`);
    throw this.partial ? lacking : new Error(`the server answered 404 for ${name}: if the site has been updated, reload the page`);
  }
}
