/** Puts a new wording into a draft, all of it or none. */

import { forgetRephrase, rememberRephrase, travel } from "./history.js";
import { planEdits } from "./plan.js";

/** @import { Field } from "./field.js" */

/**
 * @param {Field} field
 * @param {string} snapshot The draft that the wording was made for.
 * @param {string} wording
 * @returns {Promise<"applied" | "stale" | "refused" | "damaged">} After "stale" and "refused" the draft is as it
 *   was. "damaged" means that the editor did something else with the edit and would not undo it.
 */
export async function applyWording(field, snapshot, wording) {
  const { element } = field;
  if (!element.isConnected || field.snapshot() !== snapshot) return "stale";
  const { edits, obstacle } = planEdits(field.read(), wording);
  if (obstacle || !element.matches(":read-write")) return "refused";

  const caret = field.keepCaret(edits);
  element.focus({ preventScroll: true });
  if (field.snapshot() !== snapshot) return "stale";
  if (/** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement !== element) return "refused";
  if (!edits.length) {
    caret.before();
    return "applied";
  }

  forgetRephrase();
  const writing = new AbortController();
  holdKeys(writing.signal);
  try {
    const { done, states } = await field.write(edits);
    if (done) {
      caret.after();
      rememberRephrase(field, states, caret);
      return "applied";
    }
    if (!states.length || !(await travel(field, states, "undo", true))) return "damaged";
    caret.before();
    return "refused";
  } finally {
    writing.abort();
  }
}

/**
 * For the moment that words are selected to be replaced, a key press would replace them instead.
 * @param {AbortSignal} signal
 */
function holdKeys(signal) {
  /** @param {KeyboardEvent} event */
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("keydown", hold, { capture: true, signal });
}
