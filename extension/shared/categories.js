/** The server's categories, gravest first. The user can switch them off one by one. */
export const CATEGORIES = ["threat", "identity_attack", "sexual", "insult", "other", "profanity"];

/** The category of a word from the user's own always-mark list. */
export const LISTED = "listed";

/** As the server ranks them. Any other category ranks with the insults. */
const GRAVITY = new Map(Object.entries({ threat: 4, identity_attack: 3, sexual: 3, insult: 2, profanity: 1 }));
const RANKS = 5;

/**
 * The server's `severity`, for a verdict that the user's settings have changed.
 * @param {{toxic: boolean, category: string | null, score: number}} verdict
 */
export function severityOf({ toxic, category, score }) {
  return ((toxic ? (GRAVITY.get(category ?? "") ?? 2) : 0) + score) / RANKS;
}

const LABELS = new Map([
  ["insult", "Insult"],
  ["profanity", "Swearing"],
  ["identity_attack", "Attack on identity"],
  ["sexual", "Sexual harassment"],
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
