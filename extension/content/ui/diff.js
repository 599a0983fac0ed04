/** The difference between two texts, word by word. Offsets are UTF-16, into the first. */

/** @import { Edit } from "../../shared/types.js" */
/** @typedef {{start: number, end: number, text: string}} Token */

// Past this many changed words the search costs more than a finer answer is worth.
const MOST_CHANGES = 1000;

/**
 * The edits that turn `before` into `after`: in order, apart from each other, never inside a word or emoji.
 * @param {string} before
 * @param {string} after
 * @returns {Edit[]}
 */
export function diffWords(before, after) {
  const [old, fresh] = [tokenize(before), tokenize(after)];
  const kept = commonTokens(old, fresh);
  kept.push([endOf(before), endOf(after)]);

  const edits = [];
  let [oldAt, freshAt] = [0, 0];
  for (const [oldToken, freshToken] of kept) {
    const [removed, added] = [before.slice(oldAt, oldToken.start), after.slice(freshAt, freshToken.start)];
    if (removed !== added) edits.push(withoutSharedSpaces(oldAt, removed, added));
    [oldAt, freshAt] = [oldToken.end, freshToken.end];
  }
  return edits;
}

/**
 * @param {string} text
 * @param {Edit[]} edits In order, and not overlapping.
 */
export function applyEdits(text, edits) {
  return edits.reduceRight((result, edit) => result.slice(0, edit.start) + edit.replacement + result.slice(edit.end), text);
}

/**
 * Where `offset` ends up after `edits`. One inside a replaced stretch moves to the end of its replacement.
 * @param {number} offset
 * @param {Edit[]} edits
 */
export function shiftOffset(offset, edits) {
  let shifted = offset;
  for (const { start, end, replacement } of edits) {
    if (start < offset || end === offset) shifted += replacement.length - (Math.min(end, offset) - start);
  }
  return shifted;
}

/**
 * The whole lines of `before` that `after` changes, and what they become.
 * @param {string} before
 * @param {string} after
 * @returns {Edit}
 */
export function changedLines(before, after) {
  const edits = diffWords(before, after);
  const first = edits[0]?.start ?? 0;
  const start = before.slice(0, first).lastIndexOf("\n") + 1;
  const lineEnd = before.indexOf("\n", edits.at(-1)?.end ?? before.length);
  const end = lineEnd < 0 ? before.length : lineEnd;
  return { start, end, replacement: after.slice(start, after.length - (before.length - end)) };
}

/**
 * Spaces are not tokens: matching them would win over matching the words, and links, between them.
 * @param {string} text
 * @returns {Token[]}
 */
function tokenize(text) {
  const tokens = [];
  for (const { segment, index } of new Intl.Segmenter("en", { granularity: "word" }).segment(text)) {
    if (!/^ +$/.test(segment)) tokens.push({ start: index, end: index + segment.length, text: segment });
  }
  return tokens;
}

/** @param {string} text */
function endOf(text) {
  return { start: text.length, end: text.length, text: "" };
}

/**
 * @param {number} offset
 * @param {string} removed
 * @param {string} added
 * @returns {Edit}
 */
function withoutSharedSpaces(offset, removed, added) {
  let head = 0;
  while (removed[head] === " " && added[head] === " ") head++;
  const room = Math.min(removed.length, added.length) - head;
  let tail = 0;
  while (tail < room && removed.at(-1 - tail) === " " && added.at(-1 - tail) === " ") tail++;
  const replacement = added.slice(head, added.length - tail);
  return { start: offset + head, end: offset + removed.length - tail, replacement };
}

/**
 * A longest common subsequence, by Myers' greedy search; none if the texts are too far apart.
 * @param {Token[]} old
 * @param {Token[]} fresh
 * @returns {[Token, Token][]}
 */
function commonTokens(old, fresh) {
  /** @typedef {{from: number, to: number, diagonal: number, previous?: Run}} Run Matching tokens, by index in `old`. */
  /** @type {Map<number, Run>} */
  const furthest = new Map();
  for (let changes = 0; changes <= MOST_CHANGES; changes++) {
    for (let diagonal = -changes; diagonal <= changes; diagonal += 2) {
      const [byRemoving, byAdding] = [furthest.get(diagonal - 1), furthest.get(diagonal + 1)];
      const removes = byRemoving && (!byAdding || byRemoving.to >= byAdding.to);
      const from = removes ? byRemoving.to + 1 : (byAdding?.to ?? 0);
      let to = from;
      while (to < old.length && old[to].text === fresh[to - diagonal]?.text) to++;
      const last = { from, to, diagonal, previous: removes ? byRemoving : byAdding };
      furthest.set(diagonal, last);
      if (to < old.length || to - diagonal < fresh.length) continue;

      /** @type {[Token, Token][]} */
      const pairs = [];
      for (let run = /** @type {Run | undefined} */ (last); run; run = run.previous) {
        for (let at = run.to - 1; at >= run.from; at--) pairs.push([old[at], fresh[at - run.diagonal]]);
      }
      return pairs.reverse();
    }
  }
  return [];
}
