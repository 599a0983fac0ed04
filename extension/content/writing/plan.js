/** Works out the smallest changes that give a draft new wording and leave everything else in it alone. */

import { diffWords } from "../ui/diff.js";

/** @import { Edit } from "../../shared/types.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Plan
 * @property {Edit[]} edits In order; each lies in one run of the draft.
 * @property {string} [obstacle] Why the wording cannot be applied.
 * @property {string} [warning] What applying it would lose.
 */

/**
 * @param {Draft} draft
 * @param {string} wording
 * @returns {Plan}
 */
export function planEdits(draft, wording) {
  const edits = [];
  for (const edit of diffWords(draft.text, wording)) {
    const fixed = draft.fixedWithin(edit);
    if (fixed) {
      const text = draft.text.slice(fixed.start, fixed.end);
      return { edits: [], obstacle: `This would change ${text}, which only you can edit in your draft.` };
    }
    const parts = aroundWalls(draft, edit);
    if (!parts.length && edit.replacement.trim()) {
      return { edits: [], obstacle: "This adds words where the editor has no text. Copy it instead." };
    }
    edits.push(...parts);
  }
  const link = lostLink(draft, edits);
  return { edits: joinWithinPieces(draft, edits), warning: link && `This replaces the link “${link}”.` };
}

/**
 * Cuts an edit down to the prose in it. The first part takes the new words.
 * @param {Draft} draft
 * @param {Edit} edit
 * @returns {Edit[]}
 */
function aroundWalls(draft, edit) {
  const parts = draft.runs().flatMap((run) => {
    const prose = run.prose.filter((piece) => piece.start <= edit.end && edit.start <= piece.end);
    if (!prose.length) return [];
    const [start, end] = [Math.max(edit.start, prose[0].start), Math.min(edit.end, prose[prose.length - 1].end)];
    return [{ start, end, replacement: "" }];
  });
  const removals = parts.filter(({ start, end }) => start < end);
  const kept = removals.length || !edit.replacement ? removals : parts.slice(0, 1);
  if (kept.length) kept[0].replacement = edit.replacement;
  return kept;
}

/**
 * The text of a link that an edit swallows whole.
 * @param {Draft} draft
 * @param {Edit[]} edits
 */
function lostLink(draft, edits) {
  for (const link of new Set(draft.pieces.map((piece) => piece.link).filter(Boolean))) {
    const pieces = draft.pieces.filter((piece) => piece.link === link);
    const [start, end] = [pieces[0].start, pieces[pieces.length - 1].end];
    if (edits.some((edit) => edit.start <= start && end <= edit.end)) return draft.text.slice(start, end);
  }
  return undefined;
}

/**
 * Edits in one stretch of like formatting can be typed as one, which is quicker and a single undo step.
 * @param {Draft} draft
 * @param {Edit[]} edits
 */
function joinWithinPieces(draft, edits) {
  /** @type {Edit[]} */
  const joined = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    const together =
      last &&
      draft.pieces.some(({ kind, link, start, end }) => kind === "prose" && !link && start <= last.start && edit.end <= end);
    if (together) {
      last.replacement += draft.text.slice(last.end, edit.start) + edit.replacement;
      last.end = edit.end;
    } else joined.push({ ...edit });
  }
  return joined;
}
