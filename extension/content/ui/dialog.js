/** A small floating dialog that works by keyboard. */

import { build } from "./elements.js";
import { takeEscape } from "./overlay.js";

/**
 * @param {object} options
 * @param {string} options.name What a screen reader calls it.
 * @param {HTMLElement} options.layer
 * @param {AbortSignal} options.signal Removes it.
 * @param {() => void} options.onEscape
 * @param {(step: number) => void} options.onArrow Called with -1 for the left arrow key and 1 for the right.
 */
export function createDialog({ name, layer, signal, onEscape, onArrow }) {
  const dialog = build("div", { class: "panel", role: "dialog", "aria-label": name, tabindex: "-1" });
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Tab") wrapFocus(dialog, event);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !event.metaKey && !dialog.querySelector("textarea:focus")) {
      event.preventDefault();
      onArrow(step);
    }
  });
  takeEscape(onEscape, signal);
  layer.append(dialog);
  signal.addEventListener("abort", () => dialog.remove(), { once: true });
  return dialog;
}

/**
 * The overlay is the page's last node, so tabbing out of it would lose the reader's place.
 * @param {HTMLElement} dialog
 * @param {KeyboardEvent} event
 */
function wrapFocus(dialog, event) {
  const controls = /** @type {NodeListOf<HTMLElement>} */ (dialog.querySelectorAll(":enabled"));
  const stops = [...controls].filter((control) => control.checkVisibility());
  if (event.shiftKey) stops.reverse();
  if (event.target === stops.at(-1) || (event.shiftKey && event.target === dialog)) {
    event.preventDefault();
    stops[0]?.focus();
  }
}
