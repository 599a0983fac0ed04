/** What the badge and the popup are told about a frame's comments. */

import { byPosition } from "../tree.js";

/** @import { Analysis, CommentSummary, FrameCounts } from "../../shared/types.js" */
/** @import { Passage } from "./passage.js" */
/** @import { Thread } from "./thread.js" */

const EXCERPT = { before: 40, length: 140 };

/** @type {(a: Passage, b: Passage) => number} */
const inReadingOrder = (a, b) => byPosition(a.element, b.element);

/**
 * @param {Thread | undefined} thread
 * @returns {FrameCounts}
 */
export function countsOf(thread) {
  const comments = thread?.comments ?? [];
  return {
    found: comments.length,
    checked: comments.filter(({ analysis }) => analysis).length,
    toxic: thread?.toxicComments.length ?? 0,
    unread: comments.filter(({ analysis }) => analysis?.checked === false).length,
    problem: (comments.length > 0 && thread?.problem?.message) || null,
  };
}

/**
 * A short stretch of a text around its first span, cut between words.
 * @param {string} text
 * @param {{start: number, end: number}[]} spans
 */
export function excerptOf(text, spans) {
  const first = spans[0]?.start ?? 0;
  const lead = Math.max(0, first - EXCERPT.before);
  const start = lead === 0 ? 0 : lead + text.slice(lead, first).search(/(?<=\s)|$/);
  const limit = start + EXCERPT.length;
  const lastSpace = text.lastIndexOf(" ", limit);
  const end = limit >= text.length || lastSpace <= first ? limit : lastSpace;
  const prefix = start > 0 ? "…" : "";
  const shift = prefix.length - start;
  return {
    text: prefix + text.slice(start, end).toWellFormed() + (end < text.length ? "…" : ""),
    spans: spans
      .filter((span) => span.start < end)
      .map((span) => ({ start: span.start + shift, end: Math.min(span.end, end) + shift })),
  };
}

/**
 * The list is about what the writer said, and must not show abuse that the page has blurred.
 * @param {string} text
 * @param {{start: number, end: number}[]} quoted
 */
const blotted = (text, quoted) =>
  quoted.reduce((rest, { start, end }) => rest.slice(0, start) + "•".repeat(end - start) + rest.slice(end), text);

/**
 * @param {Thread} thread
 * @param {{id: number, at: number} | undefined} lastJump
 * @returns {CommentSummary[]}
 */
export function toxicCommentsOf(thread, lastJump) {
  return thread.toxicComments.sort(inReadingOrder).map(({ id, element, map, analysis }) => {
    const { score, severity, category, language, spans, quoted } = /** @type {Analysis} */ (analysis);
    const { top, bottom } = element.getBoundingClientRect();
    const visitedAt = lastJump?.id === id && bottom > 0 && top < innerHeight ? lastJump.at : 0;
    const summary = { id, score, severity, category, language, above: bottom <= 0, visitedAt };
    return { ...summary, ...excerptOf(blotted(map.text, quoted), spans) };
  });
}
