/** The shapes that cross contexts. Offsets are [start, end) in UTF-16 code units, as in JavaScript strings. */

/**
 * @typedef {object} Span
 * @property {number} start
 * @property {number} end
 * @property {string} text
 * @property {number} score
 * @property {string | null} category Null when the engine has no categories; "listed" for the user's own words.
 */

/**
 * @typedef {object} Analysis
 * @property {number} score The probability that the text is toxic.
 * @property {boolean} toxic
 * @property {Record<string, number>} categories
 * @property {string} language The code of most of it, "und" when that is not known.
 * @property {boolean} checked False when some of it is in a language that no model reads. It is then never called clean.
 * @property {Span[]} spans In order, never overlapping. A toxic text may have none.
 * @property {string | null} category The main one. Null when it is not toxic, or the engine has no categories.
 * @property {number} severity From 0 to 1. Lists are sorted by it.
 * @property {Span[]} quoted Abuse that the writer only quotes.
 */

/** @typedef {{start: number, end: number, replacement: string}} Edit */
/** @typedef {{text: string, edits: Edit[]}} Suggestion */
/** @typedef {{suggestions: Suggestion[], reason: string | null, notice?: string | null}} Rephrasing */

/**
 * Both calls reject with a ServerError, whose message can be shown to the user as it is.
 * @typedef {object} Checker
 * @property {(texts: string[]) => Promise<Analysis[]>} analyze With the user's settings applied.
 * @property {(text: string) => Promise<Rephrasing>} rephrase
 */

/**
 * How commands are written for the way that this user installed unbarb.
 * @typedef {object} Wording
 * @property {string} unbarb What runs unbarb in a new terminal.
 * @property {string} download The path of a downloaded file, with NAME in place of its name.
 */

/**
 * @typedef {object} ServerState
 * @property {"up" | "starting" | "cannot_start" | "down" | "stalled" | "failing" | "too_old" | "foreign" | "unpaired"
 *   | "no_permission"} status
 * @property {number} port The one in the options.
 * @property {boolean} [startedByBrowser] It then has a port of its own.
 * @property {Wording} [wording] Unknown until the extension is paired.
 * @property {string} [version]
 * @property {string} [engine]
 * @property {string} [device]
 * @property {string[]} [languages] The codes of those that it reads.
 * @property {string | null} [fallbackReason] Why the simpler engine is running, when it is.
 * @property {string} [detail] The server's own words, when it failed.
 */

/**
 * @typedef {object} CommentSummary
 * @property {number} id
 * @property {number} score
 * @property {number} severity
 * @property {string | null} category
 * @property {string} language
 * @property {string} text An excerpt.
 * @property {{start: number, end: number}[]} spans Offsets into the excerpt.
 * @property {boolean} above It has been scrolled past.
 * @property {number} visitedAt When it was jumped to, if it is still on screen; otherwise 0.
 */

/**
 * What one frame knows about its comments.
 * @typedef {object} FrameCounts
 * @property {number} found
 * @property {number} checked Those that the server has answered for.
 * @property {number} toxic
 * @property {number} unread Of those, the ones with a language that it does not read.
 * @property {string | null} problem Why comments are not being checked.
 */

/** @typedef {{text: string, author: string, url: string, id: string, date: string}} ThreadRow */

export {};
