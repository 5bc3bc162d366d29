// The parts of package dom that are far shorter in JavaScript, or that run before Go does.
import { Idiomorph } from "idiomorph";

/**
 * Makes an element's content equal some markup, changing as little as possible.
 * @param {Element} element
 * @param {string} html
 */
function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // An empty twin stands for each part that is to stay as it is (see widget.Part).
  const kept = new Set();
  for (const placeholder of template.content.querySelectorAll("[data-kept]")) {
    const twin = document.getElementById(placeholder.getAttribute("data-kept") ?? "")?.cloneNode() ?? "";
    placeholder.replaceWith(twin);
    kept.add(twin);
  }
  Idiomorph.morph(element, [...template.content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (old, wanted) => !kept.has(wanted) && (!old.isEqualNode(wanted) || hasControl(old)),
      // What is being typed stays as typed, even where the state holds a tidier form of it.
      beforeAttributeUpdated: (name, node) => !(name === "value" && node.matches("input[type=text]:focus")) && !(name === "open" && node.matches("dialog, #findings details")),
    },
  });
  for (const field of element.querySelectorAll("input[data-cleared]")) /** @type {HTMLInputElement} */ (field).value = ""; // its text has been taken
  element.querySelectorAll(".card-path").forEach(revealBlamed);
  element.querySelector(":scope > dialog:not([open])")?.closest("dialog")?.showModal();
}

/** The entry that each path was last scrolled to. @type {WeakMap<Element, string | undefined>} */
const revealed = new WeakMap();

/** Scrolls a long path to the first entry that is lit, once. @param {Element} path */
function revealBlamed(path) {
  const entry = /** @type {HTMLElement | null} */ (path.querySelector("[data-blamed]"));
  const name = entry?.dataset.dragLabel;
  if (entry && revealed.get(path) !== name) path.scrollTop = entry.offsetTop - /** @type {HTMLElement} */ (path.firstElementChild).offsetTop;
  revealed.set(path, name);
}

/**
 * Returns morph, with the editor's script fetched when that first appears.
 * @param {() => string} editorAddress
 * @returns {typeof morph}
 */
export function createMorph(editorAddress) {
  /** @type {HTMLScriptElement | undefined} */
  let script;
  return (element, html) => {
    morph(element, html);
    if (script || !element.querySelector("java-editor:not(:defined)")) return;
    script = document.head.appendChild(Object.assign(document.createElement("script"), { src: editorAddress() }));
    script.onerror = () => document.body.toggleAttribute("data-no-editor", true);
  };
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveFile(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([content], { type: "application/octet-stream" })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies the field that a button names. Where the browser refuses, the text is left selected for the user's own keys. */
export function watchCopies() {
  addEventListener("click", async ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-copy]") : null;
    const field = document.getElementById(button?.getAttribute("data-copy") ?? "");
    if (!(field instanceof HTMLTextAreaElement)) return;
    field.select();
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    button?.setAttribute("data-copied", copied ? "Copied" : "Press Ctrl+C");
  });
}

/** A control may show something other than what its markup says. @param {Node} node */
function hasControl(node) {
  const controls = "input, textarea, select, select option";
  return node instanceof Element && (node.matches(controls) || node.querySelector(controls) !== null);
}

/**
 * Shows how the page's own download is going.
 * @param {number} fraction
 */
export function showLoading(fraction) {
  document.querySelector("#splash progress")?.setAttribute("value", String(fraction));
}

/** @param {unknown} error */
export function showFailure(error) {
  document.body.dataset.loading = "failed";
  document.querySelector("#splash p")?.replaceChildren(`Loaderlab could not start. ${error instanceof Error ? error.message : error}`);
}

/**
 * A file that the user chose. It is not read until its size has been checked.
 * @typedef {{path: string, size: number, read: () => Promise<Uint8Array>}} Chosen
 */

/**
 * Reports the files that are picked or dropped, and the loader that they are dropped on.
 * @param {number} limit A folder is not walked past this many files.
 * @param {(files: Chosen[], loader: string) => void} add
 */
export function watchFiles(limit, add) {
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    add(Array.from(target.files, (file) => chosen(file.webkitRelativePath || file.name, file)), "");
    target.value = ""; // so that picking the same file again is a change
  });
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const card = event.target instanceof Element ? event.target.closest("[data-loader]") : null;
    // The items are gone after the first await.
    const dropped = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
    /** @type {Chosen[]} */
    const files = [];
    for (const item of dropped) {
      if (item instanceof File) files.push(chosen(item.name, item));
      else if (item) await walk(item, files, limit);
    }
    add(files, card?.getAttribute("data-loader") ?? "");
  });
}

/**
 * @param {string} path
 * @param {File} file
 * @returns {Chosen}
 */
function chosen(path, file) {
  return { path, size: file.size, read: async () => new Uint8Array(await file.arrayBuffer()) };
}

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} files
 * @param {number} limit
 */
async function walk(entry, files, limit) {
  if (files.length > limit) return;
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      files.push(chosen(path, await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))));
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (children.length === 0) return;
      for (const child of children) await walk(child, files, limit);
    }
  } catch (error) {
    files.push({ path, size: 0, read: () => Promise.reject(error) });
  }
}
