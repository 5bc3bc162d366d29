// What the page keeps in the browser: its address, and small settings. It works on without storage.

/** That of the site. A saved page may be shown from a blob or as srcdoc, against which no URL can be resolved. */
export const folderAddress = location.href.replace(/[?#].*/, "").replace(/[^/]*$/, "");

/** @param {(fragment: string) => void} open Gets the address's fragment now, and whenever the user changes it. */
export function watchAddress(open) {
  addEventListener("hashchange", () => open(location.hash));
  open(location.hash || (document.documentElement.dataset.opens ?? ""));
}

/** @param {string} fragment */
export function setAddress(fragment) {
  try {
    if (fragment !== location.hash) history.pushState(null, "", fragment || location.pathname + location.search);
  } catch {
    // Browsers refuse an address that is too long, or too many of them in a few seconds.
  }
}

/** @param {string} address */
export const openTab = (address) => void open(address, "_blank", "noopener");

/** @param {string} text */
export const copyText = async (text) => navigator.clipboard.writeText(text);

/** @param {string} key */
export function stored(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // Autosave reports storage that does not work.
  }
}
