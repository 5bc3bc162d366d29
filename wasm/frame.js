// The lab's side of being embedded. element.js is the other.

import { readBody } from "./download.js";

const options = new URLSearchParams(location.hash.slice(1));

/** Whatever frames the page, it is an embed, and so has no access to saved work. */
export const embedded = options.has("embed") || parent !== window;

export const readOnly = embedded && options.get("editable") === "false";

/** Lays the page out as the address asks, and tells the embedding page its height. */
export function setUp() {
  const { documentElement: root, body } = document;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const theme = () => (root.dataset.theme = ["light", "dark"].find((name) => name === options.get("theme")) ?? (dark.matches ? "dark" : "light"));
  dark.addEventListener("change", theme);
  theme();
  if (!embedded) return;
  const is = (/** @type {string} */ name) => options.has(name) && options.get(name) !== "false";
  body.dataset.embed = options.get("panes")?.replaceAll(/[\s,]+/g, " ") ?? "lesson canvas playback why console";
  body.toggleAttribute("data-compact", is("compact"));
  body.toggleAttribute("data-readonly", readOnly);
  listen((message) => {
    if (typeof message.theme !== "string") return;
    options.set("theme", message.theme);
    theme();
  });
  addEventListener("hashchange", () => location.reload());
  addEventListener("click", () => body.toggleAttribute("data-engaged", true), { capture: true });
  addEventListener("blur", () => body.removeAttribute("data-engaged"));
  new ResizeObserver(reportHeight).observe(body);
  new MutationObserver(reportFailure).observe(body, { attributeFilter: ["data-loading"] });
}

const hasFailed = () => ["failed", "crashed"].includes(document.body.dataset.loading ?? "");

function reportHeight() {
  if (hasFailed() || document.body.dataset.loading === undefined) tell({ height: Math.ceil(document.body.getBoundingClientRect().height) });
}

/** Go raises the other errors, but cannot if it has not started or has died. */
function reportFailure() {
  if (hasFailed()) tell({ event: "error", detail: { message: document.querySelector("#splash p")?.textContent } });
}

/** All that goes to the embedding page came from it, or follows from what did. @param {object} message */
function tell(message) {
  if (parent !== window) parent.postMessage(message, "*");
}

/** @type {(event: string, detail: string) => void} */
export const raise = (event, detail) => {
  if (event !== "step") setTimeout(reportHeight); // out of sight, another origin's frame gets no ResizeObserver calls
  tell({ event, detail: JSON.parse(detail) });
};

/** @param {(message: Record<string, any>) => void} handle */
function listen(handle) {
  const listener = (/** @type {MessageEvent} */ { source, data }) => source === parent && parent !== window && data && handle(data);
  addEventListener("message", listener);
  return () => removeEventListener("message", listener);
}

/** @param {(command: string, value: string) => void} obey */
export function watchCommands(obey) {
  listen(({ command, value }) => command && obey(String(command), String(value ?? "")));
}

let asked = 0;

/**
 * Returns a file that the embedding page has named.
 * @param {string} path A file beside the scenario, or "" for that itself.
 * @returns {Promise<Uint8Array>}
 */
export async function given(path) {
  if (parent === window) throw new Error("only a page that embeds the lab can name a file to fetch");
  const src = options.get("src");
  if (src !== null) return fetchNamed(path ? new URL(path.split("/").map(encodeURIComponent).join("/"), new URL(src, location.href)).href : src);
  const ask = ++asked;
  return new Promise((resolve, reject) => {
    const stop = listen(({ answer, bytes, error }) => {
      if (answer !== ask) return;
      stop();
      if (bytes instanceof Uint8Array) resolve(bytes);
      else reject(new Error(String(error)));
    });
    tell({ ask, path });
  });
}

/** The most that is taken from an address. It is lab.MaxBytes. */
const maxFetched = 256 << 20;

/** Fetches an address that the user or the embedding page has named, with nothing that tells who is asking. @param {string} address */
export async function fetchNamed(address) {
  const response = await fetch(address, { credentials: "omit", referrerPolicy: "no-referrer" }).catch(() => {
    throw new Error("it could not be fetched: the server is out of reach, or does not let other sites read it (CORS)");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  let size = 0;
  const count = (/** @type {number} */ more) => {
    if ((size += more) > maxFetched) throw new RangeError("too large");
  };
  return readBody(response, count).catch(() => {
    throw new Error(size > maxFetched ? `it is larger than the limit of ${maxFetched >> 20} MB` : "its download was cut off");
  });
}
