/** What the panel has for a draft: wordings, best first, or the reason why there are none. */

import { LISTED } from "../../shared/categories.js";
import { civilVersions } from "../ui/rephrasing.js";
import { planEdits } from "./plan.js";

/** @import { Checker } from "../../shared/types.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Offer } from "../ui/rephrasing.js" */

/** @type {Record<string, string>} By reason. Unlike a reader, a writer can do something about it. */
export const ADVICE = {
  empty: "There are no words of your own here yet. Write something, then ask again.",
  not_toxic: "Your draft reads as civil, so there is nothing to rephrase.",
  listed: "Your draft reads as civil, apart from words on your own list. Change those yourself if you wish.",
  unchecked: "Some or all of your draft is in a language that unbarb does not read, so it cannot tell how it comes across.",
  no_civil_version:
    "No civil version found. Try saying what you disagree with and why, and leave out what is aimed at a person " +
    "or a group. Then ask again. Your draft is unchanged, and you can still post it.",
};

/**
 * @param {Draft} draft
 * @param {object} options
 * @param {Checker} options.checker
 * @param {Set<string>} options.ignored
 * @param {string | null} options.own The draft in the writer's own wording. It comes first, and needs no server.
 * @returns {Promise<Offer>}
 */
export async function offerFor(draft, { checker, ignored, own }) {
  if (!draft.text.trim()) return { versions: [], reason: "empty" };
  const suggested = suggestionsFor(draft, checker, ignored);
  if (own === null) return suggested;
  const { versions = [], language } = (await suggested.catch(() => null)) ?? {};
  return { versions: [...new Set([own, ...versions])], language, reason: null };
}

/**
 * Those that keep every link, mention and piece of code come first.
 * @param {Draft} draft
 * @param {Checker} checker
 * @param {Set<string>} ignored
 * @returns {Promise<Offer>}
 */
async function suggestionsFor(draft, checker, ignored) {
  const [analysis] = await checker.analyze([draft.text]);
  const { spans } = analysis;
  const first = spans.find(({ text }) => !ignored.has(text.toLowerCase())) ?? spans.at(0);
  const { versions, language, reason, notice } = await civilVersions(checker, draft.text, first?.start ?? 0, analysis);
  if (reason === "not_toxic" && spans.some(({ category }) => category === LISTED)) return { versions, reason: "listed" };
  const drawback = (/** @type {string} */ version) => {
    const { obstacle, warning } = planEdits(draft, version);
    return obstacle ? 2 : Number(Boolean(warning));
  };
  return { versions: versions.toSorted((a, b) => drawback(a) - drawback(b)), language, reason, notice };
}
