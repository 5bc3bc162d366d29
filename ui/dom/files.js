// Files on their way into the page, and files and text on their way out.

/**
 * A file that the user chose. It is not read until its size has been checked.
 * @typedef {{path: string, size: number, read: () => Promise<Uint8Array>}} Chosen
 */

/** @typedef {(files: Chosen[], loader: string) => void} Add */

/** @type {PromiseWithResolvers<{limit: number, add: Add}>} */
const watcher = Promise.withResolvers();

/**
 * Reports the files that are picked or dropped, and the loader that they are dropped on.
 * @param {number} limit A folder is not walked past this many files.
 * @param {Add} add
 */
export function watchFiles(limit, add) {
  watcher.resolve({ limit, add });
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    add(Array.from(target.files, (file) => chosen(file.webkitRelativePath || file.name, file)), "");
    target.value = ""; // so that picking the same file again is a change
  });
}

/** Takes drops from now on. One that comes while the page is loading waits for watchFiles. */
export function acceptDrops() {
  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const card = event.target instanceof Element ? event.target.closest("[data-loader]") : null;
    // The items are gone after the first await.
    const dropped = Array.from(event.dataTransfer.items, (item) => item.webkitGetAsEntry() ?? item.getAsFile());
    const { limit, add } = await watcher.promise;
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
