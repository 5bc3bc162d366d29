// <loader-lab>: a frame that is made once the reader is near. frame.js is its other end, and docs/embedding.md its manual.

const inAddress = ["lesson", "java", "panes", "theme", "step", "editable", "compact", "autorun"];
const styles = `:host { display: block; } :host([hidden]) { display: none; }
  div { all: initial; display: block; overflow: hidden; border: 1px solid #8884; border-radius: 12px; color: inherit; font: inherit; }
  slot { display: grid; place-content: center; box-sizing: border-box; min-height: inherit; padding: 16px; text-align: center; }
  ::slotted(img) { max-width: 100%; }
  iframe { display: block; width: 100%; border: 0; }`;
/** About how tall each pane is, in full and compact. @type {Record<string, number[]>} */
const paneHeights = {
  lesson: [250, 250], canvas: [440, 340], playback: [140, 110], why: [200, 200], console: [150, 110],
  code: [360, 360], steps: [400, 240], files: [200, 200], timeline: [320, 320], classes: [220, 220],
};

/** Guesses a lab's height, so that the article moves little when it arrives. @param {Element} lab */
function likelyHeight(lab) {
  const panes = lab.getAttribute("panes") ?? `${lab.hasAttribute("lesson") ? "lesson" : ""} canvas playback why console`;
  const form = (lab.getAttribute("compact") ?? "false") === "false" ? 0 : 1;
  return Math.max(160, panes.split(/[\s,]+/).reduce((sum, pane) => sum + (paneHeights[pane]?.[form] ?? 0), 44));
}

/**
 * Resizes a lab without moving the text that is being read below it. Not every browser or page anchors scrolling.
 * @param {Element} lab
 * @param {() => void} resize
 */
function keepingPlace(lab, resize) {
  let scroller = lab.parentElement;
  while (scroller && !(scroller.scrollTop > 0)) scroller = scroller.parentElement;
  const top = scroller && scroller !== document.scrollingElement ? scroller.getBoundingClientRect().top : 0;
  const before = lab.getBoundingClientRect();
  resize();
  const passed = before.top < top && before.bottom < top + (lab.matches(":focus-within") ? 0 : innerHeight / 2);
  const moved = lab.getBoundingClientRect().bottom - before.bottom;
  if (passed && Math.abs(moved) >= 1) scroller?.scrollBy({ top: moved, behavior: "instant" });
}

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
    /** The last that the lab had. It is kept when the frame is replaced. */
    #height = 0;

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
      this.#reset();
    }

    /** Being defined, it lets moveBefore keep the frame and the reader's work. */
    connectedMoveCallback() {}

    /** @type {(name: string, was: string | null, value: string | null) => void} */
    attributeChangedCallback(name, was, value) {
      if (this.#frame && name === "step") this.seek(value ?? "end");
      else if (was === value) return;
      else if (this.#frame && name === "theme") this.#post({ theme: value ?? "" });
      else this.#reset();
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
      if (!this.#frame && this.isConnected) this.#open();
      if (this.#waiting) this.#waiting.push({ command, value });
      else this.#post({ command, value });
    }

    /** @param {object} message */
    #post(message) {
      this.#frame?.contentWindow?.postMessage(message, new URL(page).origin);
    }

    /** Shows the element's own content, such as a picture, until the reader comes near. */
    #reset() {
      this.#frame = undefined;
      this.#waiting ??= [];
      this.#box.style.minHeight = `${this.#height || likelyHeight(this)}px`;
      this.#box.replaceChildren(document.createElement("slot"));
      this.#near.disconnect();
      if (this.isConnected && this.#waiting.length > 0) this.#open();
      else if (this.isConnected) this.#near.observe(this);
    }

    #open() {
      this.#near.disconnect();
      const options = new URLSearchParams({ embed: "" });
      for (const name of inAddress) if (this.hasAttribute(name)) options.set(name, this.getAttribute(name) ?? "");
      if (!this.hasAttribute("lesson")) options.set(this.hasAttribute("lab") ? "lab" : "given", this.getAttribute("lab") ?? "");
      const frame = (this.#frame = document.createElement("iframe"));
      Object.assign(frame, { allow: "clipboard-write", src: `${page}#${options}`, title: this.title || "Loaderlab: Java class loaders, live" });
      frame.style.height = `${this.#box.clientHeight || likelyHeight(this)}px`;
      this.#box.style.minHeight = "";
      this.#box.replaceChildren(frame);
    }

    /** @param {MessageEvent} message */
    #receive = ({ source, origin, data }) => {
      if (!source || source !== this.#frame?.contentWindow || origin !== new URL(page).origin) return;
      const { style } = this.#frame;
      if (data.height) keepingPlace(this, () => (style.height = `${(this.#height = data.height)}px`));
      if (data.ask) this.#give(data.path).then((bytes) => this.#post({ answer: data.ask, bytes }), (error) => this.#post({ answer: data.ask, error: error.message }));
      if (data.event === "ready") {
        this.#post({ theme: this.getAttribute("theme") ?? "" }); // it may have changed while the frame loaded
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
      const inline = (this.querySelector("script") ?? (this.firstElementChild ? null : this))?.textContent?.trim();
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
