/** A text past the server's limit is checked in parts, and their answers are joined. */

/** @import { Analysis, Span } from "../shared/types.js" */

/**
 * Cuts after a line where it can, and otherwise after a word.
 * @param {string} text
 * @param {number} longest
 */
export function partsOf(text, longest) {
  const parts = [];
  let rest = text;
  while (rest.length > longest) {
    const room = rest.slice(0, longest).replace(/[\ud800-\udbff]$/, "");
    const end = ["\n", ". ", " "].map((gap) => room.lastIndexOf(gap) + gap.length).find((at) => at > longest / 2);
    parts.push(room.slice(0, end));
    rest = rest.slice(end ?? room.length);
  }
  return [...parts, rest];
}

/**
 * The whole is as bad as its worst part.
 * @param {{text: string, analysis: Analysis}[]} parts In order.
 * @returns {Analysis}
 */
export function joinedAnalysis(parts) {
  const analyses = parts.map(({ analysis }) => analysis);
  const worst = analyses.reduce((a, b) => (b.severity > a.severity ? b : a));
  /** @type {Record<"spans" | "quoted", Span[]>} */
  const found = { spans: [], quoted: [] };
  let offset = 0;
  for (const { text, analysis } of parts) {
    /** @param {Span} span */
    const moved = (span) => ({ ...span, start: span.start + offset, end: span.end + offset });
    found.spans.push(...analysis.spans.map(moved));
    found.quoted.push(...analysis.quoted.map(moved));
    offset += text.length;
  }
  /** @param {string} name */
  const highest = (name) => [name, Math.max(...analyses.map(({ categories }) => categories[name]))];
  const categories = Object.fromEntries(Object.keys(worst.categories).map(highest));
  return { ...worst, ...found, categories, checked: analyses.every(({ checked }) => checked) };
}
