/* global binOf, timeOf */
/* exported DEFAULT_FILTER, Finder, searchTerms */

/**
 * @typedef {object} ReviewFilter
 * @property {string} search
 * @property {"flagged" | "all" | "unflagged" | "quoting" | "foreign" | "unchecked"} show
 * @property {string} category
 * @property {string} decision
 * @property {"worst" | "score" | "newest" | "file"} order
 * @property {string} author
 * @property {number} [bin] A column of the histogram.
 */

/** @type {ReviewFilter} */
const DEFAULT_FILTER = { search: "", show: "flagged", category: "", author: "", decision: "", order: "worst" };

/** @type {Record<ReviewFilter["show"], (comment: ScannedComment) => unknown>} */
const SHOWN = {
  flagged: (comment) => comment.toxic,
  all: () => true,
  unflagged: (comment) => !comment.toxic,
  quoting: (comment) => comment.quoted,
  foreign: (comment) => comment.language,
  unchecked: (comment) => comment.unchecked,
};

/** @type {Record<ReviewFilter["order"], (a: ScannedComment, b: ScannedComment) => number>} */
const ORDERS = {
  worst: (a, b) => b.severity - a.severity,
  score: (a, b) => b.score - a.score,
  newest: (a, b) => timeOf(b) - timeOf(a),
  file: (a, b) => a.row - b.row,
};

/** Finds the comments that a filter asks for. Each order is sorted once, when it is first needed. */
class Finder {
  /** @type {Partial<Record<ReviewFilter["order"], ScannedComment[]>>} */
  #sorted = {};

  /**
   * @param {ScannedComment[]} comments
   * @param {Decisions} decisions
   * @param {number} bins
   */
  constructor(comments, decisions, bins) {
    this.comments = comments;
    this.decisions = decisions;
    this.bins = bins;
  }

  /** @param {ReviewFilter["order"]} order */
  sorted(order) {
    return (this.#sorted[order] ??= this.comments.toSorted(ORDERS[order]));
  }

  /** @param {ReviewFilter} filter */
  find({ search, show, category, decision, order, author, bin }) {
    const terms = searchTerms(search);
    return this.sorted(order).filter(
      (comment) =>
        SHOWN[show](comment) &&
        (!category || comment.category === category) &&
        (!decision || (this.decisions.of(comment) ?? "undecided") === decision) &&
        (!author || comment.author === author) &&
        (bin === undefined || binOf(comment, this.bins) === bin) &&
        terms.every((term) => [comment.text, comment.author, comment.id].some((field) => term.test(field ?? ""))),
    );
  }
}

/** @param {string} search */
function searchTerms(search) {
  return search.split(/\s+/).filter(Boolean).map(searchPattern);
}

/**
 * Matches the term as typed, in any letter case, and with either kind of apostrophe.
 * @param {string} term
 */
function searchPattern(term) {
  return new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/['’]/g, "['’]"), "iu");
}
