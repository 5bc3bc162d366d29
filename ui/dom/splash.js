// What the page shows before Go has started, or after it has died.

/**
 * Shows how the page's own download is going.
 * @param {number} fraction
 */
export function showLoading(fraction) {
  document.querySelector("#splash progress")?.setAttribute("value", String(fraction));
}

/** Says why the lab is not there, and offers the ways back. @param {unknown} error */
export function showFailure(error) {
  const { dataset } = document.body;
  if (dataset.loading === "failed" || dataset.loading === "crashed") return; // the first reason is the cause
  const crashed = dataset.loading === undefined || dataset.loading === "started";
  const reason = error instanceof Error ? error.message : String(error);
  dataset.loading = crashed ? "crashed" : "failed";
  document.querySelector("dialog")?.remove(); // a modal one leaves nothing else to press
  document.querySelector("#splash p")?.replaceChildren(`Loaderlab ${crashed ? "has crashed" : "could not start"}: ${reason}.`);
  document.querySelector("#splash button")?.addEventListener("click", () => location.reload());
}

/** From here on, a failure may be due to the saved work. */
export function showStarted() {
  document.body.dataset.loading = "started";
}
