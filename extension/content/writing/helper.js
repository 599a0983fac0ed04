/** The writing helper: starts a session in whichever editor the writer enters, and does nothing until then. */

import { focusedElement } from "../ui/ancestry.js";
import { proseEditor } from "./editors.js";
import { forgetRephrase } from "./history.js";
import { Session } from "./session.js";

/** @import { Checker } from "../../shared/types.js" */

// Focus that moves inside a shadow root is not announced outside it, but what the writer does next is.
const SIGNS_OF_WRITING = ["focusin", "keydown", "beforeinput", "paste"];

/**
 * @param {object} options
 * @param {Checker} options.checker
 * @param {AbortSignal} options.signal Stops the helper and removes all that it shows.
 * @param {(element: Element) => ShadowRoot | null} [options.shadowRootOf] Opens closed shadow roots too.
 */
export function startWritingHelper({ checker, signal, shadowRootOf }) {
  if (signal.aborted) return;
  /** @type {Map<Element, Session>} */
  const sessions = new Map();
  /** @type {WeakMap<Element, Set<string>>} */
  const ignoredWords = new WeakMap();

  const enterFocusedEditor = () => {
    const focused = focusedElement(shadowRootOf);
    if (focused && sessions.has(focused)) return;
    for (const session of sessions.values()) session.endIfLeft();
    const editor = proseEditor(focused);
    if (!editor || sessions.has(editor)) return;

    const ignored = ignoredWords.get(editor) ?? new Set();
    ignoredWords.set(editor, ignored);
    const session = new Session(editor, checker, ignored);
    sessions.set(editor, session);
    session.signal.addEventListener("abort", () => sessions.delete(editor), { once: true });
  };
  const listen = () => {
    for (const type of SIGNS_OF_WRITING) window.addEventListener(type, enterFocusedEditor, { capture: true, signal });
  };

  // Editors that live in a frame fill it with `document.write`, which drops every listener.
  const rewrites = new MutationObserver(listen);
  rewrites.observe(document, { childList: true });
  const stop = () => {
    rewrites.disconnect();
    forgetRephrase();
    for (const session of sessions.values()) session.end();
  };
  signal.addEventListener("abort", stop, { once: true });
  listen();
  enterFocusedEditor();
}
