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

const ATTACKS = ["threat", "identity_attack", "insult"];
/** Gravest first: a comment that swears and threatens is a threat. */
const GRAVITY = [...ATTACKS, "other", LISTED, "profanity"];

/**
 * The one category that describes a whole comment.
 * @param {Analysis} analysis
 * @returns {string | null}
 */
export function mainCategory({ spans, categories }) {
  const [likeliest, likelihood] = Object.entries(categories).sort((a, b) => b[1] - a[1])[0] ?? [null, 0];
  if (spans.length === 0) return likeliest;
  const gravest = GRAVITY.find((name) => spans.some((span) => span.category === name)) ?? spans[0].category;
  // In a threat with a swear word, that word may be the only span.
  return gravest === "profanity" && likelihood >= 0.5 && ATTACKS.includes(likeliest) ? likeliest : gravest;
}
