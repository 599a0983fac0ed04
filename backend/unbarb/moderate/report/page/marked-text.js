/* global CATEGORY_NAMES, make, makeButton, number */
/* exported makeMarkedText, withHits */

// A stretch with no mark or hit that is longer than this is folded, so that all of those are in view.
const LONGEST_STRETCH = 700;
const KEPT_AROUND_FOLD = 200;

/** @typedef {[start: number, end: number]} Stretch In UTF-16 units. */

/**
 * @param {ScannedComment} comment
 * @param {RegExp[]} terms What is searched for.
 */
function makeMarkedText({ text, language = "en", spans = [], quoted = [] }, terms) {
  const paragraph = make("p", "text");
  paragraph.dir = "auto";
  paragraph.lang = language;
  const hits = findHits(text, terms);
  const units = [0];
  for (const character of text) units.push(units[units.length - 1] + character.length);

  let done = 0;
  for (const range of [...spans, ...quoted].sort((a, b) => a[0] - b[0])) {
    const [start, end] = [Math.max(done, units[range[0]]), units[range[1]]];
    const isQuoted = quoted.includes(range);
    const mark = make("mark", isQuoted ? "quoted" : "", ...cutAtHits(text, [start, end], hits));
    if (isQuoted) mark.title = "Quoted, so not held against the writer";
    else if (range[2]) mark.title = CATEGORY_NAMES[range[2]] ?? range[2];
    paragraph.append(...cutAtHits(text, [done, start], hits).flatMap(folded), mark);
    done = Math.max(done, end);
  }
  paragraph.append(...cutAtHits(text, [done, text.length], hits).flatMap(folded));
  if (!text.trim()) paragraph.append(make("span", "muted", "(no text)"));
  return paragraph;
}

/**
 * @param {string} text
 * @param {RegExp[]} terms
 */
function withHits(text, terms) {
  return cutAtHits(text, [0, text.length], findHits(text, terms));
}

/**
 * @param {string} text
 * @param {RegExp[]} terms
 * @returns {Stretch[]} The first thousand, which is more than anyone reads.
 */
function findHits(text, terms) {
  const matches = terms.flatMap((term) => [...text.matchAll(new RegExp(term, "giu"))].slice(0, 1000));
  return matches.sort((a, b) => a.index - b.index).map((match) => [match.index, match.index + match[0].length]);
}

/**
 * @param {string} text
 * @param {Stretch} stretch
 * @param {Stretch[]} hits
 * @returns {(string | HTMLElement)[]}
 */
function cutAtHits(text, [start, end], hits) {
  const parts = [];
  let done = start;
  for (const hit of hits) {
    const [from, to] = [Math.max(done, hit[0]), Math.min(end, hit[1])];
    if (from >= to) continue;
    parts.push(text.slice(done, from), make("span", "hit", text.slice(from, to)));
    done = to;
  }
  return [...parts, text.slice(done, end)];
}

/**
 * @param {string | HTMLElement} part
 * @returns {(string | HTMLElement)[]}
 */
function folded(part) {
  const characters = typeof part === "string" ? Array.from(part) : [];
  if (characters.length <= LONGEST_STRETCH) return [part];
  const middle = characters.slice(KEPT_AROUND_FOLD, -KEPT_AROUND_FOLD);
  const unfold = () => {
    /** @type {HTMLElement | null} */ (button.closest(".comment"))?.focus({ preventScroll: true });
    button.replaceWith(middle.join(""));
  };
  const button = makeButton("", unfold, `… ${number(middle.length)} more characters …`);
  return [characters.slice(0, KEPT_AROUND_FOLD).join(""), button, characters.slice(-KEPT_AROUND_FOLD).join("")];
}
