// <loader-lab>: a frame that is made once the reader is near. frame.js is its other end, and docs/embedding.md its manual.

const inAddress = ["lesson", "panes", "theme", "step", "editable", "compact", "autorun"];
const styles = `:host { display: block; } :host([hidden]) { display: none; }
  div { all: initial; display: block; overflow: hidden; border: 1px solid #8884; border-radius: 12px; color: inherit; font: inherit; }
  iframe { display: block; width: 100%; border: 0; }`;
/** About the height of the usual panes, so that the article moves little. */
const firstHeight = "640px";

/** @param {string} page The address of the lab. */
export function defineLoaderLab(page) {
  class LoaderLab extends HTMLElement {
    static observedAttributes = [...inAddress, "src", "lab"];

    #box = document.createElement("div");
    /** @type {HTMLIFrameElement | undefined} */
    #frame;
    #near = new IntersectionObserver((seen) => seen.some((entry) => entry.isIntersecting) && this.#open(), { rootMargin: "400px" });
    /** Commands wait here until the lab is ready. @type {object[] | undefined} */
    #waiting = [];

    constructor() {
      super();
      const sheet = new CSSStyleSheet(); // which needs nothing of the page's content security policy
      sheet.replaceSync(styles);
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      root.append(this.#box);
    }

    connectedCallback() {
      addEventListener("message", this.#receive);
      this.#reset();
    }

    disconnectedCallback() {
      removeEventListener("message", this.#receive);
      this.#near.disconnect();
    }

    /** @type {(name: string, was: string | null, value: string | null) => void} */
    attributeChangedCallback(name, was, value) {
      if (this.#frame && name === "step") this.seek(value ?? "end");
      else if (this.#frame && was !== value) this.#reset();
    }

    /** @param {number | string | object} step A position, "end", "error" or a pattern. */
    seek(step) {
      this.#command("seek", typeof step === "object" ? JSON.stringify(step) : String(step));
    }
    run = () => this.#command("run");
    play = () => this.#command("play");
    pause = () => this.#command("pause");
    next = () => this.#command("next");
    previous = () => this.#command("previous");

    /** @param {string} command */
    #command(command, value = "") {
      if (!this.#frame) this.#open();
      if (this.#waiting) this.#waiting.push({ command, value });
      else this.#post({ command, value });
    }

    /** @param {object} message */
    #post(message) {
      this.#frame?.contentWindow?.postMessage(message, new URL(page).origin);
    }

    /** Shows the element's own content, such as a picture, until the reader comes near. */
    #reset() {
      [this.#frame, this.#waiting] = [undefined, []];
      this.#box.style.minHeight = firstHeight;
      this.#box.replaceChildren(document.createElement("slot"));
      this.#near.disconnect();
      this.#near.observe(this);
    }

    #open() {
      this.#near.disconnect();
      const options = new URLSearchParams({ embed: "" });
      for (const name of inAddress) if (this.hasAttribute(name)) options.set(name, this.getAttribute(name) ?? "");
      if (!this.hasAttribute("lesson")) options.set(this.hasAttribute("lab") ? "lab" : "given", this.getAttribute("lab") ?? "");
      const frame = (this.#frame = document.createElement("iframe"));
      Object.assign(frame, { src: `${page}#${options}`, title: this.title || "Loaderlab: Java class loaders, live" });
      frame.style.height = firstHeight;
      this.#box.style.minHeight = "";
      this.#box.replaceChildren(frame);
    }

    /** @param {MessageEvent} message */
    #receive = ({ source, origin, data }) => {
      if (!source || source !== this.#frame?.contentWindow || origin !== new URL(page).origin) return;
      if (data.height) this.#frame.style.height = `${data.height}px`;
      if (data.ask) this.#give(data.path).then((bytes) => this.#post({ answer: data.ask, bytes }), (error) => this.#post({ answer: data.ask, error: error.message }));
      if (data.event === "ready") {
        this.#waiting?.forEach((command) => this.#post(command));
        this.#waiting = undefined;
      }
      if (data.event) this.dispatchEvent(new CustomEvent(`lab-${data.event}`, { detail: data.detail, bubbles: true }));
    };

    /**
     * Fetches for the frame, which then needs no access to this page's origin.
     * @param {string} path A file beside the scenario, or "" for that itself.
     */
    async #give(path) {
      const src = this.getAttribute("src");
      const inline = (this.querySelector("script") ?? this).textContent?.trim();
      if (!path && src === null && !inline) throw new Error("the element needs a lesson, a src, or a scenario inside it");
      if (!path && src === null) return new TextEncoder().encode(inline);
      const scenario = new URL(src ?? "", document.baseURI);
      const address = path ? new URL(path.split("/").map(encodeURIComponent).join("/"), scenario) : scenario;
      if (path && !address.href.startsWith(new URL(".", scenario).href)) throw new Error("it is outside the scenario's folder");
      const response = await fetch(address).catch(() => Promise.reject(new Error(`${address} could not be fetched`)));
      if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
      return new Uint8Array(await response.arrayBuffer());
    }
  }
  if (!customElements.get("loader-lab")) customElements.define("loader-lab", LoaderLab);
}
