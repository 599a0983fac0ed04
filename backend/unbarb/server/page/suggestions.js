import { byId, decorated, element } from "./nodes.js";

/** @typedef {{text: string, edits: {start: number, end: number, replacement: string}[]}} Suggestion */

/**
 * @param {string} text
 * @param {{suggestions: Suggestion[], reason: string | null, notice?: string | null}} rephrasing
 * @param {(text: string) => void} use
 */
export function showRephrasing(text, { suggestions, reason, notice }, use) {
  if (reason === "not_toxic") {
    showNote("This already reads as civil, so there is nothing to rephrase.");
  } else if (reason === "not_english") {
    byId("suggestions").replaceChildren(); // Its notice says it all.
  } else if (suggestions.length === 0) {
    showNote("No civil version was found. Try saying what you disagree with, and why.");
  } else {
    byId("suggestions").replaceChildren(...suggestions.map((each) => suggestionRow(text, each, use)));
  }
  if (notice) byId("suggestions").prepend(element("p", { className: "muted" }, notice));
}

/** @param {string} note */
export function showNote(note) {
  byId("suggestions").replaceChildren(element("p", { className: "muted" }, note));
}

/**
 * @param {string} text
 * @param {Suggestion} suggestion
 * @param {(text: string) => void} use
 */
function suggestionRow(text, suggestion, use) {
  const changes = decorated(text, suggestion.edits, (old, { replacement }) => [
    element("del", {}, old),
    element("ins", {}, replacement),
  ]);
  const button = element("button", { onclick: () => use(suggestion.text) }, "Use this");
  return element("div", { className: "suggestion" }, element("p", {}, changes), button);
}
