/** @import { Analysis } from "./types.js" */

/** The server's categories, which the user can switch off one by one. */
export const CATEGORIES = ["insult", "profanity", "identity_attack", "threat", "other"];

/** The category of a word from the user's own always-mark list. */
export const LISTED = "listed";

const LABELS = new Map([
  ["insult", "Insult"],
  ["profanity", "Swearing"],
  ["identity_attack", "Attack on identity"],
  ["threat", "Threat"],
  [LISTED, "On your word list"],
]);

/**
 * Words for a category, including none and those that a newer server may add.
 * @param {string | null | undefined} category
 */
export function categoryLabel(category) {
  return LABELS.get(category ?? "") ?? "Toxic language";
}

/** Gravest first: a comment that swears and threatens is a threat. */
const GRAVITY = ["threat", "identity_attack", "insult", "other", LISTED, "profanity"];

/**
 * The one category that describes a whole comment.
 * @param {Analysis} analysis
 * @returns {string | null}
 */
export function mainCategory({ spans, categories }) {
  if (spans.length > 0) {
    return GRAVITY.find((name) => spans.some((span) => span.category === name)) ?? spans[0].category;
  }
  return Object.entries(categories).sort((a, b) => b[1] - a[1])[0]?.[0] ?? null;
}
