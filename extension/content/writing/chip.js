/** The quiet note by an editor that names the toxic words and offers a rephrase. */

import { build, button, symbolButton } from "../ui/elements.js";
import { dock } from "./docking.js";
import { SHORTCUT } from "./shortcut.js";

export const CHIP_CSS = `
.chip {
  position: fixed; gap: 0; width: max-content; max-width: min(440px, 100vw - 12px); padding-right: 2px;
  font-size: 13px; background: var(--surface); border: 1px solid var(--line); border-radius: 15px;
  box-shadow: 0 1px 4px rgb(0 0 0 / 0.16);
}
.chip button { min-height: 26px; border: 0; border-radius: 13px; }
.chip .offer {
  flex: initial; min-width: 0; max-height: 40vh; overflow-y: auto; padding: 2px 8px 2px 10px;
  font-weight: 400; text-align: left; overflow-wrap: anywhere;
}
.chip .words { color: var(--alert); font-weight: 600; }
.chip .action { display: inline-block; margin-left: 6px; color: var(--accent); font-weight: 600; }
`;

/**
 * @param {object} options
 * @param {HTMLElement} options.layer
 * @param {HTMLElement} options.editor Or its frame.
 * @param {AbortSignal} options.signal Removes the chip.
 * @param {(byKeyboard: boolean) => void} options.onOpen
 * @param {() => void} options.onIgnore
 * @param {() => void} options.onEditorGone
 * @returns {(words: string[], language: string) => void} Names the words; none for a draft that is toxic as a whole.
 */
export function createChip({ layer, editor, signal, onOpen, onIgnore, onEditorGone }) {
  const named = build("span", { class: "words" });
  const label = build("span", {}, named, " may offend ", build("span", { class: "action" }, "Rephrase"));
  const offer = button(label, (event) => onOpen(event.detail === 0), {
    class: "offer",
    title: `Suggest a civil version (${SHORTCUT})`,
    "aria-keyshortcuts": SHORTCUT,
    "aria-haspopup": "dialog",
  });
  const chip = build("div", { class: "chip row" }, offer, symbolButton("×", "Ignore in this draft", onIgnore));
  const announcement = build("div", { class: "spoken", role: "status" });
  layer.append(chip, announcement);
  signal.addEventListener("abort", () => [chip, announcement].forEach((element) => element.remove()), { once: true });

  let docked = false;
  return (words, language) => {
    const subject = words.map((word) => `“${word}”`).join(", ") || "This draft";
    named.lang = words.length ? language : "en";
    if (subject === named.textContent) return;
    named.textContent = subject;
    // A live region is read out only when it changes after having been drawn.
    requestAnimationFrame(() => (announcement.textContent = `${subject} may offend. ${SHORTCUT} suggests a rephrase.`));
    if (docked) return;
    docked = true;
    dock(chip, editor, signal, (inView) => {
      chip.hidden = !inView;
      if (!editor.isConnected) onEditorGone();
    });
  };
}
