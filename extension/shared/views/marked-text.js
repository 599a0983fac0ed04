/** A toxic comment on one of our own pages. What the mode hides on a forum stays hidden here. */

import { categoryLabel } from "../categories.js";
import { build } from "./elements.js";

/** @import { Settings } from "../settings.js" */

/**
 * @param {object} comment
 * @param {string} comment.text
 * @param {{start: number, end: number}[]} comment.spans
 * @param {string | null} comment.category
 * @param {Settings["mode"]} mode
 * @returns {(Node | string)[]}
 */
export function markedText({ text, spans, category }, mode) {
  const swearsAtNoOne = category === "profanity";
  if (mode === "cover" && !swearsAtNoOne) {
    return [build("span", { class: "covered", lang: "en" }, "Covered. Click to read it.")];
  }
  if (spans.length === 0) return [mode === "blur" && !swearsAtNoOne ? blurred(text) : text];

  const pieces = spans.flatMap(({ start, end }, index) => {
    const words = text.slice(start, end);
    const mark = mode === "highlight" ? build("mark", { "data-category": category ?? "" }, words) : blurred(words);
    return [text.slice(spans[index - 1]?.end ?? 0, start), mark];
  });
  return [...pieces, text.slice(spans[spans.length - 1].end)];
}

/** @param {string} words */
function blurred(words) {
  return build("span", { class: "blurred", role: "img", lang: "en", "aria-label": "blurred words" }, words);
}

/** @param {string | null} category */
export function categoryTag(category) {
  return build("span", { class: "tag", "data-category": category ?? "" }, categoryLabel(category));
}
