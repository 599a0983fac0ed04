/** What the helper needs of a place to write in. */

import { PlainField } from "./plain-field.js";
import { RichField } from "./rich-field.js";

/** @import { Edit } from "../../shared/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {() => Draft} read
 * @property {() => string} snapshot Differs whenever any of the text does, quotations included.
 * @property {() => string} allText
 * @property {(draft: Draft, stretch: {start: number, end: number}) => Range | null} rangeOf Null in a textarea.
 * @property {() => () => void} keepCaret Gives a way to put it back by the same words, whatever has changed.
 * @property {(edits: Edit[]) => Promise<{done: boolean, states: string[]}>} write `states` has a snapshot from before
 *   the edits and after each one; none if something else changed the draft on the way.
 */

/**
 * @param {HTMLElement} editor
 * @param {AbortSignal} signal
 * @returns {Field}
 */
export function fieldFor(editor, signal) {
  return editor.matches("textarea")
    ? new PlainField(/** @type {HTMLTextAreaElement} */ (editor))
    : new RichField(editor, signal);
}

/**
 * Calls `onChange` when the text may have changed. Editors that cancel `beforeinput` send no `input`.
 * @param {HTMLElement} editor
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function watchText(editor, onChange, signal) {
  const observer = new MutationObserver(onChange);
  observer.observe(editor, { subtree: true, childList: true, characterData: true });
  editor.addEventListener("input", onChange, { signal });
  signal.addEventListener("abort", () => observer.disconnect(), { once: true });
}
