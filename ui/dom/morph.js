// Patches markup into the page.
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

/** A control may show something other than what its markup says. @param {Node} node */
function hasControl(node) {
  const controls = "input, textarea, select, select option";
  return node instanceof Element && (node.matches(controls) || node.querySelector(controls) !== null);
}

/**
 * Returns morph, with the editor's script fetched when that appears. After a failure, it is fetched again when it next does.
 * @param {{script(name: string): string, refresh(name: string): Promise<void>}} site
 * @returns {typeof morph}
 */
export function createMorph(site) {
  /** The element for which it was last asked. @type {Element | undefined} */
  let askedFor;
  let fetching = false;
  const load = async () => {
    const script = document.head.appendChild(Object.assign(document.createElement("script"), { src: site.script("editor.js") }));
    await new Promise((settle) => (script.onload = script.onerror = settle));
    if (!customElements.get("java-editor")) throw new Error("editor.js did not define the editor");
  };
  return (element, html) => {
    morph(element, html);
    const editor = element.querySelector("java-editor:not(:defined)");
    if (!editor || editor === askedFor || fetching) return;
    [askedFor, fetching] = [editor, true];
    document.body.removeAttribute("data-no-editor");
    load()
      .catch(() => site.refresh("editor.js").then(load))
      .catch(() => document.body.setAttribute("data-no-editor", ""))
      .finally(() => (fetching = false));
  };
}
