/** Applies the user's word lists and category switches to what the server found. */

import { LISTED, mainCategory } from "../../shared/categories.js";

/** @import { Settings } from "../../shared/settings.js" */
/** @import { Analysis, Span } from "../../shared/types.js" */

/** @typedef {Analysis & {wholeThreshold: number}} ServerAnalysis */

const WORD_CHARACTER = "[\\p{L}\\p{N}\\p{M}]";
const NEVER_MARKED = /`[^`\n]+`|\bhttps?:\/\/\S+|^ *>.*/gm;
/** What is left of "you are an idiot" once "idiot" is allowed is no insult. */
const HARMLESS = /^(you|your|you're|youre|u|ur|he|she|it|it's|they|is|are|was|a|an|the|this|that|of|and|or|such|so)$/i;

/**
 * Matches any of the words or phrases, whole and in any case.
 * @param {string[]} words
 */
function patternOf(words) {
  const escaped = words
    .map((word) => word.trim())
    .sort((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]"));
  return new RegExp(`(?<!${WORD_CHARACTER})(?:${escaped.join("|") || "(?!)"})(?!${WORD_CHARACTER})`, "giu");
}

/** @type {(text: string, pattern: RegExp) => {start: number, end: number}[]} */
const placesOf = (text, pattern) =>
  [...text.matchAll(pattern)].map((match) => ({ start: match.index, end: match.index + match[0].length }));

/** @type {(a: {start: number, end: number}, b: {start: number, end: number}) => boolean} */
const overlap = (a, b) => a.start < b.end && b.start < a.end;

/**
 * The parts of a span that lie outside the holes and still say something.
 * @param {Span} span
 * @param {{start: number, end: number}[]} holes In order.
 * @param {string} text
 * @returns {Span[]}
 */
function without(span, holes, text) {
  const inside = holes.filter((hole) => overlap(hole, span));
  if (inside.length === 0) return [span];
  const starts = [span.start, ...inside.map((hole) => hole.end)];
  const ends = [...inside.map((hole) => hole.start), span.end];
  return starts.flatMap((from, index) => {
    const words = /[\p{L}\p{N}](.*[\p{L}\p{N}\p{M}])?/su.exec(text.slice(from, ends[index]));
    if (!words || words[0].split(/\s+/).every((word) => HARMLESS.test(word))) return [];
    const start = from + words.index;
    return { ...span, start, end: start + words[0].length, text: words[0] };
  });
}

/**
 * @param {Pick<Settings, "allowedWords" | "markedWords" | "mutedCategories">} settings
 * @returns {(text: string, analysis: ServerAnalysis) => Analysis}
 */
export function verdictFor({ allowedWords, markedWords, mutedCategories }) {
  const [allowed, marked] = [patternOf(allowedWords), patternOf(markedWords)];
  /** @param {string | null} category */
  const isMuted = (category) => mutedCategories.includes(category ?? "other");

  return (text, { wholeThreshold, ...analysis }) => {
    const holes = analysis.spans.length > 0 ? placesOf(text, allowed) : [];
    const found = analysis.spans.filter((span) => !isMuted(span.category)).flatMap((span) => without(span, holes, text));
    const taken = markedWords.length > 0 ? [...found, ...placesOf(text, NEVER_MARKED)] : [];
    const listed = placesOf(text, marked)
      .filter((place) => !taken.some((other) => overlap(place, other)))
      .map((place) => ({ ...place, text: text.slice(place.start, place.end), score: 1, category: LISTED }));
    const spans = [...found, ...listed].sort((a, b) => a.start - b.start);
    const asWhole =
      analysis.toxic &&
      analysis.spans.every((span) => isMuted(span.category)) &&
      analysis.score >= wholeThreshold &&
      !isMuted(mainCategory(analysis));
    return { ...analysis, spans, toxic: spans.length > 0 || asWhole };
  };
}
