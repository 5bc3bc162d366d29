// Ties the article's text to its labs. A list or an output names its lab in data-lab.

/** @typedef {HTMLElement & {seek(step: string): void}} Lab */

/** @param {HTMLElement} text */
const labOf = (text) => /** @type {Lab} */ (document.getElementById(text.dataset.lab ?? ""));

/** @type {(lab: Lab, name: string, handle: (detail: any) => void) => void} */
const on = (lab, name, handle) => lab.addEventListener(name, (event) => handle(/** @type {CustomEvent} */ (event).detail));

/** Each button goes to the event in its data-at, and is marked while the lab is there. @param {HTMLElement} list */
function walk(list) {
  const lab = labOf(list);
  for (const button of list.querySelectorAll("button")) {
    const at = button.dataset.at ?? "";
    const pattern = Object.entries(JSON.parse(at));
    button.addEventListener("click", () => {
      lab.seek(at);
      lab.scrollIntoView({ block: "nearest" }); // on a phone it may have left the screen
    });
    on(lab, "lab-step", ({ event }) => (button.ariaCurrent = pattern.every(([key, value]) => event?.[key] === value) ? "step" : null));
  }
}

/** Says how the lab's last run ended. @param {HTMLOutputElement} output */
function verdict(output) {
  on(labOf(output), "lab-run", ({ finished, exitCode }) => {
    output.className = finished && exitCode === 0 ? "passed" : "failed";
    output.value = output.dataset[output.className] ?? "";
  });
}

document.querySelectorAll("ol").forEach((list) => list.dataset.lab && walk(list));
document.querySelectorAll("output").forEach(verdict);
