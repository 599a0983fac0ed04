import { byId } from "./nodes.js";

const EXTENSION_DEFAULT_PORT = "8642";

/** Fits the installation steps to this browser and port, and makes their Copy buttons work. */
export function setUpSteps() {
  if (navigator.userAgent.includes("Firefox")) byId("firefox").checked = true;
  const port = location.port || "80";
  if (port !== EXTENSION_DEFAULT_PORT) {
    byId("other-port").hidden = false;
    byId("other-port").firstElementChild?.append(port);
    byId("autostart").append(` --port ${port}`);
  }
  for (const button of document.querySelectorAll(".copyable button")) {
    button.addEventListener("click", () => copy(button));
  }
}

/** @param {Element} button */
async function copy(button) {
  const code = /** @type {Element} */ (button.previousElementSibling);
  // Where the clipboard is refused, the text is at least selected.
  getSelection()?.selectAllChildren(code);
  await navigator.clipboard?.writeText(code.textContent ?? "").then(() => (button.textContent = "Copied"));
  setTimeout(() => (button.textContent = "Copy"), 1500);
}
