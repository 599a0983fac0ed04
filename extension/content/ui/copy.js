import { button } from "./elements.js";

const CONFIRMATION_MS = 1500;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const element = button(
    label,
    () => {
      element.textContent = copy(text()) ? "Copied" : "Could not copy";
      setTimeout(() => (element.textContent = label), CONFIRMATION_MS);
    },
    { "aria-live": "polite" },
  );
  return element;
}

/**
 * `navigator.clipboard` is missing on http:// forums and refused in most frames; the copy command is not.
 * @param {string} text
 */
function copy(text) {
  let copied = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    copied = true;
  };
  window.addEventListener("copy", fill, true);
  document.execCommand("copy");
  window.removeEventListener("copy", fill, true);
  return copied;
}
