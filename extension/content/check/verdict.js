/** Applies the user's word lists and category switches to what the server found. */

import { CATEGORIES, LISTED, severityOf } from "../../shared/categories.js";
import { QUOTED_LINES } from "../../shared/quoted-lines.js";
import { codeAndLinksIn } from "./code.js";

/** @import { Settings } from "../../shared/settings.js" */
/** @import { Analysis, Span } from "../../shared/types.js" */

const WORD_CHARACTER = "[\\p{L}\\p{N}\\p{M}]";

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
 * The parts of a span that lie outside the holes.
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
    if (!words) return [];
    const start = from + words.index;
    return { ...span, start, end: start + words[0].length, text: words[0] };
  });
}

/**
 * An allowed word excuses only itself, so the server has to judge what is left without it.
 * @param {string[]} allowedWords
 * @returns {(text: string, analysis: Analysis) => string} The text to judge, with its offsets unchanged.
 */
export function remainderFor(allowedWords) {
  const allowed = patternOf(allowedWords);
  return (text, { spans, quoted }) => {
    const marked = [...spans, ...quoted];
    const isExcused = marked.length > 0 && placesOf(text, allowed).some((word) => marked.some((span) => overlap(word, span)));
    return isExcused ? text.replace(allowed, (word) => " ".repeat(word.length)) : text;
  };
}

/**
 * @param {Pick<Settings, "allowedWords" | "markedWords" | "mutedCategories">} settings
 * @returns {(text: string, analysis: Analysis) => Analysis}
 */
export function verdictFor({ allowedWords, markedWords, mutedCategories }) {
  const [allowed, marked] = [patternOf(allowedWords), patternOf(markedWords)];
  /** @param {string | null} category */
  const isMuted = (category) => mutedCategories.includes(category ?? "other");

  return (text, analysis) => {
    const holes = analysis.spans.length + analysis.quoted.length > 0 ? placesOf(text, allowed) : [];
    /** @param {Span[]} spans */
    const wanted = (spans) => spans.filter((span) => !isMuted(span.category)).flatMap((span) => without(span, holes, text));
    const [found, foundQuoted] = [wanted(analysis.spans), wanted(analysis.quoted)];
    const listed = listedWords(text, marked, [...found, ...foundQuoted]);
    const spans = inOrder([...found, ...listed.own]);

    const stands = analysis.toxic && !isMuted(analysis.category);
    // A listed word is aimed at someone as far as the user is concerned, so it outranks mere swearing.
    const keepsCategory = stands && !(analysis.category === "profanity" && listed.own.length > 0);
    const toxic = stands || spans.length > 0;
    const category = keepsCategory ? analysis.category : categoryOfRest(spans);
    return {
      ...analysis,
      toxic,
      category,
      severity: keepsCategory ? analysis.severity : severityOf({ ...analysis, toxic, category }),
      spans,
      quoted: inOrder([...foundQuoted, ...listed.quoted]),
    };
  };
}

/** @param {Span[]} spans */
const inOrder = (spans) => spans.sort((a, b) => a.start - b.start);

/**
 * What to call a comment once the user's settings have taken its main category away.
 * @param {Span[]} spans
 */
function categoryOfRest(spans) {
  const names = CATEGORIES.toSpliced(-1, 0, LISTED);
  return names.find((name) => spans.some((span) => span.category === name)) ?? null;
}

/**
 * Markup sets nothing apart when it is all there is.
 * @param {string} text
 * @param {{start: number, end: number}[]} marked In order.
 */
function setApart(text, marked) {
  const rest = [0, ...marked.map(({ end }) => end)].map((from, index) => text.slice(from, marked[index]?.start));
  return rest.some((part) => /\p{L}/u.test(part)) ? marked : [];
}

/**
 * The always-mark words that the writer uses, and those that the writer quotes.
 * @param {string} text
 * @param {RegExp} pattern
 * @param {Span[]} found
 */
function listedWords(text, pattern, found) {
  const places = placesOf(text, pattern);
  if (places.length === 0) return { own: [], quoted: [] };
  const taken = [...found, ...setApart(text, codeAndLinksIn(text))];
  const quotations = setApart(text, placesOf(text, QUOTED_LINES));
  const spans = places
    .filter((place) => !taken.some((other) => overlap(place, other)))
    .map((place) => ({ ...place, text: text.slice(place.start, place.end), score: 1, category: LISTED }));
  const quoted = spans.filter((span) => quotations.some((line) => overlap(span, line)));
  return { own: spans.filter((span) => !quoted.includes(span)), quoted };
}
