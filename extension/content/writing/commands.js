/**
 * Edits a field the way the keyboard does, so that the editor's own model and undo history follow.
 * An editor that handles `beforeinput` cancels it and makes the change itself; otherwise the browser does.
 */

const PATIENCE_MS = 500;
const RECHECK_MS = 25;

/**
 * Replaces the selection.
 * @param {HTMLElement} editor
 * @param {string} text
 */
export function typeOver(editor, text) {
  if (text) {
    if (announce(editor, "insertText", text)) document.execCommand("insertText", false, text);
  } else if (announce(editor, "deleteContentBackward")) document.execCommand("delete");
}

/**
 * @param {HTMLElement} editor
 * @param {"undo" | "redo"} direction
 * @param {{native: boolean}} history Whether the browser's own history may be used.
 */
export function stepHistory(editor, direction, { native }) {
  const unhandled = announce(editor, direction === "undo" ? "historyUndo" : "historyRedo");
  if (unhandled && native) document.execCommand(direction);
}

/**
 * Waits for an editor to catch up. Most have by the next microtask, before any key press can get in between.
 * @param {() => boolean} condition
 */
export async function settled(condition) {
  await Promise.resolve();
  for (let waited = 0; waited < PATIENCE_MS && !condition(); waited += RECHECK_MS) await pause(RECHECK_MS);
  return condition();
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {HTMLElement} editor
 * @param {string} inputType
 * @param {string} [data]
 * @returns {boolean} Whether it is left to the browser.
 */
function announce(editor, inputType, data) {
  const options = { inputType, data, bubbles: true, cancelable: true, composed: true };
  return editor.dispatchEvent(new InputEvent("beforeinput", options));
}
