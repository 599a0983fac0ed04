/** Asks for a rephrase of a text of any length. */

/** @import { Analysis, Checker, Edit } from "../../shared/types.js" */

/**
 * @typedef {object} Offer
 * @property {string[]} versions Whole texts, best first.
 * @property {Map<string, Edit[]>} [edits] The server's edits that make each.
 * @property {string} [language] Of the versions.
 * @property {string | null} reason Why there is none: the server's reason, or "unchecked".
 * @property {string | null} [notice] What the server wants the user to know about its answer.
 */

// The server's limit. It counts code points, of which a text never has more than its length.
const LONGEST_TEXT = 10_000;

/**
 * @param {Checker} checker
 * @param {string} text
 * @param {number} focus The offset of the toxic words that matter most, should the text be too long to send whole.
 * @param {Pick<Analysis, "language" | "checked"> | null} [analysis] Of the text.
 * @returns {Promise<Offer>}
 */
export async function civilVersions(checker, text, focus, analysis) {
  const { start, end } = excerpt(text, focus);
  const { suggestions, reason, notice } = await checker.rephrase(text.slice(start, end));
  const versions = suggestions.map((suggestion) => text.slice(0, start) + suggestion.text + text.slice(end));
  const shift = (/** @type {Edit} */ edit) => ({ ...edit, start: edit.start + start, end: edit.end + start });
  const edits = new Map(versions.map((version, index) => [version, suggestions[index].edits.map(shift)]));
  // Finding nothing toxic in a language that is not read does not make a text civil.
  const isUnchecked = reason === "not_toxic" && analysis?.checked === false;
  return { versions, edits, language: analysis?.language, reason: isUnchecked ? "unchecked" : reason, notice };
}

/**
 * The whole text if it fits; otherwise as much as fits from the line, or failing that the sentence, of `focus`.
 * @param {string} text
 * @param {number} focus
 */
export function excerpt(text, focus) {
  if (text.length <= LONGEST_TEXT) return { start: 0, end: text.length };
  const half = LONGEST_TEXT / 2;
  const start = lastBoundary(text, focus - half, focus);
  const limit = start + LONGEST_TEXT;
  return { start, end: limit >= text.length ? text.length : lastBoundary(text, limit - half / 2, limit) };
}

/**
 * @param {string} text
 * @param {number} earliest
 * @param {number} latest
 */
function lastBoundary(text, earliest, latest) {
  for (const separator of ["\n", ". ", " "]) {
    const found = text.slice(0, latest).lastIndexOf(separator);
    const boundary = found < 0 ? 0 : found + separator.length;
    if (boundary >= earliest) return boundary;
  }
  const splitsSurrogatePair = (text.codePointAt(latest - 1) ?? 0) > 0xffff;
  return splitsSurrogatePair ? latest - 1 : latest;
}
