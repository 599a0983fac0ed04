// The scripts in this folder are joined into one inline script, in the order that writer.py lists.
/* exported readScan, noteEdits, CATEGORY_NAMES, binOf, timeOf */

/** @typedef {[start: number, end: number, category: string | null]} MarkedRange In code points. */

/**
 * @typedef {object} ScannedComment
 * @property {string} key Which comment it is, a dot, and what it says. Decisions are stored under it.
 * @property {number} row Its place in the scan, from 1.
 * @property {number} [formerRow] Its number in decisions of format 1.
 * @property {Entry} [earlier] From `scan --decisions`.
 * @property {boolean} [edited]
 * @property {string} [file]
 * @property {number} line
 * @property {number} score
 * @property {number} severity
 * @property {string} text
 * @property {string} [id]
 * @property {string} [scope] The service or chat in which its id means something.
 * @property {string} [parent] An id.
 * @property {number} [parentRow]
 * @property {ScannedComment} [answers] Its parent, if the report has it.
 * @property {string} [author]
 * @property {string} [date] ISO 8601, or else as the file has it.
 * @property {string} [url] Always http or https.
 * @property {boolean} [toxic]
 * @property {string} [language] That of most of it, unless it is English.
 * @property {boolean} [unchecked] Some or all of it is in a language that no model reads.
 * @property {string} [category]
 * @property {MarkedRange[]} [spans]
 * @property {MarkedRange[]} [quoted] Abuse that the writer only quotes.
 * @property {string} [rephrased]
 * @property {string} [notice] From the rephraser.
 */

/**
 * @typedef {object} ScanSummary
 * @property {string} identity The same for every scan of the same rows.
 * @property {string} name
 * @property {string} model
 * @property {string[]} languages Those that were read.
 * @property {string} sensitivity
 * @property {number} threshold
 * @property {string} scannedAt
 * @property {Record<"scanned" | "toxic" | "quoting" | "not_english" | "unchecked" | "unreadable", number>} totals
 * @property {[unflagged: number, flagged: number][]} histogram
 * @property {Record<string, number>} categories
 * @property {string[]} problems
 * @property {number} absent Comments that the export mentions and does not hold.
 * @property {string | null} fallback Why the fallback was used.
 * @property {string[]} notes
 */

/** @type {Record<string, string>} */
const CATEGORY_NAMES = {
  threat: "Threat",
  identity_attack: "Identity attack",
  sexual: "Sexual harassment",
  insult: "Insult",
  listed: "On the watch list",
  profanity: "Profanity",
  other: "Other",
};

/** @returns {{summary: ScanSummary, comments: ScannedComment[]}} */
function readScan() {
  const take = (/** @type {string} */ kind) =>
    [...document.querySelectorAll(`script.${kind}`)].flatMap((block) => JSON.parse(block.textContent ?? ""));
  const comments = take("comments");
  numberRepeats(comments);
  linkParents(comments);
  return { summary: take("summary")[0], comments };
}

/**
 * Comments that nothing tells apart are still decided one by one. decisions.py counts them the same way.
 * @param {ScannedComment[]} comments
 */
function numberRepeats(comments) {
  const seen = new Map();
  for (const comment of comments) {
    const count = (seen.get(comment.key) ?? 0) + 1;
    seen.set(comment.key, count);
    if (count > 1) comment.key += `+${count}`;
  }
}

/** @param {ScannedComment[]} comments */
function linkParents(comments) {
  /** @type {(comment: ScannedComment, id: string) => string} */
  const address = ({ scope, file = "" }, id) => `${scope ?? file}\n${id}`;
  /** @type {Map<string | number, ScannedComment>} */
  const known = new Map();
  for (const comment of comments) {
    known.set(comment.row, comment);
    if (comment.id) known.set(address(comment, comment.id), comment);
  }
  for (const comment of comments) {
    const named = comment.parent ? known.get(address(comment, comment.parent)) : undefined;
    const parent = named ?? known.get(comment.parentRow ?? 0);
    if (parent !== comment) comment.answers = parent;
  }
}

/**
 * Tags the comments that were decided when they said something else.
 * @param {ScannedComment[]} comments
 * @param {Decisions} decisions
 */
function noteEdits(comments, decisions) {
  const current = new Set(comments.map(({ key }) => key));
  const which = (/** @type {string} */ key) => key.split(".")[0];
  const outdated = new Set(decisions.keys().filter((key) => !current.has(key)).map(which));
  // An id of a file's own, such as 1, may be another file's too, so only a service's is trusted.
  for (const comment of comments) {
    comment.edited = Boolean(comment.id && comment.scope) && !decisions.of(comment) && outdated.has(which(comment.key));
  }
}

/**
 * @param {ScannedComment} comment
 * @returns {number} 0 for a date that may be read in several ways.
 */
function timeOf({ date = "" }) {
  return (/^\d{4}-\d\d-\d\dT/.test(date) && Date.parse(date)) || 0;
}

/**
 * @param {ScannedComment} comment
 * @param {number} bins
 */
function binOf(comment, bins) {
  return Math.min(Math.floor(comment.score * bins), bins - 1);
}
